/** A fraction as a length. The figure always stands beside it. */
export function Bar({ fraction }: { fraction: number }) {
  return (
    <span class="bar" aria-hidden="true">
      <span style={{ width: `${100 * fraction}%` }} />
    </span>
  );
}
