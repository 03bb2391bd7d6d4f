import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { strength } from "../format";
import { Icon } from "../parts/Icon";
import type { Point } from "../picture/marks";
import { useTheme } from "../theme";
import type { Target } from "./picking";
import type { Dot, Scene } from "./scene";
import { Stage } from "./stage";

interface Props {
  scene: Scene;
  title: string;
  stage: RefObject<Stage | null>;
  chosen?: string;
  /** Without a dot, the click was on the background. */
  onDot?: (id?: string) => void;
  onArrow?: (influencer: string, follower: string) => void;
  children?: ComponentChildren;
}

const KEYS: Record<string, (stage: Stage) => void> = {
  "+": (stage) => stage.zoomBy(1.5),
  "=": (stage) => stage.zoomBy(1.5),
  "-": (stage) => stage.zoomBy(1 / 1.5),
  "0": (stage) => stage.fit(),
  ArrowLeft: (stage) => stage.panBy(60, 0),
  ArrowRight: (stage) => stage.panBy(-60, 0),
  ArrowUp: (stage) => stage.panBy(0, 60),
  ArrowDown: (stage) => stage.panBy(0, -60),
};

export function Graph({ scene, title, stage, chosen, onDot, onArrow, children }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [tip, setTip] = useState<Point & { text: string }>();
  const { dark } = useTheme();
  useLayoutEffect(() => {
    const made = new Stage(canvas.current as HTMLCanvasElement);
    stage.current = made;
    return () => made.close();
  }, []);
  useLayoutEffect(() => stage.current?.show(scene, chosen), [scene, chosen]);
  useLayoutEffect(() => stage.current?.recolour(), [dark]);
  useLayoutEffect(() => {
    (stage.current as Stage).listener = {
      picked({ dots }, target) {
        const id = (k: number) => (dots[k] as Dot).id;
        if (typeof target === "object") onArrow?.(id(target.from), id(target.to));
        else onDot?.(target === undefined ? undefined : id(target));
      },
      pointed(scene, target, where) {
        const text = target === undefined ? undefined : describe(scene, target, !!onArrow);
        setTip(text && where ? { ...where, text } : undefined);
      },
    };
  });

  const press = (key: string) => stage.current && KEYS[key]?.(stage.current);
  const flipped = tip && canvas.current && tip.x > canvas.current.clientWidth / 2;
  return (
    <div class="graph">
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label={`${title}. Arrow keys pan, plus and minus zoom. The table has the same data.`}
        onKeyDown={(event) => {
          if (!(event.key in KEYS) || event.ctrlKey || event.metaKey || event.altKey) return;
          event.preventDefault();
          press(event.key);
        }}
      />
      {tip && (
        <p
          class={flipped ? "tip flipped" : "tip"}
          style={{ left: `${tip.x}px`, top: `${tip.y}px` }}
        >
          {tip.text}
        </p>
      )}
      <div class="zoom">
        <button type="button" aria-label="Zoom in" onClick={() => press("+")}>
          <Icon name="plus" />
        </button>
        <button type="button" aria-label="Zoom out" onClick={() => press("-")}>
          <Icon name="minus" />
        </button>
        <button type="button" aria-label="Fit the graph" onClick={() => press("0")}>
          <Icon name="fit" />
        </button>
      </div>
      {children}
    </div>
  );
}

/** A dot's name is written beside it, so only a long one, which is cut there, needs a tip. */
function describe({ dots }: Scene, target: Target, withMu: boolean): string | undefined {
  const name = (k: number) => (dots[k] as Dot).name;
  if (typeof target === "number") return name(target).length > 40 ? name(target) : undefined;
  const ends = `${name(target.from)} → ${name(target.to)}`;
  return withMu ? `${ends} · μ ${strength(target.mu)}` : ends;
}
