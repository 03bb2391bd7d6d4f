/** Which names are written, and where, so that none covers another. */

import type { Circle, Size } from "./geometry";
import type { Point } from "./scene";

export const LABEL_HEIGHT = 15;

/** Its point is the top left corner. */
export type Box = Point & Size;

/**
 * Gives each dot in turn the free side that covers the least of other dots, until `most` have one.
 * A dot that is out of the frame, or has no free side, goes without.
 */
export function placeLabels<Dot extends Circle>(
  dots: Dot[],
  widthOf: (dot: Dot) => number,
  frame: Size,
  most: number,
): (Box & { dot: Dot })[] {
  const labels: (Box & { dot: Dot })[] = [];
  const visible = dots.filter((dot) => within({ ...dot, width: 0, height: 0 }, frame));
  const squares = visible.map(({ x, y, radius }) => {
    return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
  });
  const covered = (box: Box) => squares.reduce((sum, square) => sum + overlap(box, square), 0);
  for (const dot of visible) {
    if (labels.length >= most) break;
    const [best] = sides(dot, widthOf(dot))
      .filter((box) => within(box, frame) && !labels.some((label) => overlap(box, label)))
      .map((box) => ({ box, covered: covered(box) }))
      .sort((a, b) => a.covered - b.covered);
    if (best) labels.push({ ...best.box, dot });
  }
  return labels;
}

function sides({ x, y, radius }: Circle, width: number): Box[] {
  const [reach, height] = [radius + 1, LABEL_HEIGHT];
  return [
    { x: x + reach, y: y - height / 2 },
    { x: x - reach - width, y: y - height / 2 },
    { x: x - width / 2, y: y + reach },
    { x: x - width / 2, y: y - reach - height },
  ].map((corner) => ({ ...corner, width, height }));
}

/** The area that two boxes share. */
export function overlap(a: Box, b: Box): number {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(across, 0) * Math.max(down, 0);
}

const within = (box: Box, frame: Size): boolean =>
  box.x >= 0 &&
  box.y >= 0 &&
  box.x + box.width <= frame.width &&
  box.y + box.height <= frame.height;
