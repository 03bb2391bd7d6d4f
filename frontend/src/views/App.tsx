import { api, type Shapes } from "../api/client";
import { useAnswer } from "../api/useAnswer";
import icon from "../icon.svg";
import { Noun, nounOf } from "../noun";
import { Link } from "../parts/Link";
import { Awaited, Message, Notice } from "../parts/Notice";
import { Search } from "../parts/Search";
import { go, type Place, usePlace } from "../place";
import { Explorer } from "./Explorer";

type Network = Shapes["NetworkSummary"];

export function App() {
  const asked = useAnswer(api.networks());
  const networks = asked.answer?.networks ?? [];
  const wanted = usePlace();
  const name = wanted.network ?? newest(networks)?.name;
  const network = networks.find((each) => each.name === name);
  const place = { network: name, ...wanted };

  return (
    <Noun.Provider value={nounOf(network?.graph)}>
      <header class="masthead">
        <Link to={{}} class="brand">
          <img src={icon} alt="" width="24" height="24" />
          <span>Topical Influence</span>
        </Link>
        {networks.length > 0 && (
          <select
            aria-label="Network"
            value={network?.name ?? ""}
            onChange={(event) => go({ network: event.currentTarget.value })}
          >
            {!network && <option value="">Choose a network</option>}
            {networks.map((each) => (
              <option key={each.name}>{each.name}</option>
            ))}
          </select>
        )}
        {network?.generated && <span class="mark generated">Generated: no real people</span>}
        {network?.run && (
          <Search key={name} network={network.name} onPick={(node) => go({ ...place, node })} />
        )}
      </header>
      {network?.stale && (
        <p class="banner" role="status">
          <Message
            text={`${name} has changed since these results. Run \`tap analyze -n ${name}\`.`}
          />
        </p>
      )}
      {asked.answer ? <Content network={network} place={place} /> : <Awaited asked={asked} />}
    </Noun.Provider>
  );
}

function Content({ network, place }: { network?: Network; place: Place }) {
  if (network?.run) return <Explorer key={network.name} network={network.name} place={place} />;
  if (network) {
    const text =
      network.activity && network.activity !== "interrupted"
        ? "Work on it has begun. Reload this page when that has finished."
        : `Run \`tap analyze -n ${network.name}\`, then reload this page.`;
    return <Notice title={`${network.name} has no results yet`} text={text} />;
  }
  return place.network ? (
    <Notice title={`There is no network called ${place.network}`} text="Choose another above." />
  ) : (
    <Notice
      title="There are no networks yet"
      text="Run `tap demo --no-serve`, or `tap analyze FILE -n NAME`, then reload this page."
    />
  );
}

/** The one analysed last is most likely the one that the user came for. */
function newest(networks: Network[]): Network | undefined {
  return networks.toSorted((a, b) => (b.run ?? 0) - (a.run ?? 0))[0];
}
