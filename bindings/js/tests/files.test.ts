import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { TileMap } from "giljabi";
import { generate, loadMap, parseMap } from "giljabi/files";
import { folderWith } from "./folder.ts";
import { FILES, LEGEND } from "./level.ts";

const level = join(folderWith(FILES), "my levels/level.tmj");

test("a Tiled map opens with its tileset, places and projection", async () => {
  for (const location of [level, pathToFileURL(level)]) {
    const { map, tileSize, projection } = await loadMap(location, LEGEND);
    assert.deepEqual([map.path([0, 0], [1, 0]).cost, map.isOpen([2, 0]), map.places("Door")], [7, false, [[1, 0]]]);
    assert.deepEqual(
      [tileSize, projection.centre([1, 0])],
      [
        [16, 8],
        [24, 4],
      ],
    );
  }
});

test("a projection has the editor's offset and rounding", async () => {
  const layers = [{ type: "tilelayer", name: "Walls", width: 2, height: 2, data: [0, 0, 0, 1] }];
  const tiled = { type: "map", width: 2, height: 2, tilesets: [], layers };
  const centre = async (fields) =>
    (await parseMap("a.tmj", JSON.stringify({ ...tiled, ...fields }), { walls: "Walls" })).projection.centre([1, 1]);
  assert.deepEqual(await centre({ orientation: "isometric", tilewidth: 64, tileheight: 32 }), [64, 48]);
  const hexagons = { orientation: "hexagonal", staggeraxis: "y", staggerindex: "odd", hexsidelength: 6 };
  assert.deepEqual(await centre({ ...hexagons, tilewidth: 15, tileheight: 12 }), [28, 15]);
});

test("notes and errors say what is wrong with a file", async () => {
  assert.match((await parseMap("yard.csv", "1,2\n2,2\n", { walls: ["tile:1", "tile:9"] })).notes.join(), /tile:9/);
  await assert.rejects(parseMap("yard.txt", "...\n..\n"), { code: "bad_file", message: /yard.txt: line 2/ });
  await assert.rejects(parseMap("yard.csv", "grass,rock\n"), { code: "choice_needed" });
  await assert.rejects(parseMap("level.tmj", FILES["my levels/level.tmj"], LEGEND), /tiles.tsj/);
  await assert.rejects(loadMap(`${level}.missing`), { code: "file_access" });
  await assert.rejects(parseMap("yard.txt", "..", { wall: "Walls" }), TypeError);
  await assert.rejects(generate("caves", { width: 1e5, height: 1e5 }), { code: "map_too_large" });
});

test("a saved map opens whole", async () => {
  const map = TileMap.parse(".#..", { wrap: "x", moves: 4 });
  map.addLink([0, 0], [2, 0], { cost: 0.5 });
  map.bake();
  assert.deepEqual((await parseMap("yard.giljabi", map.toBytes().buffer)).map.toBytes(), map.toBytes());
});

test("costs can be scaled, and a colony has floors", async () => {
  const { map } = await parseMap("costs.csv", "1,1.5\n", { costValues: true, costScale: 2 });
  assert.equal(map.path([0, 0], [1, 0]).cost, 3);
  assert.equal((await generate("colony", { width: 40, height: 40, floors: 3 })).floors, 3);
});
