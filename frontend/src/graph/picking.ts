import type { Circle, Point } from "../picture/marks";
import type { Shot } from "./drawing";
import { distanceToArrow, project } from "./geometry";
import type { Arrow } from "./scene";

/** A dot, by its index, or an arrow. */
export type Target = number | Arrow;

const REACH = 5;

/** The nearest dot within reach of a point, else the nearest of `arrows`. */
export function pick({ scene, camera }: Shot, point: Point, arrows: Arrow[]): Target | undefined {
  const dots = scene.dots.map((dot) => project(dot, camera));
  const toDot = (k: number) => {
    const { x, y, radius } = dots[k] as Circle;
    return Math.hypot(x - point.x, y - point.y) - radius;
  };
  const toArrow = ({ from, to }: Arrow) =>
    distanceToArrow(point, dots[from] as Circle, dots[to] as Circle);
  return nearest(dots.keys(), toDot) ?? nearest(arrows, toArrow);
}

function nearest<Item>(items: Iterable<Item>, distance: (item: Item) => number): Item | undefined {
  let [best, least]: [Item | undefined, number] = [undefined, REACH];
  for (const item of items) {
    const far = distance(item);
    if (far < least) [best, least] = [item, far];
  }
  return best;
}
