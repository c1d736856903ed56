import { type Signal, signal } from "@preact/signals";

/** Half of a frame. */
const SLICE_MS = 8;

/** Work that yields often, and then returns its result. */
export type Slices<Result> = Generator<void, Result>;

/** Runs work in slices, so that the page never freezes. The first slice runs at once, so short work shows no wait. */
export class Task<Result> {
  /** It is `undefined` until the work ends. */
  readonly result: Signal<Result | undefined>;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly slices: Slices<Result>) {
    this.result = signal(this.work());
  }

  /** Abandons the work. */
  free() {
    clearTimeout(this.timer);
  }

  private work(): Result | undefined {
    for (const end = performance.now() + SLICE_MS; performance.now() < end; ) {
      const next = this.slices.next();
      if (next.done) return next.value;
    }
    this.timer = setTimeout(() => (this.result.value = this.work()));
    return undefined;
  }
}
