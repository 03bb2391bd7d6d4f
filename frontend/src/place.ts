/** Where the user is. It lives in the address, so every view can be reloaded and shared. */

import { useEffect, useState } from "preact/hooks";

type Value = string | number;

export interface Place {
  network?: string;
  view?: string;
  job?: Value;
  topic?: Value;
  node?: string;
  years?: string;
  /** The figure that is shown as its table. */
  table?: string;
  // A topic's graph.
  arrows?: Value;
  least?: Value;
  open?: string[];
  chosen?: string;
  // The evidence that is open, on the topic `on`, which may be "all".
  influencer?: string;
  follower?: string;
  on?: Value;
  during?: string;
  // The fields of the other pages.
  versus?: Value;
  step?: Value;
  q?: string;
  method?: string;
  start?: string;
  end?: string;
  recent?: Value;
  title?: string;
  abstract?: string;
  submitters?: string;
  pool?: string;
  cypher?: string;
}

/** These are long or confidential, so they go after the #, which no server sees. */
const PRIVATE = new Set(["title", "abstract", "submitters", "pool", "cypher", "open"]);

function here(): Place {
  const pairs = new URLSearchParams(`${location.search}&${location.hash.slice(1)}`);
  return { ...Object.fromEntries(pairs), open: pairs.getAll("open") };
}

export function address(place: Place): string {
  const [query, fragment] = [new URLSearchParams(), new URLSearchParams()];
  for (const [key, value] of Object.entries(place)) {
    for (const each of [value].flat()) {
      if (each !== undefined && each !== "")
        (PRIVATE.has(key) ? fragment : query).append(key, each);
    }
  }
  return (query.size ? `?${query}` : "./") + (fragment.size ? `#${fragment}` : "");
}

/** With `replace`, Back skips the present place. */
export function go(place: Place, { replace = false } = {}): void {
  const same = address(place) === address(here());
  history[replace || same ? "replaceState" : "pushState"]("ours", "", address(place));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Whether the user came here from within the page, and not by somebody's link. */
export const cameByChoice = (): boolean => history.state === "ours";

/** A link's click handler: a plain click goes there without loading the page again. */
export const follow = (to: Place) => (event: MouseEvent) => {
  if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(to);
};

export function useAddress(): Place {
  const [place, setPlace] = useState(here);
  useEffect(() => {
    const update = () => setPlace(here());
    addEventListener("popstate", update);
    update();
    return () => removeEventListener("popstate", update);
  }, []);
  return place;
}

export const evidenceAt = (
  place: Place,
  influencer: string,
  follower: string,
  topic?: Value,
): Place => ({ ...place, influencer, follower, on: topic ?? "all" });

export const personAt = ({ network, topic, years }: Place, node: string): Place => ({
  network,
  topic,
  node,
  years,
});
