import { useState } from "preact/hooks";
import { ask, type Shapes } from "../../api/client";
import { api } from "../../api/routes";
import { Link } from "../../parts/Link";
import { go } from "../../place";

/** Runs the analysis on what is stored, unless a job is at it already. */
export function Analyse({ network }: { network: Shapes["NetworkSummary"] }) {
  const [error, setError] = useState<string>();
  if (network.job) {
    return (
      <Link class="button" to={{ job: network.job }}>
        See the progress
      </Link>
    );
  }
  const start = () =>
    ask(api.submit(network.name)).then(
      ({ id }) => go({ job: id }),
      (failure) => setError(failure.message),
    );
  return (
    <>
      <button type="button" onClick={start}>
        Analyse it now
      </button>
      {error && <span role="alert">{error}</span>}
    </>
  );
}
