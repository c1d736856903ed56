import * as check from "./check.js";
import { type Goal, goal } from "./goal.js";
import type { PointLike } from "./types.js";

/** An order for the units of a crowd. */
export type Order =
  /** Go to a point. The unit is stranded if the point is in a wall, or if no path leads there. */
  | PointLike
  /** Go to a point, or as near to it as possible. Use this for a player's click. */
  | { near: PointLike }
  /** Go to any cell of a goal, such as the cells round a building. */
  | { reach: Goal }
  /** Stay within `distance` of another unit, measured from edge to edge. */
  | { follow: number; distance: number }
  /** Pass through each point without stopping, and stop at the last. */
  | { through: Iterable<PointLike> }
  /** Pass through each point, and start again after the last. */
  | { patrol: Iterable<PointLike> }
  /** Move at this velocity, and slide along walls. Use this for a unit that the player steers. */
  | { velocity: PointLike }
  /** Move towards the nearest unit that is not a friend. */
  | "hunt"
  /** Stop, and do not make way for friends. Enemies can push the unit. */
  | "stand"
  /** Stop, and let nobody push the unit. */
  | "hold";

const WITH_POINTS = { near: check.point, velocity: check.point, through: check.points, patrol: check.points };

/** @internal */
export function order(value: unknown): object {
  if (value === "hunt" || value === "stand" || value === "hold") return { kind: value };
  if (check.isObject(value)) {
    if ("length" in value || "x" in value) return { kind: "to", points: check.point(value, "the point") };
    if ("reach" in value) return { goal: goal(value.reach) };
    if ("follow" in value) {
      const leader = check.unitId(value.follow, "follow");
      return { kind: "follow", leader, distance: check.number(value.distance, "distance") };
    }
    for (const [kind, points] of Object.entries(WITH_POINTS)) {
      if (kind in value) return { kind, points: points(value[kind], kind) };
    }
  }
  const forms = 'a point, "hunt", "stand", "hold", or an object with near, reach, follow, through, patrol or velocity';
  throw check.wrongType("an order", forms, value);
}
