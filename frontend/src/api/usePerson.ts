import { useMemo, useState } from "preact/hooks";
import { api, type Shapes } from "./client";
import { type Asked, useAnswer } from "./useAnswer";

export type Side = keyof Ties;
export type AskedPerson = Asked<Ties> & { more: Record<Side, (limit: number) => void> };

export interface Ties {
  influencers: Shapes["Influencers"];
  followers: Shapes["Followers"];
}

const ROWS = 8; // Both lists fit on the screen, and their arrows stay readable.

/** Both sides of a person's influence on a topic, given together or not at all. */
export function usePerson(network: string, topic: number, node?: string): AskedPerson {
  const [up, moreUp] = useSide("influencers", network, topic, node);
  const [down, moreDown] = useSide("followers", network, topic, node);
  const [influencers, followers] = [up.answer, down.answer];
  const answer = useMemo(() => {
    if (!influencers || !followers || influencers.node.id !== followers.node.id) return;
    if (influencers.topic?.id !== topic || followers.topic?.id !== topic) return;
    return { influencers, followers };
  }, [influencers, followers, topic]);
  return {
    answer,
    failure: up.failure ?? down.failure,
    loading: up.loading || down.loading,
    more: { influencers: moreUp, followers: moreDown },
  };
}

function useSide<S extends Side>(side: S, network: string, topic: number, node?: string) {
  const [longer, setLonger] = useState({ node, limit: ROWS });
  const limit = longer.node === node ? longer.limit : ROWS;
  const asked = useAnswer(
    node === undefined
      ? undefined
      : api.neighbours(side, network, { node, topic: String(topic), limit }),
  );
  return [asked, (limit: number) => setLonger({ node, limit })] as const;
}
