/** The marks of a scene's arrows and dots, as one camera sees them. */

import {
  type Circle,
  type Colour,
  circle,
  type Mark,
  rectangle,
  type Size,
} from "../picture/marks";
import { arrowPath, type Camera, magnification, project } from "./geometry";
import type { Arrow, Dot, Scene } from "./scene";

export interface Shot {
  scene: Scene;
  camera: Camera;
  frame: Size;
}

/** What stands out: a dot with its arrows and neighbours, or one arrow with its ends. */
export interface Emphasis {
  dot?: number;
  arrows: Arrow[];
  dots: number[];
}

export function emphasise(scene: Scene, subject: number | Arrow): Emphasis {
  const dot = typeof subject === "number" ? subject : undefined;
  const arrows = scene.arrows.filter((a) => a === subject || a.from === dot || a.to === dot);
  const ends = arrows.flatMap(({ from, to }) => [from, to]).sort((a, b) => a - b);
  return { dot, arrows, dots: [...new Set(dot === undefined ? ends : [dot, ...ends])] };
}

/** Whether any of the box around two circles is in the frame. */
export const inFrame = (a: Circle, b: Circle, { width, height }: Size): boolean =>
  Math.max(a.x + a.radius, b.x + b.radius) > 0 &&
  Math.max(a.y + a.radius, b.y + b.radius) > 0 &&
  Math.min(a.x - a.radius, b.x - b.radius) < width &&
  Math.min(a.y - a.radius, b.y - b.radius) < height;

export function body(shot: Shot): Mark[] {
  const { dots, arrows } = shot.scene;
  // Many arrows add up to a dark mass unless each is fainter.
  const density = Math.min(1, Math.max(shot.camera.k / 2.5, (600 / arrows.length) ** 0.3));
  const colour = (arrow: Arrow) => (dots[arrow.from] as Dot).colour;
  const opacity = ({ mu }: Arrow) => density * (0.2 + 0.55 * mu);
  return [...arrowMarks(shot, arrows, colour, opacity), ...dotMarks(shot, dots.toReversed())];
}

/** A veil over the body, and on it what stands out. */
export function overlay(shot: Shot, { dot, arrows, dots }: Emphasis): Mark[] {
  const colour = ({ to }: Arrow) => (dot === undefined ? "accent" : to === dot ? "up" : "down");
  const all = shot.scene.dots;
  const marks: Mark[] = [
    { d: rectangle({ x: 0, y: 0, ...shot.frame }), fill: "surface", opacity: 0.74 },
    ...arrowMarks(shot, arrows, colour, ({ mu }) => 0.45 + 0.55 * mu),
    ...dotMarks(shot, dots.map((k) => all[k] as Dot).reverse()),
  ];
  if (dot !== undefined) {
    const ring = project(all[dot] as Dot, shot.camera);
    marks.push({ d: circle({ ...ring, radius: ring.radius + 2.5 }), stroke: "ink", width: 1.6 });
  }
  return marks;
}

function arrowMarks(
  { scene, camera, frame }: Shot,
  arrows: Arrow[],
  colour: (arrow: Arrow) => Colour,
  opacity: (arrow: Arrow) => number,
): Mark[] {
  const scale = magnification(camera);
  return arrows.flatMap((arrow): Mark[] => {
    const from = project(scene.dots[arrow.from] as Dot, camera);
    const to = project(scene.dots[arrow.to] as Dot, camera);
    const d = inFrame(from, to, frame) && arrowPath(from, to, scale * (0.7 + 2.1 * arrow.mu));
    if (!d) return [];
    const look = arrow.sole ? { stroke: colour(arrow), width: 0.8 } : { fill: colour(arrow) };
    return [{ d, ...look, opacity: Math.round(100 * opacity(arrow)) / 100 }];
  });
}

function dotMarks({ camera, frame }: Shot, dots: Dot[]): Mark[] {
  return dots.flatMap((dot): Mark[] => {
    const seen = project(dot, camera);
    return inFrame(seen, seen, frame) ? [{ d: circle(seen), fill: dot.colour }] : [];
  });
}
