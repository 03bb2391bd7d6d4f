import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Question, Shapes } from "../api/client";
import { api } from "../api/routes";
import { useAnswer } from "../api/useAnswer";
import { Dialog } from "../parts/Dialog";
import { Link } from "../parts/Link";
import { Awaited, Caution } from "../parts/Notice";
import { useSetting } from "../setting";
import { Highlighted } from "./Highlighted";
import { curl, filled, type Parameters } from "./literals";

/** Where a view's data comes from. */
export interface Source {
  questions: (Question<unknown> | undefined)[];
  query: Shapes["ViewQuery"]["view"];
  parameters?: Parameters;
  /** Where the view is computed outside Neo4j: what the query gives instead. */
  instead?: string;
}

export function SourceDialog({ source, onClose }: { source: Source; onClose: () => void }) {
  const { network, trusted } = useSetting();
  const asked = useAnswer(api.queries(network.name));
  const template = asked.answer?.views.find(({ view }) => view === source.query)?.query;
  const cypher = template && filled(template, { network: network.name, ...source.parameters });
  const calls = source.questions.flatMap((each) =>
    each ? curl(each, location.href, trusted) : [],
  );
  return (
    <Dialog title="The data behind this view" onClose={onClose}>
      <Code title="API" text={calls.join("\n")} />
      {trusted && (
        <p class="quiet">
          Set <code>TAP_TOKEN</code> to the token in the link that <code>tap serve</code> printed.
        </p>
      )}
      {cypher ? (
        <Code title="Cypher" text={cypher} shown={<Highlighted query={cypher} />}>
          {trusted && (
            <Link class="button" to={{ network: network.name, view: "cypher", cypher }}>
              Run in the console
            </Link>
          )}
        </Code>
      ) : (
        <Awaited asked={asked} />
      )}
      {source.instead && (
        <Caution
          text={`This view is put together outside Neo4j. The query gives ${source.instead}.`}
        />
      )}
    </Dialog>
  );
}

function Code(props: {
  title: string;
  text: string;
  shown?: ComponentChildren;
  children?: ComponentChildren;
}) {
  const block = useRef<HTMLPreElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = () => {
    // Only HTTPS and loopback have a clipboard. Elsewhere the text is selected for the user.
    getSelection()?.selectAllChildren(block.current as Node);
    navigator.clipboard?.writeText(props.text).then(() => setCopied(true));
  };
  return (
    <section class="code" aria-label={props.title}>
      <header>
        <h3>{props.title}</h3>
        {props.children}
        <button type="button" onClick={copy}>
          {copied ? "Copied" : "Copy"}
        </button>
      </header>
      <pre ref={block}>{props.shown ?? props.text}</pre>
    </section>
  );
}
