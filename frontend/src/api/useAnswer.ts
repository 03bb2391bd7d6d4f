import { useEffect, useState } from "preact/hooks";
import { ask, type Failure, type Question } from "./client";

export interface Asked<Shape> {
  /** While `loading`, this is the previous question's, so that the page does not flicker. */
  answer?: Shape;
  failure?: Failure;
  loading: boolean;
}

/** The answer to a question, asked again whenever its address changes. */
export function useAnswer<Shape>(question: Question<Shape> | undefined): Asked<Shape> {
  const url = question?.url;
  const [last, setLast] = useState<{ url?: string; answer?: Shape; failure?: Failure }>({});
  useEffect(() => {
    if (!question) return setLast({});
    const asking = new AbortController();
    ask(question, asking.signal)
      .then(
        (answer) => ({ url, answer }),
        (failure) => ({ url, failure }),
      )
      .then((result) => asking.signal.aborted || setLast(result));
    return () => asking.abort();
  }, [url]);
  if (!url) return { loading: false };
  return last.url === url ? { ...last, loading: false } : { answer: last.answer, loading: true };
}
