import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ask, type Shapes } from "../../api/client";
import { api } from "../../api/routes";
import { Icon } from "../../parts/Icon";
import { Alert } from "../../parts/Notice";
import { useSetting } from "../../setting";

/** A topic's name, and for a holder of the token a pencil that edits it in place. */
export function Renamable(props: { topic: Shapes["Topic"]; children: ComponentChildren }) {
  const { topic } = props;
  const { network, trusted, reload } = useSetting();
  const [draft, setDraft] = useState<string>();
  const [error, setError] = useState<string>();
  const [input, pencil] = [useRef<HTMLInputElement>(null), useRef<HTMLButtonElement>(null)];
  const editing = draft !== undefined;
  useLayoutEffect(() => {
    if (!editing) return;
    input.current?.select();
    return () => void requestAnimationFrame(() => pencil.current?.focus());
  }, [editing]);

  const stop = () => {
    setDraft(undefined);
    setError(undefined);
  };
  const save = (event: Event) => {
    event.preventDefault();
    ask(api.rename(network.name, topic.id, draft ?? ""))
      .then(reload)
      .then(stop, (failure) => setError(failure.message));
  };
  if (!editing) {
    return (
      <div class="renamable">
        {props.children}
        <button
          ref={pencil}
          type="button"
          class="plain"
          aria-label={`Rename ${topic.label}`}
          title={trusted ? "Rename" : "Renaming changes it for everybody, so it needs the token"}
          disabled={!trusted}
          onClick={() => setDraft(topic.label)}
        >
          <Icon name="pencil" />
        </button>
      </div>
    );
  }
  return (
    <form class="renamable" onSubmit={save}>
      <input
        ref={input}
        aria-label="Topic's name"
        required
        maxLength={200}
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Escape" && stop()}
      />
      <button type="submit" class="primary" aria-label="Save the name">
        <Icon name="check" />
      </button>
      <button type="button" class="plain" aria-label="Keep the old name" onClick={stop}>
        <Icon name="close" />
      </button>
      <Alert text={error} />
    </form>
  );
}
