import { GiljabiError } from "./errors.js";
import load, * as core from "./wasm/core.js";

/** Where a WebAssembly module comes from: its address, its bytes, or the compiled module. */
export type ModuleSource = string | URL | Response | BufferSource | WebAssembly.Module;

/** Makes a function that loads a module only once, but tries again after a failure. */
export function loadOnce(
  load: (options: { module_or_path: ModuleSource }) => Promise<unknown>,
  address: () => URL,
): (source?: ModuleSource) => Promise<void> {
  let loading: Promise<unknown> | undefined;
  return async (source) => {
    loading ??= load({ module_or_path: source ?? address() }).catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
    await loading;
  };
}

let isLoaded = false;
// Bundlers recognise this form of address, and copy the file.
const loadCore = loadOnce(load, () => new URL("./wasm/core_bg.wasm", import.meta.url));

/**
 * Loads the WebAssembly module. In a browser, wait for this once before you use the library. Node.js does not need it.
 *
 * @param source Where `giljabi/core.wasm` is, if your bundler does not copy it by itself.
 */
export async function init(source?: ModuleSource): Promise<void> {
  await loadCore(source);
  isLoaded = true;
}

/** @internal */
export function initSync(module: BufferSource): void {
  core.initSync({ module });
  isLoaded = true;
}

/** @internal */
export function engine(): typeof core {
  if (!isLoaded) throw new GiljabiError("not_loaded", "giljabi is not loaded yet; call `await init()` first");
  return core;
}
