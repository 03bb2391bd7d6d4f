import type { Shapes } from "../../api/client";
import { capital, percent } from "../../format";

export function Progress({ text, fraction }: { text: string; fraction?: number | null }) {
  return (
    <div class="progress">
      <span role="status">{text}</span>
      <span class="quiet number">{fraction ? percent(fraction) : ""}</span>
      {fraction ? (
        <progress aria-label={text} value={fraction} />
      ) : (
        <progress key="unknown" aria-label={text} />
      )}
    </div>
  );
}

export function JobProgress({ job }: { job?: Shapes["Job"] }) {
  if (job?.cancelling) return <Progress text="Cancelling" />;
  if (job?.state === "queued") return <Progress text="Waiting for a worker" />;
  return <Progress text={capital(job?.stage ?? "Starting")} fraction={job?.progress} />;
}
