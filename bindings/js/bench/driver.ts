// A JavaScript pathfinder as an outside program for `peers`, whose README gives the protocol.
//
// The first argument names the pathfinder. With a second argument `4`, units take no diagonal steps.

import { createInterface } from "node:readline";
import EasyStar from "easystarjs";
import { type MapOptions, TileMap } from "giljabi";
import createPlanner from "l1-path-finder";
import ndarray from "ndarray";
import PF from "pathfinding";

type Query = [x: number, y: number, toX: number, toY: number];

interface Solver {
  /** Returns the path's cost, or for a library that reports none, its number of points. It is negative with no path. */
  solve(query: Query): number;
  /** Cleans up after a query. This is not timed. */
  reset?(): void;
}

const WARM_UP_MS = 400;

const [name = "", rule] = process.argv.slice(2);
const hasDiagonals = rule !== "4";
const rules: MapOptions = { moves: hasDiagonals ? 8 : 4 };

function withCells(map: TileMap): Solver {
  return {
    solve([x, y, toX, toY]) {
      const path = map.path([x, y], [toX, toY]);
      return path?.cells.length ? path.cost : -1;
    },
  };
}

/** PathFinding.js has no costs, and a search leaves marks on its grid. */
function withPathFindingJs(rows: number[][], make: (options: PF.FinderOptions) => PF.Finder): Solver {
  const clean = new PF.Grid(rows.map((row) => row.map((cost) => Number(cost === 0))));
  const finder = make({
    diagonalMovement: hasDiagonals ? PF.DiagonalMovement.OnlyWhenNoObstacles : PF.DiagonalMovement.Never,
    heuristic: hasDiagonals ? PF.Heuristic.octile : PF.Heuristic.manhattan,
  });
  let grid = clean.clone();
  return {
    solve: (query) => finder.findPath(...query, grid).length || -1,
    reset() {
      grid = clean.clone();
    },
  };
}

const SOLVERS: Record<string, (rows: number[][]) => Solver> = {
  giljabi: (rows) => withCells(TileMap.fromRows(rows, rules)),
  baked(rows) {
    const map = TileMap.fromRows(rows, rules);
    map.bake();
    return withCells(map);
  },
  // This does what `peers` does in Rust, which builds the path but does not list its cells.
  "cost-only"(rows) {
    const map = TileMap.fromRows(rows, rules);
    return { solve: ([x, y, toX, toY]) => map.path([x, y], [toX, toY])?.cost ?? -1 };
  },
  "pathfinding-astar": (rows) => withPathFindingJs(rows, (options) => new PF.AStarFinder(options)),
  "pathfinding-jps": (rows) => withPathFindingJs(rows, (options) => PF.JumpPointFinder(options)),
  easystar(rows) {
    const [finder, costs] = [new EasyStar.js(), [1, 2, 3, 4, 5, 6, 7, 8, 9]];
    finder.setGrid(rows);
    finder.setAcceptableTiles(costs);
    for (const cost of costs) finder.setTileCost(cost, cost);
    finder.enableSync();
    finder.disableCornerCutting();
    if (hasDiagonals) finder.enableDiagonals();
    return {
      solve(query) {
        let length = -1;
        finder.findPath(...query, (path) => {
          length = path?.length ?? -1;
        });
        finder.calculate();
        return length;
      },
    };
  },
  l1(rows) {
    const walls = Uint8Array.from(rows.flat(), (cost) => Number(cost === 0));
    const planner = createPlanner(ndarray(walls, [rows.length, walls.length / rows.length]));
    return {
      solve([x, y, toX, toY]) {
        const length = planner.search(y, x, toY, toX, []);
        return Number.isFinite(length) ? length : -1;
      },
    };
  },
};

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
async function read(count: number): Promise<string[]> {
  const texts: string[] = [];
  while (texts.length < count) texts.push((await lines.next()).value);
  return texts;
}
const numbers = (line: string) => line.split(" ").map(Number);

const [, height = 0, count = 0] = (await read(1)).flatMap(numbers);
const rows = (await read(height)).map((row) => Array.from(row.replaceAll("@", "0").replaceAll(".", "1"), Number));
const queries = (await read(count)).map(numbers) as Query[];
const solver = SOLVERS[name]?.(rows);
if (!solver) throw new Error(`choose a pathfinder from ${Object.keys(SOLVERS).join(", ")}`);

// Node.js optimises code only after it has run for a while.
for (let [index, end] = [0, performance.now() + WARM_UP_MS]; performance.now() < end; index++) {
  solver.solve(queries[index % count] as Query);
  solver.reset?.();
}

console.log("ready");
for await (const _ of lines) {
  const lengths = new Float64Array(count);
  let began = performance.now();
  queries.forEach((query, index) => {
    lengths[index] = solver.solve(query);
    if (!solver.reset) return;
    const paused = performance.now();
    solver.reset();
    began += performance.now() - paused;
  });
  console.log(Math.round((performance.now() - began) * 1e6), lengths.join(" "));
}
