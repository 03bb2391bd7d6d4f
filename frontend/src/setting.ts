/** What every view of a network needs to know. */

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Shapes } from "./api/client";
import type { Place } from "./place";

export interface Setting {
  place: Place;
  network: Shapes["NetworkSummary"];
  topics: Shapes["TopicSummary"][];
  /** The span of its papers. */
  years: Shapes["Years"] | null;
  /** What its nodes are called. */
  noun: { one: string; many: string };
  /** The visitor holds the token, and so may change things and run Cypher. */
  trusted: boolean;
  /** Asks for the topics again. */
  reload: () => void;
}

export const SettingContext = createContext(undefined as unknown as Setting);
export const useSetting = () => useContext(SettingContext);

export function nounOf({ graph }: Shapes["NetworkSummary"]): Setting["noun"] {
  if (graph === "citation") return { one: "paper", many: "papers" };
  return hasPeople({ graph }) ? { one: "person", many: "people" } : { one: "node", many: "nodes" };
}

export const hasPeople = ({ graph }: { graph: string }) =>
  graph === "coauthor" || graph === "author-citation";

export const hasPapers = ({ graph }: { graph: string }) =>
  graph === "citation" || hasPeople({ graph });
