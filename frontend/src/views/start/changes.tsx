/** Buttons that change a stored network. Each queues a job, and goes to its page. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { ask, type Shapes } from "../../api/client";
import { api } from "../../api/routes";
import { upload } from "../../api/upload";
import { Link } from "../../parts/Link";
import { Alert } from "../../parts/Notice";
import { go } from "../../place";

type Network = Shapes["NetworkSummary"];

/** The topics stay as they are, and where a run is solved is for this server to say. */
const NOT_REPEATED = ["learning", "scheduler", "workers"];

interface Props {
  /** It gives nothing if the user thinks better of it. */
  start: () => Promise<Shapes["Job"]> | false;
  class?: string;
  disabled?: boolean;
  children: ComponentChildren;
}

export function JobButton({ start, disabled, ...rest }: Props) {
  const [state, setState] = useState<{ busy?: boolean; error?: string }>({});
  const press = async () => {
    setState({ busy: true });
    try {
      const job = await start();
      setState({});
      if (job) go({ job: job.id });
    } catch (failure) {
      setState({ error: (failure as Error).message });
    }
  };
  return (
    <>
      <button type="button" disabled={disabled || state.busy} onClick={press} {...rest} />
      <Alert text={state.error} />
    </>
  );
}

/** Analyses what is stored, with `more` fields and files, and with its published run's settings. */
export async function rerun(network: Network, more: Record<string, string | File> = {}) {
  const settings = network.run ? (await ask(api.job(network.run))).settings : {};
  const form = new FormData();
  for (const [field, value] of Object.entries({ ...settings, ...more })) {
    if (value !== null && !NOT_REPEATED.includes(field)) form.append(field, value as string);
  }
  return upload(network.name, form);
}

export function Analyse({ network, graph }: { network: Network; graph?: string }) {
  return network.job ? (
    <Link class="button" to={{ job: network.job }}>
      See the progress
    </Link>
  ) : (
    <JobButton start={() => rerun(network, graph ? { graph } : {})}>Analyse it now</JobButton>
  );
}

export function Remove({ network: { name } }: { network: Network }) {
  const question = `Remove ${name} and its results? Its data goes too, unless another network shares it.`;
  return (
    <JobButton class="plain" start={() => confirm(question) && ask(api.drop(name))}>
      Remove {name}
    </JobButton>
  );
}
