import { effect } from "@preact/signals";
import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Camera, Point, View } from "./camera";
import { IconButton } from "./controls";
import { Input } from "./input";
import type { Surface } from "./surface";

interface Props {
  label: string;
  surface: Surface;
  /** Draws in cells. It runs again whenever a signal that it has read changes. */
  draw(pen: CanvasRenderingContext2D, view: View): void;
  /** What to say beside the pointer. */
  tip?(at: Point): ComponentChildren;
  /** The CSS cursor for a point. */
  cursor?(at: Point): string;
  children?: ComponentChildren;
}

/** The input of an element that shows a surface. It follows the element's size. */
export function useInput(surface: Surface, shown: RefObject<Element | null>) {
  const input = useMemo(() => new Input(surface), [surface]);
  useLayoutEffect(() => {
    const element = shown.current;
    if (!element) return;
    const measure = () => input.resize([element.clientWidth, element.clientHeight]);
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [input, shown]);
  return input;
}

/** A canvas that shows a map, and can be zoomed, panned and drawn on. */
export function Stage({ label, surface, draw, tip, cursor, children }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const input = useInput(surface, canvas);

  useLayoutEffect(
    () => effect(() => paint(canvas.current?.getContext("2d"), input.view, draw)),
    [input, draw],
  );

  const at = surface.pointer.value;
  const words = at && !input.stroke.value && tip?.(at);
  return (
    <div class="stage">
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label={label}
        style={{ cursor: at && cursor?.(at) }}
        {...input.handlers}
      />
      <div role="status">
        {words && (
          <div class="tip" style={placeTip(input.view, at)}>
            {words}
          </div>
        )}
      </div>
      {children}
    </div>
  );
}

export function Zoom({ camera }: { camera: Camera }) {
  return (
    <div class="buttons zoom">
      <IconButton icon="minus" label="Zoom out" disabled={!camera.isZoomed} onClick={() => camera.zoom(-1)} />
      <IconButton icon="plus" label="Zoom in" onClick={() => camera.zoom(1)} />
    </div>
  );
}

function paint(pen: CanvasRenderingContext2D | null | undefined, view: View, draw: Props["draw"]) {
  if (!pen) return;
  const [width, height] = [
    Math.round(view.size[0] * devicePixelRatio),
    Math.round(view.size[1] * devicePixelRatio),
  ];
  if (pen.canvas.width !== width || pen.canvas.height !== height)
    Object.assign(pen.canvas, { width, height });
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.transform(view.scale, 0, 0, view.scale, ...view.origin);
  pen.imageSmoothingEnabled = view.scale * devicePixelRatio < 2;
  pen.lineCap = pen.lineJoin = "round";
  draw(pen, view);
}

/** Above the point, or below it near the top, and slid sideways so that it stays on the stage. */
function placeTip(view: View, at: Point) {
  const [x, y] = view.toCanvas(at);
  const down = y < 100 ? "28px" : "calc(-100% - 28px)";
  return { left: `${x}px`, top: `${y}px`, translate: `${(-100 * x) / view.size[0]}% ${down}` };
}

/** Adds a disc to the pen's path. */
export function disc(pen: CanvasRenderingContext2D, [x, y]: Point, radius: number) {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

export function strokeLine(pen: CanvasRenderingContext2D, points: Point[], colour: string, width: number) {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}
