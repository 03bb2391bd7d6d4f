/** Where the dots go. D3's forces draw on a fixed random sequence, so a layout repeats. */

import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from "d3-force";
import type { Circle } from "../picture/marks";
import { colour, type Dot, extended, type Network, type Scene, stems } from "./scene";

type Body = SimulationNodeDatum & Circle;

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const GAP = 6;

const bestScore = ({ nodes }: Network) => nodes.reduce((most, n) => Math.max(most, n.score), 1e-9);

export function arrange(network: Network, key: string, report?: (done: number) => void): Scene {
  const scene = extended({ dots: [], arrows: [], key }, network, bestScore(network));
  colour(scene, 0);
  const bodies = sown(scene, 0);
  const ticks = Math.round(Math.max(70, Math.min(200, 120_000 / (bodies.length + 1))));
  const simulation = forceSimulation(bodies)
    .stop()
    .alphaDecay(1 - 0.003 ** (1 / ticks))
    .force("link", springs(scene))
    .force("charge", repulsion().theta(1.1))
    .force("x", forceX().strength(0.085))
    .force("y", forceY().strength(0.145));
  for (let tick = 0; tick < ticks; tick++) {
    // Dots pass through each other until the large shapes have formed.
    if (tick === Math.round(0.6 * ticks)) simulation.force("collide", collision());
    simulation.tick();
    report?.(tick / ticks);
  }
  return placed(scene, bodies);
}

/** Finds room for more nodes beside those that they are tied to. Nothing else moves. */
export function grow(scene: Scene, more: Network, base: Network): Scene {
  const first = scene.dots.length;
  const larger = extended(scene, more, bestScore(base));
  if (larger.dots.length === first) return larger;
  colour(larger, first);
  const bodies = sown(larger, first);
  forceSimulation(bodies)
    .stop()
    .alphaDecay(0.09)
    .force("link", springs(larger, first, 50))
    .force("charge", repulsion().distanceMax(110))
    .force("collide", collision())
    .tick(bodies.length > 1000 ? 15 : 60);
  return placed(larger, bodies);
}

/** Each dot from `first` on starts beside one that it is tied to, so few arrows must untangle. */
function sown(scene: Scene, first: number): Body[] {
  const parents = stems(scene).map((stem) => stem?.from);
  for (const { from, to } of scene.arrows) if (to < from) parents[from] ??= to;
  const edge = scene.dots.slice(0, first).reduce((most, dot) => Math.max(most, dot.x + 120), 0);
  const bodies: Body[] = [];
  const children = new Map<number | undefined, number>();
  for (const [k, { x, y, radius }] of scene.dots.entries()) {
    if (k < first) {
      bodies.push({ x, y, radius, fx: x, fy: y });
      continue;
    }
    const parent = bodies[parents[k] ?? -1];
    const born = children.get(parents[k]) ?? 0;
    children.set(parents[k], born + 1);
    const reach = parent ? 30 + 6 * Math.sqrt(born) : 70 * Math.sqrt(born);
    const angle = GOLDEN_ANGLE * (born + (parents[k] ?? 0));
    bodies.push({
      radius,
      x: (parent?.x ?? edge) + reach * Math.cos(angle),
      y: (parent?.y ?? 0) + reach * Math.sin(angle),
    });
  }
  return bodies;
}

/** Stems pull hard and other arrows gently, which gathers followers around their leader. */
function springs(scene: Scene, first = 0, length = 14) {
  const degrees = new Float64Array(scene.dots.length);
  const degree = (k: number) => degrees[k] as number;
  for (const { from, to } of scene.arrows) for (const k of [from, to]) degrees[k] = degree(k) + 1;
  const radius = (k: number) => (scene.dots[k] as Dot).radius;
  const strong = new Set(stems(scene));
  const links = scene.arrows
    .filter(({ from, to }) => Math.max(from, to) >= first)
    .map((arrow) => {
      const { from, to } = arrow;
      const least = Math.min(degree(from), degree(to));
      return {
        source: from,
        target: to,
        length: length + radius(from) + 3 * radius(to) + Math.min(80, 5 * Math.sqrt(degree(from))),
        strength: strong.has(arrow) ? 0.9 / Math.sqrt(least) : 0.35 / least,
      };
    });
  return forceLink<Body, (typeof links)[number]>(links)
    .distance((link) => link.length)
    .strength((link) => link.strength);
}

const repulsion = () => forceManyBody<Body>().strength((body) => -45 - 18 * body.radius);

const collision = () => forceCollide<Body>((body) => body.radius + GAP);

function placed(scene: Scene, bodies: Body[]): Scene {
  const dots = scene.dots.map((dot, k) => ({ ...dot, x: bodies[k]?.x ?? 0, y: bodies[k]?.y ?? 0 }));
  return { ...scene, dots };
}
