import { useEffect, useState } from "preact/hooks";
import type { Failure } from "../../api/client";
import { upload } from "../../api/upload";

export interface Sending {
  network: string;
  form: FormData;
}

/** Sends a form, and gives up on it when another comes or the page is left. */
export function useUpload(sending?: Sending) {
  const [state, setState] = useState<{
    of?: Sending;
    sent?: number;
    job?: number;
    failure?: Failure;
  }>({});
  useEffect(() => {
    if (!sending) return;
    const stopping = new AbortController();
    const report = (sent: number) => setState({ of: sending, sent });
    upload(sending.network, sending.form, report, stopping.signal).then(
      ({ id }) => setState({ of: sending, job: id }),
      (failure) => setState({ of: sending, failure }),
    );
    return () => stopping.abort();
  }, [sending]);
  return state.of === sending ? state : {};
}
