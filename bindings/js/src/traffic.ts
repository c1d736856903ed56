import { Cells } from "./cells.js";
import * as check from "./check.js";
import { goal as checkGoal, type Goal } from "./goal.js";
import { TileMap } from "./map.js";
import { Overlay } from "./overlay.js";
import type { Cell, CellLike } from "./types.js";
import { id, type OrderEvent, type SpeedOptions, speedAtCost, Units } from "./units.js";
import * as core from "./wasm/core.js";

export interface TrafficOptions extends SpeedOptions {
  /** The seconds by which each step advances the units. Without it, each step is a turn, in which every unit can move once. */
  timeStep?: number;
  /** Whether two friends may exchange cells. */
  friendsSwap?: boolean;
}

/** The properties of a unit of a traffic. */
export interface TrafficAgent {
  /** In cells a second. The default is 3. */
  speed?: number;
  /** The id that `TileMap.addClass` returned. */
  unitClass?: number;
  /** From 0 to 15. Units of one side make way for each other. */
  side?: number;
}

/** The state of a unit of a traffic at one moment. */
export interface TrafficUnit extends Readonly<Required<TrafficAgent>> {
  readonly id: number;
  /** The cell that the unit stands on or steps to. */
  readonly cell: Cell;
  readonly previousCell: Cell;
  /** How far the unit is on its way from `previousCell` to `cell`, from 0 to 1. */
  readonly stepFraction: number;
  /** The cell that it is heading for. It has none while it waits for a route. */
  readonly destination?: Cell;
  readonly hasOrder: boolean;
  readonly isBusy: boolean;
}

const trafficOptions = check.options<TrafficOptions>({
  timeStep: check.number,
  friendsSwap: check.boolean,
  speedAtCost,
});
const trafficAgent = check.options<TrafficAgent>({ speed: check.number, unitClass: check.classId, side: check.uint8 });

/** Units that step from cell to cell, with one unit on each cell. */
export class Traffic extends Units {
  constructor(map: TileMap, options?: TrafficOptions);
  /** @internal */
  constructor(map: TileMap, loaded: core.Traffic);
  constructor(map: TileMap, options?: TrafficOptions | core.Traffic) {
    super(
      map,
      options instanceof core.Traffic ? options : new core.Traffic(TileMap.rawOf(map), trafficOptions(options)),
    );
  }

  /** Loads a traffic that `toBytes` saved. It continues exactly as the saved one would. */
  static fromBytes(map: TileMap, bytes: ArrayBufferView | ArrayBuffer): Traffic {
    return new Traffic(map, core.Traffic.from_bytes(TileMap.rawOf(map), check.bytes(bytes, "the bytes")));
  }

  get #raw(): core.Traffic {
    return this.contents as core.Traffic;
  }

  /** Adds an idle unit on a free cell, and returns its id. */
  add(cell: CellLike, agent?: TrafficAgent): number {
    return this.#raw.add(check.cell(cell, "the cell"), trafficAgent(agent));
  }

  /** Changes some of the properties of a unit. */
  update(unit: number, changes: TrafficAgent): void {
    this.#raw.update(id(unit), trafficAgent(changes));
  }

  /** Sends a unit to a goal. The order ends with an event. */
  order(unit: number, goal: Goal): void {
    this.#raw.order(id(unit), checkGoal(goal));
  }

  /** Sets whether a unit is busy, for example with work. A busy unit does not move for anybody. */
  setBusy(unit: number, busy = true): void {
    this.#raw.set_busy(id(unit), check.boolean(busy, "busy"));
  }

  /** Puts a unit on a free cell at once. It keeps its order. */
  place(unit: number, cell: CellLike): void {
    this.#raw.place(id(unit), check.cell(cell, "the cell"));
  }

  /** Gives one side the extra costs that an overlay has now. The overlay must have no obstacles. */
  setOverlay(side: number, overlay: Overlay): void {
    this.#raw.set_overlay(check.uint8(side, "the side"), Overlay.rawOf(overlay));
  }

  /**
   * Advances by one time step or one turn, and returns what happened.
   *
   * @param work Limits the searches for routes. Those that do not fit go on in the next step.
   */
  step(work = Infinity): OrderEvent[] {
    return this.#raw.step(check.work(work));
  }

  /** Returns the state of one unit as it is now. To read many units, use the arrays such as `cells`. */
  unit(unit: number): TrafficUnit {
    return this.#raw.unit(id(unit));
  }

  /** Returns the id of the unit that covers a cell, or `undefined` if the cell is free. */
  unitAt(cell: CellLike): number | undefined {
    return this.#raw.unit_at(check.cell(cell, "the cell"));
  }

  /** Returns the cell that each unit stands on or steps to. */
  cells(): Cells {
    return new Cells(this.#raw.cells(), this.map.stride);
  }

  /** Returns the cell that each unit is leaving. */
  previousCells(): Cells {
    return new Cells(this.#raw.previous_cells(), this.map.stride);
  }

  /** Returns how far each unit is on its way from `previousCells` to `cells`, from 0 to 1. */
  stepFractions(): Float32Array {
    return this.#raw.step_fractions();
  }
}
