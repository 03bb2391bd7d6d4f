import type { Palette, Size } from "../picture/marks";
import type { Order } from "./backdrop.worker";
import type { Shot } from "./drawing";
import { type Camera, framing } from "./geometry";

interface Plate {
  bitmap: ImageBitmap;
  camera: Camera;
  frame: Size;
}

const REST = 120; // Milliseconds without movement, after which a sharp picture is worth making.

/**
 * The body of a graph that is too large to draw in a frame's time. A worker paints it, and in the
 * meantime the last bitmap is moved and scaled, over one of the whole graph that fills the edges.
 */
export class Backdrop {
  private readonly worker = new Worker(new URL("./backdrop.worker.ts", import.meta.url), {
    type: "module",
  });
  private plates: { whole?: Plate; near?: Plate } = {};
  private wanted?: Shot & { palette: Palette };
  private sent?: Shot & { palette: Palette };
  private busy = false;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly onPainted: () => void) {}

  get ready(): boolean {
    return !!this.plates.whole;
  }

  draw(context: CanvasRenderingContext2D, shot: Shot, palette: Palette): void {
    if (shot.scene.key !== this.wanted?.scene.key) this.plates = {};
    this.wanted = { ...shot, palette };
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.order(), this.ready ? REST : 0);
    const { whole, near } = this.plates;
    for (const plate of near?.camera === shot.camera ? [near] : [whole, near]) {
      if (!plate) continue;
      const k = shot.camera.k / plate.camera.k;
      const [x, y] = [shot.camera.x - k * plate.camera.x, shot.camera.y - k * plate.camera.y];
      context.drawImage(plate.bitmap, x, y, k * plate.frame.width, k * plate.frame.height);
    }
  }

  close(): void {
    clearTimeout(this.timer);
    this.worker.terminate();
  }

  private order(): void {
    const { wanted, sent } = this;
    if (this.busy || !wanted) return;
    const { scene, frame, palette } = wanted;
    const changed = scene !== sent?.scene || palette !== sent.palette;
    if (!changed && wanted.camera === sent.camera && frame === sent.frame) return;
    const camera = changed ? framing(scene.dots, frame) : wanted.camera;
    const fitted = (["k", "x", "y"] as const).every((key) => camera[key] === wanted.camera[key]);
    this.sent = { ...wanted, camera: fitted ? wanted.camera : camera };
    this.busy = true;
    this.worker.onmessage = ({ data: bitmap }: MessageEvent<ImageBitmap>) => {
      this.busy = false;
      const plate = { bitmap, camera: fitted ? wanted.camera : camera, frame };
      if (scene.key === this.wanted?.scene.key) {
        this.plates.near?.bitmap.close();
        this.plates = changed ? { whole: plate } : { whole: this.plates.whole, near: plate };
      }
      this.onPainted();
    };
    const order: Order = { camera, frame, palette, ratio: devicePixelRatio };
    this.worker.postMessage(changed ? { ...order, scene } : order);
  }
}
