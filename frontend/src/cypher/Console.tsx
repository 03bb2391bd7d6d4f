import { useEffect, useState } from "preact/hooks";
import { api } from "../api/routes";
import { useAnswer } from "../api/useAnswer";
import { Lead } from "../parts/Heading";
import { Link } from "../parts/Link";
import { Notice, Waiting } from "../parts/Notice";
import { cameByChoice, go } from "../place";
import { useSetting } from "../setting";
import { Highlighted } from "./Highlighted";
import { Result } from "./Result";

export function Console() {
  const { trusted } = useSetting();
  if (trusted) return <Workbench />;
  return (
    <Notice
      title="The console needs the token"
      text="A query can read every network and keep the server busy, so visitors cannot run one. Each view still shows its Cypher, under Query."
    />
  );
}

function Workbench() {
  const { network, place } = useSetting();
  const { cypher = "" } = place;
  const examples = useAnswer(api.queries(network.name)).answer?.examples ?? [];
  const [draft, setDraft] = useState(cypher);
  useEffect(() => setDraft(cypher), [cypher]);
  // A query in somebody else's link waits to be read.
  const asked = useAnswer(cypher && cameByChoice() ? api.cypher(cypher) : undefined);
  const run = (event: Event) => {
    event.preventDefault();
    if (draft === cypher) asked.again();
    go({ ...place, cypher: draft });
  };

  return (
    <>
      <Lead
        title="Cypher"
        note="Queries only read. Nodes with their relationships are drawn as a graph."
      />
      <div class="split">
        <div class="stack">
          <form class="figure editor" onSubmit={run}>
            <div class="sheet">
              <pre aria-hidden="true">
                <Highlighted query={`${draft}\n`} />
              </pre>
              <textarea
                aria-label="Query"
                placeholder="MATCH …"
                spellcheck={false}
                autocapitalize="off"
                required
                value={draft}
                onInput={(event) => setDraft(event.currentTarget.value)}
                onKeyDown={(event) => {
                  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run(event);
                }}
              />
            </div>
            <footer>
              Ctrl or ⌘ with Enter runs it.
              <button type="submit" class="primary">
                Run
              </button>
            </footer>
          </form>
          {asked.answer && !asked.loading ? (
            <Result answer={asked.answer} />
          ) : (
            <div class="figure grows">
              {asked.failure ? (
                <pre class="error" role="alert">
                  {asked.failure.message}
                </pre>
              ) : asked.loading ? (
                <Waiting text="Running…" />
              ) : (
                <Notice
                  title="Nothing has run yet"
                  text="Choose an example, or write a query and run it."
                />
              )}
            </div>
          )}
        </div>
        <nav class="figure side" aria-label="Examples">
          <header>
            <h2>Examples</h2>
          </header>
          <ul class="shares scrolled">
            {examples.map(({ title, query }) => (
              <li key={title}>
                <Link
                  to={{ network: network.name, view: "cypher", cypher: query }}
                  current={query === cypher}
                >
                  {title}
                </Link>
              </li>
            ))}
          </ul>
        </nav>
      </div>
    </>
  );
}
