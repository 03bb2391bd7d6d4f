/** Change over time: a bar for each period, and under it a row of dots for each tie. */

import { figure, strength } from "../format";
import { type Colour, circle, line, type Mark, type Picture, rectangle } from "../picture/marks";
import { shorten } from "../picture/text";
import type { Place } from "../place";

export interface Band {
  title: string;
  colour: Colour;
  rows: {
    name: string;
    page: Place;
    /** One for each column. */
    cells: ({ mu: number; evidence: Place } | undefined)[];
  }[];
}

interface Period {
  title: string;
  score: number | null;
  note: string;
}

const BARS = 84;
const ROW = 24;

export function periods(columns: Period[], bands: Band[], width: number): Picture {
  const left = width < 620 ? 130 : 200;
  const pitch = Math.min(170, (width - left - 10) / columns.length);
  const x = (k: number) => left + (k + 0.5) * pitch;
  const best = Math.max(1e-9, ...columns.map(({ score }) => score ?? 0));
  const floor = 34 + BARS;
  const heading = (text: string, y: number, fill: Colour): Mark => {
    return { text, x: left - 12, y, size: 13, weight: 650, anchor: "end", fill };
  };
  const marks: Mark[] = [
    heading("Score", floor - 10, "accent"),
    { d: line({ x: left, y: floor }, { x: x(columns.length - 0.5), y: floor }), stroke: "line" },
  ];
  for (const [k, { title, score, note }] of columns.entries()) {
    const [height, half] = [(BARS * (score ?? 0)) / best, Math.min(18, 0.3 * pitch)];
    const label = (text: string, y: number, fill: Colour, weight = 400): Mark => {
      const size = Math.max(10, Math.min(12, pitch / 6));
      return { text, x: x(k), y, size, weight, fill, anchor: "middle" };
    };
    marks.push(
      {
        d: rectangle({ x: x(k) - half, y: floor - height, width: 2 * half, height }),
        fill: "accent",
      },
      label(score === null ? "–" : figure(score), floor - height - 10, "quiet"),
      label(pitch < 68 ? title.replace(/\b\d\d(\d\d)/g, "’$1") : title, floor + 15, "ink", 600),
      label(pitch < 54 ? "" : note, floor + 31, "quiet"),
    );
  }

  let y = floor + 30;
  for (const { title, colour, rows } of bands.filter((band) => band.rows.length)) {
    y += ROW + 12;
    marks.push(heading(title, y, colour));
    for (const { name, page, cells } of rows) {
      y += ROW;
      const text = shorten(name, left - 20, 12.5);
      marks.push(
        { d: line({ x: left, y }, { x: x(columns.length - 0.5), y }), stroke: "line" },
        {
          to: page,
          title: name,
          marks: [{ text, x: left - 12, y, size: 12.5, anchor: "end", fill: "ink" }],
        },
      );
      for (const [k, cell] of cells.entries()) {
        if (!cell) continue;
        const dot = { x: x(k), y, radius: 2.5 + 8 * Math.sqrt(cell.mu) };
        marks.push({
          to: cell.evidence,
          title: `${name}, ${columns[k]?.title}, μ ${strength(cell.mu)}: evidence`,
          marks: [{ d: circle(dot), fill: colour, opacity: 0.5 + 0.5 * cell.mu }],
        });
      }
    }
  }
  return { width, height: y + ROW, marks };
}
