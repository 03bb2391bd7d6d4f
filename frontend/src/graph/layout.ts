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
import type { Arrow, Dot, Point } from "./scene";

type Body = SimulationNodeDatum & Pick<Dot, "id" | "radius">;

const GAP = 7;

/** Lays out a whole graph. The first dots start, and tend to stay, in the middle. */
export function arrange(dots: Dot[], arrows: Arrow[]): Dot[] {
  const bodies: Body[] = dots.map(({ id, radius }) => ({ id, radius }));
  forceSimulation(bodies)
    .stop()
    .force("link", springs(arrows, 30))
    .force("charge", forceManyBody().strength(-130))
    .force("collide", collision())
    .force("x", forceX().strength(0.09))
    .force("y", forceY().strength(0.11))
    .tick(300);
  return placed(dots, bodies);
}

/** Finds room for `added` around the dots that their arrows tie them to. */
export function settle(added: Dot[], fixed: Dot[], arrows: Arrow[]): Dot[] {
  if (!added.length) return [];
  const start = anchor(fixed);
  const bodies: Body[] = added.map(({ id, radius }, index) => {
    const [angle, reach] = [2.4 * index, 40 + 4 * Math.sqrt(index)];
    return {
      id,
      radius,
      x: start.x + reach * Math.cos(angle),
      y: start.y + reach * Math.sin(angle),
    };
  });
  const pinned = fixed.map(({ id, radius, x, y }) => ({ id, radius, fx: x, fy: y }));
  forceSimulation<Body>([...bodies, ...pinned])
    .stop()
    .alphaDecay(0.08)
    .force("link", springs(arrows, 62))
    .force("charge", forceManyBody().strength(-130).distanceMax(90))
    .force("collide", collision())
    .tick(60);
  return placed(added, bodies);
}

/** The chosen person, else the middle of their neighbours, else a free place beside the graph. */
function anchor(dots: Dot[]): Point {
  const chosen = dots.filter((dot) => dot.role === "chosen");
  const near = chosen.length ? chosen : dots.filter((dot) => dot.role);
  if (!near.length) return { x: Math.max(0, ...dots.map((dot) => dot.x)) + 110, y: 0 };
  const mean = (axis: keyof Point) => near.reduce((sum, dot) => sum + dot[axis], 0) / near.length;
  return { x: mean("x"), y: mean("y") };
}

function springs(arrows: Arrow[], length: number) {
  const links = arrows.map((arrow) => ({ source: arrow.influencer, target: arrow.follower }));
  return forceLink<Body, { source: string | Body; target: string | Body }>(links)
    .id((body) => body.id)
    .distance((link) => length + (link.source as Body).radius + (link.target as Body).radius);
}

const collision = () => forceCollide<Body>((body) => body.radius + GAP);

const placed = (dots: Dot[], bodies: Body[]): Dot[] =>
  dots.map((dot, index) => ({ ...dot, x: bodies[index]?.x ?? 0, y: bodies[index]?.y ?? 0 }));
