import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";

/** The page's heading, which also names its tab and its place in the history. */
export function Heading({ text, children }: { text: string; children?: ComponentChildren }) {
  useEffect(() => {
    document.title = `${text} · Topical Influence`;
  }, [text]);
  return <h1>{children ?? text}</h1>;
}

interface Props {
  title: ComponentChildren;
  note: ComponentChildren;
  children?: ComponentChildren;
}

/** The top of a network's page: its heading, a line under that, and controls beside them. */
export function Lead({ title, note, children }: Props) {
  return (
    <header class="lead">
      <div>
        {typeof title === "string" ? <Heading text={title} /> : title}
        <p class="quiet">{note}</p>
      </div>
      {children}
    </header>
  );
}
