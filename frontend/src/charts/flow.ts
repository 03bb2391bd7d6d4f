/** A node in the middle, with arrows from its influencers and to its followers. */

import { strength } from "../format";
import { at, circle, line, type Mark, type Picture, type Point, type Size } from "../picture/marks";
import { wrap } from "../picture/text";
import type { Place } from "../place";

interface Tie {
  name: string;
  mu: number;
  note?: string;
  page: Place;
  evidence: Place;
}

export interface Wing {
  title: string;
  ties: Tie[];
  /** How many more there are, or why there are none. */
  rest?: string;
}

interface Flow {
  name: string;
  ownMu: number | null;
  wings: [Wing, Wing];
}

const HUB = 62;
const TOP = 54;
const FAN = 2.1; // Radians of the hub's rim that a wing's arrows may take.

export function flow({ name, ownMu, wings }: Flow, room: Size): Picture {
  const rows = Math.max(5, ...wings.map(({ ties }) => ties.length));
  const pitch = Math.max(38, Math.min(52, (room.height - TOP - 44) / rows));
  const { width } = room;
  const height = Math.max(room.height, TOP + rows * pitch + 44);
  const hub = { x: width / 2, y: (TOP + height - 44) / 2 };
  const long = wings.some(({ ties }) => ties.some((tie) => tie.name.length > 40));
  const column = long ? 0.335 * width : Math.min(330, 0.28 * width);
  const best = Math.max(1e-9, ...wings.flatMap(({ ties }) => ties.map(({ mu }) => mu)));

  const marks = wings.flatMap(({ title, ties, rest }, index): Mark[] => {
    const [sign, fill, anchor] = index ? ([1, "down"] as const) : ([-1, "up", "end"] as const);
    const edge = index ? width - column : column;
    const inset = edge + sign * 58;
    const row = (k: number) => hub.y + (k - (ties.length - 1) / 2) * pitch;
    const text = (words: string, y: number, size: number, space = column - 72, weight = 450) =>
      wrap(words, space, ties.length ? 2 : 5, size, weight).map((each, k, all) => {
        const middle = y + (k - (all.length - 1) / 2) * 1.2 * size;
        return { text: each, x: inset, y: middle, size, weight, anchor, fill: "ink" as const };
      });
    const quiet = (words: string, y: number) =>
      text(words, y, 12).map((mark) => ({ ...mark, fill: "quiet" as const }));

    const drawn = ties.flatMap((tie, k): Mark[] => {
      const y = row(k);
      const angle = (k - (ties.length - 1) / 2) * Math.min(0.3, FAN / ties.length);
      const rim = (reach: number) => ({
        x: hub.x + sign * (HUB + reach) * Math.cos(angle),
        y: hub.y + (HUB + reach) * Math.sin(angle),
      });
      const share = tie.mu / best;
      const bend = Math.abs(hub.x - edge) - HUB;
      const curve = [rim(6), rim(0.45 * bend), { x: edge - 0.45 * sign * bend, y }, { x: edge, y }];

      return [
        {
          to: tie.page,
          title: tie.name,
          marks: [
            ...text(tie.name, tie.note && !long ? y - 7 : y, long ? 12 : 13.5),
            ...(tie.note && !long ? quiet(tie.note, y + 9) : []),
          ],
        },
        {
          to: tie.evidence,
          title: `${title} ${tie.name}, μ ${strength(tie.mu)}: evidence`,
          marks: [
            ...arrow(index ? curve : curve.toReversed(), 1 + 5 * share, 0.35 + 0.6 * share, fill),
            { text: strength(tie.mu), x: edge + sign * 9, y, size: 12, anchor, fill: "quiet" },
          ],
        },
      ];
    });
    const top = ties.length ? row(0) - 0.5 * pitch - 14 : hub.y - 50;
    return [
      { text: title, x: inset, y: top, size: 13, weight: 650, anchor, fill },
      ...drawn,
      ...(rest ? quiet(rest, ties.length ? row(ties.length - 1) + 0.5 * pitch + 14 : hub.y) : []),
    ];
  });
  return { width, height, marks: [...marks, ...centre(hub, name, ownMu)] };
}

/** Along a cubic curve. A wider, invisible stroke makes a thin one easy to click. */
function arrow(curve: Point[], width: number, opacity: number, fill: "up" | "down"): Mark[] {
  const [start, first, second, tip] = curve as [Point, Point, Point, Point];
  const heading = Math.atan2(tip.y - second.y, tip.x - second.x);
  const back = (length: number, aside = 0) => ({
    x: tip.x - length * Math.cos(heading) - aside * Math.sin(heading),
    y: tip.y - length * Math.sin(heading) + aside * Math.cos(heading),
  });
  const [head, barb] = [6 + 1.2 * width, 2.6 + 0.62 * width];
  const d = `M${at(start)}C${at(first)} ${at(second)} ${at(back(head))}`;
  return [
    { d, stroke: fill, width: 14, opacity: 0 },
    { d, stroke: fill, width, opacity },
    { d: `${line(back(head, barb), tip, back(head, -barb))}Z`, fill, opacity },
  ];
}

/** The ring is as full as the node is its own representative. */
function centre({ x, y }: Point, name: string, ownMu: number | null): Mark[] {
  const radius = HUB - 3;
  const turn = 2 * Math.PI * Math.min(ownMu ?? 0, 0.9999);
  const end = { x: x + radius * Math.sin(turn), y: y - radius * Math.cos(turn) };
  const gauge = `M${at({ x, y: y - radius })}A${radius},${radius} 0 ${+(turn > Math.PI)} 1 ${at(end)}`;
  const size = name.length > 34 ? 11.5 : 14;
  const lines = wrap(name, 94, 3, size, 650);
  const top = y - 0.6 * size * (lines.length - 1) - (ownMu === null ? 0 : 8);
  const marks: Mark[] = [
    { d: circle({ x, y, radius }), fill: "paper", stroke: "line", width: 5 },
    ...lines.map((text, k): Mark => {
      return { text, x, y: top + 1.2 * size * k, size, weight: 650, anchor: "middle", fill: "ink" };
    }),
  ];
  if (ownMu === null) return marks;
  const [text, below] = [`own μ ${strength(ownMu)}`, top + 1.2 * size * lines.length + 2];
  return [
    ...marks,
    { d: gauge, stroke: "accent", width: 5 },
    { text, x, y: below, size: 11, anchor: "middle", fill: "quiet" },
  ];
}
