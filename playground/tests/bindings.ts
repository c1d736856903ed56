// The crate in `src`, called as the page calls it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Battle, Board, initSync, Labyrinth, MouseRun, QueensRun, Sketch } from "../bindings/giljabi";
import { ALGORITHMS, ESTIMATES, LAYOUTS, MOVES } from "../page/paths/scene";

initSync({ module: readFileSync("dist/giljabi_bg.wasm") });

const upTo = (end: number) => Array.from({ length: end }, (_, number) => number);

test("a map without marks gets its ends in its largest region", () => {
  const { start, goal } = Sketch.parse("hall.txt", Buffer.from(".#...#.\n"));
  assert.deepEqual([start, goal], [2, 4]);
});

test("the library knows every layout, rule and estimate that the page offers", () => {
  for (const layout of Object.keys(LAYOUTS)) {
    for (const moves of Object.keys(MOVES)) {
      const board = new Board(3, 3, new Uint8Array(9).fill(1), layout, moves, 1);
      for (const estimate of Object.keys(ESTIMATES))
        assert.equal(board.record(0, 8, "astar", estimate).outcome, "found");
    }
  }
});

test("a step expands one cell and opens its neighbours", () => {
  const replay = new Board(4, 1, Uint8Array.of(1, 3, 1, 1), "square", "8", 1).record(0, 3, "astar", "auto");
  replay.seek(2);
  const note = replay.note(1);
  assert.deepEqual([...replay.marks()], [2, 2, 1, 0]);
  assert.deepEqual([note?.g, note?.h, note?.parent, note?.order], [3, 2, 0, 2]);
  assert.deepEqual([...replay.lineage()], [1, 0]);
});

test("winding a search back shows what playing it did", () => {
  const { width, height, terrain, start, goal } = Sketch.generate("caves", 30, 20, 3);
  const board = new Board(width, height, terrain, "square", "8", 1);
  for (const algorithm of Object.keys(ALGORITHMS)) {
    const replay = board.record(start, goal, algorithm, "auto");
    const view = (step: number) => {
      replay.seek(step);
      return [replay.marks(), replay.lineage()];
    };
    const steps = upTo(replay.steps + 1);
    assert(steps.length > 2, algorithm);
    assert.deepEqual(steps.map(view), steps.toReversed().map(view).reverse(), algorithm);
  }
});

test("a search that would fill the memory is refused, and the next one works", () => {
  const side = 1024;
  // A wall with one gap, far from both ends.
  const terrain = new Uint8Array(side * side).fill(1).fill(0, side * (side - 2), side * (side - 1) - 1);
  const board = new Board(side, side, terrain, "square", "8", 1);
  assert.throws(() => board.record(0, side * (side - 1), "turns", "auto"), /more than 4000000 events/);
  assert.equal(board.record(0, side * (side - 1), "dijkstra", "auto").outcome, "found");
});

test("only the user's units take orders", () => {
  const battle = new Battle(20, 1);
  assert.equal(battle.send(Uint32Array.from(upTo(25)), 0), 10);
  assert.deepEqual([battle.dossier(0)?.order, battle.dossier(19)?.order], [0, undefined]);
});

test("a building in a corner is cut to the map", () => {
  const battle = new Battle(20, 1);
  for (const cell of [0, battle.width * battle.height - 1]) {
    battle.build(cell, 3, true);
    assert.equal(battle.ground()[cell], 1);
  }
});

test("a view of the mouse is on its track, and knows only true walls", () => {
  const maze = Labyrinth.generate(16, 20);
  const [run, real] = [new MouseRun(maze, "bfs"), maze.walls()];
  const { track, runs = -1 } = run;
  assert(track.length > 600, "it must pass several of the copies that views start from");
  assert(maze.goals().includes(track.at(-1) ?? -1));
  assert.equal(track[runs], track[0]);
  for (const moves of upTo(track.length).filter((moves) => moves % 7 === 0)) {
    const { plan, walls } = run.view(moves);
    assert.equal(plan[0], track[moves]);
    assert(walls.every((known, cell) => (known & ~(real[cell] ?? 0)) === 0));
  }
});

test("the views of the queens agree with the record", () => {
  const run = new QueensRun(5);
  assert.equal(run.finds.length, 10);
  for (const [step, depth] of run.depths.entries()) {
    const { columns, event } = run.view(step);
    assert.deepEqual([columns.length, event === "solution"], [depth, run.finds.includes(step)]);
  }
});
