import { useState } from "preact/hooks";
import type { Shapes } from "../../api/client";
import { api, PAGE_ROWS } from "../../api/routes";
import { useAnswer } from "../../api/useAnswer";
import { count, counted } from "../../format";
import { Figure } from "../../parts/Figure";
import { Lead } from "../../parts/Heading";
import { Link } from "../../parts/Link";
import { Named } from "../../parts/Named";
import { Awaited, Notice } from "../../parts/Notice";
import { useSetting } from "../../setting";
import { csv } from "../../tables/csv";
import type { Column } from "../../tables/table";
import { JobButton, rerun } from "../start/changes";

type Pair = Shapes["LikelyDuplicate"];

const ANSWERS = { yes: "Same", no: "Different" };

/** They outlast the view, since one looks at people's pages in order to decide. */
const marks = new Map<string, string>();

/** As a file, the table is an alias file. */
export function Duplicates() {
  const { network } = useSetting();
  const asked = useAnswer(api.duplicates(network.name, { limit: PAGE_ROWS }), network.run);
  const [, redraw] = useState({});
  const { duplicates = [], total = 0 } = asked.answer ?? {};
  const key = ({ alias, person }: Pair) => JSON.stringify([network.name, alias, person]);
  const mark = (pair: Pair) => marks.get(key(pair));
  const toggle = (pair: Pair, answer: string) => () => {
    marks.set(key(pair), mark(pair) === answer ? "" : answer);
    redraw({});
  };
  const side = (title: string, role: "alias" | "person"): Column<Pair>[] => [
    { title: role, value: (pair) => pair[role], only: "file" },
    {
      title,
      value: (pair) => pair[`${role}_name`],
      cell: (pair) => (
        <>
          <Link to={{ network: network.name, node: pair[role] }}>
            <Named id={pair[role]} name={pair[`${role}_name`]} />
          </Link>
          <p class="quiet">{counted(pair[`${role}_papers`], "paper")}</p>
        </>
      ),
    },
  ];
  const columns: Column<Pair>[] = [
    ...side("Author", "alias"),
    ...side("May be", "person"),
    { title: "Why", value: ({ reason }) => reason, class: "extra" },
    { title: "Shared co-authors", value: (pair) => pair.shared_coauthors, class: "number extra" },
    {
      title: "Merge",
      value: mark,
      cell: (pair) => (
        <div class="faces verdicts">
          {Object.entries(ANSWERS).map(([answer, text]) => (
            <button
              key={answer}
              type="button"
              aria-pressed={mark(pair) === answer}
              onClick={toggle(pair, answer)}
            >
              {text}
            </button>
          ))}
        </div>
      ),
      class: "number",
    },
  ];
  const marked = duplicates.filter(mark);
  const apply = () =>
    rerun(network, { aliases: new File([csv({ columns, rows: marked })], "aliases.csv") });
  const cut = duplicates.length < total ? `The likeliest ${count(duplicates.length)} of ` : "";

  return (
    <div class="column">
      <Lead
        title="Duplicates"
        note="Authors who may be one person. Mark the pairs that you are sure of: the first of two who are the same is merged into the second."
      />
      {total ? (
        <Figure
          title="Likely duplicates"
          head={
            <>
              <h2>{cut + counted(total, "pair")}</h2>
              <JobButton class="primary" disabled={!marked.length} start={apply}>
                Apply {counted(marked.length, "mark")} and analyse again
              </JobButton>
            </>
          }
          table={{ columns, rows: duplicates }}
        />
      ) : (
        <div class="figure">
          {asked.answer ? (
            <Notice title="None were found" text="No two names are alike enough." />
          ) : (
            <Awaited asked={asked} waiting="Comparing the names…" />
          )}
        </div>
      )}
    </div>
  );
}
