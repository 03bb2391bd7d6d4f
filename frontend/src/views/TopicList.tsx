import type { Shapes } from "../api/client";
import { count } from "../format";
import { useNoun } from "../noun";
import { Link } from "../parts/Link";
import type { Place } from "../place";

type Topic = Shapes["TopicSummary"];

const reveal = (item: HTMLElement | null) =>
  item?.scrollIntoView({ block: "nearest", inline: "nearest" });

export function TopicList(props: { topics: Topic[]; chosen?: Topic; place: Place }) {
  const noun = useNoun();
  return (
    <nav class="topics" aria-label="Topics">
      <h2 class="eyebrow">
        Topics <span>{noun.many}</span>
      </h2>
      <ul>
        {props.topics.map((topic) => (
          <li key={topic.id} ref={topic === props.chosen ? reveal : undefined}>
            <Link to={{ ...props.place, topic: topic.id }} current={topic === props.chosen}>
              <span class="name">{topic.label}</span>
              <span class="figure quiet">{count(topic.nodes)}</span>
              <span class="leading quiet">{topic.leaders.map(({ name }) => name).join(", ")}</span>
            </Link>
          </li>
        ))}
      </ul>
    </nav>
  );
}
