import { type Box, type Mark, pill } from "../picture/marks";
import { measure, wrap } from "../picture/text";
import { type Emphasis, inFrame, type Shot } from "./drawing";
import { project } from "./geometry";
import { placeLabels } from "./labels";
import type { Dot } from "./scene";

const WIDEST = 170;
const LEADING = 1.22;
const PROMINENT = 7;
const INKED = 0.15; // The share of the frame that labels may take.
const AVOIDED_ARROWS = 400;
const OBSTACLES = 500; // The largest dots. Where there are more, the rest are specks.

/** The names beside a graph's dots. It remembers their measures, and where they last stood. */
export class Names {
  private readonly typeset = new Map<string, { lines: string[]; width: number }>();
  private sides = new Map<string, number>();

  marks({ scene, camera, frame }: Shot, emphasis?: Emphasis): Mark[] {
    const visible = [];
    for (const index of emphasis?.dots ?? scene.dots.keys()) {
      const dot = project(scene.dots[index] as Dot, camera);
      if (inFrame(dot, dot, frame) && visible.push({ index, dot }) === OBSTACLES) break;
    }
    const small = frame.width < 500;
    const wanted = visible.map(({ index, dot }, rank) => {
      const { id, name, colour, radius } = scene.dots[index] as Dot;
      // A leader's name must cross their own arrows, so it stands on a plate.
      const plated = emphasis ? index === emphasis.dot : index < PROMINENT && radius > 6;
      const [size, weight] = plated ? [small ? 11 : 12.5, 600] : [small ? 10.5 : 11.5, 450];
      const { lines, width } = this.set(name, size, weight, plated && !small ? 4 : 2);
      const margin = plated ? 7 : 3;
      const box = { width: width + 2 * margin, height: lines.length * size * LEADING + margin - 1 };
      const urgent = plated || (emphasis ? emphasis.dots.length < 30 : rank < 24 && radius > 8);
      const side = this.sides.get(id);
      return { ...box, id, dot, lines, size, weight, margin, plated, colour, urgent, side };
    });
    const arrows = emphasis?.arrows ?? scene.arrows;
    const shafts = (arrows.length > AVOIDED_ARROWS ? [] : arrows).map(({ from, to }) => {
      const [a, b] = [scene.dots[from] as Dot, scene.dots[to] as Dot];
      return {
        ...project({ x: 0.4 * a.x + 0.6 * b.x, y: 0.4 * a.y + 0.6 * b.y, radius: 0 }, camera),
        radius: 2.5,
      };
    });
    const avoided = [...visible.map(({ dot }) => dot), ...shafts];
    const placed = placeLabels(wanted, avoided, frame, INKED * frame.width * frame.height);
    if (!emphasis) this.sides = new Map(placed.map(({ id, side }) => [id, side]));
    return placed.flatMap(written);
  }

  private set(name: string, size: number, weight: number, most: number) {
    const key = `${size} ${weight} ${name}`;
    let found = this.typeset.get(key);
    if (!found) {
      const lines = wrap(name, WIDEST, most, size, weight);
      found = { lines, width: Math.max(...lines.map((each) => measure(each, size, weight))) };
      this.typeset.set(key, found);
    }
    return found;
  }
}

interface Label extends Box, Pick<Dot, "colour"> {
  dot: { x: number };
  lines: string[];
  size: number;
  weight: number;
  margin: number;
  plated: boolean;
}

function written(label: Label): Mark[] {
  const { x, y, width, height, dot, lines, size, weight, margin, plated } = label;
  const anchor = x >= dot.x ? undefined : x + width <= dot.x ? "end" : "middle";
  const text = lines.map(
    (text, k): Mark => ({
      text,
      x: x + (anchor === "end" ? width - margin : anchor ? width / 2 : margin),
      y: y + height / 2 + (k - (lines.length - 1) / 2) * size * LEADING,
      size,
      weight,
      anchor,
      fill: "ink",
      halo: plated ? undefined : "surface",
    }),
  );
  const plate: Mark = { d: pill(label, 7), fill: "surface", stroke: label.colour, opacity: 0.94 };
  return plated ? [plate, ...text] : text;
}
