// What the tabs that run in real time share: a clock, and its buttons.

import { signal } from "@preact/signals";
import { IconButton } from "./controls";
import { likesMotion, useFrames, useKeys } from "./hooks";

export const CLOCK_KEYS = { Space: "play or pause", ".": "one tick" };

/** Calls `tick` at a fixed rate while it runs. */
export class Clock {
  readonly isRunning = signal(likesMotion);
  private owed = 0;

  constructor(
    private readonly tickSeconds: number,
    private readonly tick: () => void,
  ) {}

  readonly toggle = () => (this.isRunning.value = !this.isRunning.value);

  readonly stepOn = () => {
    this.isRunning.value = false;
    this.tick();
  };

  /** At most one tick a frame, so that a slow machine gets a slow game and not a frozen page. */
  readonly advance = (seconds: number) => {
    this.owed += seconds;
    if (this.owed < this.tickSeconds) return;
    this.owed %= this.tickSeconds;
    this.tick();
  };
}

/** The clock runs for as long as these are shown. */
export function ClockButtons({ clock }: { clock: Clock }) {
  const isRunning = clock.isRunning.value;
  useFrames(isRunning, clock.advance);
  useKeys({ " ": clock.toggle, ".": clock.stepOn });
  return (
    <div class="buttons">
      <IconButton
        icon={isRunning ? "pause" : "play"}
        label={isRunning ? "Pause" : "Play"}
        onClick={clock.toggle}
      />
      <IconButton icon="next" label="Step on" onClick={clock.stepOn} />
    </div>
  );
}
