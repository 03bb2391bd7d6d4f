import type { ComponentChildren } from "preact";
import type { Asked } from "../api/useAnswer";

/** A message in which, as in the server's, backticks mark commands. */
export function Message({ text }: { text: string }) {
  return <>{text.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>;
}

export function Notice(props: { title: string; text: string; children?: ComponentChildren }) {
  return (
    <div class="notice" role="status">
      <h2>{props.title}</h2>
      <p>
        <Message text={props.text} />
      </p>
      {props.children}
    </div>
  );
}

/** What stands in for an answer that has failed or has not come yet. */
export function Awaited({ asked: { failure } }: { asked: Asked<unknown> }) {
  return failure ? (
    <Notice title="This could not be loaded" text={failure.message}>
      <button type="button" onClick={() => location.reload()}>
        Try again
      </button>
    </Notice>
  ) : (
    <div class="notice loading" role="status">
      Loading…
    </div>
  );
}
