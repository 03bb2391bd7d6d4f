import { useState } from "preact/hooks";
import type { Shapes } from "../../api/client";
import { Notice } from "../../parts/Notice";
import { hasPapers } from "../../setting";
import { Analyse, Remove } from "./changes";
import { GraphField } from "./GraphField";

/** A network that is stored and has no results. Papers may do better with another graph. */
export function Unanalysed(props: { network: Shapes["NetworkSummary"]; trusted: boolean }) {
  const { network, trusted } = props;
  const { name, job, links } = network;
  const [graph, setGraph] = useState(links ? network.graph : "coauthor");
  const papers = hasPapers(network);
  const idle = links ? "It has not been analysed." : "It has no links to analyse.";
  return (
    <Notice title={`${name} has no results yet`} text={job ? "It is being worked on." : idle}>
      {trusted && papers && !job && (
        <GraphField value={graph} onChange={(event) => setGraph(event.currentTarget.value)} />
      )}
      {trusted && <Analyse network={network} graph={papers ? graph : undefined} />}
      {trusted && !job && <Remove network={network} />}
    </Notice>
  );
}
