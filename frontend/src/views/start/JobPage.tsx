import { useState } from "preact/hooks";
import { ask, isOver, type Shapes } from "../../api/client";
import { api } from "../../api/routes";
import { counted } from "../../format";
import { Heading } from "../../parts/Heading";
import { Icon } from "../../parts/Icon";
import { Link } from "../../parts/Link";
import { Alert, Awaited, Caution, Message } from "../../parts/Notice";
import { JobProgress } from "./Progress";
import { Report, reportOf } from "./Report";
import { useJob } from "./useJob";

function title({ state, kind, network }: Shapes["Job"]): string {
  if (state === "done") return `${network} ${kind === "drop" ? "was removed" : "is ready"}`;
  if (state === "failed") return `The work on ${network} failed`;
  if (state === "cancelled") return `The work on ${network} was cancelled`;
  return `${kind === "drop" ? "Removing" : "Working on"} ${network}`;
}

function outcome(job: Shapes["Job"]): string | null {
  const { state, result } = job;
  if (!isOver(job)) return "You can leave this page. The work goes on.";
  if (state !== "done") {
    return `${reportOf(job)?.stored ? "The files are stored, but no" : "No"} results were changed.`;
  }
  return (
    result && `${counted(result.influences, "influence")} on ${counted(result.topics, "topic")}.`
  );
}

export function JobPage({ id }: { id: string | number }) {
  const asked = useJob(id);
  const job = asked.answer;
  const [refused, setRefused] = useState<string>();
  if (!job) {
    return (
      <>
        <Awaited asked={asked} />
        {asked.failure && (
          <Link class="button centred" to={{}}>
            Back to the start
          </Link>
        )}
      </>
    );
  }
  const cancel = () => ask(api.cancel(job.id)).catch((failure) => setRefused(failure.message));
  const report = reportOf(job);

  return (
    <div class="column start">
      <header>
        <Heading text={title(job)} />
        <p class="quiet">{outcome(job)}</p>
      </header>
      <section class="figure form" aria-label="Job">
        {report && <Report report={report} />}
        {job.notices.map((notice) => (
          <p key={notice} class="quiet">
            <Message text={notice} />
          </p>
        ))}
        <Alert text={job.error} />
        {!isOver(job) ? (
          <div class="ask">
            <JobProgress job={job} />
            <button type="button" disabled={job.cancelling} onClick={cancel}>
              Cancel
            </button>
            {refused && <Caution text={refused} />}
          </div>
        ) : job.state === "done" && job.result ? (
          <Link class="button primary" to={{ network: job.network }}>
            Explore {job.network} <Icon name="arrow" />
          </Link>
        ) : report?.stored ? (
          <Link class="button" to={{ network: job.network }}>
            Go to {job.network}
          </Link>
        ) : (
          <Link class="button" to={{}}>
            Back to the start
          </Link>
        )}
      </section>
    </div>
  );
}
