import { baseline, font, HALO, type Mark, type Palette } from "./marks";

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** Draws marks on a canvas, in the page or in a worker. */
export function paint(context: Context, marks: Mark[], palette: Palette): void {
  context.lineJoin = "round";

  for (const mark of marks) {
    if ("marks" in mark) {
      paint(context, mark.marks, palette);
    } else if ("d" in mark) {
      const path = new Path2D(mark.d);
      context.globalAlpha = mark.opacity ?? 1;
      if (mark.fill) {
        context.fillStyle = palette[mark.fill];
        context.fill(path);
      }
      if (mark.stroke) {
        context.strokeStyle = palette[mark.stroke];
        context.lineWidth = mark.width ?? 1;
        context.stroke(path);
      }
    } else {
      context.globalAlpha = 1;
      context.font = font(mark.size, mark.weight);
      context.textAlign = mark.anchor === "middle" ? "center" : (mark.anchor ?? "start");
      if (mark.halo) {
        context.strokeStyle = palette[mark.halo];
        context.lineWidth = HALO;
        context.strokeText(mark.text, mark.x, baseline(mark));
      }
      context.fillStyle = palette[mark.fill];
      context.fillText(mark.text, mark.x, baseline(mark));
    }
  }
  context.globalAlpha = 1;
}
