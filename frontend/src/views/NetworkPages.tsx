import { useLayoutEffect } from "preact/hooks";
import type { Shapes } from "../api/client";
import { api } from "../api/routes";
import { useAnswer } from "../api/useAnswer";
import { Console } from "../cypher/Console";
import { Link } from "../parts/Link";
import { Awaited, Caution, Notice } from "../parts/Notice";
import { Search } from "../parts/Search";
import { hasPapers, hasPeople, nounOf, SettingContext, useSetting } from "../setting";
import type { Frame } from "./App";
import { Evidence } from "./Evidence";
import { Duplicates } from "./finding/Duplicates";
import { Experts } from "./finding/Experts";
import { Paths } from "./finding/Paths";
import { Reviewers } from "./finding/Reviewers";
import { Masthead } from "./Masthead";
import { PersonPage } from "./person/PersonPage";
import { Analyse } from "./start/changes";
import { TopicPage } from "./topics/TopicPage";
import { TopicsPage } from "./topics/TopicsPage";

const TOOLS = [
  { view: "experts", title: "Experts", Page: Experts, fits: hasPapers },
  { view: "reviewers", title: "Reviewers", Page: Reviewers, fits: hasPeople },
  { view: "paths", title: "Paths", Page: Paths, fits: () => true },
  { view: "cypher", title: "Cypher", Page: Console, fits: () => true },
  { view: "duplicates", title: "Duplicates", Page: Duplicates, fits: hasPeople, locked: true },
];

export function NetworkPages({ network, ...frame }: Frame & { network: Shapes["NetworkSummary"] }) {
  const { place, trusted } = frame;
  const asked = useAnswer(api.topics(network.name), network.run);
  const { topics = [], years = null } = asked.answer ?? {};
  const tools = TOOLS.filter(({ fits, locked }) => fits(network) && (trusted || !locked));
  const tool = tools.find(({ view }) => view === place.view);
  const page = [tool?.view, place.node ?? (tool ? "" : place.topic)].join();
  useLayoutEffect(() => {
    scrollTo(0, 0);
    // The link that was followed has gone, and with it the keyboard's place.
    if (document.activeElement === document.body) {
      document.querySelector("main")?.focus({ preventScroll: true });
    }
  }, [page]);

  const setting = {
    place,
    network,
    topics,
    years,
    trusted,
    noun: nounOf(network),
    reload: asked.again,
  };
  return (
    <SettingContext.Provider value={setting}>
      <Masthead {...frame}>
        <nav aria-label="Pages">
          <Link to={{ network: network.name }} current={!tool && !place.node}>
            Topics
          </Link>
          {tools.map(({ view, title }) => (
            <Link key={view} to={{ network: network.name, view }} current={view === place.view}>
              {title}
            </Link>
          ))}
        </nav>
        {network.generated && <span class="tag warm">Generated: no real people</span>}
        <Search />
      </Masthead>
      <main class="page" tabIndex={-1}>
        {network.stale && (
          <Caution text={`${network.name} has changed since these results.`}>
            {trusted && <Analyse network={network} />}
          </Caution>
        )}
        {!asked.answer ? (
          <Awaited asked={asked} />
        ) : tool ? (
          <tool.Page />
        ) : (
          <Subject key={network.run} />
        )}
        {asked.answer && place.influencer && place.follower && (
          <Evidence influencer={place.influencer} follower={place.follower} />
        )}
      </main>
    </SettingContext.Provider>
  );
}

function Subject() {
  const { place, topics } = useSetting();
  // A map of one topic would say nothing.
  const topic = topics.find(({ id }) => topics.length === 1 || String(id) === place.topic);
  if (place.topic && !topic) {
    return (
      <Notice
        title={`There is no topic ${place.topic}`}
        text="The topics may have been learned anew."
      >
        <Link to={{ network: place.network }} class="button">
          See all topics
        </Link>
      </Notice>
    );
  }
  if (place.node) return <PersonPage key={place.node} node={place.node} topic={topic} />;
  return topic ? <TopicPage topic={topic} /> : <TopicsPage />;
}
