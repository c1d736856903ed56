// What a press on the map does.

import { computed, signal } from "@preact/signals";
import type { Point } from "../ui/camera";
import { dabs, distance, type Stroke, type Surface } from "../ui/input";
import { DEAREST, FLOOR, WALL } from "./scene";
import { adjust, camera, geometry, remember, scene, unitSize } from "./store";

export const TOOLS = {
  wall: { label: "Wall", swatch: "wall" },
  mud: { label: "Mud", swatch: "mud" },
  swamp: { label: "Swamp", swatch: "swamp" },
  erase: { label: "Erase", icon: "erase" },
  start: { label: "Start", swatch: "start" },
  goal: { label: "Goal", swatch: "goal" },
  look: { label: "Look", icon: "look" },
} as const;

const PAINTS = { wall: WALL, mud: 3, swamp: DEAREST, erase: FLOOR };
/** In cells: how finely a quick stroke is filled in. */
const DAB = 0.25;

type End = "start" | "goal";

export const tool = signal<keyof typeof TOOLS>("wall");
const pointer = signal<Point | undefined>(undefined);
export const hovered = computed(() => pointer.value && geometry.value.cellAt(pointer.value));

/** In cells. On a large map a marker outgrows its cell, so that it can be seen and grabbed. */
export const markerRadius = signal(0.5);

function endAt(point: Point): End | undefined {
  const reach = Math.max(markerRadius.value, unitSize.value / 2);
  const covers = (cell: number) =>
    cell === geometry.value.cellAt(point) ||
    distance(point, geometry.value.unitCentre(cell, unitSize.value)) <= reach;
  return (["goal", "start"] as const).find((end) => covers(scene.value[end]));
}

/** Carries the start or the goal by the point at which it was grabbed. */
function carry(end: End, grabbed: Point, from: Point) {
  return ([x, y]: Point) => {
    const cell = geometry.value.cellAt([from[0] + x - grabbed[0], from[1] + y - grabbed[1]]);
    if (cell !== undefined && cell !== scene.value[end]) adjust({ [end]: cell });
  };
}

function brush(cost: number, first: Point) {
  let from = first;
  return (to: Point) => {
    const { terrain, start, goal } = scene.value;
    let painted: Uint8Array | undefined;
    for (const dab of dabs(from, to, DAB)) {
      const cell = geometry.value.cellAt(dab);
      if (
        cell === undefined ||
        terrain[cell] === cost ||
        (cost === WALL && (cell === start || cell === goal))
      )
        continue;
      painted ??= terrain.slice();
      painted[cell] = cost;
    }
    from = to;
    if (painted) adjust({ terrain: painted });
  };
}

function moverFor(at: Point, isSecondary: boolean) {
  const [chosen, end] = [isSecondary ? "erase" : tool.value, endAt(at)];
  if (chosen === "look") return undefined;
  if (end) return carry(end, at, geometry.value.centre(scene.value[end]));
  if (chosen === "start" || chosen === "goal") return carry(chosen, at, at);
  // A stroke that begins on its own paint rubs out.
  const isOwn = scene.value.terrain[geometry.value.cellAt(at) ?? -1] === PAINTS[chosen];
  return brush(isOwn ? FLOOR : PAINTS[chosen], at);
}

export const cursor = (at: Point) => (tool.value === "look" ? "help" : endAt(at) ? "grab" : "crosshair");

export const surface: Surface = {
  camera,
  pointer,
  press(at, isSecondary): Stroke | undefined {
    const [before, move] = [scene.value, moverFor(at, isSecondary)];
    move?.(at);
    return (
      move && { move, end: () => scene.value !== before && remember(before), cancel: () => adjust(before) }
    );
  },
  nudge(from, [across, down]) {
    const [{ width, height, start }, cell] = [scene.value, from && geometry.value.cellAt(from)];
    if (cell === undefined) return geometry.value.centre(start);
    const [x, y] = [(cell % width) + across, Math.floor(cell / width) + down];
    return geometry.value.centre(x >= 0 && x < width && y >= 0 && y < height ? y * width + x : cell);
  },
};
