import * as check from "./check.js";
import { Handle } from "./handle.js";
import type { TileMap } from "./map.js";
import type * as core from "./wasm/core.js";

/** The ways in which the order of any unit ends. */
export type OrderEvent =
  | { readonly kind: "arrived"; readonly unit: number }
  | {
      readonly kind: "stranded";
      readonly unit: number;
      readonly why: "goal_blocked" | "unreachable" | "stuck" | "buried" | "blocked" | "leader_gone";
    };

export interface SpeedOptions {
  /** The cost of the terrain on which units have their full speed. The default is 1. */
  speedAtCost?: number | "cheapest";
}

/** @internal WebAssembly takes 0 for the cheapest terrain. */
export function speedAtCost(value: unknown, what: string): number {
  return value === "cheapest" ? 0 : check.integer(1, 2 ** 16 - 1)(value, what);
}

/** @internal */
export function id(unit: unknown): number {
  return check.unitId(unit, "a unit's id");
}

/** What a `Crowd` and a `Traffic` share. A unit's id is a number, which never refers to another unit. */
export abstract class Units extends Handle {
  /** The map that the units move on. You may edit it at any time. */
  readonly map: TileMap;

  /** @internal */
  protected constructor(map: TileMap, raw: core.Crowd | core.Traffic) {
    super(raw);
    this.map = map;
  }

  get #raw(): core.Crowd | core.Traffic {
    return this.contents as core.Crowd | core.Traffic;
  }

  /** The number of units. */
  get size(): number {
    return this.#raw.size();
  }

  /** The number of steps so far. */
  get ticks(): number {
    return this.#raw.ticks();
  }

  /** Returns whether a unit exists. */
  has(unit: number): boolean {
    return Number.isSafeInteger(unit) && unit >= 0 && this.#raw.has(unit);
  }

  /** Removes a unit. */
  remove(unit: number): void {
    this.#raw.remove(id(unit));
  }

  /** Cancels a unit's order. */
  stop(unit: number): void {
    this.#raw.stop(id(unit));
  }

  /** Sets whether the units of two sides make way for each other. */
  setAllied(side: number, other: number, allied = true): void {
    this.#raw.set_allied(check.uint8(side, "a side"), check.uint8(other, "a side"), check.boolean(allied, "allied"));
  }

  /** Returns the id of each unit. The other arrays have the same order, which changes when a unit is removed. */
  ids(): Float64Array {
    return this.#raw.ids();
  }

  /** Returns the side of each unit. */
  sides(): Uint8Array {
    return this.#raw.sides();
  }

  /** Returns a hash of the units, to compare between the machines of a lockstep game. */
  checksum(): bigint {
    return this.#raw.checksum();
  }

  /** Returns the units as bytes, without their map. */
  toBytes(): Uint8Array {
    return this.#raw.to_bytes();
  }
}
