import { useMemo } from "preact/hooks";
import { isOver } from "../../api/client";
import { Alert } from "../../parts/Notice";
import { Files } from "./Files";
import { Launch } from "./Launch";
import { DIRECTIONS, form, freeName, type Order } from "./order";
import { JobProgress, Progress } from "./Progress";
import { Report, reportOf } from "./Report";
import { useJob } from "./useJob";
import { useUpload } from "./useUpload";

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
  const report = job?.state === "done" ? reportOf(job) : undefined;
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
      {!undecided && <Alert text={error} />}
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
      {report && <Launch {...{ order, taken, suggested }} papers={report.bibliography} />}
    </section>
  );
}
