import { go } from "../place";
import { useSetting } from "../setting";

/** Narrows a view to the papers of some years. A network without years has no such control. */
export function Years() {
  const { years, place } = useSetting();
  if (!years || years.first === years.last) return null;
  const [first = years.first, last = years.last] = place.years?.split("-").map(Number) ?? [];
  const choose = (from: number, to: number) => {
    const whole = from === years.first && to === years.last;
    go({ ...place, years: whole ? undefined : `${from}-${to}` });
  };
  const options = (from: number, to: number) =>
    Array.from({ length: to - from + 1 }, (_, k) => <option key={from + k}>{from + k}</option>);
  return (
    <div class="control">
      Years
      <select
        aria-label="First year"
        value={first}
        onChange={(event) => choose(Number(event.currentTarget.value), last)}
      >
        {options(years.first, Math.min(last, years.last))}
      </select>
      –
      <select
        aria-label="Last year"
        value={last}
        onChange={(event) => choose(first, Number(event.currentTarget.value))}
      >
        {options(Math.max(first, years.first), years.last)}
      </select>
    </div>
  );
}

export const waitingFor = (years?: string) =>
  years && `Working out the influences of ${years.replace("-", "–")}…`;
