// The scene, what can be done to it, and the searches that follow from it.

import { batch, computed, signal } from "@preact/signals";
import { Board, owned, type Replay, Sketch } from "../engine";
import { Camera } from "../ui/camera";
import { freshSeed } from "../ui/controls";
import { attempt, messageOf, tell } from "../ui/Notice";
import { Player } from "../ui/player";
import { Geometry } from "./geometry";
import { fromLink, toLink } from "./link";
import {
  DEFAULTS,
  FLOOR,
  type Ground,
  isHex,
  OPENING_MAP,
  type Scene,
  transposed,
  usesEstimate,
} from "./scene";

const MOST_UNDOS = 100;
/** However long a search is, it plays in about this time. */
const PLAY_SECONDS = 5;

function groundOf(sketch: Sketch): Ground {
  const { width, height, terrain, start, goal } = sketch;
  sketch.free();
  return { width, height, terrain, start, goal };
}

const fitted = (ground: Ground) => (innerHeight > innerWidth ? transposed(ground) : ground);

const opening = groundOf(Sketch.parse("opening", new TextEncoder().encode(OPENING_MAP)));
export const scene = signal<Scene>({ ...DEFAULTS, ...fitted(opening) });
export const past = signal<Scene[]>([]);
export const showsNotes = signal(true);

// Apart, so that moving the goal builds no new map.
const part = <K extends keyof Scene>(name: K) => computed(() => scene.value[name]);
const [width, height, terrain] = [part("width"), part("height"), part("terrain")];
const [layout, moves] = [part("layout"), part("moves")];

export const unitSize = computed(() => (isHex(layout.value) ? 1 : Number(scene.value.size)));
export const geometry = owned(() => new Geometry(layout.value, width.value, height.value));
export const camera = new Camera(() => geometry.value.bounds);
export const board = owned(
  () => new Board(width.value, height.value, terrain.value, layout.value, moves.value, unitSize.value),
);

/** One algorithm's search, or why the library refuses it. */
export interface Run {
  replay?: Replay;
  refusal?: string;
}

function runOf(runner: "algorithm" | "rival") {
  return owned<Run & { free(): void }>(() => {
    const { start, goal, estimate, [runner]: algorithm } = scene.value;
    if (algorithm === "none") return { free() {} };
    try {
      const replay = board.value.record(start, goal, algorithm, usesEstimate(algorithm) ? estimate : "auto");
      return { replay, free: () => replay.free() };
    } catch (error) {
      return { refusal: messageOf(error), free() {} };
    }
  });
}

export const runs = { algorithm: runOf("algorithm"), rival: runOf("rival") };

const steps = computed(() => Math.max(...Object.values(runs).map((run) => run.value.replay?.steps ?? 0)));
export const player = new Player(
  () => steps.value,
  () => Math.max(8, steps.value / PLAY_SECONDS),
);

/** Lets the next undo come back to this scene. */
export function remember(before: Scene) {
  past.value = [...past.value.slice(1 - MOST_UNDOS), before];
}

/** Changes the scene and shows the result at once, as under a drag. */
export function adjust(changes: Partial<Scene>) {
  batch(() => {
    scene.value = { ...scene.value, ...changes };
    player.seek(Infinity);
  });
}

/** Changes the scene, and plays its search. */
export function change(changes: Partial<Scene>) {
  batch(() => {
    remember(scene.value);
    adjust(changes);
    if (changes.width || changes.layout) camera.reset();
    player.restart();
  });
}

export function undo() {
  const before = past.value.at(-1);
  past.value = past.value.slice(0, -1);
  if (before) adjust(before);
}

export function generate(style: string, width: number, height: number) {
  change(fitted(groundOf(Sketch.generate(style, width, height, freshSeed()))));
}

export function clear() {
  change({ terrain: new Uint8Array(terrain.value.length).fill(FLOOR) });
}

export function openFile(name: string, bytes: Uint8Array) {
  change(groundOf(Sketch.parse(name, bytes)));
}

export function restore(link: string) {
  attempt("Cannot open the link", async () => change(await fromLink(link)));
}

export async function share() {
  history.replaceState(null, "", `#paths?${await toLink(scene.value)}`);
  try {
    await navigator.clipboard.writeText(location.href);
    tell("The link to this scene is copied.");
  } catch {
    // Only a page from HTTPS or localhost has a clipboard, and the user may withhold it.
    tell("The link to this scene is in the address bar.");
  }
}
