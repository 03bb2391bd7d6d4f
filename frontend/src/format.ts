export const count = (value: number): string => value.toLocaleString("en");

export const counted = (value: number, noun: string, many = `${noun}s`): string =>
  `${count(value)} ${value === 1 ? noun : many}`;

export const percent = (share: number): string =>
  share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`;

export const strength = (mu: number): string => (mu < 0.0005 ? "<0.001" : mu.toFixed(3));

/** Three significant digits, and no exponent. */
export const figure = (value: number): string =>
  value.toLocaleString("en", { maximumSignificantDigits: 3, minimumSignificantDigits: 3 });

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** As much of a topic's label as names it in passing. */
export const firstPhrase = (label: string): string => label.replace(/, .*/s, "");

export const span = ({ first, last }: { first: number; last: number }): string =>
  first === last ? String(first) : `${first}–${last}`;
