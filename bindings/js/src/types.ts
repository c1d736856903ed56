/** A cell that giljabi returns. It has a floor only on a map with floors. */
export type Cell = [x: number, y: number, floor?: number];

/** A point that giljabi returns. */
export type Point = [x: number, y: number];

/** A cell that you pass: `[x, y]`, `[x, y, floor]`, or an object such as a Phaser vector. The numbers must be whole. */
export type CellLike = readonly (number | undefined)[] | Coordinates;

/** A point that you pass, in the same forms as a cell. The centre of cell `[3, 2]` is `[3.5, 2.5]`. */
export type PointLike = CellLike;

export interface Coordinates {
  readonly x: number;
  readonly y: number;
  readonly floor?: number;
}

/** A rectangle of cells, of which `x, y` is the top-left one. */
export interface Rectangle extends Coordinates {
  readonly width: number;
  readonly height: number;
}

/** The shape and arrangement of cells. With `-r`, odd or even rows are shifted right. With `-q`, columns are shifted down. */
export type Layout = "square" | "isometric" | `${"hex" | "staggered"}-${"odd" | "even"}-${"r" | "q"}`;

/** Which edges of a map are joined to the opposite edge. */
export type Wrap = "none" | "x" | "y" | "xy";

/** A diagonal step needs both cells beside it open under `8`, one under `8-cut`, and none under `8-squeeze`. */
export type Moves = 4 | 8 | "4" | "8" | "8-cut" | "8-squeeze";

/** How a search has ended, or `"pending"` if it has not. Only `"found"` and `"nearest"` come with a path. */
export type Outcome<Found> =
  | { readonly status: "found" | "nearest"; readonly path: Found }
  | {
      readonly status: "unreachable" | "start_blocked" | "goal_blocked" | "too_far" | "pending" | "map_changed";
      readonly path: null;
    };

/** Which terrains block sight. By default only walls do. */
export interface Sight {
  /** Terrain ids that block sight, as a forest does. */
  opaque?: Iterable<number>;
  /** Terrain ids that let sight pass, even the wall 0. */
  transparent?: Iterable<number>;
  /** Whether sight stops between two opaque cells that touch only at a corner. */
  closeGaps?: boolean;
}

/** A one-way link, such as a teleporter or one direction of a staircase. */
export interface Link {
  readonly from: Cell;
  readonly to: Cell;
  readonly cost: number;
}

/** The rule for the step from a cell to its neighbour. */
export interface Edge {
  readonly from: Cell;
  readonly to: Cell;
  readonly closed: boolean;
  readonly extraCost: number;
  readonly fixedCost?: number;
}
