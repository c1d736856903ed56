// The crate in `src`, called as the page calls it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Battle, initSync, Kind, Labyrinth, MouseRun, QueensRun } from "../bindings/giljabi";

initSync({ module: readFileSync("dist/playground.wasm") });

const upTo = (end: number) => Array.from({ length: end }, (_, number) => number);

function unitsOf(battle: Battle) {
  const numbers = battle.units();
  return upTo(numbers.length / 6).map((place) => {
    const [id = 0, x = 0, y = 0, , side, kind] = numbers.subarray(6 * place, 6 * place + 6);
    return { id, x, y, side, kind };
  });
}

const play = (battle: Battle, ticks: number, work = 50_000) => upTo(ticks).map(() => battle.tick(work));

/** A battle in which the enemy is held at its own end, and the numbers of the westmost blue units. */
function drill(count: number) {
  const battle = new Battle(1000, 7);
  battle.hold(Uint32Array.from(upTo(1000)));
  const blue = unitsOf(battle).filter(({ side, kind }) => side === 0 && kind === Kind.Swordsman);
  const squad = Uint32Array.from(blue.toSorted((a, b) => a.x - b.x).slice(0, count), ({ id }) => id);
  return { battle, squad, places: () => unitsOf(battle).filter(({ id }) => squad.includes(id)) };
}

test("only the user's units take orders", () => {
  const battle = new Battle(20, 1);
  assert.equal(battle.send(Uint32Array.from(upTo(25)), 0.5, 0.5, "loose"), 10);
  assert.equal(battle.send(Uint32Array.of(19), 0.5, 0.5, "loose"), 0);
});

test("each army has every kind of unit", () => {
  const units = unitsOf(new Battle(300, 7));
  assert.equal(new Set(units.map(({ side, kind }) => `${side} ${kind}`)).size, 8);
});

test("a squad passes its waypoints, and ends in ranks", () => {
  const { battle, squad, places } = drill(12);
  play(battle, 10);
  battle.send(squad, 0.5, 0.5, "ranks");
  battle.queue(squad, 12, 12, "ranks");
  assert.deepEqual([...battle.waypoints()], [0.5, 0.5, 1, 12, 12, 0]);
  for (let tick = 0; tick < 1500 && battle.waypoints().length > 0; tick++) battle.tick(50_000);
  assert(battle.waypoints().length === 0 && places().every(({ x, y }) => Math.hypot(x - 12, y - 12) < 4));
});

test("a squad that is sent into a rock goes as near as it can", () => {
  const { battle, squad, places } = drill(1);
  battle.build(12 * battle.width + 6, 5, true);
  battle.send(squad, 6.5, 12.5, "loose");
  play(battle, 600);
  assert(places().every(({ x, y }) => Math.hypot(x - 6.5, y - 12.5) < 4.5) && battle.stranded === 0);
});

test("every enemy beside a blue unit is shown, in every tick and at every budget", () => {
  for (const work of [100, 10_000, 1_000_000]) {
    const battle = new Battle(1000, 7);
    play(battle, 250);
    battle.setFog(true);
    let pairs = 0;
    for (const _ of upTo(60)) {
      battle.tick(work);
      const units = unitsOf(battle);
      const shown = new Set(units.map(({ id }) => id));
      for (const { id } of units.filter(({ side, kind }) => side === 0 && kind === Kind.Swordsman)) {
        const dossier = battle.dossier(id);
        const fights = work > 100 && dossier?.state === "attack" && dossier.ticks < 8;
        if (!fights || dossier.target === undefined || !battle.dossier(dossier.target)) continue;
        assert(shown.has(dossier.target), `at a budget of ${work}`);
        pairs++;
      }
      assert(units.filter(({ side }) => side === 1).length > 50, `at a budget of ${work}`);
    }
    assert(work === 100 || pairs > 20);
  }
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
    assert.deepEqual([...plan.subarray(0, 2)], [...track.subarray(moves, moves + 2)]);
    assert(walls.every((known, cell) => (known & ~(real[cell] ?? 0)) === 0));
  }
});

test("a flood fill has a plan before each of its moves", () => {
  const run = new MouseRun(Labyrinth.generate(16, 20), "flood");
  assert(upTo(run.track.length - 1).every((moves) => run.view(moves).plan[1] === run.track[moves + 1]));
});

test("the views of the queens agree with the record", () => {
  const run = new QueensRun(5);
  assert.equal(run.finds.length, 10);
  for (const [step, depth] of run.depths.entries()) {
    const { columns, event } = run.view(step);
    assert.deepEqual([columns.length, event === "solution"], [depth, run.finds.includes(step)]);
  }
});
