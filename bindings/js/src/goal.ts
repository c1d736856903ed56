import * as check from "./check.js";
import type { CellLike, Rectangle, Sight } from "./types.js";

/** The cells at which a path may end. It ends at the one that is cheapest to reach. */
export type Goal =
  | SingleGoal
  /** Any of these cells or goals. `Path.goalIndex` says which one was reached. */
  | { any: Iterable<SingleGoal> };

export type SingleGoal =
  | CellLike
  /** Any cell at a distance from `atLeast` to `within` from the cell `of`, which may be blocked itself. */
  | { within: number; of: CellLike; atLeast?: number }
  /** The same, but the unit must also see the cell. */
  | { within: number; inSightOf: CellLike; atLeast?: number; sight?: Sight }
  /** Any cell next to a rectangle, such as a building. */
  | { beside: Rectangle };

const terrains = check.list(check.uint8);

/** @internal */
export const sight = check.options<Sight>({ opaque: terrains, transparent: terrains, closeGaps: check.boolean });

const ring = check.options({ within: check.uint32, atLeast: check.uint32, of: check.cell });
const ringInSight = check.options({ within: check.uint32, atLeast: check.uint32, inSightOf: check.cell, sight });

function isCell(value: unknown): boolean {
  return !check.isObject(value) || "length" in value || "x" in value;
}

function singleGoal(value: unknown, what: string): object {
  if (isCell(value)) return { cells: check.cell(value, what) };
  const { within, beside, inSightOf } = value as Record<string, unknown>;
  if (beside != null) return { kind: "beside", area: check.rectangle(beside, "beside") };
  if (within == null) throw check.wrongType(what, "a cell, { within, of }, { within, inSightOf } or { beside }", value);
  const fields = inSightOf == null ? ring(value) : ringInSight(value);
  const kind = inSightOf != null ? "inSight" : "atLeast" in fields ? "ring" : "within";
  const cells = check.cell(fields.of ?? fields.inSightOf, "of");
  return { kind, cells, least: fields.atLeast, most: fields.within, sight: fields.sight };
}

/** @internal */
export function goal(value: unknown, what = "the goal"): object {
  if (!check.isObject(value) || !("any" in value)) return singleGoal(value, what);
  const parts = check.list((part) => part)(value.any, "any");
  if (parts.every(isCell)) return { kind: "cells", cells: check.cells(parts, "any") };
  return { kind: "parts", parts: check.list(singleGoal)(parts, "any") };
}
