import { arrange, grow } from "./layout";
import type { Network, Scene } from "./scene";

export interface Order {
  key: string;
  base: Network;
  additions: Network[];
}

export type Reply = { scene: Scene } | { done: number };

let last: Scene | undefined;

const reply = (message: Reply) => self.postMessage(message);

self.onmessage = ({ data: { key, base, additions } }: MessageEvent<Order>) => {
  let reported = performance.now();
  const report = (done: number) => {
    if (performance.now() - reported < 250) return;
    reported = performance.now();
    reply({ done });
  };
  if (last?.key !== key) last = arrange(base, key, report);
  reply({ scene: additions.reduce((scene, more) => grow(scene, more, base), last) });
};
