// Turns a mouse, fingers and keys on a canvas into the same strokes.

import { type Signal, signal } from "@preact/signals";
import { type Camera, type Point, ZOOM_STEP } from "./camera";

/** What a press does until it is released. */
export interface Stroke {
  move?(to: Point): void;
  end?(): void;
  /** Takes back what it has done, because it has turned out to be half of a pinch. */
  cancel?(): void;
}

/** A map that can be handled. Its points are in cells. */
export interface Surface {
  camera: Camera;
  /** Where the mouse or the keyboard's cursor is. */
  pointer: Signal<Point | undefined>;
  /** With no stroke, a drag moves the camera. */
  press(at: Point, isSecondary: boolean): Stroke | undefined;
  /** Where an arrow key takes the cursor, or where the cursor first appears. */
  nudge(from: Point | undefined, way: Point): Point;
}

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];

export const CURSOR_KEYS = {
  Arrows: "move the cursor, once the map has the focus",
  Enter: "use the tool there",
  "Shift + arrows": "drag",
  "+ −": "zoom",
};

const pixelOf = (event: MouseEvent): Point => [event.offsetX, event.offsetY];
const between = (a: Point, b: Point): Point => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
export const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Points from one to the other, at most `gap` apart, so that a quick stroke leaves no holes. */
export function dabs(from: Point, to: Point, gap: number): Point[] {
  const gaps = Math.max(1, Math.ceil(distance(from, to) / gap));
  const along = (axis: 0 | 1, dab: number) => from[axis] + ((to[axis] - from[axis]) * dab) / gaps;
  return Array.from({ length: gaps + 1 }, (_, dab) => [along(0, dab), along(1, dab)]);
}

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
      (event.target as Element).setPointerCapture(event.pointerId);
      this.held.set(event.pointerId, pixelOf(event));
      this.finish(this.held.size > 1 ? "cancel" : "end");
      const at = this.view.toMap(pixelOf(event));
      this.surface.pointer.value = this.held.size > 1 ? undefined : at;
      if (this.held.size === 1 && event.button !== MIDDLE_BUTTON) {
        this.stroke.value = this.surface.press(at, event.button === RIGHT_BUTTON);
      }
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
      else if (event.key === "Enter" && at) this.surface.press(at, false)?.end?.();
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
    if (from && drags) this.stroke.value ??= this.surface.press(from, false);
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
