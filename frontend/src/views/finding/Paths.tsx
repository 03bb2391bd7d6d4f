import type { Shapes } from "../../api/client";
import { api } from "../../api/routes";
import { useAnswer } from "../../api/useAnswer";
import { chains } from "../../charts/chains";
import { Figure } from "../../parts/Figure";
import { Heading, Lead } from "../../parts/Heading";
import { Awaited, Notice } from "../../parts/Notice";
import { NodeField } from "../../parts/Search";
import { TopicSelect } from "../../parts/TopicSelect";
import { Chart } from "../../picture/Chart";
import { evidenceAt, go, type Place } from "../../place";
import { useSetting } from "../../setting";
import { mu, named } from "../../tables/columns";
import { Rows } from "../../tables/Rows";
import type { Table } from "../../tables/table";

export function Paths() {
  const { network, place, noun, topics } = useSetting();
  const { start, end } = place;
  const topic = topics.find(({ id }) => String(id) === place.topic)?.id;
  const asked = useAnswer(
    start && end
      ? api.paths(network.name, { from: start, to: end, topic: topic?.toString(), limit: 5 })
      : undefined,
  );
  const { answer } = asked;
  const title = answer ? `Paths from ${answer.start.name} to ${answer.end.name}` : "Paths";
  const table = answer && stepTable(answer.paths, place);

  return (
    <div class="column">
      <Lead
        title={<Heading text={title}>Paths</Heading>}
        note={`The strongest chains of influence between two ${noun.many}.`}
      />
      <div class="ask">
        <NodeField
          label="From"
          name={answer?.start.name}
          onPick={(id) => go({ ...place, start: id })}
        />
        <NodeField label="To" name={answer?.end.name} onPick={(id) => go({ ...place, end: id })} />
        {topics.length > 1 && (
          <TopicSelect
            label="Topic"
            none="On any topic"
            value={topic}
            onPick={(id) => go({ ...place, topic: id })}
          />
        )}
      </div>
      {start && end ? (
        <Figure
          title={title}
          class="fitted"
          busy={asked.loading}
          table={table}
          picture="chart"
          source={
            answer && {
              questions: [asked.question],
              query: "paths",
              parameters: { start: answer.start.id, end: answer.end.id, topic: topic ?? null },
              instead: "a path of the fewest steps, which need not be the strongest",
            }
          }
          foot={`A path's strength is the product of its μ, halved for each ${noun.one} in between.`}
        >
          {!answer || !table ? (
            <Awaited asked={asked} waiting="Searching…" />
          ) : answer.paths.length ? (
            <Chart
              title={title}
              narrow={<Rows table={table} title={title} />}
              draw={({ width }) => chains(answer.paths, place, width)}
            />
          ) : (
            <Notice title="There is no path" text={answer.explanation ?? "Try another topic."} />
          )}
        </Figure>
      ) : (
        <div class="figure">
          <Notice title={`Choose two ${noun.many}`} text="Type part of each name above." />
        </div>
      )}
    </div>
  );
}

function stepTable(paths: Shapes["Path"][], place: Place) {
  const rows = paths.flatMap(({ nodes, steps, strength }, index) =>
    steps.map((step) => {
      const node = (wanted: string) => nodes.find(({ id }) => id === wanted) as Shapes["Node"];
      return {
        path: index + 1,
        strength,
        mu: step.mu,
        from: node(step.influencer),
        to: node(step.follower),
      };
    }),
  );
  type Row = (typeof rows)[number];
  const evidence = ({ from, to }: Row) => evidenceAt(place, from.id, to.id, place.topic);
  return {
    rows,
    columns: [
      { title: "Path", value: ({ path }) => path, class: "rank" },
      { title: "Path's strength", value: ({ strength }) => strength, only: "file" },
      ...named("Influencer", (row: Row) => row.from, place),
      ...named("Follower", (row: Row) => row.to, place),
      mu("μ", (row: Row) => row.mu, evidence),
    ],
  } satisfies Table<Row> as Table<Row>;
}
