import type { RefObject } from "preact";
import type { Question, Shapes } from "../../api/client";
import type { Asked } from "../../api/useAnswer";
import { count, counted, percent } from "../../format";
import { Graph } from "../../graph/Graph";
import type { Arrow, Dot, Scene } from "../../graph/scene";
import type { Stage } from "../../graph/stage";
import { Figure } from "../../parts/Figure";
import { Link } from "../../parts/Link";
import { Awaited, Notice, Waiting } from "../../parts/Notice";
import { Slider } from "../../parts/Slider";
import { waitingFor, Years } from "../../parts/Years";
import { evidenceAt, go, type Place } from "../../place";
import { useSetting } from "../../setting";
import { mu, named } from "../../tables/columns";
import type { Table } from "../../tables/table";

export const ARROWS = [25, 50, 100, 150, 200, 300, 500, 1000, 2000, 5000, 10_000, 20_000];
export const FIRST_ARROWS = 200;
const STRENGTHS = Array.from({ length: 20 }, (_, k) => k / 20);

interface Props {
  topic: Shapes["TopicSummary"];
  asked: Asked<Shapes["Graph"]>;
  scene?: Scene;
  laid: { done?: number; current: boolean; grown: boolean };
  limit: number;
  least: number;
  /** The requests for the nodes that have been expanded. */
  opened: Question<unknown>[];
  stage: RefObject<Stage | null>;
  choosing: (id?: string) => Place;
}

export function InfluenceGraph({
  topic,
  asked,
  scene,
  laid,
  limit,
  least,
  stage,
  choosing,
  opened,
}: Props) {
  const { place, noun } = useSetting();
  const graph = asked.answer;
  const total = graph?.total_arcs ?? topic.influences;
  const set = (change: Place) => go({ ...place, ...change }, { replace: true });
  const title = `Influence on ${topic.label}`;
  const waiting = laid.done
    ? `Laying out the graph… ${percent(laid.done)}`
    : (asked.loading && waitingFor(place.years)) || undefined;

  return (
    <Figure
      title={title}
      busy={!asked.failure && !(laid.current && laid.grown)}
      head={
        <>
          <Slider
            label="Arrows"
            steps={ARROWS.filter((_, k) => (ARROWS[k - 1] ?? -1) < total)}
            value={limit}
            show={(value) => count(Math.min(value, total))}
            onPick={(arrows) => set({ arrows })}
          />
          <Slider
            label="Strength"
            steps={STRENGTHS}
            value={least}
            show={(value) => (value ? `μ ≥ ${value.toFixed(2)}` : "any μ")}
            live
            onPick={(value) => set({ least: value || undefined })}
          />
          <Years />
        </>
      }
      table={scene && !asked.failure ? arrowTable(scene, { ...place, topic: topic.id }) : undefined}
      picture={() => stage.current?.picture()}
      source={{
        questions: [asked.question, ...opened],
        query: "graph",
        parameters: { topic: topic.id, limit, least },
        instead: place.years
          ? "the backbone of all years"
          : opened.length
            ? "the backbone alone"
            : undefined,
      }}
      foot={
        scene &&
        graph && (
          <>
            <p class="shown">
              {scene.arrows.length < total
                ? `${place.open?.length ? "Showing" : "The strongest"} ${count(scene.arrows.length)} of ${counted(total, "influence")}`
                : `All ${counted(total, "influence")}`}
              , among {count(scene.dots.length)} of{" "}
              {counted(graph.total_nodes, noun.one, noun.many)}
              {topic.unsettled > 0 && `. Some were still moving after ${topic.rounds} rounds`}
            </p>
            <Legend sole={scene.arrows.some((arrow) => arrow.sole)} />
          </>
        )
      }
    >
      {!scene || asked.failure ? (
        <Awaited asked={asked} waiting={waiting} />
      ) : scene.dots.length ? (
        <Graph
          {...{ scene, title, stage }}
          chosen={place.chosen}
          onDot={(id) => go(choosing(id))}
          onArrow={(influencer, follower) => go(evidenceAt(place, influencer, follower, topic.id))}
        >
          {!laid.current && <Waiting text={waiting} />}
          {!!place.open?.length && (
            <Link class="button collapse" to={{ ...place, open: undefined, chosen: undefined }}>
              Back to the backbone
            </Link>
          )}
        </Graph>
      ) : (
        <Notice
          title="No influences to show"
          text={
            total
              ? "None of these arrows is that strong. Lower the strength, or show more arrows."
              : `No two of this topic's ${noun.many} are linked${place.years ? " in these years" : ""}. Choose another.`
          }
        />
      )}
    </Figure>
  );
}

function Legend({ sole }: { sole: boolean }) {
  const { place } = useSetting();
  return (
    <ul class="legend">
      {place.chosen ? (
        <>
          <li class="key-arrow up">Influenced by</li>
          <li class="key-arrow down">Influences</li>
        </>
      ) : (
        <>
          <li class="key-arrow">Influences; bolder with μ</li>
          <li class="key-dot">Size: score. Colour: leader followed</li>
        </>
      )}
      {sole && <li class="key-arrow hollow">Only candidate</li>}
    </ul>
  );
}

function arrowTable({ dots, arrows }: Scene, place: Place): Table<Arrow> {
  const from = (arrow: Arrow) => dots[arrow.from] as Dot;
  const to = (arrow: Arrow) => ({ ...(dots[arrow.to] as Dot), sole: arrow.sole });
  const evidence = (arrow: Arrow) => evidenceAt(place, from(arrow).id, to(arrow).id, place.topic);
  return {
    rows: arrows,
    columns: [
      ...named("Influencer", from, place),
      ...named("Follower", to, place),
      mu("μ", (arrow) => arrow.mu, evidence),
      { title: "Only candidate", value: (arrow) => arrow.sole, only: "file" },
    ],
  };
}
