import { cellAt, type Grid, indexOf } from "./grid.js";
import type { Cell, CellLike } from "./types.js";

/**
 * A flow field: for every cell, the cost to the nearest goal and the next cell on the way. `TileMap.field` makes it.
 *
 * After an edit, it still describes the map as it was.
 */
export class Field {
  /** The cost from each cell, in the order of `TileMap.toArray`. It is `Infinity` where there is no path. */
  readonly costs: Float64Array;
  /** For each cell, the index of the next cell on a cheapest path. It is -1 at a goal, and where there is no path. */
  readonly next: Int32Array;
  readonly #grid: Grid;

  /** @internal */
  constructor(grid: Grid, costs: Float64Array, next: Int32Array) {
    this.#grid = grid;
    this.costs = costs;
    this.next = next;
  }

  /** Returns the least cost from a cell to a goal, or `undefined` if there is no path. */
  costFrom(cell: CellLike): number | undefined {
    const cost = this.costs[indexOf(this.#grid, cell)];
    return cost === Infinity ? undefined : cost;
  }

  /** Returns the next cell on a cheapest path, or `undefined` if the cell is a goal or has no path. */
  nextFrom(cell: CellLike): Cell | undefined {
    const next = this.next[indexOf(this.#grid, cell)] ?? -1;
    return next < 0 ? undefined : cellAt(this.#grid, next);
  }
}
