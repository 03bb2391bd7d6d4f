import type { Shapes } from "../../api/client";
import { flow, type Wing } from "../../charts/flow";
import { count, firstPhrase } from "../../format";
import { Figure } from "../../parts/Figure";
import { waitingFor, Years } from "../../parts/Years";
import { Chart } from "../../picture/Chart";
import { evidenceAt, personAt } from "../../place";
import { useSetting } from "../../setting";
import type { Table } from "../../tables/table";
import { TieTables } from "./TieTables";
import { ends, rowsOf, SIDES, type Side, TITLES, type Ties, type useTies } from "./useTies";

const DRAWN = 12;

export function Influence({ ties, answer }: { ties: ReturnType<typeof useTies>; answer: Ties }) {
  const { place } = useSetting();
  const { node, topic, own_mu } = answer.influencers;
  const title = `Influence of and on ${node.name}`;

  const wing = (side: Side): Wing => {
    const rows = rowsOf(answer, side).slice(0, DRAWN);
    const left = answer[side].total - rows.length;
    return {
      title: TITLES[side],
      rest: answer[side].explanation ?? (left ? `and ${count(left)} more` : undefined),
      ties: rows.map(({ id, name, mu, sole, topics }) => ({
        name,
        mu,
        note: sole ? "only candidate" : firstPhrase(topics?.[0]?.label ?? ""),
        page: personAt(place, id),
        evidence: evidenceAt(place, ...ends(side, node.id, id), topic?.id),
      })),
    };
  };
  const table: Table<Shapes["Neighbour"] & { side: Side }> = {
    rows: SIDES.flatMap((side) => rowsOf(answer, side).map((row) => ({ ...row, side }))),
    columns: [
      { title: "Role", value: ({ side }) => side.slice(0, -1) },
      { title: "Id", value: ({ id }) => id },
      { title: "Name", value: ({ name }) => name },
      { title: "μ", value: ({ mu }) => mu },
      { title: "Reverse μ", value: ({ reverse_mu }) => reverse_mu },
      { title: "Only candidate", value: ({ sole }) => sole },
    ],
  };
  const tables = <TieTables ties={answer} onMore={ties.more} />;

  return (
    <Figure
      title={title}
      head={
        <>
          <h2>Influence</h2>
          {topic && <Years />}
          <span class="quiet" role="status">
            {topic && ties.loading && waitingFor(place.years)}
          </span>
        </>
      }
      busy={ties.loading}
      table={table}
      tabular={<div class="scrolled">{tables}</div>}
      picture="chart"
      source={{
        questions: ties.questions,
        query: topic ? "neighbours" : "neighbours_over_topics",
        parameters: { node: node.id, topic: topic?.id ?? null },
        instead: answer.influencers.years ? "the influences of all years" : undefined,
      }}
      foot="μ runs from 0 to 1, and 0.5 is undecided. Choose an arrow or a μ for its evidence."
    >
      <Chart
        title={title}
        narrow={tables}
        draw={(room) =>
          flow(
            { name: node.name, ownMu: own_mu, wings: [wing("influencers"), wing("followers")] },
            room,
          )
        }
      />
    </Figure>
  );
}
