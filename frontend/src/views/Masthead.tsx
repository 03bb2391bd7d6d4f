import type { ComponentChildren } from "preact";
import icon from "../icon.svg";
import { Icon } from "../parts/Icon";
import { Link } from "../parts/Link";
import { go } from "../place";
import { useTheme } from "../theme";
import type { Frame } from "./App";

export function Masthead({ place, networks, children }: Frame & { children?: ComponentChildren }) {
  const { dark, toggle } = useTheme();
  return (
    <header class="masthead">
      <Link to={{}} class="brand" aria-label="Topical Influence: all networks">
        <img src={icon} alt="" width="24" height="24" />
        <span>Topical Influence</span>
      </Link>
      {networks.some(({ name }) => name === place.network) && (
        <select
          aria-label="Network"
          value={place.network}
          onChange={(event) => go({ network: event.currentTarget.value })}
        >
          {networks.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      {children}
      <button
        type="button"
        class="plain theme"
        aria-label={dark ? "Use light colours" : "Use dark colours"}
        onClick={toggle}
      >
        <Icon name={dark ? "sun" : "moon"} />
      </button>
    </header>
  );
}
