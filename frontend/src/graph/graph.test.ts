import { expect, test } from "vitest";
import type { Circle } from "../picture/marks";
import { arrowPath, distanceToArrow, framing, project } from "./geometry";
import { overlap, placeLabels } from "./labels";
import { arrange, grow } from "./layout";
import { type Network, thinned } from "./scene";

const FRAME = { width: 900, height: 600 };

/** Three leaders, whose followers also follow the next leader a little. */
function schools(size: number): Network {
  const ids = Array.from({ length: size }, (_, k) => k);
  return {
    nodes: ids.map((k) => ({ id: `n${k}`, name: `Node ${k}`, score: k < 3 ? 30 - k : 1 / k })),
    arcs: ids
      .slice(3)
      .flatMap((k) => [
        { influencer: `n${k % 3}`, follower: `n${k}`, mu: 0.9 },
        ...(k % 5 ? [] : [{ influencer: `n${(k + 1) % 3}`, follower: `n${k}`, mu: 0.1 }]),
      ]),
  };
}

const network = schools(90);
const scene = arrange(network, "key");
const apart = (a: Circle, b: Circle) => Math.hypot(a.x - b.x, a.y - b.y) - a.radius - b.radius;

test("a layout repeats, whatever the order of the nodes, and no dots touch", () => {
  expect(arrange({ ...network, nodes: network.nodes.toReversed() }, "key")).toEqual(scene);
  for (const a of scene.dots) {
    expect(scene.dots.filter((b) => apart(a, b) < 0)).toEqual([a]);
  }
});

test("followers take the colour of the leader whom they follow most", () => {
  for (const { id, colour } of scene.dots) expect(colour).toBe(`hue${Number(id.slice(1)) % 3}`);
});

test("growing adds each node and arrow once, and moves nothing", () => {
  const larger = grow(scene, schools(100), network);
  expect(larger.dots.slice(0, 90)).toEqual(scene.dots);
  expect([larger.dots.length, larger.arrows.length]).toEqual([100, schools(100).arcs.length]);
  expect(grow(larger, schools(100), network)).toEqual(larger);
});

test("thinning keeps the strong arrows between the same dots", () => {
  const weak = {
    nodes: [{ id: "a", name: "a", score: 99 }],
    arcs: [{ influencer: "a", follower: "n0", mu: 0.2 }],
  };
  const whole = arrange(
    { nodes: [...network.nodes, ...weak.nodes], arcs: [...network.arcs, ...weak.arcs] },
    "",
  );
  const { dots, arrows } = thinned(whole, 0.5);
  expect(dots).toEqual(whole.dots.slice(1));
  expect(
    arrows.map(({ from, to, mu }) => ({ influencer: dots[from]?.id, follower: dots[to]?.id, mu })),
  ).toEqual(network.arcs.filter(({ mu }) => mu > 0.5));
});

test.each([0.3, 1, 4])("labels never overlap or leave the frame, at %d times the fit", (zoom) => {
  const fit = framing(scene.dots, FRAME);
  const dots = scene.dots.map((dot) => project(dot, { ...fit, k: fit.k * zoom }));
  const wanted = dots.map((dot, k) => ({
    dot,
    width: 40 + (k % 7) * 20,
    height: 16,
    urgent: k < 9,
  }));
  const labels = placeLabels(wanted, dots, FRAME, Number.POSITIVE_INFINITY);
  expect(labels.length).toBeGreaterThan(2);
  for (const label of labels) {
    expect(labels.filter((other) => overlap(label, other))).toEqual([label]);
    expect(overlap(label, { x: 0, y: 0, ...FRAME })).toBeCloseTo(label.width * label.height);
  }
});

test("the two arrows of a pair can be told apart, and touching dots have none", () => {
  const [a, b] = [
    { x: 0, y: 0, radius: 5 },
    { x: 200, y: 0, radius: 5 },
  ];
  expect(distanceToArrow({ x: 100, y: -9 }, a, b)).toBeLessThan(2);
  expect(distanceToArrow({ x: 100, y: -9 }, b, a)).toBeGreaterThan(15);
  expect(arrowPath(a, { ...a, x: 9 }, 2)).toBe("");
});
