import { useEffect, useMemo, useRef } from "preact/hooks";
import { api, type Shapes } from "../api/client";
import { useAnswer } from "../api/useAnswer";
import type { Ties } from "../api/usePerson";
import { count, counted } from "../format";
import { Picture } from "../graph/picture";
import { type Scene, withPerson } from "../graph/scene";
import { useLayout } from "../graph/useLayout";
import { useNoun } from "../noun";
import { Awaited, Notice } from "../parts/Notice";
import { go, type Place } from "../place";

const ARROWS = [25, 50, 100, 150, 250, 500, 1000, 2000];
const FIRST_ARROWS = 150;

export function TopicGraph(props: {
  network: string;
  topic: Shapes["TopicSummary"];
  person?: Ties;
  place: Place;
}) {
  const noun = useNoun();
  const { network, topic, person, place } = props;
  const arrows = ARROWS.find((each) => each >= Number(place.arrows)) ?? FIRST_ARROWS;
  const asked = useAnswer(api.graph(network, topic.id, arrows));
  const laid = useLayout(asked.answer);
  const current = laid?.graph.topic.id === topic.id;
  const scene = useMemo(
    () => laid && (person && current ? withPerson(laid.scene, person) : laid.scene),
    [laid, person, current],
  );
  const steps = ARROWS.filter((_, index) => (ARROWS[index - 1] ?? 0) < topic.influences);

  return (
    <section class="stage" aria-busy={asked.loading || laid?.graph !== asked.answer}>
      <header>
        <div>
          <h1>{topic.label}</h1>
          {topic.words.length > 0 && <p class="quiet">{topic.words.slice(0, 8).join(" · ")}</p>}
          <p class="quiet shown">{laid && current && shown(laid.graph, noun.many)}</p>
          {topic.unsettled > 0 && (
            <p class="quiet">Some scores were still moving after {topic.rounds} rounds.</p>
          )}
        </div>
        {steps.length > 1 && (
          <label class="arrows">
            Arrows
            <input
              type="range"
              max={steps.length - 1}
              value={ARROWS.indexOf(arrows)}
              aria-valuetext={String(arrows)}
              onInput={({ currentTarget }) =>
                go({ ...place, arrows: steps[currentTarget.valueAsNumber] }, { replace: true })
              }
            />
            <span class="figure">{count(Math.min(arrows, topic.influences))}</span>
          </label>
        )}
      </header>
      {!scene || asked.failure ? (
        <Awaited asked={asked} />
      ) : scene.dots.length ? (
        <Canvas scene={scene} onPick={(node) => go({ ...place, node })} />
      ) : (
        <Notice
          title="No influences on this topic"
          text={`No two of its ${noun.many} are linked, or the run cut their influences. Choose another.`}
        />
      )}
      <Legend person={person?.influencers.node.name} />
    </section>
  );
}

function shown({ arcs, nodes, total_arcs, total_nodes }: Shapes["Graph"], many: string): string {
  const people = `${count(nodes.length)} of ${count(total_nodes)} ${many}`;
  return arcs.length < total_arcs
    ? `The strongest ${count(arcs.length)} of ${counted(total_arcs, "influence")}, among ${people}`
    : `Every influence (${count(total_arcs)}), among ${people}`;
}

function Canvas({ scene, onPick }: { scene: Scene; onPick: (id?: string) => void }) {
  const noun = useNoun();
  const svg = useRef<SVGSVGElement>(null);
  const picture = useRef<Picture>(null);
  useEffect(() => {
    picture.current = new Picture(svg.current as SVGSVGElement);
    return () => picture.current?.close();
  }, []);
  useEffect(() => picture.current?.show(scene), [scene]);
  useEffect(() => picture.current?.onPick(onPick), [onPick]);

  return (
    <div class="canvas">
      <svg
        ref={svg}
        role="img"
        aria-label={`Influence graph. The lists beside it name its ${noun.many}.`}
      />
      <div class="zoom">
        <button type="button" aria-label="Zoom in" onClick={() => picture.current?.zoomBy(1.5)}>
          +
        </button>
        <button
          type="button"
          aria-label="Zoom out"
          onClick={() => picture.current?.zoomBy(1 / 1.5)}
        >
          −
        </button>
        <button type="button" onClick={() => picture.current?.fit()}>
          Fit
        </button>
      </div>
    </div>
  );
}

function Legend({ person }: { person?: string }) {
  const noun = useNoun();
  return (
    <ul class="legend quiet">
      {person === undefined ? (
        <>
          <li class="key-arrow">Influencer to follower; bolder with μ</li>
          <li class="key-dot">Larger with score</li>
          <li>Click a {noun.one}</li>
        </>
      ) : (
        <>
          <li class="key-arrow influencers">Influenced by</li>
          <li class="key-arrow followers">Influences</li>
          <li class="key-dot outside">Outside the strongest influences</li>
        </>
      )}
    </ul>
  );
}
