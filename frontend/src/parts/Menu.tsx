import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Icon } from "./Icon";

/** A button that opens a short list of things to save. */
export function Menu({ title, children }: { title: string; children: ComponentChildren }) {
  const menu = useRef<HTMLDetailsElement>(null);
  const close = () => menu.current?.removeAttribute("open");
  return (
    <details
      ref={menu}
      class="menu"
      onFocusOut={(event) => menu.current?.contains(event.relatedTarget as Node) || close()}
      onKeyDown={(event) => event.key === "Escape" && close()}
      onClick={(event) => (event.target as Element).closest("a, button") && close()}
    >
      <summary>
        <Icon name="save" />
        <span class="word">{title}</span>
      </summary>
      <div tabIndex={-1}>{children}</div>
    </details>
  );
}
