// What a press on the map does.

import { computed, effect, signal } from "@preact/signals";
import type { Point } from "../ui/camera";
import { dabs, distance, type Press, type Stroke, type Surface } from "../ui/surface";
import { erased, fenced, linked, painted } from "./edits";
import type { Side } from "./geometry";
import { cellOf, FLOOR, indexOf, type Scene, SWAMP, WALL } from "./scene";
import { adjust, camera, floor, geometry, remember, scene, unitSize } from "./store";

export const TOOLS = {
  wall: { label: "Wall", swatch: "wall" },
  mud: { label: "Mud", swatch: "mud" },
  swamp: { label: "Swamp", swatch: "swamp" },
  fence: { label: "Fence", icon: "fence" },
  link: { label: "Link", icon: "portal" },
  erase: { label: "Erase", icon: "erase" },
  start: { label: "Start", swatch: "start" },
  goal: { label: "Goal", swatch: "goal" },
  look: { label: "Look", icon: "look" },
} as const;

const PAINTS = { wall: WALL, mud: 3, swamp: SWAMP };
/** In cells: how finely a quick stroke is filled in, and how near it passes to the middle of a side to fence it. */
const [DAB, FENCING_REACH] = [0.2, 0.4];
/** The cosine of the widest angle between a drag and a side that it fences. It allows the zigzag of hexagons. */
const ALONG = 0.7;
/** Stands for the start, among the places in the list of goals. */
const START = -1;

export const tool = signal<keyof typeof TOOLS>("wall");
const pointer = signal<Point | undefined>(undefined);
const cellAt = (point: Point) => geometry.value.cellAt(point, floor.value);
export const hovered = computed(() => pointer.value && cellAt(pointer.value));

/** The first end of a link that waits for its second. */
export const anchor = signal<number | undefined>(undefined);
effect(() => {
  tool.value;
  scene.value;
  anchor.value = undefined;
});

function apply(changes: Partial<Scene>) {
  if (Object.keys(changes).length > 0) adjust(changes);
}

const cellOfEnd = (end: number) => scene.value.goals[end] ?? scene.value.start;

/** The nearest end that is within `reach` of a point. */
function endAt(point: Point, reach: number): number | undefined {
  const ends = [...(scene.value.question === "range" ? [] : scene.value.goals.keys()), START];
  const gap = (end: number) =>
    cellOfEnd(end) === cellAt(point)
      ? 0
      : distance(point, geometry.value.unitCentre(cellOfEnd(end), unitSize.value));
  const isNear = (end: number) =>
    geometry.value.floorOf(cellOfEnd(end)) === floor.value && gap(end) <= Math.max(reach, unitSize.value / 2);
  return ends.filter(isNear).toSorted((a, b) => gap(a) - gap(b))[0];
}

/** Carries an end by the point at which it was grabbed. */
function carry(end: number, grabbed: Point, from: Point): Stroke {
  const move = ([x, y]: Point) => {
    const cell = cellAt([from[0] + x - grabbed[0], from[1] + y - grabbed[1]]);
    if (cell === undefined || cell === cellOfEnd(end)) return;
    adjust(end === START ? { start: cell } : { goals: scene.value.goals.with(end, cell) });
  };
  return { move };
}

/** Calls `paint` with the points that the pointer passes. */
function sweep(first: Point, paint: (points: Point[]) => void): Stroke {
  let from = first;
  const move = (to: Point) => {
    paint(dabs(from, to, DAB));
    from = to;
  };
  return { move };
}

const cellsAt = (points: Point[]) => points.flatMap((point) => cellAt(point) ?? []);

/** A click on the brush's own paint rubs it out, and a drag from there paints on. */
function brush(cost: number, first: Point): Stroke {
  const cell = cellAt(first) ?? -1;
  let isUndoing = scene.value.terrain[cell] === cost;
  const stroke = sweep(first, (points) => {
    isUndoing &&= points.every((point) => cellAt(point) === cell);
    apply(painted(scene.value, cellsAt(points), cost));
  });
  return { ...stroke, end: () => isUndoing && apply(painted(scene.value, [cell], FLOOR)) };
}

/** A drag fences the sides that it runs along, and a click the nearest one. */
function fence(first: Point): Stroke {
  const before = scene.value;
  const fenceNear = (point: Point, accepts: (side: Side) => boolean) => {
    const cell = cellAt(point);
    const sides = cell === undefined ? [] : geometry.value.sides(cell);
    const [side] = sides
      .filter(accepts)
      .toSorted((a, b) => distance(a.middle, point) - distance(b.middle, point));
    if (cell !== undefined && side?.beyond !== undefined) apply(fenced(scene.value, cell, side.beyond));
  };
  const stroke = sweep(first, (points) => {
    const [from = first, to = first] = [points[0], points.at(-1)];
    const runsAlong = ({ ends: [a, b] }: Side) =>
      Math.abs((b[0] - a[0]) * (to[0] - from[0]) + (b[1] - a[1]) * (to[1] - from[1])) >
      ALONG * distance(a, b) * distance(from, to);
    for (const point of points)
      fenceNear(point, (side) => distance(side.middle, point) < FENCING_REACH && runsAlong(side));
  });
  return { ...stroke, end: () => scene.value === before && fenceNear(first, () => true) };
}

/** The two ends are one drag or two clicks. Between the clicks, the user may go to another floor. */
function link(first: Point): Stroke {
  let last = first;
  const end = () => {
    const [from, to] = [anchor.value ?? cellAt(first), cellAt(last)];
    if (from !== undefined && to !== undefined && from !== to) apply(linked(scene.value, from, to));
    else anchor.value = anchor.value === undefined ? from : undefined;
  };
  return { move: (to) => (last = to), end };
}

function strokeFor(at: Point, { isSecondary, reach }: Press): Stroke | undefined {
  const chosen = isSecondary ? "erase" : tool.value;
  if (chosen === "look") return undefined;
  if (chosen === "erase") return sweep(at, (points) => apply(erased(scene.value, cellsAt(points))));
  if (chosen === "fence") return fence(at);
  if (chosen === "link") return link(at);
  const end = endAt(at, reach);
  if (end !== undefined) return carry(end, at, geometry.value.centre(cellOfEnd(end)));
  if (chosen === "start" || chosen === "goal") return carry(chosen === "start" ? START : 0, at, at);
  return brush(PAINTS[chosen], at);
}

export function cursor(at: Point) {
  const mayGrab = !["erase", "fence", "link"].includes(tool.value) && endAt(at, 0) !== undefined;
  return tool.value === "look" ? "help" : mayGrab ? "grab" : "crosshair";
}

export const surface: Surface = {
  camera,
  pointer,
  press(at, how) {
    const [before, stroke] = [scene.value, strokeFor(at, how)];
    if (!stroke) return undefined;
    stroke.move?.(at);
    const end = () => {
      stroke.end?.();
      if (scene.value !== before) remember(before);
    };
    return { move: stroke.move, end, cancel: () => scene.value !== before && adjust(before) };
  },
  nudge(from, [across, down]) {
    const [{ width, height, start }, cell] = [scene.value, from && cellAt(from)];
    if (cell === undefined) return geometry.value.centre(start);
    const [x, y] = cellOf(scene.value, cell);
    const isInside = x + across >= 0 && x + across < width && y + down >= 0 && y + down < height;
    return geometry.value.centre(isInside ? indexOf(scene.value, [x + across, y + down]) : cell);
  },
};
