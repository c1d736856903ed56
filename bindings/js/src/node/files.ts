/** The readers as Node.js imports them. They can also open files by their paths. */

import { readFileSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { sep } from "node:path";
import { fileURLToPath } from "node:url";
import * as check from "../check.js";
import { loadMap as downloadMap, type Legend, type MapFile, readMap } from "../files.js";
import { initSync } from "../wasm/files.js";
import "./index.js";

initSync({ module: readFileSync(new URL("../wasm/files_bg.wasm", import.meta.url)) });

export { generate, initFiles, parseMap } from "../files.js";

/** A map may not make the program wait on a pipe or a device. */
async function readPlainFile(path: string): Promise<Uint8Array> {
  if (!(await stat(path)).isFile()) throw new Error("it is not a plain file");
  return readFile(path);
}

export async function loadMap(location: string | URL, legend?: Legend): Promise<MapFile> {
  const name = location instanceof URL ? location.href : check.string(location, "the location");
  if (/^https?:/.test(name)) return downloadMap(name, legend);
  // WebAssembly finds the map's folder by forward slashes, which Windows accepts too.
  const path = (name.startsWith("file:") ? fileURLToPath(name) : name).split(sep).join("/");
  return readMap(path, () => readPlainFile(path), readPlainFile, legend);
}
