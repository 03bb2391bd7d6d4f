import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Picture, Size } from "./marks";
import { Svg } from "./Svg";

/** Where a chart leaves its picture, for the figure around it to save. */
export const Drawn = createContext<{ current?: Picture }>({});

interface Props {
  title: string;
  draw: (room: Size) => Picture;
  /** What is shown where there are fewer than `least` pixels. Without it, the picture scrolls. */
  narrow?: ComponentChildren;
  least?: number;
}

/** A picture drawn for the room that it has, so that its text keeps its size. */
export function Chart({ title, draw, narrow, least = 620 }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState<Size>();
  useLayoutEffect(() => {
    const element = holder.current as HTMLElement;
    const measure = () => setRoom({ width: element.clientWidth, height: element.clientHeight });
    const resizing = new ResizeObserver(() => requestAnimationFrame(measure));
    resizing.observe(element);
    measure();
    return () => resizing.disconnect();
  }, []);
  const picture = useMemo(
    () => room && draw({ ...room, width: Math.max(room.width, least) }),
    [draw, room?.width, room?.height],
  );
  useContext(Drawn).current = picture;
  return (
    <div class="chart" ref={holder}>
      {narrow && room && room.width < least
        ? narrow
        : picture && <Svg picture={picture} title={title} />}
    </div>
  );
}
