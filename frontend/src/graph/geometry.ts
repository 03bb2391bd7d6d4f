/** Shapes on the screen, in pixels. */

import { at, type Circle, type Point, type Size } from "../picture/marks";

/** A scale, and then a shift. */
export interface Camera extends Point {
  k: number;
}

const BEND = 0.18; // Radians. It parts the two arrows of a pair who influence each other.

const step = (from: Point, angle: number, length: number): Point => ({
  x: from.x + length * Math.cos(angle),
  y: from.y + length * Math.sin(angle),
});

/** Dots and arrows grow more slowly than distances, so zooming in makes room between them. */
export const magnification = ({ k }: Camera): number => Math.min(k ** 0.62, 1.7);

export function project(dot: Circle, camera: Camera): Circle {
  return {
    x: camera.x + camera.k * dot.x,
    y: camera.y + camera.k * dot.y,
    radius: dot.radius * magnification(camera),
  };
}

function course(from: Circle, to: Circle, width: number, bend = BEND) {
  const heading = Math.atan2(to.y - from.y, to.x - from.x);
  const length = Math.hypot(to.x - from.x, to.y - from.y) - from.radius - to.radius - 3;
  const head = Math.min(3.5 + 2 * width, 0.7 * length);
  const tail = step(from, heading - bend, from.radius + 1);
  const tip = step(to, heading + bend, -to.radius - 2);
  const neck = step(tip, heading + bend, -head);
  const middle = step(tail, heading - bend, (length - head) / 2);
  return { heading, length, head, tail, middle, neck, tip };
}

/** A curved arrow from rim to rim. It is one outline, so its head and shaft share one opacity. */
export function arrowPath(from: Circle, to: Circle, width: number, bend = BEND): string {
  const { heading, length, head, tail, middle, neck, tip } = course(from, to, width, bend);
  if (length < 2) return "";
  const [leaving, across, arriving] = [-bend, 0, bend].map(
    (turn) => (point: Point, aside: number) => at(step(point, heading + turn + Math.PI / 2, aside)),
  ) as [Beside, Beside, Beside];
  const [half, barb] = [width / 2, width / 2 + 0.3 * head];
  return (
    `M${leaving(tail, half)}Q${across(middle, half)} ${arriving(neck, half)}` +
    `L${arriving(neck, barb)} ${at(tip)} ${arriving(neck, -barb)} ${arriving(neck, -half)}` +
    `Q${across(middle, -half)} ${leaving(tail, -half)}Z`
  );
}

type Beside = (point: Point, aside: number) => string;

export function distanceToArrow(point: Point, from: Circle, to: Circle): number {
  const { tail, middle, tip, length } = course(from, to, 1);
  const along = (point.x - tail.x) * (tip.x - tail.x) + (point.y - tail.y) * (tip.y - tail.y);
  const t = Math.max(0, Math.min(1, along / length ** 2));
  const off = (axis: keyof Point) =>
    (1 - t) ** 2 * tail[axis] + 2 * t * (1 - t) * middle[axis] + t ** 2 * tip[axis] - point[axis];
  return Math.hypot(off("x"), off("y"));
}

/** The camera that centres the points in a frame, with room for labels. */
export function framing(points: Point[], { width, height }: Size): Camera {
  const extent = (axis: keyof Point) => {
    const values = points.length ? points.map((point) => point[axis]) : [0];
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, span: high - low };
  };
  const [across, down] = [extent("x"), extent("y")];
  const k = Math.min(2, (0.88 * width) / across.span, (0.9 * height) / down.span);
  return { k, x: width / 2 - k * across.middle, y: height / 2 - k * down.middle };
}
