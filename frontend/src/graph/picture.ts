/** Draws a scene into an SVG element, and lets the user zoom, drag and click. */

import { drag } from "d3-drag";
import { type Selection, select } from "d3-selection";
import "d3-transition";
import { zoom, zoomIdentity } from "d3-zoom";
import { arrowPath, framing } from "./geometry";
import { placeLabels } from "./labels";
import { type Arrow, arrowKey, type Dot, type Point, type Scene } from "./scene";

type Layer = Selection<SVGGElement, unknown, null, undefined>;

const PIXELS_A_LABEL = 26_000;
const LONGEST_NAME = 28;

export class Picture {
  private readonly svg;
  private readonly layers: Record<"arrows" | "dots" | "labels", Layer>;
  private readonly zoom = zoom<SVGSVGElement, unknown>().scaleExtent([0.05, 10]).clickDistance(4);
  private readonly resizing = new ResizeObserver(() => this.reframe());
  private readonly ruler = new OffscreenCanvas(1, 1).getContext("2d");
  private readonly dragged = new Map<string, Point>();
  private scene: Scene = { dots: [], arrows: [], key: "" };
  private view = zoomIdentity;
  /** The user has chosen the view, so it is no longer fitted for them. */
  private steered = false;

  constructor(private readonly element: SVGSVGElement) {
    this.svg = select(element);
    const layer = (name: string) => this.svg.append("g").attr("class", `layer-${name}`);
    this.layers = { arrows: layer("arrows"), dots: layer("dots"), labels: layer("labels") };
    this.zoom.on("zoom", (event) => {
      this.view = event.transform;
      this.steered ||= Boolean(event.sourceEvent);
      this.draw();
    });
    this.svg.call(this.zoom).on("dblclick.zoom", null);
    this.resizing.observe(element);
    document.fonts.ready.then(() => this.draw()); // The font decides the labels' widths.
  }

  close(): void {
    this.resizing.disconnect();
  }

  /** `pick` gets a dot's id, or nothing for a click on the background. */
  onPick(pick: (id?: string) => void): void {
    this.svg.on("click", (event) => pick((event.target as SVGElement).dataset.id));
  }

  show(scene: Scene): void {
    const sameLayout = scene.key === this.scene.key;
    if (!sameLayout) this.dragged.clear();
    this.scene = scene;
    const chosen = scene.dots.find((dot) => dot.role === "chosen");
    if (!sameLayout || (chosen && !this.inSight(chosen))) this.steered = false;
    this.svg.classed("focused", Boolean(chosen));
    this.join();
    this.draw();
    this.reframe(sameLayout);
  }

  fit(): void {
    this.steered = false;
    this.reframe(true);
  }

  zoomBy(factor: number): void {
    this.steered = true;
    this.zoom.scaleBy(this.svg, factor);
  }

  private get frame() {
    return { width: this.element.clientWidth, height: this.element.clientHeight };
  }

  /** Frames the chosen person's circle, or else everyone. A glide shows where the view went. */
  private reframe(glide = false): void {
    if (this.steered || !this.scene.dots.length || !this.frame.height) {
      this.draw();
      return;
    }
    const circle = this.scene.dots.filter((dot) => dot.role);
    const { x, y, k } = framing(circle.length ? circle : this.scene.dots, this.frame);
    const moving = glide && !matchMedia("(prefers-reduced-motion)").matches;
    const view = zoomIdentity.translate(x, y).scale(k);
    this.zoom.transform(moving ? this.svg.transition().duration(450) : this.svg, view);
  }

  /** Sizes grow more slowly than distances, so that zooming in makes room. */
  private get magnification(): number {
    return Math.min(this.view.k ** 0.6, 1.3);
  }

  private onScreen(dot: Dot): Dot {
    const at = this.dragged.get(dot.id) ?? dot;
    const [x, y] = this.view.apply([at.x, at.y]);
    return { ...dot, x, y, radius: dot.radius * this.magnification };
  }

  private inSight(dot: Dot): boolean {
    const { x, y } = this.onScreen(dot);
    return x > 0 && y > 0 && x < this.frame.width && y < this.frame.height;
  }

  private join(): void {
    const dragging = drag<SVGCircleElement, Dot>()
      .clickDistance(4)
      .subject((_, dot) => this.onScreen(dot))
      .on("drag", (event, dot) => {
        const [x, y] = this.view.invert([event.x, event.y]);
        this.dragged.set(dot.id, { x, y });
        this.draw();
      });
    const onTop = (a: { role?: string }, b: { role?: string }) => +!!a.role - +!!b.role;
    this.arrows
      .data(this.scene.arrows.toSorted(onTop), arrowKey)
      .join("path")
      .attr("class", (arrow) => arrow.role ?? null)
      .attr("fill-opacity", ({ role, mu }) => (role ? 0.35 + 0.65 * mu : 0.2 + 0.55 * mu));
    this.dots
      .data(this.scene.dots.toSorted(onTop), (dot) => dot.id)
      .join((enter) => {
        const circles = enter.append("circle").call(dragging);
        circles.append("title").text((dot) => dot.name);
        return circles;
      })
      .attr("data-id", (dot) => dot.id)
      .attr("class", (dot) => dot.role ?? null)
      .classed("outside", (dot) => Boolean(dot.outside));
  }

  private get arrows() {
    return this.layers.arrows.selectAll<SVGPathElement, Arrow>("path");
  }

  private get dots() {
    return this.layers.dots.selectAll<SVGCircleElement, Dot>("circle");
  }

  private draw(): void {
    const dots = new Map(this.scene.dots.map((dot) => [dot.id, this.onScreen(dot)]));
    const at = (id: string) => dots.get(id) as Dot;
    this.arrows.attr("d", ({ influencer, follower, mu, role }) =>
      arrowPath(at(influencer), at(follower), ((role ? 1 : 0.6) + 2 * mu) * this.magnification),
    );
    this.dots
      .attr("cx", ({ id }) => at(id).x)
      .attr("cy", ({ id }) => at(id).y)
      .attr("r", ({ id }) => at(id).radius);
    this.label([...dots.values()]);
  }

  /** The chosen person first, then their neighbours, then the leaders. */
  private label(dots: Dot[]): void {
    const { ruler, frame } = this;
    if (!ruler) return;
    ruler.font = `600 12px ${getComputedStyle(this.element).fontFamily}`;
    const urgency = ({ role }: Dot) => (role === "chosen" ? 2 : role ? 1 : 0);
    const room =
      Math.max(8, (frame.width * frame.height) / PIXELS_A_LABEL) * Math.max(1, this.view.k);
    const circle = dots.filter(urgency).length;
    const labels = placeLabels(
      dots.toSorted((a, b) => urgency(b) - urgency(a)),
      (dot) => ruler.measureText(shortened(dot.name)).width + 6,
      frame,
      circle ? Math.max(circle, room / 2) : room,
    );
    this.layers.labels
      .selectAll("text")
      .data(labels)
      .join("text")
      .attr("data-id", ({ dot }) => dot.id)
      .attr("class", ({ dot }) => dot.role ?? null)
      .attr("x", (label) => label.x + label.width / 2)
      .attr("y", (label) => label.y + label.height / 2)
      .text(({ dot }) => shortened(dot.name));
  }
}

function shortened(name: string): string {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}
