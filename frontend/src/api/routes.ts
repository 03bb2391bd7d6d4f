import type { Question } from "./client";
import type { operations } from "./schema";

type Operation = keyof operations;
type Json<Holder> = Holder extends { content: { "application/json": infer Shape } } ? Shape : never;
type Responses<Name extends Operation> = operations[Name]["responses"];
type Answer<Name extends Operation> = Json<
  Responses<Name>[(200 extends keyof Responses<Name> ? 200 : 202) & keyof Responses<Name>]
>;
type Query<Name extends Operation> = operations[Name]["parameters"]["query"];
type Body<Name extends Operation> = Partial<Json<operations[Name]["requestBody"]>>;
type Path = (string | number)[];

/** The most rows that the API gives at once. */
export const PAGE_ROWS = 1000;

function get<Name extends Operation>(path: Path, query?: Query<Name>): Question<Answer<Name>> {
  const pairs = Object.entries(query ?? {}).flatMap(([key, value]) =>
    [value ?? []].flat().map((each) => [key, String(each)]),
  );
  const search = pairs.length ? `?${new URLSearchParams(pairs)}` : "";
  return { url: `api/v1/${path.map(encodeURIComponent).join("/")}${search}` };
}

function send<Name extends Operation>(
  method: Question<unknown>["method"],
  path: Path,
  body?: Body<Name>,
): Question<Answer<Name>> {
  return { ...get<Name>(path), method, body };
}

const ofNetwork =
  <Name extends Operation>(route: string) =>
  (network: string, query?: Query<Name>) =>
    get<Name>(["networks", network, route], query);

const ofTopic =
  <Name extends Operation>(route: string) =>
  (network: string, topic: number, query: Query<Name>) =>
    get<Name>(["networks", network, "topics", topic, route], query);

export const api = {
  visitor: () => get<"visitor">(["visitor"]),
  networks: () => get<"networks">(["networks"]),
  topics: ofNetwork<"topics">("topics"),
  map: ofNetwork<"topic_map">("map"),
  queries: ofNetwork<"queries">("queries"),
  nodes: ofNetwork<"nodes">("nodes"),
  influencers: ofNetwork<"influencers">("influencers"),
  followers: ofNetwork<"followers">("followers"),
  evidence: ofNetwork<"evidence">("evidence"),
  subgraph: ofNetwork<"subgraph">("subgraph"),
  compare: ofNetwork<"compare">("compare"),
  timeline: ofNetwork<"timeline">("timeline"),
  paths: ofNetwork<"paths">("paths"),
  experts: ofNetwork<"experts">("experts"),
  similar: ofNetwork<"similar">("similar"),
  collaborators: ofNetwork<"collaborators">("collaborators"),
  duplicates: ofNetwork<"duplicates">("duplicates"),
  export: ofNetwork<"export">("export"),
  leaders: ofTopic<"leaders">("leaders"),
  graph: ofTopic<"graph">("graph"),
  reviewers: (network: string, body: Body<"reviewers">) =>
    send<"reviewers">("POST", ["networks", network, "reviewers"], body),
  rename: (network: string, topic: number, label: string) =>
    send<"rename">("PATCH", ["networks", network, "topics", topic], { label }),
  cypher: (query: string) => send<"cypher">("POST", ["cypher"], { query, limit: 10_000 }),
  job: (id: string | number) => get<"job">(["jobs", id]),
  cancel: (id: number) => send<"cancel">("POST", ["jobs", id, "cancel"]),
  submit: (network: string) => send<"submit">("POST", ["networks", network, "jobs"]),
  drop: (network: string) => send<"drop">("DELETE", ["networks", network]),
};
