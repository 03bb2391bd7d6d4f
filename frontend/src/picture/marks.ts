/** A picture as a list of marks. The screen, SVG files and PNG files are all made from it. */

import type { Place } from "../place";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** Its point is the top left corner. */
export type Box = Point & Size;

export interface Circle extends Point {
  radius: number;
}

export const HUES = ["hue0", "hue1", "hue2", "hue3", "hue4", "hue5", "hue6"] as const;
export const COLOURS = [
  ...HUES,
  ...(["paper", "surface", "ink", "quiet", "line", "neutral", "accent", "up", "down"] as const),
];

/** The name of a custom property of the style sheet. */
export type Colour = (typeof COLOURS)[number];
export type Palette = Record<Colour, string>;

export interface Shape {
  /** An SVG path. */
  d: string;
  fill?: Colour;
  stroke?: Colour;
  width?: number;
  opacity?: number;
}

/** Its `y` is the middle of the line. */
export interface Text extends Point {
  text: string;
  size: number;
  fill: Colour;
  weight?: number;
  anchor?: "middle" | "end";
  halo?: Colour;
}

/** Marks that lead somewhere, on the screen. */
export interface Linked {
  to: Place;
  title: string;
  marks: Mark[];
}

export type Mark = Shape | Text | Linked;

export interface Picture extends Size {
  marks: Mark[];
}

export const FONT = '"Inter Variable", Inter, system-ui, sans-serif';
export const HALO = 3.5;

export const font = (size: number, weight = 400): string => `${weight} ${size}px ${FONT}`;

export const baseline = ({ y, size }: Text): number => y + 0.35 * size;

/** Past the colours that readers can tell apart, all are alike. */
export const hue = (index: number): Colour => HUES[index] ?? "neutral";

export const tenths = (value: number): number => Math.round(10 * value) / 10;

export const at = ({ x, y }: Point): string => `${tenths(x)},${tenths(y)}`;

export function circle({ x, y, radius }: Circle): string {
  const r = tenths(radius);
  return `M${at({ x: x - r, y })}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0Z`;
}

export const rectangle = (box: Box): string =>
  `M${at(box)}h${tenths(box.width)}v${tenths(box.height)}h${-tenths(box.width)}Z`;

export const line = (...points: Point[]): string => `M${points.map(at).join("L")}`;

/** A rectangle with corners of radius `r`. */
export function pill({ x, y, width, height }: Box, r: number): string {
  const [across, down] = [tenths(width - 2 * r), tenths(height - 2 * r)];
  const corner = (dx: number, dy: number) => `a${r},${r} 0 0 1 ${dx * r},${dy * r}`;
  return (
    `M${at({ x: x + r, y })}h${across}${corner(1, 1)}v${down}${corner(-1, 1)}` +
    `h${-across}${corner(-1, -1)}v${-down}${corner(1, -1)}Z`
  );
}
