import { useMemo, useRef } from "preact/hooks";
import type { Shapes } from "../../api/client";
import { api } from "../../api/routes";
import { useAnswer } from "../../api/useAnswer";
import { thinned } from "../../graph/scene";
import type { Stage } from "../../graph/stage";
import { useLayout } from "../../graph/useLayout";
import { Heading, Lead } from "../../parts/Heading";
import { Icon } from "../../parts/Icon";
import { Link } from "../../parts/Link";
import { TopicSelect } from "../../parts/TopicSelect";
import { go, type Place } from "../../place";
import { useSetting } from "../../setting";
import { Chosen } from "./Chosen";
import { ARROWS, FIRST_ARROWS, InfluenceGraph } from "./InfluenceGraph";
import { Leaders } from "./Leaders";
import { NetworkTools } from "./NetworkTools";
import { Renamable } from "./Renamable";
import { useExpansions } from "./useExpansions";

const OPENED_ARROWS = 12;

export function TopicPage({ topic }: { topic: Shapes["TopicSummary"] }) {
  const { place, network, topics } = useSetting();
  const { years, open = [], chosen } = place;
  const limit = ARROWS.find((each) => each >= Number(place.arrows)) ?? FIRST_ARROWS;
  const least = Number(place.least) || 0;
  const asked = useAnswer(api.graph(network.name, topic.id, { limit, years }));
  const about = { topic: String(topic.id), depth: 1, limit: OPENED_ARROWS, years };
  const opened = open.map((node) => api.subgraph(network.name, { node, ...about }));
  const [additions, expanding] = useExpansions(opened);
  const laid = useLayout(asked.loading ? undefined : asked.answer, additions);
  const scene = useMemo(
    () => laid.scene && thinned(laid.scene, least, chosen),
    [laid.scene, least, least && chosen],
  );
  const stage = useRef<Stage>(null);
  const choosing = (id?: string): Place => {
    return { ...place, chosen: id, open: id && !open.includes(id) ? [...open, id] : open };
  };
  const other = (id?: string | number): Place => {
    return { ...place, topic: id, open: undefined, chosen: undefined };
  };
  const beside = (step: number) => other((topic.id + step + topics.length) % topics.length);

  return (
    <>
      <Lead
        title={
          <Renamable key={topic.id} topic={topic}>
            <Heading text={topic.label} />
          </Renamable>
        }
        note={
          topic.words.join(" · ") ||
          (topics.length === 1 &&
            "This network has just one topic. Add papers, texts or topic weights to get more.")
        }
      >
        {topics.length === 1 ? (
          <NetworkTools />
        ) : (
          <div class="stepper">
            <Link class="button" to={beside(-1)} aria-label="Previous topic">
              <Icon name="left" />
            </Link>
            <TopicSelect label="Topic" value={topic.id} onPick={(id) => go(other(id))} />
            <Link class="button" to={beside(1)} aria-label="Next topic">
              <Icon name="right" />
            </Link>
          </div>
        )}
      </Lead>
      <div class="split">
        <InfluenceGraph
          {...{ topic, asked, scene, limit, least, stage, choosing, opened }}
          laid={{ ...laid, grown: laid.grown && !expanding }}
        />
        {chosen ? (
          <Chosen key={chosen} node={chosen} topic={topic.id} choosing={choosing} />
        ) : (
          <Leaders key={topic.id} {...{ topic, stage, choosing }} scene={laid.scene} />
        )}
      </div>
    </>
  );
}
