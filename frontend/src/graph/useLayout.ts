import { useEffect, useState } from "preact/hooks";
import type { Shapes } from "../api/client";
import type { Scene } from "./scene";

/** The last graph that was laid out. A worker does it, because a large one takes seconds. */
export function useLayout(graph?: Shapes["Graph"]) {
  const [laid, setLaid] = useState<{ graph: Shapes["Graph"]; scene: Scene }>();
  useEffect(() => {
    if (!graph) return;
    const worker = new Worker(new URL("./layout.worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = (event) => setLaid({ graph, scene: event.data });
    worker.postMessage(graph);
    return () => worker.terminate();
  }, [graph]);
  return laid;
}
