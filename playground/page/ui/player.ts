import { batch, computed, signal } from "@preact/signals";
import { likesMotion } from "./hooks";

/** A place in a recording, which plays, pauses and winds. */
export class Player {
  readonly isPlaying = signal(likesMotion);
  readonly speed = signal(1);
  /** In steps, with a fraction. At infinity it stays at the end, however the recording changes. */
  private readonly place = signal(likesMotion ? 0 : Infinity);
  readonly step = computed(() => Math.min(Math.floor(this.place.value), this.length()));

  /** How much of the move to `step` is shown, from 0 to 1. */
  readonly progress = computed(() =>
    this.isPlaying.value && this.place.value > 0 ? this.place.value % 1 || 1 : 1,
  );

  constructor(
    readonly length: () => number,
    private readonly stepsASecond: () => number,
  ) {}

  /** Pauses at a step. */
  seek(step: number) {
    batch(() => {
      this.isPlaying.value = false;
      this.place.value = Math.max(step, 0);
    });
  }

  /** Shows a new recording: from its start, or its result to someone who has asked for less motion. */
  restart() {
    batch(() => {
      this.place.value = likesMotion ? 0 : Infinity;
      this.isPlaying.value = likesMotion;
    });
  }

  readonly toggle = () => {
    if (this.step.value === this.length()) this.seek(0);
    this.isPlaying.value = !this.isPlaying.value;
  };

  readonly advance = (seconds: number) => {
    // A rate of 0 means that the recording is not ready.
    if (this.stepsASecond() === 0) return;
    this.place.value += seconds * this.speed.value * this.stepsASecond();
    if (this.place.value >= this.length()) this.seek(Infinity);
  };
}
