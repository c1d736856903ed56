import type { Cells } from "./cells.js";
import { type Grid, indexOf } from "./grid.js";
import type { Cell, CellLike } from "./types.js";

/** The cells that a unit can reach, each with its least cost. `TileMap.range` makes it. */
export class Range implements Iterable<Cell> {
  /** The cells. The start is first. */
  readonly cells: Cells;
  /** The least cost to each of `cells`. */
  readonly costs: Float64Array;
  readonly #grid: Grid;
  #costOfIndex: Map<number, number | undefined> | undefined;

  /** @internal */
  constructor(grid: Grid, cells: Cells, costs: Float64Array) {
    this.#grid = grid;
    this.cells = cells;
    this.costs = costs;
  }

  /** The number of cells. */
  get size(): number {
    return this.costs.length;
  }

  /** Returns the least cost to a cell, or `undefined` if it is out of range. */
  costTo(cell: CellLike): number | undefined {
    this.#costOfIndex ??= new Map(
      Array.from(this.cells, (each, place) => [indexOf(this.#grid, each), this.costs[place]]),
    );
    return this.#costOfIndex.get(indexOf(this.#grid, cell));
  }

  /** Returns whether a cell is in range. */
  has(cell: CellLike): boolean {
    return this.costTo(cell) !== undefined;
  }

  [Symbol.iterator](): IterableIterator<Cell> {
    return this.cells[Symbol.iterator]();
  }
}
