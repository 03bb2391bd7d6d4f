/** A fraction as a length, with its figure. */
export function Bar({ fraction, text }: { fraction: number; text: string }) {
  return (
    <span class="measure">
      <span class="bar" aria-hidden="true">
        <span style={{ width: `${100 * Math.min(fraction || 0, 1)}%` }} />
      </span>
      <span class="number">{text}</span>
    </span>
  );
}
