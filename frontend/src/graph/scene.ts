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
  const listed = [
    ...influencers.influencers.map(({ id, mu }) => ({ influencer: id, follower: node.id, mu })),
    ...followers.followers.map(({ id, mu }) => ({ influencer: node.id, follower: id, mu })),
  ];
  const distinct = new Map([...scene.arrows, ...listed].map((arrow) => [arrowKey(arrow), arrow]));
  const arrows = [...distinct.values()].map((arrow): Arrow => {
    if (arrow.follower === node.id) return { ...arrow, role: "influencers" };
    return arrow.influencer === node.id ? { ...arrow, role: "followers" } : arrow;
  });
  const theirs = arrows.filter((arrow) => arrow.role);

  // Where influence runs both ways, the stronger arrow comes last and colours the dot.
  const roles = new Map<string, Role | undefined>();
  for (const { influencer, follower, role } of theirs.toSorted((a, b) => a.mu - b.mu)) {
    roles.set(influencer, role).set(follower, role);
  }
  roles.set(node.id, "chosen");

  const known = scene.dots.map((dot) => ({ ...dot, role: roles.get(dot.id) }));
  const people = [node, ...influencers.influencers, ...followers.followers];
  const missing = new Map(people.map(({ id, name }) => [id, name]));
  for (const { id } of known) missing.delete(id);
  const added = [...missing].map(([id, name]) => {
    const radius = id === node.id ? 8 : 4.5;
    return { id, name, role: roles.get(id), radius, outside: true, x: 0, y: 0 };
  });
  return { ...scene, dots: [...known, ...settle(added, known, theirs)], arrows };
}
