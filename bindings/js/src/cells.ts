import type { Cell } from "./types.js";

/** A list of cells, stored in one typed array. You can iterate over it, or pass it wherever cells are needed. */
export class Cells implements Iterable<Cell> {
  /** The x and y of each cell in turn. On a map with floors, each cell's floor follows its y. */
  readonly array: Int32Array;
  /** How many numbers each cell has in `array`. */
  readonly stride: 2 | 3;

  /** @internal */
  constructor(array: Int32Array, stride: 2 | 3) {
    this.array = array;
    this.stride = stride;
  }

  /** The number of cells. */
  get length(): number {
    return this.array.length / this.stride;
  }

  /** Returns one cell. A negative index counts from the end. */
  at(index: number): Cell | undefined {
    const first = this.stride * (index < 0 ? index + this.length : index);
    const x = this.array[first];
    const y = this.array[first + 1];
    if (x === undefined || y === undefined || !Number.isInteger(index)) return undefined;
    return this.stride === 2 ? [x, y] : [x, y, this.array[first + 2] as number];
  }

  *[Symbol.iterator](): IterableIterator<Cell> {
    for (let index = 0; index < this.length; index++) yield this.at(index) as Cell;
  }

  toJSON(): Cell[] {
    return [...this];
  }
}
