/** Requests to the API, typed by its OpenAPI document. Addresses are relative to the page. */

import type { components } from "./schema";

export type Shapes = components["schemas"];

/** `answer` is never set: it only carries the type. */
export interface Question<Shape> {
  url: string;
  method?: "POST" | "PATCH" | "DELETE";
  body?: object;
  answer?: Shape;
}

export class Failure extends Error {
  constructor(
    message: string,
    readonly status = 0,
    readonly candidates?: Shapes["Candidate"][],
  ) {
    super(message);
  }

  /** The question is at fault, and asking it again would not help. */
  get final(): boolean {
    return this.status >= 400 && this.status < 429;
  }
}

export const UNREACHABLE = "The server does not answer. Check that `tap serve` is still running.";

export function refusal(status: number, body: string): Failure {
  try {
    const problem: Shapes["Problem"] = JSON.parse(body);
    return new Failure(problem.detail, status, problem.candidates);
  } catch {
    return new Failure(`The server answered ${status}.`, status); // A proxy's own page, perhaps.
  }
}

export const isOver = ({ state }: Shapes["Job"]) => state !== "queued" && state !== "running";

const pause = (milliseconds: number) => new Promise((resume) => setTimeout(resume, milliseconds));

export async function ask<Shape>(question: Question<Shape>, signal?: AbortSignal): Promise<Shape> {
  const { url, method, body } = question;
  const sent = body && {
    body: JSON.stringify(body),
    headers: { "Content-Type": "application/json" },
  };
  const response = await fetch(url, { method, signal, ...sent }).catch(() => {
    throw new Failure(UNREACHABLE);
  });
  if (!response.ok) throw refusal(response.status, await response.text());
  if (response.status !== 202 || method) return response.json();
  let job: Shapes["Job"] = await response.json(); // It works the answer out.
  while (!isOver(job)) {
    await pause(700);
    job = await ask({ url: `api/v1/jobs/${job.id}` }, signal);
  }
  if (job.state !== "done") throw new Failure(job.error ?? "The work was cancelled.");
  return ask(question, signal);
}
