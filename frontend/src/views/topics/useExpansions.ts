import { useEffect, useRef, useState } from "preact/hooks";
import { ask, type Question } from "../../api/client";
import type { Network } from "../../graph/scene";

const NONE: Network[] = [];

/** The answers to several questions, each asked once, and whether some are still to come. */
export function useExpansions(questions: Question<Network>[]): [Network[], boolean] {
  const known = useRef(new Map<string, Promise<Network>>());
  const [found, setFound] = useState(NONE);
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
    Promise.all(answers).then((all) => wanted && setFound(all.length ? all : NONE));
    return () => {
      wanted = false;
    };
  }, [JSON.stringify(questions)]);
  return [questions.length ? found : NONE, found.length < questions.length];
}
