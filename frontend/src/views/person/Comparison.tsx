import type { Shapes } from "../../api/client";
import { api } from "../../api/routes";
import { useAnswer } from "../../api/useAnswer";
import { butterfly } from "../../charts/butterfly";
import { counted, figure, strength } from "../../format";
import { Figure } from "../../parts/Figure";
import { Awaited } from "../../parts/Notice";
import { TopicSelect } from "../../parts/TopicSelect";
import { Chart } from "../../picture/Chart";
import { go } from "../../place";
import { useSetting } from "../../setting";
import { Rows } from "../../tables/Rows";
import { bandsOf, rowsIn, tableOf } from "./standings";

interface Props {
  node: Shapes["Node"];
  topic: Shapes["Topic"];
  shares: Shapes["Share"][];
}

export function Comparison({ node, topic, shares }: Props) {
  const { network, place, topics } = useSetting();
  const theirs = new Set(shares.map(({ id }) => id));
  const others = [...shares, ...topics.filter(({ id }) => !theirs.has(id))].filter(
    ({ id }) => id !== topic.id,
  );
  const versus = others.find(({ id }) => String(id) === place.versus) ?? others[0] ?? topic;
  const pair = [topic.id, versus.id];
  const asked = useAnswer(
    api.compare(network.name, { node: node.id, topics: pair.join(), limit: 50 }),
  );
  const title = `${node.name} on two topics`;
  const columns = asked.answer?.topics.map((each) => {
    return { ...each, title: each.topic.label, topic: each.topic.id, note: summary(each) };
  });
  const table = columns && tableOf(node.id, columns, place);

  return (
    <Figure
      title={title}
      head={
        <>
          <h2>Compared with</h2>
          <TopicSelect
            label="Topic to compare with"
            value={versus.id}
            among={others}
            onPick={(id) => go({ ...place, versus: id })}
          />
        </>
      }
      busy={asked.loading}
      class="terse"
      table={table}
      picture="chart"
      source={{
        questions: [asked.question],
        query: "comparison",
        parameters: { node: node.id, topics: pair },
      }}
      foot="A bar is a μ, and opens its evidence. Each topic's 50 strongest ties are compared."
    >
      {columns && table ? (
        <Chart
          title={title}
          narrow={<Rows table={table} title={title} />}
          draw={({ width, height }) =>
            butterfly(columns, bandsOf(node.id, columns, place, rowsIn(height - 150)), width)
          }
        />
      ) : (
        <Awaited asked={asked} />
      )}
    </Figure>
  );
}

function summary({ score, own_mu, total_followers }: Shapes["TopicStanding"]): string {
  if (score === null) return "Takes no part in this topic";
  const own = own_mu === null ? "" : ` · own μ ${strength(own_mu)}`;
  return `Score ${figure(score)} · ${counted(total_followers, "follower")}${own}`;
}
