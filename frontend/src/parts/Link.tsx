import type { ComponentChildren } from "preact";
import { address, go, type Place } from "../place";

interface Props {
  to: Place;
  class?: string;
  current?: boolean;
  children: ComponentChildren;
}

/** A real link, which a plain click follows without loading the page again. */
export function Link({ to, current, ...rest }: Props) {
  const follow = (event: MouseEvent) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(to);
  };
  return <a href={address(to)} onClick={follow} aria-current={current && "page"} {...rest} />;
}
