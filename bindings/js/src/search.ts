import * as check from "./check.js";
import { TileMap } from "./map.js";
import { Path } from "./path.js";
import type { Cell, Outcome } from "./types.js";
import * as core from "./wasm/core.js";

/** One moment of a search, for drawing it. */
export interface SearchEvent {
  /** A node is opened when it is reached, expanded before its successors are opened, and closed after that. */
  readonly kind: "opened" | "expanded" | "closed";
  readonly cell: Cell;
  /** The cell from which this one was reached. The start has none. */
  readonly parent: Cell | undefined;
  /** The cost from the start. */
  readonly g: number;
  /** The estimate of the cost to the goal. */
  readonly h: number;
}

const KINDS = ["opened", "expanded", "closed"] as const;
// An event is its kind, its cell and floor, the cell and floor of its parent, g and h.
const EVENT_LENGTH = 9;

let spare: core.Finder | undefined;

/** @internal The finder for searches in one call, which keeps its memory from one to the next. */
export function sharedFinder(): core.Finder {
  spare ??= new core.Finder();
  return spare;
}

/** @internal */
export function outcomeOf(finder: core.Finder, status: core.SearchStatus, map: TileMap): Outcome<Path> {
  if (status === "found" || status === "nearest") return { status, path: new Path(finder, map.stride) };
  return { status, path: null };
}

/** A search for a path that runs in slices, so that it never delays a frame. `TileMap.search` starts it. */
export class Search {
  readonly #map: TileMap;
  #finder: core.Finder | undefined;
  #outcome: Outcome<Path> = { status: "pending", path: null };
  #work = 0;
  #expanded = 0;

  /** @internal */
  constructor(map: TileMap, finder: core.Finder) {
    this.#map = map;
    this.#finder = finder;
  }

  /** The work that the search has used so far. */
  get work(): number {
    return this.#work;
  }

  /** The number of nodes that the search has expanded so far. */
  get expanded(): number {
    return this.#expanded;
  }

  /**
   * Continues the search with at most this much work. The status is `"pending"` until the search ends.
   *
   * You may edit the map between two steps. If that could change the answer, the status is `"map_changed"`.
   *
   * @param observer Gets each event of this slice, when the slice is over. A path along a straight line or from a bake
   * has no events, so name an `algorithm` to watch a search.
   */
  step(work = Infinity, observer?: (event: SearchEvent) => void): Outcome<Path> {
    const [finder, map, budget] = [this.#finder, TileMap.rawOf(this.#map), check.work(work)];
    if (observer != null && typeof observer !== "function")
      throw check.wrongType("the observer", "a function", observer);
    if (finder === undefined) return this.#outcome;

    const status = observer ? finder.step_observed(map, budget) : finder.step(map, budget);
    const events = observer && finder.take_events();
    this.#outcome = outcomeOf(finder, status, this.#map);
    this.#work = finder.work();
    this.#expanded = finder.expanded();
    if (status !== "pending") {
      finder.free();
      this.#finder = undefined;
    }
    if (events) this.#report(events, observer);
    return this.#outcome;
  }

  #report(events: Float64Array, observer: (event: SearchEvent) => void): void {
    const cellAt = (index: number) => [...events.subarray(index, index + this.#map.stride)] as Cell;
    for (let first = 0; first < events.length; first += EVENT_LENGTH) {
      observer({
        kind: KINDS[events[first] as 0 | 1 | 2],
        cell: cellAt(first + 1),
        parent: Number.isNaN(events[first + 4]) ? undefined : cellAt(first + 4),
        g: events[first + 7] as number,
        h: events[first + 8] as number,
      });
    }
  }
}
