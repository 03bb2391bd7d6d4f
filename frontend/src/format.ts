export const count = (value: number): string => value.toLocaleString("en");

export const counted = (value: number, noun: string): string =>
  `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

export const percent = (share: number): string =>
  share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`;

export const strength = (mu: number): string => (mu < 0.0005 ? "<0.001" : mu.toFixed(3));
