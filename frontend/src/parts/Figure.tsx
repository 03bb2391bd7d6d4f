import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { type Source, SourceDialog } from "../cypher/SourceDialog";
import { download } from "../download";
import { Drawn } from "../picture/Chart";
import { pngFile, svgFile } from "../picture/files";
import type { Picture } from "../picture/marks";
import { go } from "../place";
import { useSetting } from "../setting";
import { csv } from "../tables/csv";
import { Rows } from "../tables/Rows";
import type { Table } from "../tables/table";
import { Icon } from "./Icon";
import { Menu } from "./Menu";

interface Props<Row> {
  /** It names the files, and the figure to a screen reader. */
  title: string;
  head?: ComponentChildren;
  table?: Table<Row>;
  /** It gives the figure two faces, of which `children` is the first. This is what is saved. */
  picture?: "chart" | (() => Picture | undefined);
  /** The table's face, where that is not the plain table. */
  tabular?: ComponentChildren;
  source?: Source;
  /** What it shows is the previous question's, and must not be saved under this title. */
  busy?: boolean;
  class?: string;
  foot?: ComponentChildren;
  children?: ComponentChildren;
}

/** A picture or a table, with the means to save it and to get its data. */
export function Figure<Row>(props: Props<Row>) {
  const { title, table, picture, source, busy, children } = props;
  const { place, network } = useSetting();
  const [asking, setAsking] = useState(false);
  const chart = useRef<Picture | undefined>(undefined);
  const tabular = !!table && (picture ? !!place.table : !children);
  const name = `${network.name} ${title}`;
  const save = async (extension: "svg" | "png") => {
    const drawn = picture === "chart" ? chart.current : picture?.();
    if (!drawn) return;
    download(extension === "svg" ? svgFile(drawn, title) : await pngFile(drawn), name, extension);
  };
  const face = (text: string, table?: string) => (
    <button
      type="button"
      aria-pressed={tabular === !!table}
      onClick={() => go({ ...place, table }, { replace: true })}
    >
      {text}
    </button>
  );

  return (
    <section class={`figure ${props.class ?? ""}`} aria-label={title} aria-busy={busy}>
      <header>
        <div class="head">{props.head ?? <h2>{title}</h2>}</div>
        <div class="tools">
          {picture && table && (
            <div class="faces">
              {face("Picture")}
              {face("Table", "1")}
            </div>
          )}
          {table && (
            <Menu title="Save">
              {picture &&
                !tabular &&
                (["svg", "png"] as const).map((kind) => (
                  <button key={kind} type="button" disabled={busy} onClick={() => save(kind)}>
                    Picture as {kind.toUpperCase()}
                  </button>
                ))}
              <button
                type="button"
                disabled={busy}
                onClick={() => download(new Blob([csv(table)], { type: "text/csv" }), name, "csv")}
              >
                Table as CSV
              </button>
            </Menu>
          )}
          {source && (
            <button type="button" class="plain" onClick={() => setAsking(true)}>
              <Icon name="code" />
              <span class="word">Query</span>
            </button>
          )}
        </div>
      </header>
      <Drawn.Provider value={chart}>
        {tabular ? (props.tabular ?? <Rows table={table} title={title} />) : children}
      </Drawn.Provider>
      {props.foot && <footer>{props.foot}</footer>}
      {asking && source && <SourceDialog source={source} onClose={() => setAsking(false)} />}
    </section>
  );
}
