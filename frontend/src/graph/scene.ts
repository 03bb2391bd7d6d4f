/** A graph as it is drawn: dots with places, sizes and colours, and arrows between them. */

import { type Circle, type Colour, HUES, hue } from "../picture/marks";

export interface Network {
  nodes: { id: string; name: string; score: number }[];
  arcs: { influencer: string; follower: string; mu: number; sole?: boolean }[];
}

export interface Dot extends Circle {
  id: string;
  name: string;
  colour: Colour;
}

/** Its ends are indices of dots. */
export interface Arrow {
  from: number;
  to: number;
  mu: number;
  sole: boolean;
}

export interface Scene {
  /** The highest score first, then those that were added. */
  dots: Dot[];
  arrows: Arrow[];
  /** The same for all scenes that grew from one layout. */
  key: string;
}

const SMALLEST = 3.6;
const LARGEST = 19;

/** Adds the nodes and arcs that the scene lacks. `best` is the score of the largest dot. */
export function extended(scene: Scene, { nodes, arcs }: Network, best: number): Scene {
  const dots = [...scene.dots];
  const index = new Map(dots.map((dot, k) => [dot.id, k]));
  const ranked = nodes.toSorted((a, b) => b.score - a.score || (a.id < b.id ? -1 : 1));
  for (const { id, name, score } of ranked) {
    if (index.has(id)) continue;
    const area = SMALLEST ** 2 + (LARGEST ** 2 - SMALLEST ** 2) * Math.min(score / best, 1);
    index.set(id, dots.length);
    dots.push({ id, name, radius: Math.sqrt(area), colour: "neutral", x: 0, y: 0 });
  }
  const arrows = new Map(scene.arrows.map((arrow) => [`${arrow.from} ${arrow.to}`, arrow]));
  for (const { influencer, follower, mu, sole = false } of arcs) {
    const [from, to] = [index.get(influencer), index.get(follower)];
    if (from === undefined || to === undefined || from === to) continue;
    arrows.set(`${from} ${to}`, { from, to, mu, sole });
  }
  return { ...scene, dots, arrows: [...arrows.values()] };
}

/** For each dot, the strongest arrow that comes to it from a dot before it. These form a forest. */
export function stems({ dots, arrows }: Scene): (Arrow | undefined)[] {
  const strongest = new Array<Arrow | undefined>(dots.length).fill(undefined);
  for (const arrow of arrows) {
    if (arrow.from < arrow.to && arrow.mu > (strongest[arrow.to]?.mu ?? -1)) {
      strongest[arrow.to] = arrow;
    }
  }
  return strongest;
}

/** The first leaders get a colour each, and pass it down their stems, from dot `first` on. */
export function colour(scene: Scene, first: number): void {
  const leads = new Set(scene.arrows.map((arrow) => arrow.from));
  for (const [k, stem] of stems(scene).entries()) {
    if (k < first) continue;
    const inherited = stem ? (scene.dots[stem.from] as Dot).colour : "neutral";
    (scene.dots[k] as Dot).colour = !first && k < HUES.length && leads.has(k) ? hue(k) : inherited;
  }
}

/** Without the arrows under `least`, and the dots that they leave bare. Nothing moves. */
export function thinned(scene: Scene, least: number, kept?: string): Scene {
  if (least <= 0) return scene;
  const arrows = scene.arrows.filter((arrow) => arrow.mu >= least);
  const linked = new Set(arrows.flatMap((arrow) => [arrow.from, arrow.to]));
  const left = [...scene.dots.entries()].filter(([k, dot]) => linked.has(k) || dot.id === kept);
  const index = new Map(left.map(([old], k) => [old, k]));
  const moved = (old: number) => index.get(old) as number;
  return {
    ...scene,
    dots: left.map(([, dot]) => dot),
    arrows: arrows.map((arrow) => ({ ...arrow, from: moved(arrow.from), to: moved(arrow.to) })),
  };
}
