/** What is drawn: a topic's backbone, and the chosen person's arrows on top of it. */

import type { Shapes } from "../api/client";
import type { Ties } from "../api/usePerson";
import { arrange, settle } from "./layout";

export interface Point {
  x: number;
  y: number;
}

/** How a dot or an arrow stands to the chosen person. */
export type Role = "chosen" | "influencers" | "followers";

export interface Dot extends Point {
  id: string;
  name: string;
  radius: number;
  role?: Role;
  /** It is not in the backbone, so its score is not known. */
  outside?: boolean;
}

export interface Arrow {
  influencer: string;
  follower: string;
  mu: number;
  role?: Role;
}

export interface Scene {
  /** The highest score first. */
  dots: Dot[];
  arrows: Arrow[];
  /** The same for every scene that is drawn on one layout. */
  key: string;
}

const SMALLEST = 3.5;
const LARGEST = 19;

export const arrowKey = (arrow: Arrow): string =>
  JSON.stringify([arrow.influencer, arrow.follower]);

export function backbone(graph: Shapes["Graph"]): Scene {
  const nodes = graph.nodes.toSorted((a, b) => b.score - a.score || (a.id < b.id ? -1 : 1));
  const best = nodes[0]?.score || 1;
  const dots = nodes.map(({ id, name, score }) => {
    const radius = Math.sqrt(SMALLEST ** 2 + (LARGEST ** 2 - SMALLEST ** 2) * (score / best));
    return { id, name, radius, x: 0, y: 0 };
  });
  return {
    dots: arrange(dots, graph.arcs),
    arrows: graph.arcs,
    key: `${graph.run} ${graph.topic.id} ${graph.arcs.length}`,
  };
}

/** Marks the person's neighbours, and adds those that are missing. Nothing else moves. */
export function withPerson(scene: Scene, { influencers, followers }: Ties): Scene {
  if (influencers.reason === "not_in_topic") return scene;
  const { node } = influencers;
  const theirs: Arrow[] = [];
  const circle = new Map<string, Shapes["Node"] & { role: Role; mu: number }>();
  for (const [role, rows] of [
    ["influencers", influencers.influencers],
    ["followers", followers.followers],
  ] as const) {
    for (const { id, name, mu } of rows) {
      const [influencer, follower] = role === "influencers" ? [id, node.id] : [node.id, id];
      theirs.push({ influencer, follower, mu, role });
      // Where influence runs both ways, the stronger direction colours the dot.
      if (mu > (circle.get(id)?.mu ?? -1)) circle.set(id, { id, name, role, mu });
    }
  }
  circle.set(node.id, { ...node, role: "chosen", mu: 1 });

  const known = scene.dots.map((dot) => ({ ...dot, role: circle.get(dot.id)?.role }));
  for (const { id } of known) circle.delete(id);
  const added = [...circle.values()].map(({ id, name, role }) => {
    return { id, name, role, radius: role === "chosen" ? 8 : 4.5, outside: true, x: 0, y: 0 };
  });
  const arrows = new Map([...scene.arrows, ...theirs].map((arrow) => [arrowKey(arrow), arrow]));
  return {
    ...scene,
    dots: [...known, ...settle(added, known, theirs)],
    arrows: [...arrows.values()],
  };
}
