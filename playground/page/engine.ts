// The library, loaded and ready for whoever imports it from here.

import { computed, type ReadonlySignal } from "@preact/signals";
import load from "../bindings/giljabi";

await load({ module_or_path: new URL("giljabi_bg.wasm", import.meta.url) });

export * from "../bindings/giljabi";

/** A computed value that frees its predecessor, because the garbage collector cannot see how large those are. */
export function owned<T extends { free(): void }>(make: () => T): ReadonlySignal<T> {
  let held: T | undefined;
  return computed(() => {
    const fresh = make();
    held?.free();
    held = fresh;
    return fresh;
  });
}
