// The scene, what can be done to it, and the answers that follow from it.

import { batch, computed, signal } from "@preact/signals";
import { files, owned, TileMap } from "../engine";
import { Camera } from "../ui/camera";
import { freshSeed } from "../ui/controls";
import { attempt } from "../ui/Notice";
import { Player } from "../ui/player";
import { Task } from "../ui/task";
import { type Answer, answerOf, questionOf } from "./answer";
import { fittedEnds, groundOf, mapOf } from "./board";
import { Geometry } from "./geometry";
import {
  cellOf,
  checkSize,
  DEFAULTS,
  FLOOR,
  type Ground,
  OPENING_MAP,
  type Scene,
  type Settings,
  type Size,
  transposed,
  unitSizeOf,
} from "./scene";

const MOST_UNDOS = 100;
/** However long a search is, it plays in about this time. */
const PLAY_SECONDS = 5;
/** A range or a field is shown as it spreads, in this many steps. */
export const SPREAD_STEPS = 100;

function takeGround(map: TileMap): Ground {
  const { ground } = groundOf(map);
  map.free();
  return innerHeight > innerWidth ? transposed(ground) : ground;
}

function openingMap() {
  const [rows, map] = [OPENING_MAP.trim().split("\n"), TileMap.parse(OPENING_MAP.trim())];
  for (const letter of "SG")
    map.setPlaces(
      letter,
      rows.flatMap((row, y) => (row.includes(letter) ? [[row.indexOf(letter), y]] : [])),
    );
  return map;
}

export const scene = signal<Scene>({ ...DEFAULTS, ...takeGround(openingMap()) });
export const past = signal<Scene[]>([]);
export const showsNotes = signal(true);

// Apart, so that moving the goal builds no new map.
const part = <K extends keyof Scene>(name: K) => computed(() => scene.value[name]);
const [width, height, layout] = [part("width"), part("height"), part("layout")];
const mapParts = (["terrain", "links", "edges", "layout", "wrap", "moves", "size"] as const).map(part);

const chosenFloor = signal(0);
export const floor = computed(() => Math.min(chosenFloor.value, scene.value.floors - 1));
export const showFloor = (number: number) => (chosenFloor.value = number);
export const unitSize = computed(() => unitSizeOf(scene.value));
export const geometry = owned(() => new Geometry(layout.value, width.value, height.value));
export const camera = new Camera(() => geometry.value.bounds);
const map = owned(() => {
  for (const each of mapParts) each.value;
  return mapOf(scene.peek());
});

export type Runner = "algorithm" | "rival";

export const isRace = computed(() => scene.value.question === "path" && scene.value.rival !== "none");

export function ask(runner: Runner) {
  const algorithm = scene.value[runner];
  return questionOf(map.value, scene.value, algorithm === "none" ? "auto" : algorithm);
}

const tasks = { algorithm: taskOf("algorithm"), rival: taskOf("rival") };

function taskOf(runner: Runner) {
  return owned(() => new Task(answerOf(() => ask(runner))));
}

/** It is `undefined` while the library is still searching. */
export const answer = (runner: Runner): Answer | undefined => tasks[runner].value.result.value;

const answers = computed(() =>
  isRace.value ? [answer("algorithm"), answer("rival")] : [answer("algorithm")],
);
const steps = computed(() =>
  Math.max(...answers.value.map((each) => (each?.spread ? SPREAD_STEPS : (each?.replay?.steps ?? 0)))),
);
export const isSearching = computed(() => answers.value.includes(undefined));
export const player = new Player(
  () => steps.value,
  () => (isSearching.value ? 0 : Math.max(8, steps.value / PLAY_SECONDS)),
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
    if (changes.width) showFloor(cellOf(scene.value, scene.value.start)[2]);
    player.restart();
  });
}

/** Works like `change`, and moves the ends if the unit would not fit on them. */
export function changeAndFit(changes: Partial<Scene>) {
  change({ ...changes, ...fittedEnds({ ...scene.value, ...changes }) });
}

export function choose(name: keyof Settings, value: string) {
  attempt("The library refuses that", async () => {
    // On another layout, the two cells of an edge may not be neighbours.
    const changes = { [name]: value, ...((name === "layout" || name === "wrap") && { edges: [] }) };
    if (name === "size" || name === "layout" || name === "wrap") changeAndFit(changes);
    else change(changes);
  });
}

export function undo() {
  const before = past.value.at(-1);
  past.value = past.value.slice(0, -1);
  if (before) adjust(before);
}

export type Style = Parameters<Awaited<ReturnType<typeof files>>["generate"]>[0];

export function generate(style: Style, size: Size) {
  attempt("Cannot make the map", async () => {
    const map = await (await files()).generate(style, size, freshSeed());
    changeAndFit({ ...takeGround(map), wrap: "none" });
  });
}

export function clear() {
  change({ terrain: new Uint8Array(scene.value.terrain.length).fill(FLOOR), links: [], edges: [] });
}

export function addFloor() {
  attempt("Cannot add a floor", async () => {
    const { width, height, floors, terrain } = scene.value;
    checkSize({ width, height, floors: floors + 1 });
    const taller = new Uint8Array(terrain.length + width * height).fill(FLOOR);
    taller.set(terrain);
    batch(() => {
      change({ terrain: taller, floors: floors + 1 });
      showFloor(floors);
    });
  });
}
