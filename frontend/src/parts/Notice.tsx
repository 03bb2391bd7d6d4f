import type { ComponentChildren } from "preact";
import type { Asked } from "../api/useAnswer";
import type { Place } from "../place";
import { sendToken } from "../token";
import { Link } from "./Link";
import { Named } from "./Named";

/** A message in which, as in the server's, backticks mark commands. */
export function Message({ text }: { text: string }) {
  return <>{text.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>;
}

export function Alert({ text }: { text?: string | null }) {
  if (!text) return null;
  return (
    <p class="error" role="alert">
      <Message text={text} />
    </p>
  );
}

export function Notice(props: { title: string; text: string; children?: ComponentChildren }) {
  return (
    <div class="notice" role="status">
      <h2>{props.title}</h2>
      <p class="quiet">
        <Message text={props.text} />
      </p>
      {props.children}
    </div>
  );
}

export function Caution({ text, children }: { text: string; children?: ComponentChildren }) {
  return (
    <div class="caution" role="status">
      <span>
        <Message text={text} />
      </span>
      {children}
    </div>
  );
}

export function Waiting({ text = "Loading…" }: { text?: string }) {
  return (
    <div class="notice waiting quiet" role="status">
      <span class="spinner" />
      {text}
    </div>
  );
}

function Locked() {
  return (
    <Notice title="This needs the token" text="Paste the link that `tap serve` printed.">
      <form class="ask" onSubmit={sendToken}>
        <input name="token" type="password" aria-label="Token" placeholder="Token" required />
        <button type="submit" class="primary">
          Open
        </button>
      </form>
    </Notice>
  );
}

interface Props {
  asked: Asked<unknown>;
  waiting?: string;
  /** Where a candidate leads, for a name that was unknown or ambiguous. */
  instead?: (id: string) => Place;
}

/** What stands in for an answer that has failed or has not come yet. */
export function Awaited({ asked: { failure, again }, waiting, instead }: Props) {
  if (!failure) return <Waiting text={waiting} />;
  if (failure.status === 401) return <Locked />;
  const candidates = (instead && failure.candidates) || [];
  const title = failure.final ? "There is no answer to this" : "This could not be loaded";
  return (
    <Notice title={candidates.length ? "Which is meant?" : title} text={failure.message}>
      {instead && candidates.length > 0 && (
        <ul class="chips">
          {candidates.map(({ id, name }) => (
            <li key={id}>
              <Link to={instead(String(id))}>
                <Named id={String(id)} name={name} />
              </Link>
            </li>
          ))}
        </ul>
      )}
      {!failure.final && (
        <button type="button" onClick={again}>
          Try again
        </button>
      )}
    </Notice>
  );
}
