// The search for queens, and the step that is shown.

import { batch, computed, effect, signal } from "@preact/signals";
import { owned, QueensRun } from "../engine";
import { Player } from "../ui/player";

/** The whole search is recorded, and on a larger board it has millions of steps. */
export const SIZES = {
  "4": "4 × 4",
  "5": "5 × 5",
  "6": "6 × 6",
  "7": "7 × 7",
  "8": "8 × 8",
  "9": "9 × 9",
  "10": "10 × 10",
};

const STEPS_A_SECOND = 4;

export const chosenSize = signal<keyof typeof SIZES>("8");
export const size = computed(() => Number(chosenSize.value));

const run = owned(() => new QueensRun(size.value));

/** How many queens stand after each step. */
export const depths = computed(() => run.value.depths);

export const solutions = computed(() => {
  const { finds, solutions } = run.value;
  return Array.from(finds, (step, index) => ({
    step,
    columns: Array.from(solutions.subarray(index * size.value, (index + 1) * size.value)),
  }));
});

export const player = new Player(
  () => depths.value.length - 1,
  () => STEPS_A_SECOND,
);

export const found = computed(() => solutions.value.filter(({ step }) => step <= player.step.value).length);

/** The most solutions that have been found at any step so far. Winding back does not take one off the list. */
export const listed = signal(0);
effect(() => {
  listed.value = Math.max(listed.value, found.value);
});

export const moment = computed(() => {
  const view = run.value.view(player.step.value);
  const { columns, safe, event, column, placed, pruned } = view;
  view.free();
  // The row that the step was about: that of the newest queen if it placed her, or else the next.
  const row = columns.length - Number(event === "place" || event === "solution");
  return { columns: Array.from(columns), safe, event, row, column, placed, pruned };
});

export function resize(to: keyof typeof SIZES) {
  batch(() => {
    chosenSize.value = to;
    player.restart();
    listed.value = 0;
  });
}
