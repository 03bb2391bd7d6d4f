import { useState } from "preact/hooks";
import type { Shapes } from "../../api/client";
import { counted } from "../../format";
import { Heading } from "../../parts/Heading";
import { Link } from "../../parts/Link";
import { nounOf } from "../../setting";
import type { Frame } from "../App";
import { DropZone } from "./DropZone";
import { Intake } from "./Intake";
import { type Order, takenNames } from "./order";

const GRAPHS: Record<string, string> = {
  coauthor: "Co-authors",
  citation: "Citations between papers",
  "author-citation": "Citations between authors",
};

export function Start({ networks, trusted }: Frame) {
  const [order, setOrder] = useState<Order>();
  const add = (files: File[]) => {
    // A file that comes again has been corrected.
    const added = files.map((file) => {
      return {
        file,
        role: order?.files.find((old) => old.file.name === file.name)?.role ?? "files",
      };
    });
    const kept = order?.files.filter(({ file }) => !files.some(({ name }) => name === file.name));
    setOrder({ ...order, files: [...(kept ?? []), ...added] });
  };
  const newestFirst = networks.toSorted((a, b) => (b.run ?? 0) - (a.run ?? 0));
  return (
    <div class="column start">
      <header>
        <Heading text="Who influences whom, and on what?" />
        <p class="quiet">
          Find the topics of a field, the people who lead each, and the ties that carry their
          influence.
        </p>
      </header>
      {order && <Intake order={order} taken={takenNames(networks)} onChange={setOrder} />}
      {trusted ? (
        <DropZone more={!!order} onFiles={add} />
      ) : (
        <p class="quiet">
          You are a visitor: you can explore, but adding data needs the server's token.
        </p>
      )}
      <h2>Networks</h2>
      {networks.length ? (
        <ul class="networks">
          {newestFirst.map((network) => (
            <Card key={network.name} network={network} trusted={trusted} />
          ))}
        </ul>
      ) : (
        <p class="quiet">
          There are none yet. <code>tap demo</code> generates one to try.
        </p>
      )}
    </div>
  );
}

function Card({ network, trusted }: { network: Shapes["NetworkSummary"]; trusted: boolean }) {
  const { name, graph, nodes, links, topics, analyzed, job } = network;
  const noun = nounOf(network);
  const state = job ? "At work" : network.stale ? "Changed" : !network.run && "Not analysed";
  const date = analyzed && new Date(analyzed).toLocaleDateString("en-GB", { dateStyle: "medium" });
  return (
    <li>
      <Link class="figure" to={job && trusted && !network.run ? { job } : { network: name }}>
        <h3>
          {name} {network.generated && <span class="tag warm">Generated</span>}{" "}
          {state && <span class="tag warm">{state}</span>}
        </h3>
        <p>
          {counted(nodes, noun.one, noun.many)} ·{" "}
          {topics && topics > 1 ? counted(topics, "topic") : counted(links, "link")}
        </p>
        <p class="quiet">
          {GRAPHS[graph] ?? (network.directed ? "Directed links" : "Undirected links")}
          {date && ` · ${date}`}
        </p>
      </Link>
    </li>
  );
}
