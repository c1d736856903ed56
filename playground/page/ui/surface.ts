// What a tab tells the input about its map, and the parts that most tools are made of.

import type { Signal } from "@preact/signals";
import type { Camera, Point } from "./camera";

/** What a press does until it is released. */
export interface Stroke {
  move?(to: Point): void;
  end?(): void;
  /** Takes back what it has done, because it has turned out to be half of a pinch. */
  cancel?(): void;
}

export interface Press {
  isSecondary: boolean;
  isShifted: boolean;
  /** In cells, how far the pointer may be from what it means. It is more for a finger. */
  reach: number;
}

/** A map that can be handled. Its points are in cells. */
export interface Surface {
  camera: Camera;
  /** Where the mouse or the keyboard's cursor is. */
  pointer: Signal<Point | undefined>;
  /** Whether no press changes it. */
  isReadOnly?: boolean;
  /** With no stroke, a drag moves the camera. */
  press(at: Point, how: Press): Stroke | undefined;
  /** Where an arrow key takes the cursor, or where the cursor first appears. */
  nudge(from: Point | undefined, way: Point): Point;
}

export const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Points from one to the other, at most `gap` apart, so that a quick stroke leaves no holes. */
export function dabs(from: Point, to: Point, gap: number): Point[] {
  const gaps = Math.max(1, Math.ceil(distance(from, to) / gap));
  const along = (axis: 0 | 1, dab: number) => from[axis] + ((to[axis] - from[axis]) * dab) / gaps;
  return Array.from({ length: gaps + 1 }, (_, dab) => [along(0, dab), along(1, dab)]);
}

/** The `nudge` of a map of square cells, whose cursor moves by `stride` cells. */
export function nudgeWithin(size: () => { width: number; height: number }, stride: number): Surface["nudge"] {
  return (from, way) => {
    const { width, height } = size();
    const moved = (axis: 0 | 1, length: number) =>
      from ? Math.min(Math.max(from[axis] + way[axis] * stride, 0.5), length - 0.5) : length / 2;
    return [moved(0, width), moved(1, height)];
  };
}

/** A stroke that calls `paint` with the points that it passes. It waits for a move, in case it is half of a pinch. */
export function paintStroke(first: Point, gap: number, paint: (points: Point[]) => void): Stroke {
  let from = first;
  const move = (to: Point) => {
    paint(dabs(from, to, gap));
    from = to;
  };
  return { move, end: () => move(from) };
}
