import { useEffect, useMemo, useState } from "preact/hooks";
import { isOver } from "../../api/client";
import { Icon } from "../../parts/Icon";
import { Caution, Message } from "../../parts/Notice";
import { go } from "../../place";
import { DIRECTIONS, form, freeName, type Order, ROLES } from "./order";
import { JobProgress, Progress } from "./Progress";
import { type ImportReport, Report } from "./Report";
import { useJob } from "./useJob";
import { type Sending, useUpload } from "./useUpload";

interface Props {
  order: Order;
  taken: string[];
  onChange: (order?: Order) => void;
}

/** Dropped files are read once without storing anything, so the user sees what would be made. */
export function Intake({ order, taken, onChange }: Props) {
  const suggested = freeName(order.files[0]?.file.name ?? "", taken);
  const trial = useUpload(
    useMemo(() => ({ network: suggested, form: form(order, { kind: "dry_run" }) }), [order]),
  );
  const followed = useJob(trial.job);
  const job = followed.answer;
  const report = job?.state === "done" ? (job.import as unknown as ImportReport) : undefined;
  const undecided = job?.needs === "direction";
  const error = (trial.failure ?? followed.failure)?.message ?? job?.error;

  return (
    <section class="figure form" aria-label="New network">
      <Files order={order} onChange={onChange} />
      {(undecided || order.direction) && (
        <fieldset>
          <legend>Which way does influence run along a link?</legend>
          {undecided && (
            <p class="quiet">
              The file does not say, and a wrong guess would reverse every answer. Choose one, and
              you will see an example from the file.
            </p>
          )}
          {Object.entries(DIRECTIONS).map(([direction, meaning]) => (
            <label key={direction}>
              <input
                type="radio"
                name="direction"
                checked={order.direction === direction}
                onChange={() => onChange({ ...order, direction: direction as Order["direction"] })}
              />
              {meaning}
            </label>
          ))}
        </fieldset>
      )}
      {error && !undecided && (
        <p class="error" role="alert">
          <Message text={error} />
        </p>
      )}
      {!error && !trial.job && <Progress text="Uploading" fraction={trial.sent} />}
      {!error && trial.job && !(job && isOver(job)) && <JobProgress job={job} />}
      {report && <Report report={report} />}
      {report?.direction?.startsWith("directed") && !report.bibliography && !order.direction && (
        <button
          type="button"
          class="plain"
          onClick={() => onChange({ ...order, turned: !order.turned })}
        >
          That is the wrong way round
        </button>
      )}
      {report && <Launch {...{ order, taken, suggested }} papers={!!report.bibliography} />}
    </section>
  );
}

function Files({ order, onChange }: Omit<Props, "taken">) {
  const { files } = order;
  const change = (changed: Order["files"]) =>
    onChange(changed.length ? { ...order, files: changed } : undefined);
  return (
    <ul class="files">
      {files.map((entry, index) => (
        <li key={index}>
          <strong class="name">{entry.file.name}</strong>
          <select
            aria-label={`What ${entry.file.name} holds`}
            value={entry.role}
            onChange={({ currentTarget }) =>
              change(
                files.with(index, { ...entry, role: currentTarget.value as typeof entry.role }),
              )
            }
          >
            {Object.entries(ROLES).map(([role, name]) => (
              <option key={role} value={role}>
                {name}
              </option>
            ))}
          </select>
          <button
            type="button"
            class="plain"
            aria-label={`Remove ${entry.file.name}`}
            onClick={() => change(files.toSpliced(index, 1))}
          >
            <Icon name="close" />
          </button>
        </li>
      ))}
    </ul>
  );
}

function Launch(props: { order: Order; taken: string[]; suggested: string; papers: boolean }) {
  const [name, setName] = useState(props.suggested);
  const [sending, setSending] = useState<Sending>();
  const { job, sent, failure } = useUpload(sending);
  useEffect(() => {
    if (job) go({ job });
  }, [job]);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.currentTarget as HTMLFormElement));
    setSending({ network: name, form: form(props.order, fields) });
  };
  const uploading = !!sending && !failure; // The form stays, so a refusal loses no choice.
  return (
    <form class="ask" onSubmit={submit}>
      <label class="field">
        Name
        <input
          required
          pattern="[a-z][a-z0-9_]{0,39}"
          title="Lower-case letters, digits and underscores, starting with a letter"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
      {props.papers && (
        <>
          <label class="field">
            Influence through
            <select name="graph">
              <option value="coauthor">Writing together</option>
              <option value="author-citation">Citing an author</option>
              <option value="citation">Citing a paper</option>
            </select>
          </label>
          <label class="field">
            Topics
            <input name="topics" type="number" min={1} max={1000} placeholder="Automatic" />
          </label>
        </>
      )}
      <button type="submit" class="primary" disabled={uploading}>
        Analyse
      </button>
      {uploading && <Progress text="Uploading" fraction={sent} />}
      {props.taken.includes(name) && (
        <Caution text={`${name} exists. These files will be added to it.`} />
      )}
      {failure && (
        <p class="error" role="alert">
          <Message text={failure.message} />
        </p>
      )}
    </form>
  );
}
