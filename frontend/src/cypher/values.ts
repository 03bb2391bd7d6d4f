/** What a query returns, as text and as a graph. */

import type { Network } from "../graph/scene";
import type { Value } from "../tables/table";

type Properties = Record<string, unknown>;
type Node = { element_id: string; labels: string[]; properties: Properties };
type Relationship = { type: string; start: string; end: string; properties: Properties };

const has = (value: unknown, ...keys: string[]): value is object =>
  typeof value === "object" && value !== null && keys.every((key) => key in value);
const isNode = (value: unknown): value is Node => has(value, "element_id", "labels", "properties");
const isRelationship = (value: unknown): value is Relationship =>
  has(value, "element_id", "start", "end", "properties");
const isPath = (value: unknown): value is { nodes: Node[] } =>
  has(value, "nodes", "relationships") && Array.isArray((value as Properties).nodes);

const nameOf = ({ properties: { name, title, label, id }, labels }: Node) =>
  String(name ?? title ?? label ?? id ?? labels.join(":"));

export function asCell(value: unknown): Value {
  if (isNode(value)) return nameOf(value);
  if (isRelationship(value)) return `:${value.type} ${JSON.stringify(value.properties)}`;
  if (isPath(value)) return value.nodes.map(asCell).join(" – ");
  if (Array.isArray(value)) return value.map(asCell).join(", ");
  return has(value) ? JSON.stringify(value) : (value as Value);
}

/** Every node and relationship, however deep in lists and paths. A dot grows with its arrows. */
export function asNetwork(rows: unknown[]): Network {
  const nodes = new Map<string, Network["nodes"][number]>();
  const arcs: Network["arcs"] = [];
  const visit = (value: unknown): void => {
    if (isNode(value)) {
      nodes.set(value.element_id, { id: value.element_id, name: nameOf(value), score: 0 });
    } else if (isRelationship(value)) {
      const { mu } = value.properties;
      const strength = typeof mu === "number" && mu >= 0 && mu <= 1 ? mu : 0.5;
      arcs.push({ influencer: value.start, follower: value.end, mu: strength });
    } else if (has(value)) Object.values(value).forEach(visit);
  };
  visit(rows);
  for (const { influencer, mu } of arcs) {
    const node = nodes.get(influencer);
    if (node) node.score += mu;
  }
  return {
    nodes: [...nodes.values()],
    arcs: arcs.filter((arc) => nodes.has(arc.influencer) && nodes.has(arc.follower)),
  };
}
