import * as check from "./check.js";
import type { Cell, CellLike } from "./types.js";

/** The size and the place of a map, which say where each cell is in an array of the whole map. */
export interface Grid {
  readonly width: number;
  readonly height: number;
  readonly floors: number;
  readonly origin: readonly [x: number, y: number];
}

/** Returns the index of a cell, or -1 outside the map. */
export function indexOf({ width, height, floors, origin }: Grid, cell: CellLike): number {
  const [x, y, floor] = check.cellNumbers(cell, "the cell");
  const [column, row] = [x - origin[0], y - origin[1]];
  const isInside = column >= 0 && column < width && row >= 0 && row < height && floor < floors;
  return isInside ? (floor * height + row) * width + column : -1;
}

export function cellAt({ width, height, floors, origin }: Grid, index: number): Cell {
  const rows = Math.floor(index / width);
  const [x, y] = [origin[0] + (index % width), origin[1] + (rows % height)];
  return floors > 1 ? [x, y, Math.floor(rows / height)] : [x, y];
}
