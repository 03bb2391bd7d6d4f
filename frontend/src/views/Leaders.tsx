import { useState } from "preact/hooks";
import { api, type Shapes } from "../api/client";
import { useAnswer } from "../api/useAnswer";
import { useNoun } from "../noun";
import { Bar } from "../parts/Bar";
import { Link } from "../parts/Link";
import { More } from "../parts/More";
import { Awaited } from "../parts/Notice";
import type { Place } from "../place";

export function Leaders(props: { network: string; topic: Shapes["Topic"]; place: Place }) {
  const noun = useNoun();
  const [limit, setLimit] = useState(20);
  const asked = useAnswer(api.leaders(props.network, props.topic.id, limit));
  if (!asked.answer) return <Awaited asked={asked} />;
  const { leaders, total } = asked.answer;
  const best = leaders[0]?.score ?? 1;
  return (
    <section class="leaders" aria-label="Leaders">
      <h2>Leaders</h2>
      <p class="quiet">
        {total
          ? `Each follower shares out one vote by μ. A score is the votes that a ${noun.one} wins.`
          : "Nobody has a follower on this topic."}
      </p>
      <ol class="rows">
        {leaders.map((leader, index) => (
          <li key={leader.id}>
            <Link to={{ ...props.place, node: leader.id }}>
              <span class="rank quiet">{index + 1}</span>
              <span class="name">{leader.name}</span>
              <Bar fraction={leader.score / best} />
              <span class="figure">{leader.score.toFixed(2)}</span>
            </Link>
          </li>
        ))}
      </ol>
      <More shown={leaders.length} total={total} onMore={setLimit} />
    </section>
  );
}
