import { useState } from "preact/hooks";
import { count } from "../../format";
import { matchTopics } from "../../matching";
import { Link } from "../../parts/Link";
import { hue } from "../../picture/marks";
import { useSetting } from "../../setting";
import { Renamable } from "./Renamable";

export function TopicList({ families }: { families?: number[] }) {
  const { topics, network, noun } = useSetting();
  const [text, setText] = useState("");
  const shown = text.trim() ? matchTopics(topics, text) : topics;
  return (
    <section class="figure" aria-label="Topics">
      <header>
        <input
          type="search"
          aria-label="Filter the topics"
          placeholder="Filter the topics"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </header>
      <ul class="topics">
        {shown.map((topic) => (
          <li key={topic.id}>
            <span class="swatch" style={{ color: `var(--${hue(families?.[topic.id] ?? -1)})` }} />
            <Renamable topic={topic}>
              <Link to={{ network: network.name, topic: topic.id }}>{topic.label}</Link>
            </Renamable>
            <span class="quiet number" title={noun.many}>
              {count(topic.nodes)}
            </span>
            <p class="quiet name">
              {topic.words.filter((word) => !topic.label.includes(word)).join(", ")}
            </p>
            <p class={network.graph === "citation" ? "leaders titles" : "leaders"}>
              {topic.leaders.map(({ id, name }) => (
                <Link key={id} to={{ network: network.name, topic: topic.id, node: id }}>
                  {name}
                </Link>
              ))}
            </p>
          </li>
        ))}
        {!shown.length && <li class="quiet empty">No topic has these words.</li>}
      </ul>
    </section>
  );
}
