import { tellsMore } from "../matching";

/** A name, with its id if that tells namesakes apart. */
export function Named(node: { id: string; name: string }) {
  return (
    <>
      {node.name} {tellsMore(node) && <span class="quiet">{node.id}</span>}
    </>
  );
}
