import { Grid } from "../engine";
import type { Box, Point } from "../ui/camera";

/** Where the library's projection puts the cells of a map. */
export class Geometry {
  /** A cell's corners, from its middle. */
  readonly outline: Point[];
  readonly bounds: Box;
  private readonly grid: Grid;
  private readonly centres: Float32Array;

  constructor(
    readonly layout: string,
    readonly width: number,
    readonly height: number,
  ) {
    this.grid = new Grid(layout, width, height);
    this.centres = this.grid.centres();
    const corners = this.grid.outline();
    this.outline = Array.from({ length: corners.length / 2 }, (_, corner) => pointAt(corners, corner));
    const [[left, right], [top, bottom]] = [this.extent(0), this.extent(1)];
    this.bounds = { left, top, width: right - left, height: bottom - top };
  }

  free() {
    this.grid.free();
  }

  centre(cell: number): Point {
    return pointAt(this.centres, cell);
  }

  cellAt(point: Point) {
    return this.grid.cellAt(...point);
  }

  /** The middle of a unit of `size` cells a side. Its shape is its cell's, grown away from the first corner. */
  unitCentre(cell: number, size: number): Point {
    const [first, second] = this.layout === "staggered-columns" ? ([0, 1] as const) : ([1, 0] as const);
    const anchor = this.outline.reduce((a, b) =>
      (a[first] - b[first] || a[second] - b[second]) < 0 ? a : b,
    );
    const [x, y] = this.centre(cell);
    return [x - (size - 1) * anchor[0], y - (size - 1) * anchor[1]];
  }

  /** Takes a picture with a pixel for each cell onto the map. Shifted lines are off by a quarter of a cell. */
  pixelTransform(): DOMMatrix {
    const at = (column: number, row: number) => pointAt(this.grid.centre(column, row), 0);
    const [first, across, down, second] = [at(0, 0), at(2, 0), at(0, 2), at(1, 1)];
    const step = (to: Point) => [(to[0] - first[0]) / 2, (to[1] - first[1]) / 2];
    const middle = [(first[0] + second[0]) / 2, (first[1] + second[1]) / 2];
    return new DOMMatrix([...step(across), ...step(down), ...middle]).translate(-1, -1);
  }

  private extent(axis: 0 | 1): Point {
    let [least, most] = [Infinity, -Infinity];
    for (let place: number = axis; place < this.centres.length; place += 2) {
      least = Math.min(least, this.centres[place] ?? least);
      most = Math.max(most, this.centres[place] ?? most);
    }
    const reach = Math.max(...this.outline.map((corner) => corner[axis]));
    return [least - reach, most + reach];
  }
}

function pointAt(pairs: Float32Array, index: number): Point {
  return [pairs[2 * index] ?? 0, pairs[2 * index + 1] ?? 0];
}
