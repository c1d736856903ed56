import * as check from "./check.js";
import { GiljabiError } from "./errors.js";
import { TileMap } from "./map.js";
import { order as checkOrder, type Order } from "./order.js";
import type { Cell, CellLike, Point, PointLike } from "./types.js";
import { id, type OrderEvent, type SpeedOptions, speedAtCost, Units } from "./units.js";
import * as core from "./wasm/core.js";

export interface CrowdOptions extends SpeedOptions {
  /** The seconds by which each step advances the units. */
  timeStep: number;
  /** With more, a dense crowd overlaps less. The default is 2. */
  substeps?: number;
}

/** The properties of a unit of a crowd. */
export interface CrowdAgent {
  /** In cells. The default is 0.3. */
  radius?: number;
  /** In cells a second. The default is 3. */
  speed?: number;
  /** The default is 24. */
  acceleration?: number;
  /** In radians a second. The default is 10. */
  turnRate?: number;
  /** Heavier units push lighter ones aside. The default is 1. */
  mass?: number;
  /** The id that `TileMap.addClass` returned. */
  unitClass?: number;
  /** From 0 to 15. Units of one side make way for each other. */
  side?: number;
  /** Units in different layers pass through each other. */
  layer?: number;
  /** Whether no other unit can push it. */
  immovable?: boolean;
}

/** The state of a unit of a crowd at one moment. */
export interface CrowdUnit extends Readonly<Required<CrowdAgent>> {
  readonly id: number;
  readonly position: Point;
  readonly previousPosition: Point;
  readonly velocity: Point;
  readonly facing: Point;
  readonly floor: number;
  readonly cell: Cell;
  readonly progress: "idle" | "moving" | "blocked" | "arrived" | "stuck" | "buried";
  readonly hasOrder: boolean;
  readonly isResting: boolean;
  readonly isOnMap: boolean;
}

/** Something that happened during a step. A unit has jumped if its position has changed at once. */
export type CrowdEvent =
  | OrderEvent
  | { readonly kind: "passed"; readonly unit: number; readonly waypoint: number }
  | { readonly kind: "entered_link"; readonly unit: number; readonly exit: Cell }
  | { readonly kind: "jumped"; readonly unit: number };

/** The shape of a group: none, the present one, or ranks of this many units. */
export type Formation = "loose" | "keep" | number;

const { number, point, uint8 } = check;
const crowdOptions = check.options<CrowdOptions>({ timeStep: number, substeps: uint8, speedAtCost });
const crowdAgent = check.options<CrowdAgent>({
  radius: number,
  speed: number,
  acceleration: number,
  turnRate: number,
  mass: number,
  unitClass: check.classId,
  side: uint8,
  layer: uint8,
  immovable: check.boolean,
});

function create(map: TileMap, options: CrowdOptions): core.Crowd {
  const checked = crowdOptions(options);
  return new core.Crowd(TileMap.rawOf(map), number(checked.timeStep, "timeStep"), checked);
}

/** Round units that move freely over a map, and steer round each other. */
export class Crowd extends Units {
  constructor(map: TileMap, options: CrowdOptions);
  /** @internal */
  constructor(map: TileMap, loaded: core.Crowd);
  constructor(map: TileMap, options: CrowdOptions | core.Crowd) {
    super(map, options instanceof core.Crowd ? options : create(map, options));
  }

  /** Loads a crowd that `toBytes` saved. It continues exactly as the saved one would. */
  static fromBytes(map: TileMap, bytes: ArrayBufferView | ArrayBuffer): Crowd {
    return new Crowd(map, core.Crowd.from_bytes(TileMap.rawOf(map), check.bytes(bytes, "the bytes")));
  }

