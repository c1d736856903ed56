import * as check from "./check.js";
import { engine } from "./engine.js";
import { Handle } from "./handle.js";
import type { CellLike } from "./types.js";
import type * as core from "./wasm/core.js";

/** Extra costs and obstacles, such as danger or other units. They apply only to the searches that get the overlay. */
export class Overlay extends Handle {
  constructor() {
    super(new (engine().Overlay)());
  }

  /** @internal */
  static rawOf(overlay: unknown): core.Overlay {
    if (overlay instanceof Overlay) return overlay.#raw;
    throw check.wrongType("the overlay", "an Overlay", overlay);
  }

  get #raw(): core.Overlay {
    return this.contents as core.Overlay;
  }

  /** Makes each step into one of these cells cost this much more. Whole numbers keep searches fast. */
  addCost(cells: Iterable<CellLike>, cost: number): void {
    this.#raw.add_cost(check.cells(cells, "the cells"), check.number(cost, "the cost"));
  }

  /** Forbids these cells, for example because enemies stand there. */
  occupy(cells: Iterable<CellLike>): void {
    this.#raw.occupy(check.cells(cells, "the cells"));
  }

  /** Lets a unit pass through these cells but not stop there, for example because friends stand there. */
  passOnly(cells: Iterable<CellLike>): void {
    this.#raw.pass_only(check.cells(cells, "the cells"));
  }

  /** Makes a move end when it enters one of these cells, as a zone of control does. */
  endMove(cells: Iterable<CellLike>): void {
    this.#raw.end_move(check.cells(cells, "the cells"));
  }

  /** Removes the extra costs and the obstacles of these cells. */
  remove(cells: Iterable<CellLike>): void {
    this.#raw.remove(check.cells(cells, "the cells"));
  }

  /** Removes everything. */
  clear(): void {
    this.#raw.clear();
  }

  /** Returns the extra cost of entering a cell. */
  cost(cell: CellLike): number {
    return this.#raw.cost(check.cell(cell, "the cell"));
  }
}
