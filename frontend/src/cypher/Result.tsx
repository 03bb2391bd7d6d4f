import { useMemo, useRef } from "preact/hooks";
import type { Shapes } from "../api/client";
import { counted } from "../format";
import { Graph } from "../graph/Graph";
import type { Network } from "../graph/scene";
import type { Stage } from "../graph/stage";
import { useLayout } from "../graph/useLayout";
import { Figure } from "../parts/Figure";
import { Waiting } from "../parts/Notice";
import type { Column } from "../tables/table";
import { asCell, asNetwork } from "./values";

const NO_MORE: Network[] = [];

export function Result({ answer: { columns, rows, truncated } }: { answer: Shapes["Rows"] }) {
  const network = useMemo(() => asNetwork(rows), [rows]);
  const drawable = network.arcs.length > 0;
  const { scene } = useLayout(drawable ? network : undefined, NO_MORE);
  const stage = useRef<Stage>(null);
  const table = {
    rows,
    columns: columns.map(
      (title, k): Column<unknown[]> => ({
        title,
        value: (row) => asCell(row[k]),
        class: typeof rows[0]?.[k] === "number" ? "number" : undefined,
      }),
    ),
  };
  return (
    <Figure
      title="Result"
      class="grows"
      head={<h2>{`${truncated ? "The first " : ""}${counted(rows.length, "row")}`}</h2>}
      table={table}
      picture={drawable ? () => stage.current?.picture() : undefined}
    >
      {drawable && (scene ? <Graph scene={scene} title="Result" stage={stage} /> : <Waiting />)}
    </Figure>
  );
}
