declare module "l1-path-finder" {
  import type { NdArray } from "ndarray";

  export default function createPlanner(walls: NdArray): {
    /** Adds the turns of the path to `path`, and returns its length. */
    search(row: number, column: number, toRow: number, toColumn: number, path: number[]): number;
  };
}
