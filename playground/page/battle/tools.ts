// What a press on the field does.

import { signal } from "@preact/signals";
import type { Point } from "../ui/camera";
import { distance, nudgeWithin, paintStroke, type Stroke, type Surface } from "../ui/surface";
import { send } from "./orders";
import { alter, BLUE, battle, camera, selection, soldiers } from "./store";

export const TOOLS = {
  select: { label: "Select", icon: "select" },
  order: { label: "Order", icon: "order" },
  waypoint: { label: "Waypoint", icon: "waypoint" },
  build: { label: "Build", icon: "build" },
  raze: { label: "Raze", icon: "erase" },
} as const;

/** In cells, as is the next. */
export const BUILDING_SIDE = 3;
const PICKING_REACH = 3;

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

/** A drag that stays within `reach` is a click. */
function select(from: Point, reach: number): Stroke {
  const cancel = () => (lasso.value = undefined);
  return {
    move: (to) => (lasso.value = [from, to]),
    cancel,
    end() {
      const to = lasso.value?.[1] ?? from;
      const spans = (axis: 0 | 1, at: number) => (at - from[axis]) * (at - to[axis]) <= 0;
      const boxed = soldiers.value.filter(({ x, y, side }) => side === BLUE && spans(0, x) && spans(1, y));
      selection.value = new Set(distance(from, to) < reach ? nearest(from) : boxed.map(({ id }) => id));
      cancel();
    },
  };
}

function build(first: Point, stands: boolean): Stroke {
  battle().beginBuilding();
  return paintStroke(first, 1, (points) =>
    alter((battle) => {
      for (const cell of points.flatMap((point) => cellAt(point) ?? []))
        battle.build(cell, BUILDING_SIDE, stands);
    }),
  );
}

export const surface: Surface = {
  camera,
  pointer,
  press(at, { isSecondary, isShifted, reach }) {
    const chosen = tool.value;
    if (isSecondary || chosen === "order" || chosen === "waypoint") {
      return { end: () => send(at, isShifted || chosen === "waypoint") };
    }
    return chosen === "select" ? select(at, reach) : build(at, chosen === "build");
  },
  nudge: nudgeWithin(battle, BUILDING_SIDE),
};
