import * as check from "./check.js";
import type { Layout, Moves, Wrap } from "./types.js";
import * as files from "./wasm/files.js";

/**
 * Says what the tiles of a file mean. A selector picks tiles: `"Walls"` is a layer, and `"tile:3,7-9"`,
 * `"property:solid"` and `"class:Tree"` are others.
 */
export interface Legend {
  /** The tiles that are walls. */
  walls?: string | Iterable<string>;
  /** The only tiles that are open. */
  floor?: string | Iterable<string>;
  /** The cost of the tiles of each selector. */
  costs?: Readonly<Record<string, number>>;
  /** A terrain id of your own for the tiles of each selector. */
  terrains?: Readonly<Record<string, number>>;
  /** The name of the property that holds each tile's cost. */
  costProperty?: string;
  /** Whether each value of a CSV file is a cost. */
  costValues?: boolean;
  /** Multiplies every cost by this and rounds it. Use it for costs such as 1.5. */
  costScale?: number;
  /** The objects that are links to the objects that they refer to, such as stairs. */
  links?: string | Iterable<string>;
  /** Opens all levels of an LDtk world as one map. */
  allLevels?: boolean;
  /** The name of the Tiled project that has the default properties of classes. It is opened as a tileset is. */
  project?: string;
  /** The name or the number of an LDtk level. */
  level?: string | number;
  /** The letter between the values of a CSV file. */
  separator?: string;
  /** This and the options below it replace what the file says. They mean what they do for a `TileMap`. */
  layout?: Layout;
  wrap?: Wrap;
  moves?: Moves;
  size?: number;
  diagonalsCostOne?: boolean;
}

/** The text and the number for each call of `Reader.set` that an option needs. */
type Calls = [text: string, number: number][];

const text: check.Check<Calls> = (value, what) => [[check.name(value, what), 0]];
const flag: check.Check<Calls> = (value, what) => (check.boolean(value, what) ? [["", 0]] : []);
const selectors: check.Check<Calls> = (value, what) =>
  check
    .list(text)(typeof value === "string" ? [value] : value, what)
    .flat();

function amount(number: check.Check<number>): check.Check<Calls> {
  return (value, what) => [["", number(value, what)]];
}

function bySelector(number: check.Check<number>): check.Check<Calls> {
  return (value, what) =>
    check.entries(value, what).map(([key, each]) => [check.string(key, "a selector"), number(each, what)]);
}

const legendCalls = check.options<Legend>({
  walls: selectors,
  floor: selectors,
  costs: bySelector(check.uint16),
  terrains: bySelector(check.uint8),
  costProperty: text,
  costValues: flag,
  costScale: amount(check.uint16),
  links: selectors,
  allLevels: flag,
  project: text,
  level: text,
  separator: text,
  layout: text,
  wrap: text,
  moves: text,
  size: amount(check.uint8),
  diagonalsCostOne: flag,
});

/** @internal */
export function readerFor(legend: Legend | undefined): files.Reader {
  const reader = new files.Reader();
  for (const [option, calls] of Object.entries(legendCalls(legend, "the legend"))) {
    for (const [text, number] of calls as Calls) reader.set(option, text, number);
  }
  return reader;
}