  get #raw(): core.Crowd {
    return this.contents as core.Crowd;
  }

  /** Adds a unit with its centre at `position`, and returns its id. */
  add(position: PointLike, agent?: CrowdAgent): number {
    return this.#raw.add(point(position, "the position"), crowdAgent(agent));
  }

  /** Adds `count` units side by side round a cell, and returns their ids. */
  addGroup(cell: CellLike, count: number, agent?: CrowdAgent): number[] {
    return this.#raw.add_group(check.cell(cell, "the cell"), check.uint32(count, "the count"), crowdAgent(agent));
  }

  /** Changes some of the properties of a unit. */
  update(unit: number, changes: CrowdAgent): void {
    this.#raw.update(id(unit), crowdAgent(changes));
  }

  /** Gives a unit an order, in place of the one that it has. This does not search yet. */
  order(unit: number, order: Order): void {
    this.#raw.order(id(unit), checkOrder(order));
  }

  /** Gives one order to a group, which moves at the speed of its slowest unit. */
  orderGroup(units: Iterable<number>, order: Order, formation: Formation = "loose"): void {
    if (typeof formation === "string" && formation !== "loose" && formation !== "keep") {
      throw new GiljabiError("unknown_name", 'a formation is "loose", "keep" or the width of a rank');
    }
    const ranks = typeof formation === "string" ? undefined : check.uint16(formation, "the formation");
    const ids = Float64Array.from(check.list(id)(units, "the units"));
    this.#raw.order_group(ids, checkOrder(order), ranks, formation === "keep");
  }

  /** Adds a point to the end of a unit's waypoints, as a click with the shift key does. */
  addWaypoint(unit: number, waypoint: PointLike): void {
    this.#raw.add_waypoint(id(unit), point(waypoint, "the waypoint"));
  }

  /** Makes a unit turn towards a direction. */
  face(unit: number, direction: PointLike): void {
    this.#raw.face(id(unit), point(direction, "the direction"));
  }

  /** Applies a force to a unit during the next step. */
  push(unit: number, force: PointLike): void {
    this.#raw.push(id(unit), point(force, "the force"));
  }

  /** Moves a unit to a position at once, or puts it back on the map there. */
  place(unit: number, position: PointLike): void {
    this.#raw.place(id(unit), point(position, "the position"));
  }

  /** Takes a unit off the map, for example into a transport, until you `place` it again. */
  takeOffMap(unit: number): void {
    this.#raw.take_off_map(id(unit));
  }

  /** Keeps a unit in the link that it has entered, until `finishLink`. Returns whether it is in a link. */
  holdLink(unit: number): boolean {
    return this.#raw.hold_link(id(unit));
  }

  /** Makes a unit come out of its link in the next step. Returns whether it is in a link. */
  finishLink(unit: number): boolean {
    return this.#raw.finish_link(id(unit));
  }

  /**
   * Advances every unit by one time step, and returns what happened.
   *
   * @param work Limits the searches for routes. Those that do not fit go on in the next step.
   */
  step(work = Infinity): CrowdEvent[] {
    return this.#raw.step(check.work(work));
  }

  /** Returns the state of one unit as it is now. To read many units, use the arrays such as `positions`. */
  unit(unit: number): CrowdUnit {
    return this.#raw.unit(id(unit));
  }

  /** Returns the ids of the units within `radius` of a point, nearest first. */
  within(centre: PointLike, radius: number): number[] {
    return this.#raw.within(point(centre, "the centre"), number(radius, "the radius"));
  }

  /** Returns the x and y of each unit's centre in turn. */
  positions(): Float32Array {
    return this.#raw.positions();
  }

  /** Returns the same before the last step. Interpolate from there to draw more frames than there are steps. */
  previousPositions(): Float32Array {
    return this.#raw.previous_positions();
  }

  /** Returns the x and y of each unit's velocity in turn, in cells a second. */
  velocities(): Float32Array {
    return this.#raw.velocities();
  }

  /** Returns the x and y of the direction that each unit faces. Each direction has the length 1. */
  facings(): Float32Array {
    return this.#raw.facings();
  }

  /** Returns the radius of each unit. */
  radii(): Float32Array {
    return this.#raw.radii();
  }

  /** Returns the floor of each unit. */
  floors(): Uint16Array {
    return this.#raw.floors();
  }
}
