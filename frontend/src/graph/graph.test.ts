import { expect, test } from "vitest";
import type { Shapes } from "../api/client";
import type { Ties } from "../api/usePerson";
import { arrowPath, framing } from "./geometry";
import { overlap, placeLabels } from "./labels";
import { backbone, withPerson } from "./scene";

const pairs = <Item>(items: Item[]) =>
  items.flatMap((a, index) => items.slice(index + 1).map((b) => [a, b] as const));

/** A tree of 60 nodes, in which each has four followers. */
const graph = {
  run: 1,
  topic: { id: 0, label: "trees" },
  nodes: Array.from({ length: 60 }, (_, n) => ({ id: `${n}`, name: `n${n}`, score: 9 / (n + 1) })),
  arcs: Array.from({ length: 59 }, (_, n) => {
    return { influencer: `${n >> 2}`, follower: `${n + 1}`, mu: 0.5 };
  }),
} as Shapes["Graph"];
const scene = backbone(graph);

test("the layout repeats, whatever the order of the nodes", () => {
  expect(backbone({ ...graph, nodes: graph.nodes.toReversed() })).toEqual(scene);
});

test("dots grow with score and do not touch", () => {
  for (const [a, b] of pairs(scene.dots)) {
    expect(a.radius).toBeGreaterThan(b.radius);
    expect(Math.hypot(a.x - b.x, a.y - b.y)).toBeGreaterThan(a.radius + b.radius);
  }
});

test("a person's missing arrows are added, and nobody moves", () => {
  const node = { id: "5", name: "n5" };
  const { dots, arrows } = withPerson(scene, {
    influencers: { node, influencers: [{ id: "1", name: "n1", mu: 0.5 }] },
    followers: { node, followers: [{ id: "new", name: "New", mu: 0.2 }] },
  } as Ties);
  expect(dots.slice(0, 60)).toMatchObject(scene.dots);
  expect(dots[60]).toMatchObject({ id: "new", role: "followers", outside: true });
  expect(arrows).toHaveLength(60);
  expect(arrows.filter((arrow) => arrow.role)).toEqual([
    { influencer: "1", follower: "5", mu: 0.5, role: "influencers" },
    ...["21", "22", "23", "24"].map((follower) => {
      return { influencer: "5", follower, mu: 0.5, role: "followers" };
    }),
    { influencer: "5", follower: "new", mu: 0.2, role: "followers" },
  ]);
});

test("labels go to the leaders first, stay in the frame and never overlap", () => {
  const frame = { width: 400, height: 300 };
  const { x, y, k } = framing(scene.dots, frame);
  const dots = scene.dots.map((dot) => ({ ...dot, x: x + k * dot.x, y: y + k * dot.y }));
  const labels = placeLabels(dots, () => 80, frame, 20);
  expect(labels).toHaveLength(20);
  expect(labels[0]?.dot.id).toBe("0");
  for (const [a, b] of pairs(labels)) expect(overlap(a, b)).toBe(0);
  for (const label of labels) expect(overlap(label, { x: 0, y: 0, ...frame })).toBeCloseTo(80 * 15);
});

test("a single point is framed in the middle", () => {
  expect(framing([{ x: 10, y: 0 }], { width: 100, height: 60 })).toEqual({ k: 2, x: 30, y: 30 });
});

test("an arrow's tip is at the follower's rim, and touching dots have none", () => {
  const influencer = { x: 0, y: 0, radius: 5 };
  expect(arrowPath(influencer, { x: 100, y: 0, radius: 8 }, 2)).toContain(" 90.2,-2.0 ");
  expect(arrowPath(influencer, { x: 10, y: 0, radius: 8 }, 2)).toBe("");
});
