/** Checks arrays of terrain ids. */

import * as check from "./check.js";
import { GiljabiError } from "./errors.js";

export function terrainIds(value: unknown, what: string): Uint8Array {
  if (value instanceof Uint8Array) return check.bytes(value, what);
  if (!Array.isArray(value) && !(ArrayBuffer.isView(value) && "length" in value)) {
    throw check.wrongType(what, "an array of terrain ids", value);
  }
  const source = value as ArrayLike<unknown>;
  const ids = new Uint8Array(source.length);
  for (let index = 0; index < ids.length; index++) ids[index] = check.uint8(source[index], "a terrain id");
  return ids;
}

export function terrainRows(value: unknown): { ids: Uint8Array; width: number; height: number } {
  const rows = check.list(terrainIds)(value, "the rows");
  const width = rows[0]?.length ?? 0;
  const ragged = rows.findIndex((row) => row.length !== width);
  if (ragged >= 0) {
    throw new GiljabiError("ragged_row", `row ${ragged} has ${rows[ragged]?.length} cells, but row 0 has ${width}`);
  }
  const ids = new Uint8Array(width * rows.length);
  for (const [y, row] of rows.entries()) ids.set(row, y * width);
  return { ids, width, height: rows.length };
}
