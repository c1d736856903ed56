// A recorded search, which can be wound to any step. A step is one expansion, with the cells that it opens.

/** About 150 MB. A search by turns, which reaches each cell from every side, could otherwise fill a page's memory. */
const MOST_EVENTS = 4_000_000;
const NONE = -1;

export const [UNREACHED, OPEN, CLOSED_CELL] = [0, 1, 2];

/** A cell's numbers in the textbook view. */
export interface Note {
  g: number;
  h: number;
  parent: number | undefined;
  /** The step that last expanded it, from 1. */
  order: number | undefined;
}

export class Replay {
  /** For each cell, whether it is unreached, open or closed. */
  readonly marks: Uint8Array;
  // The events, in one list for each of their numbers.
  private readonly cells: number[] = [];
  private readonly parents: number[] = [];
  private readonly gs: number[] = [];
  private readonly hs: number[] = [];
  /** For each step, the place of the event that begins it. */
  private readonly expansions: number[] = [];
  /** For each cell, the place of its latest event, and the step that last expanded it. */
  private readonly latest: Int32Array;
  private readonly orders: Uint32Array;
  /** How many of the events and of the steps those have seen. */
  private played = 0;
  private step = 0;

  constructor(cells: number) {
    this.marks = new Uint8Array(cells);
    this.latest = new Int32Array(cells).fill(NONE);
    this.orders = new Uint32Array(cells);
  }

  get steps() {
    return this.expansions.length;
  }

  record(isExpansion: boolean, cell: number, parent: number | undefined, g: number, h: number) {
    if (this.cells.length === MOST_EVENTS) {
      throw new Error(`this search has more than ${MOST_EVENTS} events, the most that are recorded`);
    }
    if (isExpansion) this.expansions.push(this.cells.length);
    this.cells.push(cell);
    this.parents.push(parent ?? NONE);
    this.gs.push(g);
    this.hs.push(h);
  }

  /** Winds to the moment when this many steps are done. */
  seek(step: number) {
    const end = this.expansions[step] ?? this.cells.length;
    if (end < this.played) {
      this.marks.fill(UNREACHED);
      this.latest.fill(NONE);
      this.orders.fill(0);
      this.played = this.step = 0;
    }
    for (; this.played < end; this.played++) {
      const [cell, isExpansion] = [this.cells[this.played] ?? 0, this.expansions[this.step] === this.played];
      this.latest[cell] = this.played;
      this.marks[cell] = isExpansion ? CLOSED_CELL : OPEN;
      if (isExpansion) this.orders[cell] = ++this.step;
    }
  }

  /** A cell's numbers, if it has been reached. */
  note(cell: number): Note | undefined {
    const event = this.latest[cell] ?? NONE;
    const [g, h, parent] = [this.gs[event], this.hs[event], this.parents[event]];
    if (g === undefined || h === undefined) return undefined;
    return { g, h, parent: parent === NONE ? undefined : parent, order: this.orders[cell] || undefined };
  }

  /** A cell, its parent, and so on. By default it begins at the cell that the last step expanded. */
  lineage(first = this.cells[this.expansions[this.step - 1] ?? NONE]): number[] {
    // A cell can be reached more than once, as by a wall follower, and its parents then form a ring.
    const cells = new Set<number>();
    for (let cell = first; cell !== undefined && !cells.has(cell); cell = this.note(cell)?.parent)
      cells.add(cell);
    return [...cells];
  }
}
