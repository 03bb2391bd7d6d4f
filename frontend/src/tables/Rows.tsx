import { useState } from "preact/hooks";
import { More } from "../parts/More";
import type { Table, Value } from "./table";

const FIRST_ROWS = 300; // More would make the page slow to appear.

const plain = (value: Value) => (typeof value === "boolean" ? String(value) : value);

export function Rows<Row>({ table, title }: { table: Table<Row>; title: string }) {
  const [limit, setLimit] = useState(FIRST_ROWS);
  const columns = table.columns.filter((column) => column.only !== "file");
  const rows = table.rows.slice(0, limit);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div class="rows" tabIndex={0}>
      <table aria-label={title}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.title} scope="col" class={column.class}>
                {column.title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {columns.map((column) => (
                <td key={column.title} class={column.class}>
                  {column.cell ? column.cell(row, index) : plain(column.value(row, index))}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <More shown={rows.length} total={table.rows.length} most={Infinity} onMore={setLimit} />
    </div>
  );
}
