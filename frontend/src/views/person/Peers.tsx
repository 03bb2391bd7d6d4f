import { useState } from "preact/hooks";
import type { Shapes } from "../../api/client";
import { api } from "../../api/routes";
import { useAnswer } from "../../api/useAnswer";
import { firstPhrase, percent } from "../../format";
import { Bar } from "../../parts/Bar";
import { hasPeople, useSetting } from "../../setting";
import { named, rank } from "../../tables/columns";
import type { Column } from "../../tables/table";
import { Ranking } from "../finding/Ranking";

type Peer = Shapes["SimilarNode"] | Shapes["Collaborator"];

const alike = <Row,>(of: (row: Row) => number): Column<Row> => ({
  title: "Similarity",
  value: of,
  cell: (row) => <Bar fraction={of(row)} text={percent(of(row))} />,
  class: "number",
});

export function Peers({ node }: { node: Shapes["Node"] }) {
  const { network, place } = useSetting();
  const [limits, setLimits] = useState({ similar: 8, collaborators: 8 });
  const about = (limit: number) => ({ node: node.id, limit });
  const similar = useAnswer(api.similar(network.name, about(limits.similar)));
  const likely = useAnswer(
    hasPeople(network) ? api.collaborators(network.name, about(limits.collaborators)) : undefined,
  );
  const who = [rank, ...named("Name", (row: Peer) => row, { network: place.network })];

  return (
    <div class="stack">
      <Ranking
        title="Similar interests"
        asked={similar}
        rows={similar.answer?.similar}
        onMore={(limit) => setLimits({ ...limits, similar: limit })}
        columns={[
          ...who,
          {
            title: "Topics in common",
            value: ({ topics }) => topics.map(({ label }) => firstPhrase(label)).join("; "),
            class: "extra",
          },
          alike((row: Peer) => row.score),
        ]}
        source={{
          query: "interests",
          parameters: { node: node.id },
          instead: "the topic mix that others are compared with",
        }}
      />
      {hasPeople(network) && (
        <Ranking
          title="Likely collaborators"
          asked={likely}
          rows={likely.answer?.collaborators}
          onMore={(limit) => setLimits({ ...limits, collaborators: limit })}
          columns={[
            ...who,
            {
              title: "Could be introduced by",
              value: ({ introducers }) => introducers.map(({ name }) => name).join("; "),
              class: "extra",
            },
            alike((row: Shapes["Collaborator"]) => row.similarity),
          ]}
          source={{
            query: "links",
            parameters: { nodes: [node.id] },
            instead: "the links that there are already",
          }}
        />
      )}
    </div>
  );
}
