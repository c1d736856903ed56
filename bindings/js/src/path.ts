import { Cells } from "./cells.js";
import * as check from "./check.js";
import { TileMap } from "./map.js";
import type { Pooled } from "./pool.js";
import type { Cell, Point } from "./types.js";
import * as core from "./wasm/core.js";

/** Straight lines at any angle between the centres of cells. `Path.smooth` makes it. */
export interface SmoothPath {
  readonly cost: number;
  /** The start, each cell at which the path turns, and the end. */
  readonly waypoints: Cell[];
  /** The indices of the waypoints that are reached in one move, through a link or across a wrapped edge. */
  readonly hops: number[];
}

/** The shortest line through open space. `TileMap.findAnyAngle` finds it. */
export interface Polyline {
  /** The start, each corner at which the line bends, and the end. */
  readonly waypoints: Point[];
  /** The length, in cells. */
  readonly length: number;
  /** The length times the cost of the terrain. */
  readonly cost: number;
}

type Details = Pick<Path, "waypoints" | "hops" | "turnEnds" | "goalIndex" | "wanted">;

/** A path from cell to cell, with its exact cost. Iterating over it gives its cells, from the start to the end. */
export class Path implements Iterable<Cell> {
  /** The cost of the path when it was found. */
  readonly cost: number;
  // A saved path, which is read only when its cells are needed. It holds no memory in WebAssembly.
  readonly #saved: Pooled;
  readonly #stride: 2 | 3;
  #cells: Cells | undefined;
  #details: Details | undefined;

  /** @internal */
  constructor(finder: core.Finder, stride: 2 | 3) {
    this.cost = finder.cost();
    this.#saved = finder.path_bytes();
    this.#stride = stride;
  }

  get #bytes(): Uint8Array {
    return this.#saved.buffer.subarray(this.#saved.start, this.#saved.end);
  }

  #read(): Details {
    this.#details ??= core.path_details(this.#bytes, this.#stride) as Details;
    return this.#details;
  }

  /** Every cell, from the start to the end. */
  get cells(): Cells {
    this.#cells ??= new Cells(core.path_cells(this.#bytes, this.#stride), this.#stride);
    return this.#cells;
  }

  /** The number of cells, which is one more than the number of moves. */
  get length(): number {
    return this.cells.length;
  }

  /** The first cell. */
  get start(): Cell {
    return this.cells.at(0) as Cell;
  }

  /** The last cell. */
  get end(): Cell {
    return this.cells.at(-1) as Cell;
  }

  /** The start, each cell at which the path turns, and the end. */
  get waypoints(): readonly Cell[] {
    return this.#read().waypoints;
  }

  /** The indices of the waypoints that are reached in one move, through a link or across a wrapped edge. */
  get hops(): readonly number[] {
    return this.#read().hops;
  }

  /** The cell at which each turn ends, if the search had the option `perTurn`. */
  get turnEnds(): readonly Cell[] {
    return this.#read().turnEnds;
  }

  /** Which goal of `{ any }` the path has reached. It is 0 for other goals, and `undefined` if no goal was reached. */
  get goalIndex(): number | undefined {
    return this.#read().goalIndex;
  }

  /** The cell that `TileMap.nearest` has found, or `undefined` for a path from another search. */
  get wanted(): Cell | undefined {
    return this.#read().wanted;
  }

  /** Returns whether every step is legal on the map as it is now. */
  isValid(map: TileMap): boolean {
    return core.path_is_valid(this.#bytes, TileMap.rawOf(map));
  }

  /** Returns what the path costs on the map as it is now, or `undefined` if it is no longer valid. */
  costOn(map: TileMap): number | undefined {
    return core.path_cost_on(this.#bytes, TileMap.rawOf(map));
  }

  /** Replaces parts of the path with straight lines that keep a unit of this radius clear of the walls. */
  smooth(map: TileMap, radius = 0): SmoothPath {
    return core.path_smooth(this.#bytes, TileMap.rawOf(map), check.number(radius, "the radius"));
  }

  [Symbol.iterator](): IterableIterator<Cell> {
    return this.cells[Symbol.iterator]();
  }

  toJSON(): { cost: number; cells: Cell[] } {
    return { cost: this.cost, cells: [...this] };
  }
}
