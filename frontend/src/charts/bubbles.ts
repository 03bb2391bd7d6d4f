/** The topic map: a bubble for each topic, as near to its place as the others allow. */

import { forceCollide, forceSimulation, forceX, forceY } from "d3-force";
import type { Shapes } from "../api/client";
import { type Circle, circle, hue, type Linked, type Size, type Text } from "../picture/marks";
import { measure, shorten, wrap } from "../picture/text";
import type { Place } from "../place";

export type Mapped = Shapes["TopicSummary"] & Shapes["MappedTopic"];

const FILLED = 0.61; // Of the frame, by the bubbles.
const LARGEST = 120;

export function packed(topics: Mapped[], { width, height }: Size): Circle[] {
  const weights = topics.map(({ nodes }) => Math.max(nodes, 1));
  const unit = Math.min(
    (FILLED * width * height) / weights.reduce((sum, each) => sum + each, 0) / Math.PI,
    LARGEST ** 2 / Math.max(...weights),
  );
  const spread = Math.min(0.46, 0.08 * Math.sqrt(topics.length));
  const bubbles = topics.map(({ x, y }, k) => {
    const home = { x: width * (0.5 + spread * x), y: height * (0.5 + spread * y) };
    return { ...home, home, radius: Math.max(8, Math.sqrt(unit * (weights[k] as number))) };
  });
  type Bubble = (typeof bubbles)[number];
  const simulation = forceSimulation(bubbles)
    .stop()
    .alphaDecay(0.04)
    .force("x", forceX<Bubble>(({ home }) => home.x).strength(0.1))
    .force("y", forceY<Bubble>(({ home }) => home.y).strength(0.1))
    .force("collide", forceCollide<Bubble>(({ radius }) => radius + 2).iterations(2));
  for (let tick = 0; tick < 160; tick++) {
    simulation.tick();
    for (const bubble of bubbles) {
      const edge = bubble.radius + 10;
      bubble.x = Math.max(edge, Math.min(width - edge, bubble.x));
      bubble.y = Math.max(edge, Math.min(height - edge, bubble.y));
    }
  }
  return bubbles;
}

export function bubble(topic: Mapped, disc: Circle, to: Place): Linked {
  const [d, colour] = [circle(disc), hue(topic.family)];
  const leaders = topic.leaders.map(({ name }) => name).join(", ");
  return {
    to,
    title: leaders ? `${topic.label}. Led by ${leaders}` : topic.label,
    marks: [
      { d, fill: colour, opacity: 0.17 },
      { d, stroke: colour, width: 1.25, opacity: 0.7 },
      ...lettering(topic, disc),
    ],
  };
}

/** The label's first phrase, as large as fits, and under it what there is room for. */
function lettering({ label, leaders, words: learned }: Mapped, { x, y, radius }: Circle): Text[] {
  const [first = "", ...rest] = label.split(/,\s+/);
  const room = Math.min(2 * radius - 4, 1.7 * radius + 6);
  let size = Math.min(17, 7 + radius / 8);
  const words = first.split(" ");
  const longest = Math.max(...words.map((word) => measure(word, size, 600)));
  const heading = wrap(first, Math.max(longest, 0.92 * room), 3, size, 600);
  const widest = Math.max(...heading.map((text) => measure(text, size, 600)));
  size = Math.max(8, Math.min(size, Math.floor((10 * size * room) / widest) / 10));
  if (radius < 16) return [];

  const small = Math.max(9.5, Math.min(12, radius / 5));
  const lines: Omit<Text, "x" | "y">[] = heading.map((text) => {
    return { text: shorten(text, room + 1, size, 600), size, weight: 600, fill: "ink" };
  });
  const add = (text: string, fill: Text["fill"]) => {
    const height = lines.reduce((sum, each) => sum + 1.22 * each.size, 1.22 * small);
    const chord = 2 * Math.sqrt(Math.max(0, radius ** 2 - (height / 2) ** 2)) - 8;
    if (measure(text, small) <= chord) lines.push({ text, size: small, fill });
  };
  for (const phrase of rest.slice(0, 2)) if (lines.length < 3) add(phrase, "quiet");
  if (!learned.length && leaders[0]) add(leaders[0].name, "quiet");

  let top = y - lines.reduce((sum, each) => sum + 1.22 * each.size, 0) / 2;
  return lines.map((each) => {
    top += 1.22 * each.size;
    return { ...each, x, y: top - 0.61 * each.size, anchor: "middle" };
  });
}
