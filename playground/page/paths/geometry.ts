import { type Layout, Projection } from "../engine";
import type { Box, Point } from "../ui/camera";
import { distance } from "../ui/surface";

/** The height of a regular hexagon that is one wide. */
const HEX = 2 / Math.sqrt(3);

export interface Side {
  ends: [Point, Point];
  middle: Point;
  /** The cell on its other side, if the map has one. */
  beyond: number | undefined;
}

/** The box round a cell, which is about one across. */
function tileOf(layout: Layout): Point {
  if (layout.startsWith("hex")) return layout.endsWith("r") ? [1, HEX] : [HEX, 1];
  return layout === "square" ? [1, 1] : layout === "isometric" ? [1.7, 1.1] : [1.4, 1.4];
}

/** Where the library's projection puts the cells of a map. Every floor is drawn in the same place. */
export class Geometry {
  /** A cell's corners, from its middle. */
  readonly outline: Point[];
  readonly bounds: Box;
  readonly projection: Projection;
  /** The number of cells on a floor. */
  readonly area: number;
  private readonly centres: Float32Array;

  constructor(
    readonly layout: Layout,
    readonly width: number,
    readonly height: number,
  ) {
    this.projection = new Projection(layout, tileOf(layout));
    this.area = width * height;
    this.centres = this.projection.centres(width, height);
    const first = this.centre(0);
    this.outline = this.projection.outline([0, 0]).map(([x, y]) => [x - first[0], y - first[1]]);
    const [[left, right], [top, bottom]] = [this.extent(0), this.extent(1)];
    this.bounds = { left, top, width: right - left, height: bottom - top };
  }

  free() {
    this.projection.free();
  }

  centre(cell: number): Point {
    const place = 2 * (cell % this.area);
    return [this.centres[place] ?? 0, this.centres[place + 1] ?? 0];
  }

  floorOf(cell: number) {
    return Math.floor(cell / this.area);
  }

  cellAt(point: Point, floor: number) {
    const [x, y] = this.projection.cellAt(point);
    return x >= 0 && y >= 0 && x < this.width && y < this.height
      ? floor * this.area + y * this.width + x
      : undefined;
  }

  sides(cell: number): Side[] {
    const [x, y] = this.centre(cell);
    return this.outline.map((corner, place) => {
      const next = this.outline[(place + 1) % this.outline.length] ?? corner;
      const way: Point = [corner[0] + next[0], corner[1] + next[1]];
      return {
        ends: [
          [x + corner[0], y + corner[1]],
          [x + next[0], y + next[1]],
        ],
        middle: [x + way[0] / 2, y + way[1] / 2],
        beyond: this.cellAt([x + way[0], y + way[1]], this.floorOf(cell)),
      };
    });
  }

  /** Whether two cells touch on the screen. A step across a wrapped edge or through a link does not. */
  touch(a: number, b: number) {
    const reach = 2.01 * Math.max(...this.outline.map((corner) => Math.hypot(...corner)));
    return this.floorOf(a) === this.floorOf(b) && distance(this.centre(a), this.centre(b)) <= reach;
  }

  /** The middle of a unit of `size` cells a side. Its shape is its cell's, grown away from the first corner. */
  unitCentre(cell: number, size: number): Point {
    const [first, second] = /^staggered.*q$/.test(this.layout) ? ([0, 1] as const) : ([1, 0] as const);
    const anchor = this.outline.reduce((a, b) =>
      (a[first] - b[first] || a[second] - b[second]) < 0 ? a : b,
    );
    const [x, y] = this.centre(cell);
    return [x - (size - 1) * anchor[0], y - (size - 1) * anchor[1]];
  }

  /** Takes a picture with a pixel for each cell onto the map. Shifted lines are off by a quarter of a cell. */
  pixelTransform(): DOMMatrix {
    const at = (column: number, row: number) => this.projection.centre([column, row]);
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
