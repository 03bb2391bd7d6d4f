import { useEffect } from "preact/hooks";
import { api, type Shapes } from "../api/client";
import { useAnswer } from "../api/useAnswer";
import { usePerson } from "../api/usePerson";
import { Link } from "../parts/Link";
import { Awaited, Notice } from "../parts/Notice";
import type { Place } from "../place";
import { Leaders } from "./Leaders";
import { Person } from "./Person";
import { TopicGraph } from "./TopicGraph";
import { TopicList } from "./TopicList";

/** A network's topics, the chosen one's graph, and its leaders or the chosen person. */
export function Explorer({ network, place }: { network: string; place: Place }) {
  const asked = useAnswer(api.topics(network));
  if (!asked.answer) return <Awaited asked={asked} />;
  const { topics } = asked.answer;
  const topic = topics.find((each) => String(each.id) === String(place.topic ?? 0));
  return (
    <main class="explorer">
      <TopicList topics={topics} chosen={topic} place={place} />
      {topic ? (
        <Topic network={network} topic={topic} place={{ ...place, topic: topic.id }} />
      ) : (
        <Notice title={`${network} has no topic ${place.topic}`} text="Choose one from the list." />
      )}
    </main>
  );
}

function Topic(props: { network: string; topic: Shapes["TopicSummary"]; place: Place }) {
  const { network, topic, place } = props;
  const person = usePerson(network, topic.id, place.node);
  const name = person.answer?.influencers.node.name;
  useEffect(() => {
    document.title = [name, topic.label, network, "Topical Influence"].filter(Boolean).join(" · ");
  }, [name, topic, network]);

  return (
    <>
      <TopicGraph {...props} person={person.answer} />
      <aside class="panel" key={`${topic.id} ${place.node}`}>
        {place.node === undefined ? (
          <Leaders {...props} />
        ) : (
          <>
            <Link to={{ ...place, node: undefined }} class="back">
              ← Leaders
            </Link>
            <Person person={person} place={place} />
          </>
        )}
      </aside>
    </>
  );
}
