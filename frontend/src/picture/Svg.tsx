import { address, follow } from "../place";
import {
  baseline,
  type Colour,
  FONT,
  HALO,
  type Mark,
  type Palette,
  type Picture,
  tenths,
} from "./marks";

interface Props {
  picture: Picture;
  title: string;
  /** For a file, which has no style sheet and nowhere to link to. */
  palette?: Palette;
}

export function Svg({ picture: { width, height, marks }, title, palette }: Props) {
  const colour = (name?: Colour) => (name ? (palette?.[name] ?? `var(--${name})`) : "none");

  const draw = (mark: Mark) => {
    if ("marks" in mark) {
      const inside = [<title key="title">{mark.title}</title>, ...mark.marks.map(draw)];
      return palette ? (
        <g>{inside}</g>
      ) : (
        <a href={address(mark.to)} onClick={follow(mark.to)}>
          {inside}
        </a>
      );
    }
    return "d" in mark ? (
      <path
        d={mark.d}
        fill={colour(mark.fill)}
        stroke={mark.stroke && colour(mark.stroke)}
        stroke-width={mark.width}
        opacity={mark.opacity}
      />
    ) : (
      <text
        x={tenths(mark.x)}
        y={tenths(baseline(mark))}
        font-size={mark.size}
        font-weight={mark.weight}
        text-anchor={mark.anchor}
        fill={colour(mark.fill)}
        stroke={mark.halo && colour(mark.halo)}
        stroke-width={mark.halo && HALO}
      >
        {mark.text}
      </text>
    );
  };

  return (
    <svg
      class="picture"
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      font-family={FONT}
      stroke-linejoin="round"
      paint-order="stroke"
      aria-label={title}
    >
      {palette && <title>{title}</title>}
      {marks.map(draw)}
    </svg>
  );
}
