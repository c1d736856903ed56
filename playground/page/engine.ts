// Loads the npm package and the playground's own bindings, for whoever imports this.

import { computed, type ReadonlySignal } from "@preact/signals";
import { init } from "giljabi";
import load from "../bindings/giljabi";

const address = (name: string) => new URL(name, import.meta.url);

await Promise.all([init(address("core.wasm")), load({ module_or_path: address("playground.wasm") })]);

export * from "giljabi";
export * from "../bindings/giljabi";

/** The package's readers and generators. Their module is large, so it loads when it is first needed. */
export async function files() {
  const module = await import("giljabi/files");
  await module.initFiles(address("files.wasm"));
  return module;
}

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
