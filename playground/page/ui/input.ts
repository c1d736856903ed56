// Turns a mouse, fingers and keys on a canvas into the same strokes.

import { signal } from "@preact/signals";
import { type Point, ZOOM_STEP } from "./camera";
import { distance, type Press, type Stroke, type Surface } from "./surface";

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];
/** In pixels. */
const [MOUSE_REACH, FINGER_REACH] = [9, 22];
const BY_KEY: Press = { isSecondary: false, isShifted: false, reach: 0.01 };

export const CURSOR_KEYS = {
  Arrows: "move the cursor, once the map has the focus",
  Enter: "use the tool there",
  "Shift + arrows": "drag",
  "+ −": "zoom",
};

function pixelOf(event: UIEvent, { clientX, clientY }: Touch | MouseEvent = event as MouseEvent): Point {
  const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
  return [clientX - left, clientY - top];
}

const between = (a: Point, b: Point): Point => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

export class Input {
  private readonly size = signal<Point>([0, 0]);
  readonly stroke = signal<Stroke | undefined>(undefined);
  /** The pixel of each pointer that is down. */
  private readonly held = new Map<number, Point>();

  constructor(private readonly surface: Surface) {}

  get view() {
    return this.surface.camera.view(this.size.value);
  }

  resize(size: Point) {
    this.size.value = this.surface.camera.frame = size;
  }

  readonly handlers = {
    onPointerDown: (event: PointerEvent) => {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      this.held.set(event.pointerId, pixelOf(event));
      this.finish(this.held.size > 1 ? "cancel" : "end");
      const at = this.view.toMap(pixelOf(event));
      this.surface.pointer.value = this.held.size > 1 ? undefined : at;
      if (this.held.size === 1 && event.button !== MIDDLE_BUTTON) {
        this.stroke.value = this.surface.press(at, {
          isSecondary: event.button === RIGHT_BUTTON,
          isShifted: event.shiftKey,
          reach: (event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH) / this.view.scale,
        });
      }
    },
    // A finger on the map handles it. One beside the map scrolls the page.
    onTouchStart: (event: TouchEvent) => {
      const { camera, isReadOnly } = this.surface;
      const isOnMap = (touch: Touch) => camera.covers(this.view.toMap(pixelOf(event, touch)));
      const isHandled = (camera.isZoomed || !isReadOnly) && Array.from(event.touches).some(isOnMap);
      if (event.cancelable && (isHandled || event.touches.length > 1)) event.preventDefault();
    },
    onPointerMove: (event: PointerEvent) => {
      const [from, to] = [this.held.get(event.pointerId), pixelOf(event)];
      if (from) this.held.set(event.pointerId, to);
      if (from && !this.stroke.value) this.drag(event.pointerId, from, to);
      else this.pointTo(this.view.toMap(to));
    },
    onPointerUp: (event: PointerEvent) => {
      this.held.delete(event.pointerId);
      // A finger does not hover, so only a tap that did nothing else leaves the pointer behind.
      if (event.pointerType === "touch" && this.stroke.value) this.surface.pointer.value = undefined;
      this.finish("end");
    },
    onPointerCancel: (event: PointerEvent) => {
      this.held.delete(event.pointerId);
      this.finish("cancel");
    },
    onPointerLeave: (event: PointerEvent) => {
      if (event.pointerType !== "touch") this.surface.pointer.value = undefined;
    },
    onContextMenu: (event: Event) => event.preventDefault(),
    onWheel: (event: WheelEvent) => {
      event.preventDefault();
      const notches = Math.max(-1, Math.min(1, -event.deltaY / 100));
      this.surface.camera.move(this.size.value, pixelOf(event), pixelOf(event), ZOOM_STEP ** notches);
    },
    onKeyDown: (event: KeyboardEvent) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const [way, at] = [ARROWS[event.key], this.surface.pointer.value];
      if (way) this.arrow(at, way, event.shiftKey);
      else if (event.key === "Enter" && at)
        this.surface.press(at, { ...BY_KEY, isShifted: event.shiftKey })?.end?.();
      else if (event.key === "+" || event.key === "=") this.surface.camera.zoom(1);
      else if (event.key === "-") this.surface.camera.zoom(-1);
      else return;
      event.preventDefault();
    },
    onKeyUp: (event: KeyboardEvent) => {
      if (event.key === "Shift" && this.held.size === 0) this.finish("end");
    },
    onBlur: () => {
      if (this.held.size > 0) return;
      this.finish("end");
      this.surface.pointer.value = undefined;
    },
  };

  private arrow(from: Point | undefined, way: Point, drags: boolean) {
    if (from && drags) this.stroke.value ??= this.surface.press(from, BY_KEY);
    const to = this.surface.nudge(from, way);
    this.pointTo(to);
    this.surface.camera.centreOn(to);
  }

  private pointTo(point: Point) {
    this.surface.pointer.value = point;
    this.stroke.value?.move?.(point);
  }

  /** Pans with one pointer, and pinches with two. */
  private drag(id: number, from: Point, to: Point) {
    const other = [...this.held].find(([held]) => held !== id)?.[1];
    const { camera } = this.surface;
    if (!other) return camera.move(this.size.value, from, to, 1);
    const spread = Math.max(1, distance(to, other)) / Math.max(1, distance(from, other));
    camera.move(this.size.value, between(from, other), between(to, other), spread);
  }

  private finish(how: "end" | "cancel") {
    this.stroke.value?.[how]?.();
    this.stroke.value = undefined;
  }
}
