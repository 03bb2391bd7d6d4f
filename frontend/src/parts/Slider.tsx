import { useEffect, useState } from "preact/hooks";

interface Props {
  label: string;
  steps: number[];
  value: number;
  show: (value: number) => string;
  /** It acts while it is dragged, and not only when it is let go. */
  live?: boolean;
  onPick: (value: number) => void;
}

export function Slider({ label, steps, value, show, live, onPick }: Props) {
  const [held, setHeld] = useState(value);
  useEffect(() => setHeld(value), [value]);
  const index = steps.findIndex((step) => step >= held);
  const step = ({ currentTarget }: { currentTarget: HTMLInputElement }) =>
    steps[currentTarget.valueAsNumber] as number;
  return (
    <label class="control">
      {label}
      <input
        type="range"
        aria-label={label}
        aria-valuetext={show(held)}
        max={steps.length - 1}
        value={index < 0 ? steps.length - 1 : index}
        onInput={(event) => (live ? onPick : setHeld)(step(event))}
        onChange={(event) => onPick(step(event))}
      />
      <span class="number">{show(held)}</span>
    </label>
  );
}
