import type { ComponentChildren } from "preact";

export type Value = string | number | boolean | null | undefined;

export interface Column<Row> {
  title: string;
  /** What a file gets, and the screen too unless there is a `cell`. */
  value: (row: Row, index: number) => Value;
  cell?: (row: Row, index: number) => ComponentChildren;
  /** "extra" is left out on a narrow screen. */
  class?: "number" | "rank" | "wide" | "extra" | "number extra";
  only?: "file" | "screen";
}

export interface Table<Row> {
  columns: Column<Row>[];
  rows: Row[];
}
