import * as check from "./check.js";
import { sight } from "./goal.js";
import { Overlay } from "./overlay.js";
import type { CellLike, Layout, Moves, Sight, Wrap } from "./types.js";

/** How one kind of unit moves. */
export interface ClassOptions {
  /** When a unit may step diagonally. The default is 8. */
  moves?: Moves;
  /** The side of the square that a unit covers, from 1 to 8 cells. */
  size?: number;
  /** The cost of each terrain id, from 1 to 65,535. `null` forbids the terrain. */
  costs?: Readonly<Record<number, number | null>> | ReadonlyMap<number, number | null>;
  /** Whether a diagonal step is as long as a straight one. */
  diagonalsCostOne?: boolean;
}

/** The shape of a map, and its default class. */
export interface MapOptions extends ClassOptions {
  layout?: Layout;
  wrap?: Wrap;
  /** The coordinates of the top-left cell, which may be negative. */
  origin?: CellLike;
}

export interface LinkOptions {
  /** The default is 1. */
  cost?: number;
  /** Whether there is also a link in the opposite direction. */
  bothWays?: boolean;
  /** The classes that may use the link. The default is all. */
  onlyFor?: Iterable<number>;
}

export interface EdgeOptions {
  /** Whether the step is forbidden. */
  closed?: boolean;
  /** Whether the edge blocks sight. */
  opaque?: boolean;
  /** How much more the step costs. */
  extraCost?: number;
  /** What the step pays in place of the terrain's cost. */
  fixedCost?: number;
  /** Whether the rule also applies to the opposite step. */
  bothWays?: boolean;
  /** The classes to which the rule applies. The default is all. */
  onlyFor?: Iterable<number>;
}

export interface ForClass {
  /** The id that `addClass` returned. The default class is 0. */
  unitClass?: number;
}

export interface SearchOptions extends ForClass {
  /** Cells that count as walls in this search. */
  avoid?: Iterable<CellLike>;
  /** Extra costs and obstacles. */
  overlay?: Overlay;
}

export interface RangeOptions extends SearchOptions {
  /** The search does not look beyond this cost. */
  maxCost?: number;
  /** The cost of changing direction by a quarter turn. */
  turnCost?: number;
  /** The direction at the start, as an offset such as `[0, 1]`. */
  facing?: CellLike;
  /** Lets the unit walk out of a wall that covers it. */
  leaveBlockedStart?: boolean;
}

export interface NearestOptions extends RangeOptions {
  /** Ends the path next to the cell, as a woodcutter stops next to a tree. */
  beside?: boolean;
}

export interface PathOptions extends RangeOptions {
  /** Cells that the path must pass, in order. */
  via?: Iterable<CellLike>;
  /** If the goal cannot be reached, ends as near to it as possible. */
  orNearest?: boolean;
  /** The unit's points in each turn. The path then takes the fewest turns. */
  perTurn?: number;
  /** The default is the fastest exact one. */
  algorithm?:
    | "auto"
    | "astar"
    | "jump"
    | "blocks"
    | "dijkstra"
    | "bidirectional"
    | "bfs"
    | "dfs"
    | "greedy"
    | "turns"
    | "wall";
  /** The heuristic of A*. */
  estimate?: "auto" | "octile" | "straight-line" | "city-block" | "square" | "none";
  /** A factor for that heuristic. Above 1, the path may not be the cheapest. */
  weight?: number;
}

export interface FieldOptions extends SearchOptions {
  /** The cost at which each goal starts. The default is 0 for all. */
  goalCosts?: Iterable<number>;
  /** Makes the field lead away from the goals. A usual value is 1.2. With more, units take more risk. */
  flee?: number;
}

export interface AnyAngleOptions extends ForClass {
  /** If the goal cannot be reached, ends as near to it as possible. */
  orNearest?: boolean;
}

export interface BakeOptions extends ForClass {
  /** Whether to speed up any-angle routes too. */
  anyAngle?: boolean;
  /** The most bytes that the bake may use. */
  memoryLimit?: number;
}

export interface LookOptions {
  /** The default is no limit. */
  radius?: number;
  /** With `degrees`, makes the view a cone. It is an offset such as `[0, 1]`. */
  facing?: CellLike;
  /** The width of the cone. */
  degrees?: number;
}

export interface ViewOptions extends LookOptions {
  sight?: Sight;
}

const FORBIDDEN = -1;

function costs(value: unknown, what: string): number[] {
  return check
    .entries(value, what)
    .flatMap(([terrain, cost]) => [
      check.uint8(Number(terrain), "a terrain id"),
      cost === null ? FORBIDDEN : check.uint16(cost, "a cost"),
    ]);
}

const { boolean, cell, cells, number, string } = check;
const unitClass = check.classId;
const onlyFor = check.list(unitClass);
const ofClass = { moves: check.name, size: check.uint8, costs, diagonalsCostOne: boolean };
const ofSearch = { unitClass, avoid: cells, overlay: (value: unknown) => Overlay.rawOf(value).share() };
const ofRange = { ...ofSearch, maxCost: number, turnCost: number, facing: cell, leaveBlockedStart: boolean };
const ofPath = { via: cells, orNearest: boolean, perTurn: number, algorithm: string, estimate: string, weight: number };
const ofEdge = { closed: boolean, opaque: boolean, extraCost: number, fixedCost: check.uint16 };
const ofLook = { radius: check.uint32, facing: cell, degrees: number };

/** @internal The check for each kind of options. */
export const optionsOf = {
  class: check.options<ClassOptions>(ofClass),
  map: check.options<MapOptions>({ ...ofClass, layout: string, wrap: string, origin: cell }),
  link: check.options<LinkOptions>({ cost: number, bothWays: boolean, onlyFor }),
  edge: check.options<EdgeOptions>({ ...ofEdge, bothWays: boolean, onlyFor }),
  lookup: check.options<ForClass>({ unitClass }),
  range: check.options<RangeOptions>(ofRange),
  nearest: check.options<NearestOptions>({ ...ofRange, beside: boolean }),
  path: check.options<PathOptions>({ ...ofRange, ...ofPath }),
  field: check.options<FieldOptions>({ ...ofSearch, goalCosts: check.list(number), flee: number }),
  anyAngle: check.options<AnyAngleOptions>({ unitClass, orNearest: boolean }),
  bake: check.options<BakeOptions>({ unitClass, anyAngle: boolean, memoryLimit: check.count }),
  look: check.options<LookOptions>(ofLook),
  view: check.options<ViewOptions>({ ...ofLook, sight }),
};
