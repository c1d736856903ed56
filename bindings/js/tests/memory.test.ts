// No free() is needed in ordinary use.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Crowd, TileMap } from "giljabi";

const MEGABYTE = 2 ** 20;

/** WebAssembly's memory is external, and is no array buffer. */
function moduleMemory() {
  const { external, arrayBuffers } = process.memoryUsage();
  return external - arrayBuffers;
}

test("results keep no memory in WebAssembly, even in one long loop", () => {
  const [map, before] = [TileMap.create({ width: 256, height: 256 }), moduleMemory()];
  for (let round = 0; round < 100; round++) {
    map.field([[round, 0]]);
    map.range([round, 0]);
    map.search([0, 0], [255, 255], { algorithm: "dijkstra" }).step();
  }
  assert(moduleMemory() - before < 32 * MEGABYTE);
});

test("the garbage collector frees the maps of earlier frames", async () => {
  const before = moduleMemory();
  // Together they have about 600 MB.
  for (let frame = 0; frame < 500; frame++) {
    new Crowd(TileMap.create({ width: 512, height: 512 }), { timeStep: 0.1 }).step();
    await setImmediate();
  }
  assert(moduleMemory() - before < 300 * MEGABYTE);
});
