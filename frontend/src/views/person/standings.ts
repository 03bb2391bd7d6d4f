/** A node's ties in several columns, topics or periods, as a picture's bands and as a table. */

import type { Shapes } from "../../api/client";
import type { Band } from "../../charts/periods";
import { evidenceAt, type Place, personAt } from "../../place";
import { mu, named } from "../../tables/columns";
import type { Table } from "../../tables/table";
import { ends, SIDES, TITLES, TONES } from "./useTies";

interface Standing extends Record<(typeof SIDES)[number], Shapes["Neighbour"][]> {
  title: string;
  topic: number;
  years?: string;
}

type Row = Band["rows"][number] & { id: string };

/** How many rows of each band fit in a height. */
export const rowsIn = (height: number) => Math.max(6, Math.min(14, Math.floor(height / 50)));

/** Those with the most μ in all, in the order of the columns where each is strongest. */
export function bandsOf(node: string, columns: Standing[], place: Place, most: number) {
  return SIDES.map((side) => {
    const names = new Map(columns.flatMap((column) => column[side].map((t) => [t.id, t.name])));
    const rows = [...names].map(([id, name]): Row => {
      const cells = columns.map(({ topic, years, [side]: ties }) => {
        const tie = ties.find((each) => each.id === id);
        const evidence = { ...evidenceAt(place, ...ends(side, node, id), topic), during: years };
        return tie && { mu: tie.mu, evidence };
      });
      return { id, name, page: personAt(place, id), cells };
    });
    const values = (row: Row) => row.cells.map((cell) => cell?.mu ?? 0);
    const sum = (row: Row) => values(row).reduce((total, value) => total + value, 0);
    const peak = (row: Row) => values(row).indexOf(Math.max(...values(row)));
    const kept = rows.sort((a, b) => sum(b) - sum(a)).slice(0, most);
    return {
      title: TITLES[side],
      colour: TONES[side],
      rows: kept.sort((a, b) => peak(a) - peak(b)),
    };
  });
}

export function tableOf(
  node: string,
  columns: Standing[],
  place: Place,
): Table<Row & { role: string }> {
  const bands = bandsOf(node, columns, place, Number.POSITIVE_INFINITY);
  return {
    rows: bands.flatMap(({ title, rows }) => rows.map((row) => ({ ...row, role: title }))),
    columns: [
      { title: "Role", value: ({ role }) => role },
      ...named("Name", (row: Row) => row, place),
      ...columns.map(({ title }, k) =>
        mu(
          title,
          (row: Row) => row.cells[k]?.mu,
          (row) => row.cells[k]?.evidence ?? place,
        ),
      ),
    ],
  };
}
