import { useMemo, useState } from "preact/hooks";
import type { Shapes } from "../../api/client";
import { api } from "../../api/routes";
import { useAnswer } from "../../api/useAnswer";
import { useSetting } from "../../setting";

export interface Ties {
  influencers: Shapes["Influencers"];
  followers: Shapes["Followers"];
}

export type Side = keyof Ties;

export const SIDES: Side[] = ["influencers", "followers"];
export const TITLES = { influencers: "Influenced by", followers: "Influences" };
export const TONES = { influencers: "up", followers: "down" } as const;

export const rowsOf = (ties: Ties, side: Side) =>
  side === "influencers" ? ties.influencers.influencers : ties.followers.followers;

/** The influencer and the follower, of a node and another on its `side`. */
export const ends = (side: Side, node: string, other: string): [string, string] =>
  side === "influencers" ? [other, node] : [node, other];

/** Both sides of a node's influence, given together or not at all. */
export function useTies(node: string, topic: number | undefined, rows: number) {
  const { network, place } = useSetting();
  const [limits, setLimits] = useState({ influencers: rows, followers: rows });
  const about = {
    node,
    topic: topic?.toString(),
    years: topic === undefined ? undefined : place.years,
  };
  const up = useAnswer(api.influencers(network.name, { ...about, limit: limits.influencers }));
  const down = useAnswer(api.followers(network.name, { ...about, limit: limits.followers }));
  const [influencers, followers] = [up.answer, down.answer];
  const loading = up.loading || down.loading;
  const last = useMemo((): { ties?: Ties } => ({}), []);
  if (!loading && (last.ties?.influencers !== influencers || last.ties?.followers !== followers)) {
    last.ties = influencers && followers && { influencers, followers };
  }
  return {
    answer: last.ties,
    questions: [up.question, down.question],
    failure: up.failure ?? down.failure,
    loading,
    again: () => [up.again(), down.again()],
    more: (side: Side, limit: number) => setLimits({ ...limits, [side]: limit }),
  };
}
