/** Pictures as files. */

import { render } from "preact";
import { type Picture, rectangle } from "./marks";
import { paint } from "./paint";
import { readPalette } from "./palette";
import { Svg } from "./Svg";

const PNG_SCALE = 3; // A picture of 1,000 pixels then prints across a page at 400 dpi.

function onPaper(picture: Picture): Picture {
  const paper = { d: rectangle({ ...picture, x: 0, y: 0 }), fill: "surface" as const };
  return { ...picture, marks: [paper, ...picture.marks] };
}

export function svgFile(picture: Picture, title: string): Blob {
  const holder = document.createElement("div");
  render(<Svg picture={onPaper(picture)} title={title} palette={readPalette()} />, holder);
  const text = new XMLSerializer().serializeToString(holder.firstChild as Node);
  // XML cannot hold most control characters, even escaped.
  return new Blob([text.replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ")], { type: "image/svg+xml" });
}

export function pngFile(picture: Picture): Promise<Blob> {
  const canvas = new OffscreenCanvas(PNG_SCALE * picture.width, PNG_SCALE * picture.height);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.scale(PNG_SCALE, PNG_SCALE);
  paint(context, onPaper(picture).marks, readPalette());
  return canvas.convertToBlob();
}
