/** The API's routes, typed by its OpenAPI document. Addresses are relative to the page. */

import type { components, operations } from "./schema";

export type Shapes = components["schemas"];
export type Operation = keyof operations;
export type Answer<Name extends Operation> =
  operations[Name]["responses"][200]["content"]["application/json"];

/** A GET request. `answer` is never set: it only carries the type. */
export interface Question<Shape> {
  url: string;
  answer?: Shape;
}

function question<Name extends Operation>(
  path: (string | number)[],
  query?: operations[Name]["parameters"]["query"],
): Question<Answer<Name>> {
  const pairs = Object.entries(query ?? {}).map(([key, value]) => [key, String(value)]);
  return { url: `api/v1/${path.map(encodeURIComponent).join("/")}?${new URLSearchParams(pairs)}` };
}

export const api = {
  networks: () => question<"networks">(["networks"]),
  topics: (network: string) => question<"topics">(["networks", network, "topics"]),
  leaders: (network: string, topic: number, limit: number) =>
    question<"leaders">(["networks", network, "topics", topic, "leaders"], { limit }),
  graph: (network: string, topic: number, limit: number) =>
    question<"graph">(["networks", network, "topics", topic, "graph"], { limit }),
  nodes: (network: string, q: string) =>
    question<"nodes">(["networks", network, "nodes"], { q, limit: 8 }),
  neighbours: <Side extends "influencers" | "followers">(
    side: Side,
    network: string,
    query: { node: string; topic: string; limit: number },
  ) => question<"influencers">(["networks", network, side], query) as Question<Answer<Side>>,
};

/** The most rows that the API gives at once. */
export const PAGE_ROWS = 1000;

export class Failure extends Error {
  constructor(
    message: string,
    readonly candidates?: Shapes["Candidate"][],
  ) {
    super(message);
  }
}

export async function ask<Shape>({ url }: Question<Shape>, signal: AbortSignal): Promise<Shape> {
  const response = await fetch(url, { signal }).catch(() => {
    throw new Failure("The server does not answer. Check that `tap serve` is still running.");
  });
  if (response.ok) return response.json();
  const problem: Partial<Shapes["Problem"]> = await response.json().catch(() => ({}));
  throw new Failure(
    problem.detail ?? `The server answered ${response.status}.`,
    problem.candidates,
  );
}
