// What the Paths tab shows, as plain data, and the choices that it offers.

export const LAYOUTS = {
  square: "Squares",
  isometric: "Isometric",
  "staggered-rows": "Staggered rows",
  "staggered-columns": "Staggered columns",
  "hex-odd-r": "Hexagons, pointed",
  "hex-odd-q": "Hexagons, flat",
};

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
  layout: LAYOUTS,
  moves: MOVES,
  size: SIZES,
  algorithm: ALGORITHMS,
  rival: RIVALS,
  estimate: ESTIMATES,
};

export type Settings = { [Name in keyof typeof SETTINGS]: keyof (typeof SETTINGS)[Name] };

/** A cell is its index in reading order. */
export interface Ground {
  width: number;
  height: number;
  /** Each cell's cost, or `WALL`. It is replaced, never changed. */
  terrain: Uint8Array;
  start: number;
  goal: number;
}

export type Scene = Ground & Settings;

export const [WALL, FLOOR, DEAREST] = [0, 1, 9];

export const DEFAULTS: Settings = {
  layout: "square",
  moves: "8",
  size: "1",
  algorithm: "astar",
  rival: "none",
  estimate: "auto",
};

export const isHex = (layout: Settings["layout"]) => layout.startsWith("hex");

export const usesEstimate = (algorithm: string) => algorithm === "astar" || algorithm === "greedy";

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
export function transposed({ width, height, terrain, start, goal }: Ground): Ground {
  const moved = (cell: number) => (cell % width) * height + Math.floor(cell / width);
  const turned = new Uint8Array(terrain.length);
  for (const [cell, cost] of terrain.entries()) turned[moved(cell)] = cost;
  return { width: height, height: width, terrain: turned, start: moved(start), goal: moved(goal) };
}
