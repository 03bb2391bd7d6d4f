import type { RefObject } from "preact";
import { useState } from "preact/hooks";
import type { Shapes } from "../../api/client";
import { api } from "../../api/routes";
import { useAnswer } from "../../api/useAnswer";
import { figure } from "../../format";
import type { Scene } from "../../graph/scene";
import type { Stage } from "../../graph/stage";
import { Bar } from "../../parts/Bar";
import { Figure } from "../../parts/Figure";
import { Link } from "../../parts/Link";
import { More } from "../../parts/More";
import { Awaited, Caution, Notice } from "../../parts/Notice";
import type { Place } from "../../place";
import { useSetting } from "../../setting";
import { rank } from "../../tables/columns";
import { Rows } from "../../tables/Rows";
import type { Table } from "../../tables/table";

interface Props {
  topic: Shapes["TopicSummary"];
  scene?: Scene;
  stage: RefObject<Stage | null>;
  choosing: (id?: string) => Place;
}

export function Leaders({ topic, scene, stage, choosing }: Props) {
  const { network, place } = useSetting();
  const [limit, setLimit] = useState(20);
  const asked = useAnswer(api.leaders(network.name, topic.id, { limit, years: place.years }));
  const { leaders = [], total = 0, caution } = asked.answer ?? {};
  const colours = new Map(scene?.dots.map((dot) => [dot.id, dot.colour]));
  const light = (id?: string) => () => stage.current?.light(id);
  const table: Table<Shapes["Leader"]> = {
    rows: leaders,
    columns: [
      rank,
      { title: "Id", value: ({ id }) => id, only: "file" },
      {
        title: "Name",
        value: ({ name }) => name,
        cell: ({ id, name }) => (
          <Link
            class="swatched"
            to={choosing(id)}
            onPointerEnter={light(id)}
            onPointerLeave={light()}
          >
            <span class="swatch" style={{ color: `var(--${colours.get(id) ?? "line"})` }} />
            {name}
          </Link>
        ),
      },
      {
        title: "Score",
        value: ({ score }) => score,
        cell: ({ score }) => (
          <Bar fraction={score / (leaders[0]?.score ?? 1)} text={figure(score)} />
        ),
        class: "number",
      },
      { title: "Followers", value: ({ followers }) => followers, only: "file" },
    ],
  };

  return (
    <Figure
      title={`Leaders of ${topic.label}`}
      head={<h2>Leaders</h2>}
      class={network.graph === "citation" ? "side terse" : "side"}
      busy={asked.loading}
      table={table}
      source={{
        questions: [asked.question],
        query: "leaders",
        parameters: { topic: topic.id, limit },
        instead: place.years && "the leaders of all years",
      }}
      foot="Each follower shares out one vote by μ. A score is the votes won."
    >
      {!asked.answer ? (
        <Awaited asked={asked} />
      ) : total ? (
        <div class="scrolled">
          {caution && <Caution text={caution} />}
          <Rows table={table} title="Leaders" />
          <More shown={leaders.length} total={total} onMore={setLimit} />
        </div>
      ) : (
        <Notice title="No leaders" text="Nobody has a follower on this topic." />
      )}
    </Figure>
  );
}
