// What the Paths tab shows, as plain data, and the choices that it offers.

import type { Cell } from "giljabi";

export const LAYOUTS = {
  square: "Squares",
  isometric: "Isometric",
  "staggered-odd-r": "Staggered, odd rows",
  "staggered-even-r": "Staggered, even rows",
  "staggered-odd-q": "Staggered, odd columns",
  "staggered-even-q": "Staggered, even columns",
  "hex-odd-r": "Hexagons, odd rows",
  "hex-even-r": "Hexagons, even rows",
  "hex-odd-q": "Hexagons, odd columns",
  "hex-even-q": "Hexagons, even columns",
};

export const WRAPS = { none: "None", x: "Left and right", y: "Top and bottom", xy: "All four" };

export const QUESTIONS = {
  path: "A path",
  angle: "An any-angle route",
  range: "A movement range",
  field: "A flow field",
};

export const ANSWERS: Record<Exclude<keyof typeof QUESTIONS, "path">, string> = {
  angle: "The shortest line through open space. It bends only at the corners of walls.",
  range: "Every cell that the unit can get to with its points, as in a tactics game.",
  field: "The way to the goal from every cell at once, which a whole crowd can share.",
};

export const POINTS = { "5": "5", "10": "10", "20": "20", "50": "50", "200": "200" };

export const MOVES = {
  "4": "Never",
  "8": "Not past a corner",
  "8-cut": "Cutting corners",
  "8-squeeze": "Squeezing through",
};

export const SIZES = { "1": "1 × 1", "2": "2 × 2", "3": "3 × 3", "4": "4 × 4" };

export const ALGORITHMS = {
  astar: "A*",
  jump: "Jump point search",
  blocks: "Block search",
  dijkstra: "Dijkstra",
  bidirectional: "Bidirectional",
  bfs: "Breadth first",
  dfs: "Depth first",
  greedy: "Greedy",
  turns: "Fewest turns",
  wall: "Wall following",
  auto: "Automatic",
};

export type Algorithm = keyof typeof ALGORITHMS;

export const PROMISES: Record<Algorithm, string> = {
  astar:
    "Finds the least cost. It expands the open cell with the lowest F, the cost so far plus a guess at the rest.",
  jump: "Finds the least cost, leaping along straight lines and stopping only where a wall offers a turn.",
  blocks: "Finds the least cost, 16 × 16 cells at a time. It stays fast with mud, fences and links.",
  dijkstra: "Finds the least cost, by one wave that spreads evenly from the start.",
  bidirectional:
    "Finds the least cost, by a wave from each end. They stop when no cheaper meeting is possible.",
  bfs: "Finds the fewest steps, whatever they cost.",
  dfs: "Finds some path, often a very long one.",
  greedy: "Finds some path, always going on from the cell that seems nearest to the goal.",
  turns: "Finds the fewest changes of direction, and of such paths the cheapest.",
  wall: "Finds some path: it heads for the goal, feels its way round walls, and pulls the route tight.",
  auto: "What a game gets by default: the straight line if it is clear, else jump point search or block search.",
};

export const RIVALS = { none: "Nobody", ...ALGORITHMS };

export const ESTIMATES = {
  auto: "Best for the rule",
  octile: "Octile",
  "straight-line": "Straight line",
  "city-block": "City block",
  square: "Steps",
  none: "None",
};

/** Each setting of a scene, with the values that it can have. */
export const SETTINGS = {
  question: QUESTIONS,
  points: POINTS,
  layout: LAYOUTS,
  wrap: WRAPS,
  moves: MOVES,
  size: SIZES,
  algorithm: ALGORITHMS,
  rival: RIVALS,
  estimate: ESTIMATES,
};

export type Settings = { [Name in keyof typeof SETTINGS]: keyof (typeof SETTINGS)[Name] };

export interface Size {
  width: number;
  height: number;
  floors: number;
}

/** A one-way link. */
export type Link = readonly [from: number, to: number, cost: number];

/** The step between two neighbours. An extra cost of `CLOSED` forbids it, and a fixed cost of 0 means none. */
export type Edge = readonly [from: number, to: number, extraCost: number, fixedCost: number];

/** A cell is its index in reading order, floor by floor. The lists are replaced, never changed. */
export interface Ground extends Size {
  /** Each cell's cost, or `WALL`. */
  terrain: Uint8Array;
  links: readonly Link[];
  edges: readonly Edge[];
  start: number;
  /** A search ends at the one that is cheapest to reach. */
  goals: readonly number[];
}

export type Scene = Ground & Settings;

export const [WALL, FLOOR, SWAMP, DEAREST] = [0, 1, 9, 255];
export const CLOSED = -1;

export const indexOf = ({ width, height }: Size, [x, y, floor = 0]: Cell) => (floor * height + y) * width + x;

export function cellOf({ width, height }: Size, index: number): [x: number, y: number, floor: number] {
  const row = Math.floor(index / width);
  return [index % width, row % height, Math.floor(row / height)];
}

/** Refuses a map that is too large to record a search of in a page's memory. */
export function checkSize({ width, height, floors }: Size) {
  const [MOST_CELLS, LONGEST_SIDE, MOST_FLOORS] = [2 ** 20, 4096, 64];
  const cells = width * height * floors;
  if (cells > 0 && cells <= MOST_CELLS && Math.max(width, height) <= LONGEST_SIDE && floors <= MOST_FLOORS)
    return;
  const size = `${width}×${height}${floors === 1 ? "" : `, with ${floors} floors`}`;
  const limit = `${MOST_CELLS} cells, ${LONGEST_SIDE} a side and ${MOST_FLOORS} floors`;
  throw new Error(`the map is ${size}; the playground takes at least one cell, and at most ${limit}`);
}

export const DEFAULTS: Settings = {
  question: "path",
  points: "10",
  layout: "square",
  wrap: "none",
  moves: "8",
  size: "1",
  algorithm: "astar",
  rival: "none",
  estimate: "auto",
};

export const isHex = (layout: Settings["layout"]) => layout.startsWith("hex");

export const usesEstimate = (algorithm: string) => algorithm === "astar" || algorithm === "greedy";

/** Whether the estimate can be too high, so that A* may miss the cheapest path. */
export const overestimates = ({ estimate, moves, layout }: Settings) =>
  estimate === "city-block" && moves !== "4" && !isHex(layout);

export const unitSizeOf = ({ layout, size }: Settings) => (isHex(layout) ? 1 : Number(size));

export const OPENING_MAP = `
............................
............................
.......#####........##......
...........#........##......
...........#................
...........#.....#.....G....
...........#.....#..........
...........#.....#..........
....S......#.....#####..####
...........#.....#..........
...........#.....#..........
........####.....#..........
.................#...###....
...##................###....
...##.......................
............................
`;

/** Rows for columns, for a screen that is taller than it is wide. */
export function transposed(ground: Ground): Ground {
  const size = { width: ground.height, height: ground.width, floors: ground.floors };
  const moved = (cell: number) => {
    const [x, y, floor] = cellOf(ground, cell);
    return indexOf(size, [y, x, floor]);
  };
  const terrain = new Uint8Array(ground.terrain.length);
  for (const [cell, cost] of ground.terrain.entries()) terrain[moved(cell)] = cost;
  return {
    ...size,
    terrain,
    links: ground.links.map(([from, to, cost]) => [moved(from), moved(to), cost]),
    edges: ground.edges.map(([from, to, ...costs]) => [moved(from), moved(to), ...costs]),
    start: moved(ground.start),
    goals: ground.goals.map(moved),
  };
}
