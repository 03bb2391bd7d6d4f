import type { Shapes } from "../api/client";
import { api } from "../api/routes";
import { type Asked, useAnswer, usePolling } from "../api/useAnswer";
import { Link } from "../parts/Link";
import { Awaited, Notice } from "../parts/Notice";
import { type Place, useAddress } from "../place";
import { Masthead } from "./Masthead";
import { NetworkPages } from "./NetworkPages";
import { JobPage } from "./start/JobPage";
import { Start } from "./start/Start";
import { Unanalysed } from "./start/Unanalysed";

export interface Frame {
  place: Place;
  networks: Shapes["NetworkSummary"][];
  trusted: boolean;
}

export function App() {
  const place = useAddress();
  const visitor = useAnswer(api.visitor());
  // Each new page asks again, and so notices a run that was published in the meantime.
  const listed = useAnswer(api.networks(), [place.network, place.job, place.topic, place.node]);
  const networks = listed.answer?.networks ?? [];
  const working = networks.some((network) => network.job);
  usePolling(listed, working && !place.job, 3000);
  const frame = { place, networks, trusted: !!visitor.answer?.holds_token };
  const network = networks.find((each) => each.name === place.network);

  if (network?.run && visitor.answer && !place.job) {
    return <NetworkPages key={network.name} {...frame} network={network} />;
  }
  return (
    <>
      <Masthead {...frame} />
      <main class="page">
        {visitor.answer ? <Outside {...frame} listed={listed} /> : <Awaited asked={visitor} />}
      </main>
    </>
  );
}

/** The pages that need no results. */
function Outside({ listed, ...frame }: Frame & { listed: Asked<unknown> }) {
  const { place, networks, trusted } = frame;
  if (place.job) return <JobPage id={place.job} />;
  const network = networks.find((each) => each.name === place.network);
  if (!listed.answer || (place.network && !network && listed.loading)) {
    return <Awaited asked={listed} />;
  }
  if (!place.network) return <Start {...frame} />;
  if (network) return <Unanalysed key={network.name} network={network} trusted={trusted} />;
  return (
    <Notice title={`There is no network called ${place.network}`} text="It may have been dropped.">
      <Link to={{}} class="button">
        See all networks
      </Link>
    </Notice>
  );
}
