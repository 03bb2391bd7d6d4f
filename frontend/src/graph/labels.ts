/** Which names are written, and where, so that none covers another. */

import type { Box, Circle, Size } from "../picture/marks";

interface Wanted extends Size {
  dot: Circle;
  /** It is written even where it must cover other dots. */
  urgent: boolean;
  /** Where it was in the last frame. It stays there if it can, so labels do not jump about. */
  side?: number;
}

const CELL = 48;
const TRIES = 250; // In a crowd, most find no room.

/** Gives each in turn the free side that covers the least of the `avoided`, until `area` is used. */
export function placeLabels<Label extends Wanted>(
  wanted: Iterable<Label>,
  avoided: Circle[],
  frame: Size,
  area: number,
): (Label & Box & { side: number })[] {
  const placed: (Label & Box & { side: number })[] = [];
  const [taken, obstacles] = [new Grid(), new Grid()];
  for (const { x, y, radius } of avoided) {
    const half = 0.85 * radius;
    obstacles.add({ x: x - half, y: y - half, width: 2 * half, height: 2 * half });
  }
  let [tries, left] = [TRIES, area];
  for (const label of wanted) {
    if (left <= 0 || !tries--) break;
    const [best] = sides(label)
      .filter((box) => within(box, frame) && !taken.covered(box))
      .map((box) => ({ box, covered: obstacles.covered(box) }))
      .filter(({ covered }) => label.urgent || covered < 12)
      .map(({ box, covered }) => ({
        box,
        cost: covered + (box.side === label.side ? -40 : box.side < 4 ? 0 : 60),
      }))
      .sort((a, b) => a.cost - b.cost);
    if (!best) continue;
    placed.push({ ...label, ...best.box });
    taken.add(best.box);
    left -= Math.max(label.width, 115) * label.height;
  }
  return placed;
}

/** At a corner, a label could be taken for a neighbour's, so only an urgent one goes there. */
function sides({ dot: { x, y, radius }, width, height, urgent }: Wanted) {
  const [reach, corner] = [radius + 1, 0.7 * radius];
  return [
    { x: x + reach, y: y - height / 2 },
    { x: x - reach - width, y: y - height / 2 },
    { x: x - width / 2, y: y + reach },
    { x: x - width / 2, y: y - reach - height },
    { x: x + corner, y: y - corner - height },
    { x: x + corner, y: y + corner },
    { x: x - corner - width, y: y - corner - height },
    { x: x - corner - width, y: y + corner },
  ]
    .slice(0, urgent ? 8 : 4)
    .map((point, side) => ({ ...point, width, height, side }));
}

/** Boxes, filed by the cells that they touch. */
class Grid {
  private readonly cells = new Map<number, Box[]>();

  add(box: Box): void {
    for (const cell of cellsOf(box)) {
      const boxes = this.cells.get(cell);
      if (boxes) boxes.push(box);
      else this.cells.set(cell, [box]);
    }
  }

  covered(box: Box): number {
    const near = new Set(cellsOf(box).flatMap((cell) => this.cells.get(cell) ?? []));
    return [...near].reduce((sum, other) => sum + overlap(box, other), 0);
  }
}

function cellsOf({ x, y, width, height }: Box): number[] {
  const cells = [];
  for (let column = Math.floor(x / CELL); column <= (x + width) / CELL; column++) {
    for (let row = Math.floor(y / CELL); row <= (y + height) / CELL; row++) {
      cells.push(1024 * column + row);
    }
  }
  return cells;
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
