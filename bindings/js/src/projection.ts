import * as check from "./check.js";
import { engine } from "./engine.js";
import { Handle } from "./handle.js";
import type { CellLike, Layout, Point, PointLike } from "./types.js";
import type * as core from "./wasm/core.js";

export interface ProjectionOptions {
  /** The length of the two sides of a hexagon that lie on its box. The default makes a regular hexagon. */
  hexSide?: number;
  /** Moves every cell on the screen. */
  offset?: PointLike;
  /** Makes y grow upward on the screen. */
  yUp?: boolean;
}

const projectionOptions = check.options<ProjectionOptions>({
  hexSide: check.number,
  offset: check.point,
  yUp: check.boolean,
});

/** Converts between the cells of a layout and points on the screen. */
export class Projection extends Handle {
  /** @param tileSize The width and the height of the box that each cell fills. */
  constructor(layout: Layout, tileSize: PointLike, options?: ProjectionOptions) {
    const size = check.point(tileSize, "the tile size");
    super(new (engine().Projection)(check.string(layout, "the layout"), size, projectionOptions(options)));
  }

  get #raw(): core.Projection {
    return this.contents as core.Projection;
  }

  /** Returns the centre of a cell on the screen. */
  centre(cell: CellLike): Point {
    return this.#raw.centre(check.cell(cell, "the cell"));
  }

  /** Returns the x and y of each cell's centre in turn, row by row, for a map of this size. */
  centres(width: number, height: number, origin: CellLike = [0, 0]): Float32Array {
    return this.#raw.centres(
      check.uint32(width, "width"),
      check.uint32(height, "height"),
      check.cell(origin, "the origin"),
    );
  }

  /** Returns the four or six corners of a cell on the screen. */
  outline(cell: CellLike): Point[] {
    return this.#raw.outline(check.cell(cell, "the cell"));
  }

  /** Returns the cell that contains a point of the screen, such as a click. */
  cellAt(point: PointLike): [x: number, y: number] {
    return this.#raw.cell_at(check.point(point, "the point"));
  }

  /** Converts a point on the map, such as a unit's position, to a point on the screen. */
  toScreen(point: PointLike): Point {
    return this.#raw.to_screen(check.point(point, "the point"));
  }

  /** Converts a point on the screen to a point on the map. */
  toMap(point: PointLike): Point {
    return this.#raw.to_map(check.point(point, "the point"));
  }
}
