/** A scene on a canvas, with zooming, dragging, pointing and picking. */

import { pointer, select } from "d3-selection";
import "d3-transition";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import type { Picture, Point, Size } from "../picture/marks";
import { paint } from "../picture/paint";
import { readPalette } from "../picture/palette";
import { Backdrop } from "./backdrop";
import { body, type Emphasis, emphasise, inFrame, overlay, type Shot } from "./drawing";
import { type Camera, framing, project } from "./geometry";
import { Names } from "./names";
import { pick, type Target } from "./picking";
import type { Dot, Scene } from "./scene";

const DRAWN_LIVE = 700; // Arrows and dots. More take longer than a frame without a graphics card.

interface Listener {
  picked(scene: Scene, target?: Target): void;
  pointed(scene: Scene, target?: Target, where?: Point): void;
}

export class Stage {
  listener?: Listener;
  private scene: Scene = { dots: [], arrows: [], key: "" };
  private frame: Size = { width: 0, height: 0 };
  private palette = readPalette();
  private chosen?: Emphasis;
  private hover?: { target: Target; emphasis: Emphasis };
  private dragging?: { dot: Dot; start: Point; moved: boolean };
  private steered = false;
  private request = 0;
  private backdrop?: Backdrop;
  private readonly names = new Names();
  private readonly resizing = new ResizeObserver(() => this.resize());
  private readonly zoom = zoom<HTMLCanvasElement, unknown>()
    .scaleExtent([0.02, 10])
    .clickDistance(4)
    .filter((event) => event.type === "wheel" || (!event.button && !this.dragging))
    .on("zoom", (event) => {
      this.steered ||= !!event.sourceEvent;
      this.point();
      this.redraw();
    });

  constructor(private readonly canvas: HTMLCanvasElement) {
    select(canvas).call(this.zoom).on("dblclick.zoom", null);
    canvas.onpointerdown = (event) => this.press(event);
    canvas.onpointermove = (event) => this.move(event);
    canvas.onpointerleave = () => this.point();
    canvas.onpointercancel = () => this.release();
    canvas.onclick = (event) => {
      if (!this.release()) this.listener?.picked(this.scene, this.under(event));
    };
    this.resize();
    this.resizing.observe(canvas);
  }

  show(scene: Scene, chosen?: string): void {
    const fresh = scene.key !== this.scene.key;
    this.scene = scene;
    this.point();
    const index = scene.dots.findIndex((dot) => dot.id === chosen);
    this.chosen = index < 0 ? undefined : emphasise(scene, index);
    const lost = (k: number) => {
      const { x, y } = project(scene.dots[k] as Dot, this.camera);
      return !inFrame({ x, y, radius: -20 }, { x, y, radius: -20 }, this.frame);
    };
    if (fresh || (index >= 0 && lost(index))) this.fit(!fresh);
    else if (!this.steered && this.chosen?.dots.some(lost)) this.fit();
    this.redraw();
  }

  /** Lights a dot as if it were pointed at. */
  light(id?: string): void {
    const index = this.scene.dots.findIndex((dot) => dot.id === id);
    this.point(index < 0 ? undefined : index);
  }

  recolour(): void {
    this.palette = readPalette();
    this.redraw();
  }

  fit(gently = true): void {
    const { k, x, y } = framing(this.scene.dots, this.frame);
    this.steered = false;
    this.zoom.transform(this.moving(gently), zoomIdentity.translate(x, y).scale(k));
  }

  zoomBy(factor: number): void {
    this.steered = true;
    this.zoom.scaleBy(this.moving(true), factor);
  }

  panBy(x: number, y: number): void {
    this.steered = true;
    this.zoom.translateBy(this.moving(false), x / this.camera.k, y / this.camera.k);
  }

  picture(): Picture {
    const { shot, chosen } = this;
    const marks = [...body(shot), ...(chosen ? overlay(shot, chosen) : [])];
    return { ...this.frame, marks: [...marks, ...this.names.marks(shot, chosen)] };
  }

  close(): void {
    cancelAnimationFrame(this.request);
    this.resizing.disconnect();
    this.backdrop?.close();
  }

  private get camera(): Camera {
    return zoomTransform(this.canvas);
  }

  private get shot(): Shot {
    return { scene: this.scene, camera: this.camera, frame: this.frame };
  }

  private moving(gently: boolean) {
    const still = !gently || matchMedia("(prefers-reduced-motion)").matches;
    return still ? select(this.canvas) : select(this.canvas).transition().duration(300);
  }

  private resize(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (!width || !height || (width === this.frame.width && height === this.frame.height)) return;
    this.frame = { width, height };
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    if (!this.steered) this.fit(false);
    this.draw();
  }

  private redraw(): void {
    cancelAnimationFrame(this.request);
    this.request = requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    const { shot, palette, scene, frame } = this;
    const context = this.canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.fillStyle = palette.surface;
    context.fillRect(0, 0, frame.width + 1, frame.height + 1);
    if (scene.arrows.length + scene.dots.length <= DRAWN_LIVE) {
      paint(context, body(shot), palette);
    } else {
      this.backdrop ??= new Backdrop(() => this.redraw());
      this.backdrop.draw(context, shot, palette);
      if (!this.backdrop.ready) return void delete this.canvas.dataset.drawn;
    }
    const emphasis = this.hover?.emphasis ?? this.chosen;
    if (emphasis) paint(context, overlay(shot, emphasis), palette);
    paint(context, this.names.marks(shot, emphasis), palette);
    if (scene.dots.length)
      this.canvas.dataset.drawn = `${scene.dots.length} ${scene.arrows.length}`;
  }

  private under(event: MouseEvent): Target | undefined {
    const [x, y] = pointer(event, this.canvas);
    // Among thousands of arrows, every point is on one.
    const few = this.scene.arrows.length <= 2000 ? this.scene.arrows : [];
    return pick(this.shot, { x, y }, this.chosen?.arrows ?? few);
  }

  private point(target?: Target, where?: Point): void {
    if (where || this.hover) this.listener?.pointed(this.scene, target, where);
    if (target === this.hover?.target) return;
    this.hover =
      target === undefined ? undefined : { target, emphasis: emphasise(this.scene, target) };
    this.canvas.classList.toggle("pointing", !!where && target !== undefined);
    this.redraw();
  }

  private press(event: PointerEvent): void {
    const target = event.button || event.pointerType === "touch" ? undefined : this.under(event);
    if (typeof target !== "number") return;
    const start = { x: event.clientX, y: event.clientY };
    this.dragging = { dot: this.scene.dots[target] as Dot, start, moved: false };
    this.canvas.setPointerCapture(event.pointerId);
  }

  private move(event: PointerEvent): void {
    const [x, y] = pointer(event, this.canvas);
    const { dragging } = this;
    if (dragging) {
      const { start, dot } = dragging;
      dragging.moved ||= Math.hypot(event.clientX - start.x, event.clientY - start.y) > 4;
      if (!dragging.moved) return;
      [dot.x, dot.y] = zoomTransform(this.canvas).invert([x, y]);
      this.listener?.pointed(this.scene);
      this.redraw();
    } else if (!event.buttons && event.pointerType !== "touch") {
      this.point(this.under(event), { x, y });
    }
  }

  /** Whether a dot was moved. */
  private release(): boolean {
    const moved = !!this.dragging?.moved;
    this.dragging = undefined;
    if (moved) this.scene = { ...this.scene }; // The backdrop paints each new scene.
    this.redraw();
    return moved;
  }
}
