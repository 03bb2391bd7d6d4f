import type { Shapes } from "../../api/client";
import { api } from "../../api/routes";
import { useAnswer } from "../../api/useAnswer";
import { counted, percent } from "../../format";
import { tellsMore } from "../../matching";
import { Bar } from "../../parts/Bar";
import { Lead } from "../../parts/Heading";
import { Icon } from "../../parts/Icon";
import { Link } from "../../parts/Link";
import { Awaited, Notice } from "../../parts/Notice";
import { waitingFor } from "../../parts/Years";
import { personAt } from "../../place";
import { hasPeople, useSetting } from "../../setting";
import { Comparison } from "./Comparison";
import { Independence } from "./Independence";
import { Influence } from "./Influence";
import { Peers } from "./Peers";
import { Timeline } from "./Timeline";
import { useTies } from "./useTies";

export function PersonPage({ node, topic }: { node: string; topic?: Shapes["Topic"] }) {
  const { place, network, topics, years } = useSetting();
  const ties = useTies(node, topic?.id, 12);
  const id = hasPeople(network) && ties.answer?.influencers.node.id;
  const named = useAnswer(id ? api.nodes(network.name, { q: id, limit: 5 }) : undefined);
  const papers = named.answer?.nodes.find((each) => each.id === id)?.papers;
  if (!ties.answer) {
    const instead = (id: string) => personAt(place, id);
    return (
      <>
        <Awaited asked={ties} instead={instead} waiting={waitingFor(place.years)} />
        {ties.failure && place.years && (
          <Link class="button centred" to={{ ...place, years: undefined }}>
            Show all years
          </Link>
        )}
      </>
    );
  }
  const about = ties.answer.influencers;
  const shares = about.node_topics;
  const main = topic ?? shares[0];
  const tabs = [
    { view: undefined, title: "Influence", fits: true },
    { view: "timeline", title: "Over time", fits: !!years },
    { view: "compare", title: "Compare topics", fits: topics.length > 1 },
    { view: "peers", title: "Peers", fits: topics.length > 1 },
  ].filter(({ fits }) => fits);
  const { view } = tabs.find((tab) => tab.view === place.view) ?? {};
  const current = view === "timeline" || view === "compare" ? main : topic;
  const facts = [
    current ? `On ${current.label}` : "Over all topics, each weighted by its share",
    papers && `${counted(papers, "paper")} in all`,
    tellsMore(about.node) && `id ${about.node.id}`,
  ];

  return (
    <>
      <Lead title={about.node.name} note={facts.filter(Boolean).join(" · ")}>
        <nav class="faces" aria-label="Views">
          {tabs.map((tab) => (
            <Link
              key={tab.title}
              to={{ ...personAt(place, node), view: tab.view, years: undefined }}
              current={tab.view === view}
            >
              {tab.title}
            </Link>
          ))}
        </nav>
      </Lead>
      <div class="split person">
        {!view ? (
          <Influence ties={ties} answer={ties.answer} />
        ) : !main ? (
          <Notice title="There is nothing to show" text={about.explanation ?? ""} />
        ) : view === "timeline" ? (
          <Timeline node={about.node} topic={main} />
        ) : view === "compare" ? (
          <Comparison node={about.node} topic={main} shares={shares} />
        ) : (
          <Peers node={about.node} />
        )}
        <aside class="figure side" aria-label="Their topics">
          {current === topic && <Independence about={about} />}
          <header>
            <h2>Topic mix</h2>
          </header>
          <div class="scrolled">
            <ul class="shares">
              {topics.length > 1 && (!view || view === "peers") && (
                <li>
                  <Link to={{ ...place, topic: undefined, years: undefined }} current={!topic}>
                    All topics
                  </Link>
                </li>
              )}
              {shares.map(({ id, label, share }) => (
                <li key={id}>
                  <Link to={{ ...place, topic: id }} current={id === current?.id}>
                    {label}
                    <Bar fraction={share / (shares[0]?.share ?? 1)} text={percent(share)} />
                  </Link>
                </li>
              ))}
            </ul>
          </div>
          {current && (
            <footer>
              <Link
                class="button"
                to={{
                  ...personAt(place, node),
                  node: undefined,
                  topic: current.id,
                  chosen: about.node.id,
                  open: [about.node.id],
                }}
              >
                Show in the topic's graph <Icon name="arrow" />
              </Link>
            </footer>
          )}
        </aside>
      </div>
    </>
  );
}
