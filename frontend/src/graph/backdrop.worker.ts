import type { Palette, Size } from "../picture/marks";
import { paint } from "../picture/paint";
import { body } from "./drawing";
import type { Camera } from "./geometry";
import type { Scene } from "./scene";

export interface Order {
  /** Sent only when it has changed. */
  scene?: Scene;
  camera: Camera;
  frame: Size;
  ratio: number;
  palette: Palette;
}

let kept: Scene;

self.onmessage = ({ data: { scene, camera, frame, ratio, palette } }: MessageEvent<Order>) => {
  kept = scene ?? kept;
  const canvas = new OffscreenCanvas(ratio * frame.width, ratio * frame.height);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.fillStyle = palette.surface;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(ratio, ratio);
  paint(context, body({ scene: kept, camera, frame }), palette);
  const bitmap = canvas.transferToImageBitmap();
  self.postMessage(bitmap, { transfer: [bitmap] });
};
