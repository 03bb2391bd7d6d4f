/** Text that must fit a width. */

import { font } from "./marks";

let ruler: OffscreenCanvasRenderingContext2D | null = null;

export function measure(text: string, size: number, weight?: number): number {
  ruler ??= new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  ruler.font = font(size, weight);
  return ruler.measureText(text).width;
}

export function shorten(text: string, width: number, size: number, weight?: number): string {
  if (measure(text, size, weight) <= width) return text;
  const letters = [...text];
  const cut = (length: number) => `${letters.slice(0, length).join("").trimEnd()}…`;
  let [fits, over] = [0, letters.length];
  while (over - fits > 1) {
    const length = (fits + over) >> 1;
    if (measure(cut(length), size, weight) <= width) fits = length;
    else over = length;
  }
  return cut(fits);
}

/** At most `most` lines. What does not fit is cut from the last. */
export function wrap(text: string, width: number, most: number, size: number, weight?: number) {
  const lines: string[] = [];
  for (const word of text.split(/\s+/)) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length && (lines.length >= most || measure(joined, size, weight) <= width)) {
      lines[lines.length - 1] = joined;
    } else lines.push(word);
  }
  return lines.map((each) => shorten(each, width, size, weight));
}
