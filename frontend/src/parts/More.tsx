import { PAGE_ROWS } from "../api/routes";
import { count } from "../format";

interface Props {
  shown: number;
  total: number;
  most?: number;
  onMore: (limit: number) => void;
}

/** The foot of a list that has been cut. */
export function More({ shown, total, most = PAGE_ROWS, onMore }: Props) {
  if (shown >= total) return null;
  return (
    <p class="more quiet">
      {count(shown)} of {count(total)}
      {shown < most && (
        <button type="button" onClick={() => onMore(Math.min(3 * shown, most))}>
          Show more
        </button>
      )}
    </p>
  );
}
