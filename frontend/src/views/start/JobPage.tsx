import { useState } from "preact/hooks";
import { ask, isOver, type Shapes } from "../../api/client";
import { api } from "../../api/routes";
import { counted } from "../../format";
import { Heading } from "../../parts/Heading";
import { Icon } from "../../parts/Icon";
import { Link } from "../../parts/Link";
import { Awaited, Caution, Message } from "../../parts/Notice";
import { JobProgress } from "./Progress";
import { type ImportReport, Report } from "./Report";
import { useJob } from "./useJob";

const TITLES: Record<Shapes["Job"]["state"], (network: string) => string> = {
  queued: (network) => `Working on ${network}`,
  running: (network) => `Working on ${network}`,
  done: (network) => `${network} is ready`,
  failed: (network) => `The work on ${network} failed`,
  cancelled: (network) => `The work on ${network} was cancelled`,
};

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
  const { result } = job;

  return (
    <div class="column start">
      <header>
        <Heading text={TITLES[job.state](job.network)} />
        <p class="quiet">
          {!isOver(job)
            ? "You can leave this page. The work goes on."
            : result && job.state === "done"
              ? `${counted(result.influences, "influence")} on ${counted(result.topics, "topic")}.`
              : job.state !== "done" && "No results were changed."}
        </p>
      </header>
      <section class="figure form" aria-label="Job">
        {!!job.import && <Report report={job.import as unknown as ImportReport} />}
        {job.notices.map((notice) => (
          <p key={notice} class="quiet">
            <Message text={notice} />
          </p>
        ))}
        {job.error && (
          <p class="error" role="alert">
            <Message text={job.error} />
          </p>
        )}
        {!isOver(job) ? (
          <div class="ask">
            <JobProgress job={job} />
            <button type="button" disabled={job.cancelling} onClick={cancel}>
              Cancel
            </button>
            {refused && <Caution text={refused} />}
          </div>
        ) : job.state === "done" && result ? (
          <Link class="button primary" to={{ network: job.network }}>
            Explore {job.network} <Icon name="arrow" />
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
