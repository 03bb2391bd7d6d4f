/** Where the user is. It lives in the address, so every view can be reloaded and shared. */

import { useEffect, useState } from "preact/hooks";

export interface Place {
  network?: string;
  topic?: string | number;
  node?: string;
  arrows?: string | number;
}

const here = (): Place => Object.fromEntries(new URLSearchParams(location.search));

export function address(place: Place): string {
  const pairs = Object.entries(place).filter(([, value]) => value !== undefined);
  return pairs.length ? `?${new URLSearchParams(pairs)}` : "./";
}

/** With `replace`, Back skips the present place. */
export function go(place: Place, { replace = false } = {}): void {
  if (address(place) === address(here())) return;
  history[replace ? "replaceState" : "pushState"](null, "", address(place));
  dispatchEvent(new PopStateEvent("popstate"));
}

export function usePlace(): Place {
  const [place, setPlace] = useState(here);
  useEffect(() => {
    const follow = () => setPlace(here());
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  return place;
}
