/** Two topics back to back: names down the middle, and a bar for each μ to either side. */

import { strength } from "../format";
import { line, type Mark, type Picture, rectangle } from "../picture/marks";
import { shorten } from "../picture/text";
import type { Band } from "./periods";

const NAMES = 220;
const ROW = 25;

export function butterfly(
  sides: { title: string; note: string }[],
  bands: Band[],
  width: number,
): Picture {
  const middle = width / 2;
  const longest = middle - NAMES / 2 - 70;
  const out = (side: number, length: number) => middle + (side ? 1 : -1) * (NAMES / 2 + length);
  const anchor = (side: number) => (side ? undefined : "end");
  const marks = sides.flatMap(({ title, note }, side): Mark[] => {
    const at = { x: out(side, 0), anchor: anchor(side) } as const;
    return [
      {
        ...at,
        text: shorten(title, longest + 56, 14, 650),
        y: 24,
        size: 14,
        weight: 650,
        fill: "ink",
      },
      { ...at, text: shorten(note, longest + 56, 12), y: 43, size: 12, fill: "quiet" },
    ];
  });

  let y = 44;
  for (const { title, colour, rows } of bands.filter((band) => band.rows.length)) {
    y += ROW + 12;
    marks.push({
      text: title,
      x: middle,
      y,
      size: 13,
      weight: 650,
      anchor: "middle",
      fill: colour,
    });
    for (const side of [0, 1]) {
      const [x, top] = [out(side, 0), y + ROW / 2];
      marks.push({ d: line({ x, y: top }, { x, y: top + ROW * rows.length }), stroke: "line" });
    }
    for (const { name, page, cells } of rows) {
      y += ROW;
      const text = shorten(name, NAMES - 20, 12.5);
      marks.push({
        to: page,
        title: name,
        marks: [{ text, x: middle, y, size: 12.5, anchor: "middle", fill: "ink" }],
      });
      for (const [side, cell] of cells.entries()) {
        if (!cell) continue;
        const length = Math.max(1.5, longest * cell.mu);
        const bar = { x: out(side, side ? 0 : length), y: y - 7, width: length, height: 14 };
        const label = { text: strength(cell.mu), x: out(side, length + 7), y, size: 11.5 };
        marks.push({
          to: cell.evidence,
          title: `${name}, ${sides[side]?.title}, μ ${label.text}: evidence`,
          marks: [
            { d: rectangle(bar), fill: colour, opacity: 0.85 },
            { ...label, anchor: anchor(side), fill: "quiet" },
          ],
        });
      }
    }
  }
  return { width, height: y + ROW, marks };
}
