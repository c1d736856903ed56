/**
 * Checks the values that users pass, and copies them into the forms that WebAssembly takes.
 *
 * WebAssembly would turn 1.5 into 1, 256 into 0 and a string into NaN, so nothing gets there unchecked. The library
 * checks the rest, such as whether a cell is on the map.
 */

import { GiljabiError } from "./errors.js";

/** Returns a checked copy of `value`. A message calls the value `what`. */
export type Check<Checked> = (value: unknown, what: string) => Checked;

export function wrongType(what: string, expected: string, value: unknown): TypeError {
  const kind = Array.isArray(value) ? `an array of ${value.length}` : `of the type ${typeof value}`;
  const found = value == null || typeof value === "number" ? String(value) : kind;
  return new TypeError(`${what} must be ${expected}, but it is ${found}`);
}

export function number(value: unknown, what: string): number {
  if (typeof value !== "number") throw wrongType(what, "a number", value);
  return value;
}

export function boolean(value: unknown, what: string): boolean {
  if (typeof value !== "boolean") throw wrongType(what, "true or false", value);
  return value;
}

export function string(value: unknown, what: string): string {
  if (typeof value !== "string") throw wrongType(what, "a string", value);
  return value;
}

/** A name that may also be written as a number, such as the move rule 4. */
export function name(value: unknown, what: string): string {
  return typeof value === "number" ? String(value) : string(value, what);
}

export function integer(least: number, most: number, code = "out_of_range"): Check<number> {
  return (value, what) => {
    const checked = number(value, what);
    if (Number.isInteger(checked) && checked >= least && checked <= most) return checked;
    const message = `${what} must be a whole number from ${least} to ${most}, not ${checked}`;
    throw new GiljabiError(Number.isInteger(checked) ? code : "out_of_range", message);
  };
}

export const uint8 = integer(0, 2 ** 8 - 1);
export const uint16 = integer(0, 2 ** 16 - 1);
export const uint32 = integer(0, 2 ** 32 - 1);
export const count = integer(0, Number.MAX_SAFE_INTEGER);
export const classId = integer(0, 2 ** 8 - 1, "unknown_class");
export const unitId = integer(0, Number.MAX_SAFE_INTEGER, "dead_unit");
const coordinate = integer(-(2 ** 31), 2 ** 31 - 1, "outside");
const floor = integer(0, 2 ** 16 - 1, "no_such_floor");

/** An amount of work. A fraction is dropped, so that a budget can be divided. */
export function work(value: unknown): number {
  const checked = number(value, "work");
  if (checked >= 0) return checked;
  throw new GiljabiError("out_of_range", `work must be 0 or more, not ${checked}`);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

export type Triple = [x: number, y: number, floor: number];

function triple(check: Check<number>, value: unknown, what: string): Triple {
  if (isObject(value)) {
    const { length } = value;
    if (length === 2 || length === 3) {
      return [check(value[0], what), check(value[1], what), floor(value[2] ?? 0, "a floor")];
    }
    if ("x" in value) return [check(value.x, what), check(value.y, what), floor(value.floor ?? 0, "a floor")];
  }
  throw wrongType(what, "[x, y], [x, y, floor] or { x, y }", value);
}

export const cellNumbers: Check<Triple> = (value, what) => triple(coordinate, value, what);
export const cell: Check<Int32Array> = (value, what) => new Int32Array(cellNumbers(value, what));
export const point: Check<Float32Array> = (value, what) => new Float32Array(triple(number, value, what));

export function rectangle(value: unknown, what: string): Float64Array {
  if (!isObject(value) || !("width" in value)) throw wrongType(what, "{ x, y, width, height }", value);
  return Float64Array.of(...cellNumbers(value, what), uint32(value.width, "width"), uint32(value.height, "height"));
}

export function list<Item>(check: Check<Item>): Check<Item[]> {
  return (value, what) => {
    if (!isObject(value) || !(Symbol.iterator in value)) throw wrongType(what, "a list", value);
    const item = `each item of ${what}`;
    return Array.from(value as Iterable<unknown>, (each) => check(each, item));
  };
}

function flat<Numbers extends Int32Array | Float32Array>(numbers: Numbers, triples: Triple[]): Numbers {
  triples.forEach((each, index) => {
    numbers.set(each, 3 * index);
  });
  return numbers;
}

export function cells(value: unknown, what: string): Int32Array {
  const triples = list(cellNumbers)(value, what);
  return flat(new Int32Array(3 * triples.length), triples);
}

export function points(value: unknown, what: string): Float32Array {
  const triples = list((each, item) => triple(number, each, item))(value, what);
  return flat(new Float32Array(3 * triples.length), triples);
}

/** The pairs of a plain object or of a `Map`. */
export function entries(value: unknown, what: string): [unknown, unknown][] {
  if (!isObject(value) || Array.isArray(value)) throw wrongType(what, "an object or a Map", value);
  return value instanceof Map ? [...value] : Object.entries(value);
}

export function bytes(value: unknown, what: string): Uint8Array {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  throw wrongType(what, "a Uint8Array or an ArrayBuffer", value);
}

/** A check for each option. */
export type Checks<Options> = { readonly [Key in keyof Options]-?: Check<unknown> };

/** Checks an object of options. An option that is `undefined` or `null` keeps its default. */
export function options<Options>(checks: Checks<Options>): (value: unknown, what?: string) => Record<string, unknown> {
  return (value, what = "the options") => {
    const checked: Record<string, unknown> = {};
    if (value == null) return checked;
    if (!isObject(value) || Array.isArray(value)) throw wrongType(what, "an object", value);
    for (const key of Object.keys(value)) {
      if (!Object.hasOwn(checks, key)) {
        throw new TypeError(`unknown option ${JSON.stringify(key)}; choose from ${Object.keys(checks).join(", ")}`);
      }
      const option = value[key];
      if (option != null) checked[key] = checks[key as keyof Options](option, key);
    }
    return checked;
  };
}
