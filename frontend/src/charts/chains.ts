/** Paths, one under another. Each arrow points from the influencer, whichever end that is. */

import type { Shapes } from "../api/client";
import { figure, strength } from "../format";
import { arrowPath } from "../graph/geometry";
import { circle, line, type Mark, type Picture } from "../picture/marks";
import { wrap } from "../picture/text";
import { evidenceAt, type Place, personAt } from "../place";

const ROW = 112;
const LEFT = 190;
const RIGHT = 95;

export function chains(paths: Shapes["Path"][], place: Place, width: number): Picture {
  const marks = paths.flatMap(({ nodes, steps, strength: whole }, row): Mark[] => {
    const y = ROW * row + 48;
    const pitch = (width - LEFT - RIGHT) / Math.max(steps.length, 1);
    const dot = (k: number) => ({ x: LEFT + k * pitch, y, radius: k % steps.length ? 6.5 : 9 });
    const rule = line({ x: 16, y: ROW * row }, { x: width - 16, y: ROW * row });
    return [
      ...(row ? [{ d: rule, stroke: "line" as const }] : []),
      { text: figure(whole), x: 18, y, size: 15, weight: 650, fill: "ink" },
      { text: "strength", x: 18, y: y + 18, size: 11.5, fill: "quiet" },
      ...steps.map(({ influencer, follower, mu }, k): Mark => {
        const forward = influencer === nodes[k]?.id;
        const [from, to] = forward ? [k, k + 1] : [k + 1, k];
        const d = arrowPath(dot(from), dot(to), 1 + 3 * mu, 0);
        const label = { text: `μ ${strength(mu)}`, x: dot(k + 0.5).x, y: y - 15, size: 12 };
        return {
          to: evidenceAt(place, influencer, follower, place.topic),
          title: `${nodes[from]?.name} influences ${nodes[to]?.name}, ${label.text}: evidence`,
          marks: [
            { d, stroke: "line", width: 14, opacity: 0 },
            { d, fill: forward ? "down" : "up", opacity: 0.45 + 0.55 * mu },
            { ...label, anchor: "middle", fill: "quiet" },
          ],
        };
      }),
      ...nodes.map(
        ({ id, name }, k): Mark => ({
          to: personAt(place, id),
          title: name,
          marks: [
            { d: circle(dot(k)), fill: k % steps.length ? "neutral" : "accent" },
            ...wrap(name, Math.min(170, pitch - 10), 2, 12.5, 500).map((text, n): Mark => {
              const at = { x: dot(k).x, y: y + 23 + 15 * n };
              return { ...at, text, size: 12.5, weight: 500, anchor: "middle", fill: "ink" };
            }),
          ],
        }),
      ),
    ];
  });
  return { width, height: ROW * paths.length + 8, marks };
}
