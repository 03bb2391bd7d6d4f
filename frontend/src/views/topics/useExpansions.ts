import { useEffect, useRef, useState } from "preact/hooks";
import { ask, type Question } from "../../api/client";
import type { Network } from "../../graph/scene";

const NONE: Network[] = [];

/** The answers to several questions, each asked once, and whether some are still to come. */
export function useExpansions(questions: Question<Network>[]): [Network[], boolean] {
  const known = useRef(new Map<string, Promise<Network>>());
  const key = JSON.stringify(questions);
  const first = questions[0]?.url;
  const [last, setLast] = useState<{ key: string; first?: string; found: Network[] }>();
  useEffect(() => {
    let wanted = true;
    const answers = questions.map((question) => {
      const answer = known.current.get(question.url) ?? ask(question);
      known.current.set(question.url, answer);
      return answer.catch(() => {
        known.current.delete(question.url);
        return { nodes: [], arcs: [] }; // The panel beside the graph gives the cause.
      });
    });
    Promise.all(answers).then((found) => wanted && setLast({ key, first, found }));
    return () => {
      wanted = false;
    };
  }, [key]);
  if (!first) return [NONE, false];
  // Earlier answers stay while more are added, but not for another topic or other years.
  return [last?.first === first ? last.found : NONE, last?.key !== key];
}
