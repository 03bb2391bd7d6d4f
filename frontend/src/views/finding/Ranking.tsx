import type { ComponentChildren } from "preact";
import type { Asked } from "../../api/useAnswer";
import type { Source } from "../../cypher/SourceDialog";
import { Figure } from "../../parts/Figure";
import { More } from "../../parts/More";
import { Awaited, Notice } from "../../parts/Notice";
import { Rows } from "../../tables/Rows";
import type { Column } from "../../tables/table";

interface Props<Row> {
  title: string;
  head?: ComponentChildren;
  asked: Asked<{ total: number; explanation?: string | null }>;
  rows?: Row[];
  columns: Column<Row>[];
  source: Omit<Source, "questions">;
  onMore: (limit: number) => void;
}

/** A ranked list of people, a page at a time. */
export function Ranking<Row>({ title, head, asked, rows, columns, source, onMore }: Props<Row>) {
  const table = rows && { rows, columns };
  return (
    <Figure
      {...{ title, head, table }}
      busy={asked.loading}
      source={asked.answer && { ...source, questions: [asked.question] }}
    >
      {!asked.answer || !table ? (
        <Awaited
          asked={asked}
          waiting="Searching… The first search builds an index, which takes a while."
        />
      ) : rows.length ? (
        <>
          <Rows table={table} title={title} />
          <More shown={rows.length} total={asked.answer.total} onMore={onMore} />
        </>
      ) : (
        <Notice title="Nobody was found" text={asked.answer.explanation ?? "Try other words."} />
      )}
    </Figure>
  );
}
