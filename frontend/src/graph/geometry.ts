/** Shapes on the screen, in pixels. */

import type { Point } from "./scene";

export interface Circle extends Point {
  radius: number;
}

export interface Size {
  width: number;
  height: number;
}

const BEND = 0.2; // Radians. It parts the two arrows of a pair who influence each other.

const step = (from: Point, angle: number, length: number): Point => ({
  x: from.x + length * Math.cos(angle),
  y: from.y + length * Math.sin(angle),
});

/** A curved arrow from rim to rim. It is one outline, so its head and shaft share one opacity. */
export function arrowPath(from: Circle, to: Circle, width: number): string {
  const heading = Math.atan2(to.y - from.y, to.x - from.x);
  const distance = Math.hypot(to.x - from.x, to.y - from.y);
  const length = distance - from.radius - to.radius - 3;
  if (length < 2) return "";
  const head = Math.min(4 + 1.8 * width, 0.7 * length);
  const [leaving, arriving] = [heading - BEND, heading + BEND];
  const tail = step(from, leaving, from.radius + 1);
  const tip = step(to, arriving, -to.radius - 2);
  const neck = step(tip, arriving, -head);
  const middle = step(tail, leaving, (length - head) / 2);
  const at = (point: Point, angle = 0, aside = 0) => {
    const { x, y } = step(point, angle + Math.PI / 2, aside);
    return `${x.toFixed(1)},${y.toFixed(1)}`;
  };
  const [half, barb] = [width / 2, width / 2 + 0.32 * head];
  return (
    `M${at(tail, leaving, half)}Q${at(middle, heading, half)} ${at(neck, arriving, half)}` +
    `L${at(neck, arriving, barb)} ${at(tip)} ${at(neck, arriving, -barb)} ` +
    `${at(neck, arriving, -half)}Q${at(middle, heading, -half)} ${at(tail, leaving, -half)}Z`
  );
}

/** The scale `k` and the shift that centre the points in a frame, with room for labels. */
export function framing(points: Point[], { width, height }: Size): Point & { k: number } {
  const extent = (axis: keyof Point) => {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, span: high - low };
  };
  const [across, down] = [extent("x"), extent("y")];
  const k = Math.min(2, (0.84 * width) / across.span, (0.88 * height) / down.span);
  return { k, x: width / 2 - k * across.middle, y: height / 2 - k * down.middle };
}
