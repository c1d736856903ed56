// What a press on the field does.

import { signal } from "@preact/signals";
import type { Point } from "../ui/camera";
import { dabs, distance, type Stroke, type Surface } from "../ui/input";
import { alter, BLUE, battle, camera, selection, soldiers } from "./store";

export const TOOLS = {
  select: { label: "Select", icon: "select" },
  order: { label: "Order", icon: "order" },
  build: { label: "Build", icon: "build" },
  raze: { label: "Raze", icon: "erase" },
} as const;

/** In cells, as are the next two. */
export const BUILDING_SIDE = 3;
const PICKING_REACH = 3;
const LEAST_BOX = 1;

export const tool = signal<keyof typeof TOOLS>("select");
export const pointer = signal<Point | undefined>(undefined);
/** The corners of the box that is being dragged round some units. */
export const lasso = signal<[Point, Point] | undefined>(undefined);

function cellAt([x, y]: Point) {
  const { width, height } = battle();
  return x >= 0 && y >= 0 && x < width && y < height ? Math.floor(y) * width + Math.floor(x) : undefined;
}

function nearest(point: Point) {
  let best = { ids: [] as number[], gap: PICKING_REACH };
  for (const { id, x, y } of soldiers.value) {
    const gap = distance(point, [x, y]);
    if (gap < best.gap) best = { ids: [id], gap };
  }
  return best.ids;
}

function select(from: Point): Stroke {
  const cancel = () => (lasso.value = undefined);
  return {
    move: (to) => (lasso.value = [from, to]),
    cancel,
    end() {
      const to = lasso.value?.[1] ?? from;
      const spans = (axis: 0 | 1, at: number) => (at - from[axis]) * (at - to[axis]) <= 0;
      const boxed = soldiers.value.filter(({ x, y, side }) => side === BLUE && spans(0, x) && spans(1, y));
      selection.value = new Set(distance(from, to) < LEAST_BOX ? nearest(from) : boxed.map(({ id }) => id));
      cancel();
    },
  };
}

/** Sends the selected blue units or, if there are none, the whole army. */
function order(at: Point) {
  const [cell, own] = [cellAt(at), soldiers.value.filter(({ side }) => side === BLUE).map(({ id }) => id)];
  const chosen = own.filter((id) => selection.value.has(id));
  if (cell !== undefined)
    alter((battle) => battle.send(Uint32Array.from(chosen.length > 0 ? chosen : own), cell));
}

/** Nothing stands until the pointer moves or lifts, in case it is half of a pinch. */
function build(first: Point, stands: boolean): Stroke {
  let from = first;
  const move = (to: Point) => {
    alter((battle) => {
      for (const cell of dabs(from, to, 1).map(cellAt))
        if (cell !== undefined) battle.build(cell, BUILDING_SIDE, stands);
    });
    from = to;
  };
  return { move, end: () => move(from) };
}

export const surface: Surface = {
  camera,
  pointer,
  press(at, isSecondary) {
    if (isSecondary || tool.value === "order") return { end: () => order(at) };
    return tool.value === "select" ? select(at) : build(at, tool.value === "build");
  },
  nudge(from, way) {
    const { width, height } = battle();
    const moved = (axis: 0 | 1, length: number) =>
      from ? Math.min(Math.max(from[axis] + way[axis] * BUILDING_SIDE, 0.5), length - 0.5) : length / 2;
    return [moved(0, width), moved(1, height)];
  },
};
