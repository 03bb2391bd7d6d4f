import type { Shapes } from "../../api/client";
import { capital, count, counted } from "../../format";
import { Message } from "../../parts/Notice";

/** As much of `tap import --json` as is shown. */
export interface ImportReport {
  records: number;
  nodes: number;
  links: number;
  merged: number;
  self_loops: number;
  isolated_nodes: number;
  topics: number | null;
  nodes_without_topics: number | null;
  direction: string | null;
  example: string | null;
  notes: string[];
  /** What it changed, once it is in the database. */
  stored: object | null;
  skipped: { file: string; line: number; reason: string; count: number }[];
  bibliography?: Record<
    "papers" | "people" | "without_text" | "without_authors" | "references" | "references_matched",
    number
  > & { likely_duplicate_pairs: number; likely_duplicates: Shapes["LikelyDuplicate"][] };
}

export const reportOf = (job?: Shapes["Job"]) => job?.import as ImportReport | null | undefined;

export function Report({ report }: { report: ImportReport }) {
  const { bibliography: papers, example } = report;
  const row = papers ? "record" : "row";
  const sizes = {
    [`${row}s read`]: report.records,
    ...(papers ? { papers: papers.papers, authors: papers.people } : { nodes: report.nodes }),
    links: report.links,
    topics: report.topics,
  };
  const some = (number: number | null | undefined, noun: string, what: string) =>
    number ? [`${counted(number, noun)} ${what}.`] : [];
  const alike = papers?.likely_duplicates
    .slice(0, 3)
    .map((pair) => `${pair.alias_name} and ${pair.person_name}`);
  const remarks = [
    ...some(report.merged, papers ? "repeated record" : "repeated link", "merged"),
    ...some(report.self_loops, "self-loop", "dropped"),
    ...some(papers?.without_text, "paper", "with no text"),
    ...some(papers?.without_authors, "paper", "with no authors"),
    ...some(
      papers?.references,
      "reference",
      `read, ${count(papers?.references_matched ?? 0)} matched`,
    ),
    ...some(
      papers?.likely_duplicate_pairs,
      "pair",
      `of authors may be one person, to be settled under Duplicates, such as ${alike?.join("; ")}`,
    ),
    ...some(report.isolated_nodes, "node", "with no links"),
    ...some(report.nodes_without_topics, "node", "with no topics, left out of the analysis"),
    ...report.skipped.flatMap(({ count, file, line, reason }) =>
      some(count, row, `skipped (${file}, ${count > 1 ? "from " : ""}line ${line}): ${reason}`),
    ),
    ...report.notes,
  ];
  return (
    <section class="report" aria-label="Import report">
      <dl class="facts">
        {Object.entries(sizes).flatMap(([name, size]) =>
          size ? (
            <div key={name}>
              <dt>{capital(name)}</dt>
              <dd>{count(size)}</dd>
            </div>
          ) : (
            []
          ),
        )}
      </dl>
      {example && (
        <p>
          Links are {report.direction}. For example, <strong>{example}</strong>.
        </p>
      )}
      {remarks.length > 0 && (
        <ul class="quiet">
          {remarks.map((remark) => (
            <li key={remark}>
              <Message text={remark} />
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
