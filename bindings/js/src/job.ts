import * as check from "./check.js";

export type JobStatus = "done" | "pending" | "map_changed";

/** Work that runs in slices: a range, a field or a bake. */
export class Job<Result> {
  #raw: { step(work: number): string; free(): void } | undefined;
  readonly #finish: () => Result;
  #status: JobStatus = "pending";
  #result: Result | undefined;

  /** @internal */
  constructor(raw: { step(work: number): string; free(): void }, finish: () => Result) {
    this.#raw = raw;
    this.#finish = finish;
  }

  /** The result, once the status is `"done"`. */
  get result(): Result | undefined {
    return this.#result;
  }

  /** Continues with at most this much work. After `"map_changed"`, start the job again. */
  step(work = Infinity): JobStatus {
    const budget = check.work(work);
    if (this.#raw === undefined) return this.#status;
    this.#status = this.#raw.step(budget) as JobStatus;
    if (this.#status === "done") this.#result = this.#finish();
    if (this.#status !== "pending") {
      this.#raw.free();
      this.#raw = undefined;
    }
    return this.#status;
  }

  /** @internal */
  run(): Result {
    this.step();
    return this.#result as Result;
  }
}
