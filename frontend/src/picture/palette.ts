import { COLOURS, type Palette } from "./marks";

/** The style sheet's colours as they are now, light or dark. */
export function readPalette(): Palette {
  const probe = document.body.appendChild(document.createElement("span"));
  const colours = COLOURS.map((name) => {
    probe.style.color = `var(--${name})`;
    return [name, getComputedStyle(probe).color];
  });
  probe.remove();
  return Object.fromEntries(colours);
}
