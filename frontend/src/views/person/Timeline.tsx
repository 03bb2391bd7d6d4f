import type { Shapes } from "../../api/client";
import { api } from "../../api/routes";
import { useAnswer } from "../../api/useAnswer";
import { periods } from "../../charts/periods";
import { counted, span } from "../../format";
import { Figure } from "../../parts/Figure";
import { Awaited, Notice } from "../../parts/Notice";
import { Chart } from "../../picture/Chart";
import { go } from "../../place";
import { useSetting } from "../../setting";
import { bandsOf, rowsIn, tableOf } from "./standings";

const STEPS = [2, 3, 5, 10];
const WAITING = "Working out each period…";

export function Timeline({ node, topic }: { node: Shapes["Node"]; topic: Shapes["Topic"] }) {
  const { network, place } = useSetting();
  const step = STEPS.find((each) => each === Number(place.step)) ?? 5;
  const asked = useAnswer(
    api.timeline(network.name, { node: node.id, topic: String(topic.id), step, limit: 30 }),
  );
  const title = `${node.name} over time`;
  const all = asked.answer?.periods;
  const active = all?.map(({ score }) => score !== null) ?? [];
  const columns = all?.slice(active.indexOf(true), active.lastIndexOf(true) + 1).map((period) => ({
    ...period,
    title: span(period.years),
    note: period.papers === null ? "" : counted(period.papers, "paper"),
    topic: topic.id,
    years: `${period.years.first}-${period.years.last}`,
  }));

  return (
    <Figure
      title={title}
      head={
        <>
          <h2>Over time</h2>
          <select
            aria-label="Length of a period"
            value={step}
            onChange={(event) => go({ ...place, step: event.currentTarget.value })}
          >
            {STEPS.map((years) => (
              <option key={years} value={years}>
                {years} years at a time
              </option>
            ))}
          </select>
          <span class="quiet" role="status">
            {columns && asked.loading && WAITING}
          </span>
        </>
      }
      busy={asked.loading}
      class="terse"
      table={columns && tableOf(node.id, columns, place)}
      picture="chart"
      source={{
        questions: [asked.question],
        query: "neighbours",
        parameters: { node: node.id, topic: topic.id },
        instead: "the influences of all years together",
      }}
      foot="Each period is worked out from its own papers. A dot grows with μ, and opens its evidence."
    >
      {!columns ? (
        <Awaited asked={asked} waiting={WAITING} />
      ) : columns.length ? (
        <Chart
          title={title}
          least={140 + 44 * columns.length}
          draw={({ width, height }) =>
            periods(columns, bandsOf(node.id, columns, place, rowsIn(height - 250)), width)
          }
        />
      ) : (
        <Notice title="Nothing in any period" text="Choose longer periods, or another topic." />
      )}
    </Figure>
  );
}
