import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Order, Reply } from "./layout.worker";
import type { Network, Scene } from "./scene";

const keys = new WeakMap<Network, string>();
let made = 0;

const start = () => new Worker(new URL("./layout.worker.ts", import.meta.url), { type: "module" });

/** The last scene that was laid out, and how far the next one is. A worker does the work. */
export function useLayout(base: Network | undefined, additions: Network[]) {
  const worker = useRef<Worker>(null);
  const [last, setLast] = useState<{ scene: Scene; base: Network; additions: Network[] }>();
  const [done, setDone] = useState<number>();
  useLayoutEffect(() => {
    worker.current = start(); // It loads while the data is on its way.
    return () => worker.current?.terminate();
  }, []);
  useLayoutEffect(() => {
    if (!base || !worker.current) return;
    if (!keys.has(base)) keys.set(base, String(made++));
    let busy = true;
    setDone(undefined);
    worker.current.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("done" in data) return setDone(data.done);
      busy = false;
      setLast({ scene: data.scene, base, additions });
      setDone(undefined);
    };
    worker.current.postMessage({ key: keys.get(base) as string, base, additions } satisfies Order);
    return () => {
      if (!busy) return;
      worker.current?.terminate();
      worker.current = start();
    };
  }, [base, additions]);
  const current = !!base && last?.base === base;
  return { scene: last?.scene, done, current, grown: last?.additions === additions };
}
