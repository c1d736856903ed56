/** The package as Node.js imports it. The module is loaded at once, so `init` is not needed. */

import { readFileSync } from "node:fs";
import { initSync } from "../engine.js";

initSync(readFileSync(new URL("../wasm/core_bg.wasm", import.meta.url)));

export * from "../index.js";
