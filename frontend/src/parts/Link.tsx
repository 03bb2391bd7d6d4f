import type { AnchorHTMLAttributes } from "preact";
import { address, follow, type Place } from "../place";

type Props = Omit<AnchorHTMLAttributes, "href" | "role"> & { to: Place; current?: boolean };

export function Link({ to, current, ...rest }: Props) {
  const page = current ? "page" : undefined;
  return <a href={address(to)} onClick={follow(to)} aria-current={page} {...rest} />;
}
