import type { Table, Value } from "./table";

/** A spreadsheet takes text that begins so for a formula. An apostrophe keeps it text. */
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/;

function cell(value: Value): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = FORMULA.test(value) ? `'${value}` : value;
  // Semicolons and tabs too: some spreadsheets split at them.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The byte order mark tells Excel that it is UTF-8. */
export function csv<Row>({ columns, rows }: Table<Row>): string {
  const saved = columns.filter((column) => column.only !== "screen");
  const lines = [
    saved.map(({ title }) => title.replace("μ", "mu")),
    ...rows.map((row, index) => saved.map((column) => column.value(row, index))),
  ];
  return `\uFEFF${lines.map((line) => `${line.map(cell).join(",")}\r\n`).join("")}`;
}
