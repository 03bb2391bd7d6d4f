import { useCallback, useMemo } from "preact/hooks";
import { api } from "../../api/routes";
import { useAnswer } from "../../api/useAnswer";
import { bubble, type Mapped, packed } from "../../charts/bubbles";
import { capital, count, counted, span } from "../../format";
import { Figure } from "../../parts/Figure";
import { Lead } from "../../parts/Heading";
import { Link } from "../../parts/Link";
import { Awaited } from "../../parts/Notice";
import { Chart } from "../../picture/Chart";
import type { Circle, Picture, Size } from "../../picture/marks";
import { type Setting, useSetting } from "../../setting";
import type { Table } from "../../tables/table";
import { NetworkTools } from "./NetworkTools";
import { TopicList } from "./TopicList";

export function TopicsPage() {
  const setting = useSetting();
  const { network, topics, noun, years } = setting;
  const asked = useAnswer(api.map(network.name));
  const mapped = useMemo(
    () => asked.answer?.topics.flatMap((each, k) => (topics[k] ? { ...topics[k], ...each } : [])),
    [asked.answer, topics],
  );
  const draw = useCallback(
    (room: Size): Picture => {
      const needed = Math.max(260, (5200 * topics.length) / room.width);
      const size = { ...room, height: Math.max(room.height, needed) };
      const discs = packed(mapped ?? [], size);
      const to = ({ id }: Mapped) => ({ network: network.name, topic: id });
      return { ...size, marks: mapped?.map((t, k) => bubble(t, discs[k] as Circle, to(t))) ?? [] };
    },
    [mapped],
  );
  const facts = [
    counted(network.nodes, noun.one, noun.many),
    counted(network.links, "link"),
    counted(network.influences ?? 0, "influence"),
    ...(years ? [span(years)] : []),
  ];

  return (
    <>
      <Lead
        title={`${counted(topics.length, "topic")} in ${network.name}`}
        note={facts.join(" · ")}
      >
        <NetworkTools />
      </Lead>
      <div class="split">
        <Figure
          title="Topic map"
          table={topicTable(setting)}
          picture="chart"
          source={{
            questions: [api.topics(network.name), asked.question],
            query: "topics",
            instead: "the topics and their sizes, without their places on the map",
          }}
          foot={`Larger with more ${noun.many}. Topics are near, and of one colour, when their leaders also work on each other's.`}
        >
          {mapped ? <Chart title="Topic map" draw={draw} least={300} /> : <Awaited asked={asked} />}
        </Figure>
        <TopicList families={mapped?.map(({ family }) => family)} />
      </div>
    </>
  );
}

function topicTable({ topics, network, noun }: Setting): Table<Setting["topics"][number]> {
  return {
    rows: topics,
    columns: [
      { title: "Id", value: ({ id }) => id, class: "rank" },
      {
        title: "Topic",
        value: ({ label }) => label,
        cell: ({ id, label }) => <Link to={{ network: network.name, topic: id }}>{label}</Link>,
      },
      { title: "Words", value: ({ words }) => words.join(", "), only: "file" },
      {
        title: "Leaders",
        value: (t) => t.leaders.map(({ name }) => name).join("; "),
        class: "extra",
      },
      {
        title: capital(noun.many),
        value: (t) => t.nodes,
        cell: (t) => count(t.nodes),
        class: "number",
      },
      {
        title: "Influences",
        value: (t) => t.influences,
        cell: (t) => count(t.influences),
        class: "number extra",
      },
    ],
  };
}
