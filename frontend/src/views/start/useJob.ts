import { isOver } from "../../api/client";
import { api } from "../../api/routes";
import { useAnswer, usePolling } from "../../api/useAnswer";

/** A job, followed until it is over. A server that is restarting is waited for. */
export function useJob(id?: string | number) {
  const asked = useAnswer(id === undefined ? undefined : api.job(id));
  const job = String(asked.answer?.id) === String(id) ? asked.answer : undefined;
  usePolling(
    asked,
    id !== undefined && !asked.failure?.final && !(job && isOver(job)),
    asked.failure ? 2000 : 400,
  );
  return { ...asked, answer: job };
}
