// The maze, and the mouse's run through it.

import { batch, computed, signal } from "@preact/signals";
import { Labyrinth, MouseRun, owned } from "../engine";
import { Camera } from "../ui/camera";
import { freshSeed } from "../ui/controls";
import type { Upload } from "../ui/FileOpener";
import { Player } from "../ui/player";

export const STRATEGIES = {
  flood: "Flood fill",
  turns: "Fewest turns",
  dfs: "Depth first",
  bfs: "Breadth first",
  full: "Map everything",
  left: "Left hand",
  right: "Right hand",
};

export const SIDES = { "8": "8 × 8", "12": "12 × 12", "16": "16 × 16", "32": "32 × 32" };

/** Its maze has a long way to the goal. */
const FIRST_SEED = 20;
const MOVES_A_SECOND = 10;

export const strategy = signal<keyof typeof STRATEGIES>("flood");
export const side = signal<keyof typeof SIDES>("16");
/** The name of the file that the maze is from, if it is not a generated one. */
export const fileName = signal<string | undefined>(undefined);
export const showsDistances = signal(true);
export const showsUnknown = signal(true);

const labyrinth = signal(Labyrinth.generate(Number(side.value), FIRST_SEED));
const run = owned(() => new MouseRun(labyrinth.value, strategy.value));

export const maze = computed(() => {
  const { width, height } = labyrinth.value;
  return { width, height, walls: labyrinth.value.walls(), goals: Array.from(labyrinth.value.goals()) };
});

export const camera = new Camera(() => ({
  left: 0,
  top: 0,
  width: maze.value.width,
  height: maze.value.height,
}));

/** The whole run. A phase that never comes begins at infinity. */
export const journey = computed(() => {
  const { track, returns, runs = Infinity, end } = run.value;
  return { track: Array.from(track), returns: returns ?? runs, runs, end };
});

export const player = new Player(
  () => journey.value.track.length - 1,
  () => MOVES_A_SECOND,
);

/** What the mouse knows now. */
export const knowledge = computed(() => {
  const view = run.value.view(player.step.value);
  const { walls, distances, plan, heading, turns } = view;
  view.free();
  return { walls, distances, plan: Array.from(plan), heading, turns };
});

/** The search's track so far, less each loop, and each stretch that it has stepped back along. */
export const trail = computed(() => {
  const { track, returns } = journey.value;
  const [cells, visited] = [[] as number[], new Set(track.slice(0, player.step.value + 1))];
  let [stepsBack, isSteppingBack] = [0, false];
  for (const cell of track.slice(0, Math.min(player.step.value, returns) + 1)) {
    isSteppingBack = cell === cells.at(-2);
    // A loop that closes is cut off too. Otherwise the way back from it would not look like steps back.
    const earlier = cells.indexOf(cell);
    if (earlier >= 0) cells.length = earlier + 1;
    else cells.push(cell);
    stepsBack += Number(isSteppingBack);
  }
  return { cells, visited, stepsBack, isSteppingBack };
});

export function choose(name: keyof typeof STRATEGIES) {
  batch(() => {
    strategy.value = name;
    player.restart();
  });
}

function enter(fresh: Labyrinth, name?: string) {
  batch(() => {
    labyrinth.value.free();
    labyrinth.value = fresh;
    fileName.value = name;
    camera.reset();
    player.restart();
  });
}

export function generate(cells = side.value) {
  side.value = cells;
  enter(Labyrinth.generate(Number(cells), freshSeed()));
}

export const openFile = ({ name, bytes }: Upload) => enter(Labyrinth.parse(name, bytes), name);

/** Returns whether the file is a maze. */
export function openIfMaze(upload: Upload) {
  try {
    openFile(upload);
    return true;
  } catch {
    return false;
  }
}
