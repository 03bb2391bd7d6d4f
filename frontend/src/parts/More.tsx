import { PAGE_ROWS } from "../api/client";
import { count } from "../format";

interface Props {
  shown: number;
  total: number;
  onMore: (limit: number) => void;
}

/** The foot of a list that has been cut. */
export function More({ shown, total, onMore }: Props) {
  if (shown >= total) return null;
  return (
    <p class="more quiet">
      {count(shown)} of {count(total)}
      {shown < PAGE_ROWS && (
        <button type="button" onClick={() => onMore(Math.min(4 * shown, PAGE_ROWS))}>
          Show more
        </button>
      )}
    </p>
  );
}
