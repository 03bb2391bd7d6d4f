import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";

/** The page's heading, which also names its tab and its place in the history. */
export function Heading({ text, children }: { text: string; children?: ComponentChildren }) {
  useEffect(() => {
    document.title = `${text} · Topical Influence`;
  }, [text]);
  return <h1>{children ?? text}</h1>;
}
