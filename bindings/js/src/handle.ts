import { GiljabiError } from "./errors.js";

/** An object whose contents are in WebAssembly's memory. The garbage collector frees them. */
export abstract class Handle {
  #contents: { free(): void } | null;

  /** @internal */
  protected constructor(contents: { free(): void }) {
    this.#contents = contents;
  }

  /** @internal */
  protected get contents(): unknown {
    if (this.#contents === null) throw new GiljabiError("freed", "the object was used after free()");
    return this.#contents;
  }

  /**
   * Frees the memory now. The garbage collector can do that only between two tasks, so call this if one loop makes
   * many large objects.
   */
  free(): void {
    this.#contents?.free();
    this.#contents = null;
  }
}
