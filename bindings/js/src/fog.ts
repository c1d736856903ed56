import * as check from "./check.js";
import { sight } from "./goal.js";
import { Handle } from "./handle.js";
import { TileMap } from "./map.js";
import { type LookOptions, optionsOf } from "./options.js";
import type { CellLike, Rectangle, Sight } from "./types.js";
import * as core from "./wasm/core.js";

export interface FogOptions {
  sight?: Sight;
  /** For how many ticks a cell stays in view after it is seen. The default is 1. */
  inViewFor?: number;
  /** After how many ticks the side forgets a cell that it has not seen again. The default is never. */
  forgetAfter?: number;
}

const fogOptions = check.options<FogOptions>({ sight, inViewFor: check.uint32, forgetAfter: check.uint32 });

/** Fog of war: what one side knows about the real map. At first it has seen no cell. */
export class Fog extends Handle {
  /** The map as this side believes it to be, on which unseen cells are open. It is read-only, and follows the fog. */
  readonly map: TileMap;

  constructor(real: TileMap, options?: FogOptions);
  /** @internal */
  constructor(real: TileMap, loaded: core.Fog);
  constructor(real: TileMap, options?: FogOptions | core.Fog) {
    super(options instanceof core.Fog ? options : new core.Fog(TileMap.rawOf(real), fogOptions(options)));
    this.map = TileMap.of(this.#raw.map());
  }

  /** Loads a fog that `toBytes` saved. */
  static fromBytes(real: TileMap, bytes: ArrayBufferView | ArrayBuffer): Fog {
    return new Fog(real, core.Fog.from_bytes(TileMap.rawOf(real), check.bytes(bytes, "the bytes")));
  }

  get #raw(): core.Fog {
    return this.contents as core.Fog;
  }

  /** Reveals what is seen from a cell. Returns whether the side's map has changed. */
  look(from: CellLike, options?: LookOptions): boolean {
    return this.#raw.look(check.cell(from, "the viewer"), optionsOf.look(options));
  }

  /** Reveals a rectangle, even behind walls. Returns whether the side's map has changed. */
  reveal(area: Rectangle): boolean {
    return this.#raw.reveal(check.rectangle(area, "the area"));
  }

  /** Advances the fog's clock by one tick. Returns whether the side has forgotten something that changes its map. */
  tick(): boolean {
    return this.#raw.tick();
  }

  /** Returns how well the side knows a cell. */
  visibility(cell: CellLike): "unseen" | "remembered" | "in_view" {
    return this.#raw.visibility(check.cell(cell, "the cell")) as ReturnType<Fog["visibility"]>;
  }

  /** Returns 0 for each unseen cell, 1 for a remembered one and 2 for one in view, in the order of `TileMap.toArray`. */
  toArray(): Uint8Array {
    return this.#raw.to_array();
  }

  /** Returns the fog as bytes, without the real map. */
  toBytes(): Uint8Array {
    return this.#raw.to_bytes();
  }

  override free(): void {
    this.map.free();
    super.free();
  }
}
