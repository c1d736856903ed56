// The running traffic, and what the user can do to it.

import { batch, signal } from "@preact/signals";
import { type Cell, Traffic } from "../engine";
import { Clock } from "../ui/Clock";
import { Camera, type Point } from "../ui/camera";
import { colony, openCells, type SITES, type Site, warehouse } from "./sites";

export const FLEETS = { "100": "100", "300": "300", "600": "600" };

const TICK_SECONDS = 1 / 30;
const WORK_A_TICK = 50_000;
/** In cells a second. */
const SPEED = 5;
/** A unit with no goal that it can reach tries this many others in a tick. */
const TRIES_A_TICK = 2;
/** The share by which each tick changes the mean time of a tick. */
const SMOOTHING = 0.05;

const pick = <Item>(items: Item[]) => items[Math.floor(Math.random() * items.length)];

/** Units that fetch and carry for ever. */
class Shift {
  readonly traffic: Traffic;
  readonly loaded = new Set<number>();
  /** The units that have no goal. */
  readonly idle = new Set<number>();
  deliveries = 0;
  tickMs = 0;

  constructor(
    readonly site: Site,
    units: number,
  ) {
    this.traffic = new Traffic(site.map, { timeStep: TICK_SECONDS });
    const free = openCells(site.map);
    while (this.traffic.size < units && free.length > 0) {
      const [cell] = free.splice(Math.floor(Math.random() * free.length), 1);
      this.idle.add(this.traffic.add(cell as Cell, { speed: SPEED }));
    }
    for (const unit of this.idle) this.giveJob(unit);
  }

  tick() {
    for (const unit of this.idle) this.giveJob(unit);
    const began = performance.now();
    const events = this.traffic.step(WORK_A_TICK);
    this.tickMs += SMOOTHING * (performance.now() - began - this.tickMs);
    for (const { kind, unit } of events) {
      if (kind === "arrived" && this.loaded.delete(unit)) this.deliveries++;
      else if (kind === "arrived") this.loaded.add(unit);
      this.idle.add(unit);
      this.giveJob(unit);
    }
  }

  private giveJob(unit: number) {
    const [{ map, sources, depots }, { cell }] = [this.site, this.traffic.unit(unit)];
    const goals = Array.from({ length: TRIES_A_TICK }, () => pick(this.loaded.has(unit) ? depots : sources));
    const goal = goals.find((goal) => goal && map.reachable(cell, goal));
    if (!goal) return;
    this.traffic.order(unit, goal);
    this.idle.delete(unit);
  }

  free() {
    this.traffic.free();
    this.site.map.free();
  }
}

export const setting = signal<{ site: keyof typeof SITES; units: keyof typeof FLEETS }>({
  site: "warehouse",
  units: "300",
});

let current = new Shift(warehouse(), Number(setting.value.units));
const changes = signal(0);

/** The units at work, for a reader who wants to hear whenever they change. */
export function shift() {
  changes.value;
  return current;
}

function alter(edit: () => void) {
  edit();
  changes.value = changes.peek() + 1;
}

export const clock = new Clock(TICK_SECONDS, () => alter(() => current.tick()));

export const camera = new Camera(() => {
  const { width, height } = current.site.map;
  return { left: 0, top: 0, width, height };
});

export function restart(chosen: Partial<typeof setting.value> = {}) {
  batch(() => {
    setting.value = { ...setting.value, ...chosen };
    alter(() => {
      current.free();
      current = new Shift(
        setting.value.site === "colony" ? colony() : warehouse(),
        Number(setting.value.units),
      );
    });
  });
}

/** Changes the cells under some points. A unit that a wall covers steps out of it. */
export function paint(points: Point[], terrain: number) {
  const { map } = current.site;
  const cells = points
    .map((point) => point.map(Math.floor))
    .filter((cell) => map.terrain(cell) !== undefined);
  alter(() => map.setMany(cells, terrain));
}
