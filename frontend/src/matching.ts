/** Finding topics by their words, whatever the case and accents, and through a slip of the hand. */

interface Worded {
  id: number;
  label: string;
  words: string[];
}

export const wordsOf = (text: string): string[] =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Whether an id is more than the name in another spelling, and so tells namesakes apart. */
export const tellsMore = ({ id, name }: { id: string; name: string }): boolean =>
  wordsOf(id).join() !== wordsOf(name).join();

/** Whether one letter added, dropped, changed, or swapped with the next, makes `b` of `a`. */
function oneSlip(a: string, b: string): boolean {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const rest = (skipA: number, skipB: number) => a.slice(same + skipA) === b.slice(same + skipB);
  const swapped = a[same] === b[same + 1] && a[same + 1] === b[same];
  return rest(1, 0) || rest(0, 1) || rest(1, 1) || (swapped && rest(2, 2));
}

function fit(typed: string, words: string[]): number {
  if (words.includes(typed)) return 3;
  if (words.some((word) => word.startsWith(typed))) return 2;
  return typed.length > 3 && words.some((word) => oneSlip(typed, word)) ? 1 : 0;
}

/** The topics that fit every typed word, the best first. A label counts for more than a word. */
export function matchTopics<Topic extends Worded>(topics: Topic[], text: string): Topic[] {
  const typed = wordsOf(text);
  const score = ({ id, label, words }: Topic) => {
    if (text.trim() === String(id)) return Number.POSITIVE_INFINITY;
    const [named, rest] = [wordsOf(label), words.flatMap(wordsOf)];
    const fits = typed.map((word) => Math.max(1.4 * fit(word, named), fit(word, rest)));
    return fits.includes(0) ? 0 : fits.reduce((sum, each) => sum + each, 0);
  };
  return topics
    .map((topic) => ({ topic, score: score(topic) }))
    .filter((each) => each.score > 0)
    .sort((a, b) => b.score - a.score)
    .map((each) => each.topic);
}
