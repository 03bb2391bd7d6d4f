import type { Text } from "../picture/marks";
import { measure, wrap } from "../picture/text";
import { type Emphasis, inFrame, type Shot } from "./drawing";
import { project } from "./geometry";
import { placeLabels } from "./labels";
import type { Dot } from "./scene";

const WIDEST = 170;
const LEADING = 1.22;
const PROMINENT = 10;
const PIXELS_A_LABEL = 13_000;
const OBSTACLES = 500; // The largest dots. Where there are more, the rest are specks.

/** The names beside a graph's dots. It remembers their measures, and where they last stood. */
export class Names {
  private readonly typeset = new Map<string, { lines: string[]; width: number }>();
  private sides = new Map<string, number>();

  marks({ scene, camera, frame }: Shot, emphasis?: Emphasis): Text[] {
    const visible = [];
    for (const index of emphasis?.dots ?? scene.dots.keys()) {
      const dot = project(scene.dots[index] as Dot, camera);
      if (inFrame(dot, dot, frame) && visible.push({ index, dot }) === OBSTACLES) break;
    }
    const wanted = visible.map(({ index, dot }, rank) => {
      const { id, name } = scene.dots[index] as Dot;
      const strong = emphasis ? index === emphasis.dot : index < PROMINENT;
      const [size, weight] = strong ? [13, 600] : [11.5, 450];
      const { lines, width } = this.set(name, size, weight);
      const height = lines.length * size * LEADING + 2;
      const [urgent, side] = [!!emphasis || rank < 2 * PROMINENT, this.sides.get(id)];
      return { id, index, dot, lines, size, weight, width: width + 6, height, urgent, side };
    });
    const most = Math.min(90, Math.ceil((frame.width * frame.height) / PIXELS_A_LABEL));
    const obstacles = visible.map(({ dot }) => dot);
    const placed = placeLabels(wanted, obstacles, frame, Math.max(most, 14));
    if (!emphasis) this.sides = new Map(placed.map(({ id, side }) => [id, side]));
    return placed.flatMap(({ x, y, width, dot, lines, size, weight }) => {
      const anchor = x >= dot.x ? undefined : x + width <= dot.x ? "end" : "middle";
      return lines.map((text, k) => ({
        text,
        x: x + (anchor === "end" ? width - 3 : anchor ? width / 2 : 3),
        y: y + 1 + (k + 0.5) * size * LEADING,
        size,
        weight,
        anchor,
        fill: "ink",
        halo: "surface",
      }));
    });
  }

  private set(name: string, size: number, weight: number) {
    const key = `${size} ${name}`;
    let found = this.typeset.get(key);
    if (!found) {
      const lines = wrap(name, WIDEST, 2, size, weight);
      found = { lines, width: Math.max(...lines.map((each) => measure(each, size, weight))) };
      this.typeset.set(key, found);
    }
    return found;
  }
}
