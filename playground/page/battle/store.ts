// The running battle, and what the user can do to it.

import { batch, computed, signal } from "@preact/signals";
import { Battle, type Kind, owned } from "../engine";
import { Clock } from "../ui/Clock";
import { Camera } from "../ui/camera";
import { count, freshSeed } from "../ui/controls";
import { tell } from "../ui/Notice";

export const ARMIES = { "300": "300", "1000": "1,000", "3000": "3,000", "10000": "10,000" };
export const [BLUE, ORANGE] = [0, 1];
export const TICKS_CHARTED = 150;
const TICK_SECONDS = Battle.tickSeconds();
const FIRST_SEED = 7;

export const muster = signal<{ units: keyof typeof ARMIES; seed: number }>({
  units: "3000",
  seed: FIRST_SEED,
});
export const isFoggy = signal(false);
/** The units of work that a tick may spend on orders, thoughts and routes. */
export const budget = signal(50_000);
export const selection = signal(new Set<number>());
/** The latest ticks, oldest first. */
export const timings = signal<{ ms: number; work: number }[]>([]);

const current = owned(() => {
  const fresh = new Battle(Number(muster.value.units), muster.value.seed);
  fresh.setFog(isFoggy.peek());
  return fresh;
});
const changes = signal(0);

/** The battle, for a reader who wants to hear whenever it changes. */
export function battle() {
  changes.value;
  return current.value;
}

export function alter(edit: (battle: Battle) => void) {
  edit(current.peek());
  changes.value = changes.peek() + 1;
}

export const camera = new Camera(() => ({
  left: 0,
  top: 0,
  width: current.value.width,
  height: current.value.height,
}));

export interface Soldier {
  id: number;
  x: number;
  y: number;
  radius: number;
  side: number;
  kind: Kind;
}

/** Those that the user can see. */
export const soldiers = computed(() => {
  const [numbers, seen] = [battle().units(), [] as Soldier[]];
  for (let at = 0; at < numbers.length; at += 6) {
    const field = (place: number) => numbers[at + place] ?? 0;
    seen.push({ id: field(0), x: field(1), y: field(2), radius: field(3), side: field(4), kind: field(5) });
  }
  return seen;
});

/** What the selected unit is doing, if there is just one and the user can see it. */
export const dossier = computed(() => {
  const [id] = selection.value;
  const soldier =
    selection.value.size === 1 ? soldiers.value.find((soldier) => soldier.id === id) : undefined;
  const found = soldier && battle().dossier(soldier.id);
  if (!found) return undefined;
  const { health, state, ticks, why, target } = found;
  found.free();
  return { soldier, health, state, seconds: ticks * TICK_SECONDS, why, target };
});

export function setFog(isOn: boolean) {
  isFoggy.value = isOn;
  alter((battle) => battle.setFog(isOn));
}

export function restart(units = muster.value.units) {
  batch(() => {
    muster.value = { units, seed: freshSeed() };
    selection.value = new Set();
    timings.value = [];
    camera.reset();
  });
}

function tick() {
  alter((battle) => {
    const [began, stranded] = [performance.now(), battle.stranded];
    const work = battle.tick(budget.value);
    timings.value = [...timings.value.slice(1 - TICKS_CHARTED), { ms: performance.now() - began, work }];
    if (battle.stranded > stranded)
      tell(`Units have given up, as their way is blocked: ${count(battle.stranded)} so far.`);
  });
}

export const clock = new Clock(TICK_SECONDS, tick);
