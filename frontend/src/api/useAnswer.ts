import { useEffect, useState } from "preact/hooks";
import { ask, type Failure, type Question } from "./client";

export interface Asked<Shape> {
  question?: Question<Shape>;
  /** While `loading`, this is the previous question's, so that the page does not flicker. */
  answer?: Shape;
  failure?: Failure;
  loading: boolean;
  again: () => void;
}

/** The answer to a question, asked anew whenever the question or `version` changes. */
export function useAnswer<Shape>(question?: Question<Shape>, version?: unknown): Asked<Shape> {
  const [tries, setTries] = useState(0);
  const key = question && JSON.stringify([question, version, tries]);
  const [last, setLast] = useState<{ key?: string; answer?: Shape; failure?: Failure }>({});
  useEffect(() => {
    if (!question) return setLast({});
    const asking = new AbortController();
    ask(question, asking.signal)
      .then(
        (answer) => ({ key, answer }),
        (failure) => ({ key, failure }),
      )
      .then((result) => asking.signal.aborted || setLast(result));
    return () => asking.abort();
  }, [key]);
  const again = () => setTries((before) => before + 1);
  if (!key) return { loading: false, again };
  const settled = last.key === key;
  const failure = settled ? last.failure : undefined;
  return { question, answer: last.answer, failure, loading: !settled, again };
}

/** Asks again after each answer or failure, for as long as `wanted`. */
export function usePolling(asked: Asked<unknown>, wanted: boolean, milliseconds: number): void {
  useEffect(() => {
    if (!wanted || asked.loading) return;
    const timer = setTimeout(asked.again, milliseconds);
    return () => clearTimeout(timer);
  }, [wanted, asked.loading]);
}
