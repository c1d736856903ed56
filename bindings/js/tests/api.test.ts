// What the shared cases do not cover: JavaScript's own forms of arguments, results and errors.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd, Fog, Overlay, Projection, TileMap, Traffic } from "giljabi";

const TOWER = "...>\n.#..\n---\n...<\n.2..";

test("terrain is given row by row, in any kind of array", () => {
  const size = { width: 3, height: 2 };
  const ids = [1, 0, 3, 4, 5, 6];
  const inLargerBuffer = Uint8Array.from([9, ...ids]).subarray(1);
  const maps = [ids, Float32Array.from(ids), inLargerBuffer].map((array) => TileMap.fromArray(array, size));
  for (const map of [...maps, TileMap.fromRows([ids.slice(0, 3), Uint8Array.from(ids.slice(3))])]) {
    assert.deepEqual([map.terrain([2, 0]), [...map.toArray()]], [3, ids]);
  }
  for (const id of [-1, 256, 1.5, NaN]) assert.throws(() => TileMap.fromRows([[1, id]]), { code: "out_of_range" });
  assert.throws(() => TileMap.fromRows([[1, 1], [1]]), { code: "ragged_row" });
  assert.throws(() => TileMap.fromArray(ids, { ...size, floors: 2 }), { code: "tile_count" });
  assert.throws(() => TileMap.create({ width: 8192, height: 8193 }), { code: "map_too_large" });
});

test("a cell is an array or an object, and has a floor only on a map with floors", () => {
  const flat = TileMap.create({ width: 3, height: 1 }).path({ x: 0, y: 0 }, Int32Array.of(2, 0));
  assert.deepEqual(JSON.parse(JSON.stringify(flat)), {
    cost: 2,
    cells: [
      [0, 0],
      [1, 0],
      [2, 0],
    ],
  });
  const path = TileMap.parse(TOWER).path([0, 0], { x: 2, y: 0, floor: 1 });
  assert.deepEqual([path.start, path.end, path.hops, path.cells.array.length], [[0, 0, 0], [2, 0, 1], [2], 18]);
});

test("a field and a range find their cells on a map with an origin and floors", () => {
  const map = TileMap.parse(TOWER, { origin: [-5, 7] });
  const field = map.field([[-5, 7]]);
  assert.deepEqual([field.nextFrom([-2, 7, 1]), field.costFrom([-3, 7, 1])], [[-2, 7, 0], 5]);
  for (const cell of [
    [-4, 8],
    [-1, 7],
    [-6, 8],
    [-5, 7, 2],
  ])
    assert.equal(field.costFrom(cell), undefined);
  const range = map.range([-5, 7], { maxCost: 4 });
  assert.deepEqual([range.costTo([-2, 7, 1]), range.has([-3, 7, 1]), range.has([0, 0])], [4, false, false]);
});

test("results have the details that their query asked for", () => {
  const map = TileMap.parse("....\n.#.3");
  assert.deepEqual(map.nearest([0, 0], 3, { beside: true }).path.wanted, [3, 1]);
  assert.equal(map.path([0, 0], { any: [[3, 0], { within: 1, of: [2, 0] }] }).goalIndex, 1);
  assert.deepEqual(map.path([0, 0], [3, 0], { perTurn: 2 }).turnEnds, [
    [2, 0],
    [3, 0],
  ]);
  assert.deepEqual(
    map
      .field(
        [
          [0, 0],
          [3, 0],
        ],
        { goalCosts: [9, 0] },
      )
      .nextFrom([1, 0]),
    [2, 0],
  );
  assert.deepEqual(map.movesFrom([0, 1]), [{ cell: [0, 0], cost: 1 }]);
  const open = TileMap.create({ width: 9, height: 9 });
  assert.deepEqual(open.path([0, 0], [8, 3]).smooth(open).waypoints, [
    [0, 0],
    [8, 3],
  ]);
  assert.deepEqual(new Projection("isometric", [64, 32]).cellAt([32, 48]), [1, 1]);
});

test("a path stays whole after other searches, and after its map is freed", () => {
  const map = TileMap.create({ width: 2000, height: 2 });
  const paths = Array.from({ length: 2000 }, (_, x) => map.path([0, 0], [x, 1]));
  map.free();
  assert(paths.every((path, x) => path.end[0] === x));
  assert.throws(() => map.path([0, 0], [1, 1]), { code: "freed" });
});

test("an observer gets the events of each slice, and may edit the map or throw", () => {
  const map = TileMap.parse("....\n.##.\n....");
  const search = map.search([0, 0], [3, 2], { algorithm: "astar" });
  const events = [];
  while (search.step(5, (event) => events.push(event)).status === "pending");
  assert.deepEqual([events[0].kind, events[0].cell, events[0].parent, events[0].g], ["opened", [0, 0], undefined, 0]);
  assert.equal(events.filter((event) => event.kind === "expanded").length, search.expanded);
  assert.equal(search.step().path.cost, 5);

  const rude = map.search([0, 0], [3, 2], { algorithm: "astar" });
  assert.throws(() => rude.step(Infinity, () => map.set([9, 9], 0)), { code: "outside" });
  assert.equal(rude.step().status, "found");
});

test("sliced jobs end as whole ones do, and notice an edit", () => {
  const map = TileMap.create({ width: 64, height: 64 });
  const field = map.startField([[0, 0]]);
  assert.deepEqual([field.step(10), field.result, field.step(), field.step()], ["pending", undefined, "done", "done"]);
  assert.deepEqual(field.result.costs, map.field([[0, 0]]).costs);
  const [range, bake] = [map.startRange([0, 0]), map.startBake()];
  map.set([1, 1], 0);
  assert.deepEqual([range.step(), bake.step(), map.freshness()], ["map_changed", "done", "harder"]);
});

test("the map of a fog follows it and is read-only", () => {
  const fog = new Fog(TileMap.parse(".#."));
  assert(fog.map.reachable([0, 0], [2, 0]));
  fog.look([0, 0]);
  assert.deepEqual([fog.map.reachable([0, 0], [2, 0]), [...fog.toArray()]], [false, [2, 2, 0]]);
  assert.throws(() => fog.map.set([0, 0], 0), /read-only/);
});

test("the arrays of units agree with each unit, and a stale id stays stale", () => {
  const map = TileMap.create({ width: 9, height: 9 });
  const [crowd, traffic] = [new Crowd(map, { timeStep: 0.1 }), new Traffic(map, { timeStep: 0.1 })];
  for (const units of [crowd, traffic]) {
    const [first] = [1, 3].map((x) => units.add([x, 1]));
    units.remove(first);
    const heir = units.add([5, 1], { side: 1 });
    units.update(heir, { speed: 7 });
    units.order(heir, [8, 8]);
    units.step();
    assert.deepEqual([units.has(first), units.size, units.unit(heir).speed, [...units.sides()]], [false, 2, 7, [0, 1]]);
    assert.throws(() => units.stop(first), { code: "dead_unit" });
  }
  assert.deepEqual(
    [...crowd.ids()].flatMap((id) => crowd.unit(id).position),
    [...crowd.positions()],
  );
  assert.deepEqual(
    [...traffic.ids()].map((id) => traffic.unit(id).cell),
    [...traffic.cells()],
  );
});

test("a misspelt option is an error, and an argument may use the map that it is passed to", () => {
  const map = TileMap.create({ width: 3, height: 3 });
  assert.throws(() => map.path([0, 0], [1, 1], { orNeerest: true }), { name: "TypeError", message: /orNeerest/ });
  const overlay = new Overlay();
  overlay.addCost(map.view([0, 0], { radius: 1 }), 2);
  function* avoid() {
    yield map.path([2, 2], [1, 1]).end;
  }
  assert.equal(map.path([0, 0], [2, 0], { overlay, avoid: avoid() }).cost, 4);
});

test("links, edges and costs can be read back", () => {
  const map = TileMap.parse(TOWER, { costs: { 2: 7 } });
  const cart = map.addClass();
  map.addEdge([0, 0], [1, 0], { extraCost: 2, onlyFor: [cart] });
  assert.deepEqual(map.links()[0], { from: [3, 0, 0], to: [3, 0, 1], cost: 1 });
  assert.deepEqual(
    [map.edges(), map.edges({ unitClass: cart })],
    [[], [{ from: [0, 0, 0], to: [1, 0, 0], closed: false, extraCost: 2 }]],
  );
  assert.deepEqual([map.cost(0), map.cost(2), map.cost(2, { unitClass: cart })], [null, 7, 2]);
  assert.deepEqual([...new Projection("square", [10, 10]).centres(2, 1, [-1, 0])], [-5, 5, 5, 5]);
});

test("the parent in an event has its own floor", () => {
  const parents = new Map();
  const search = TileMap.parse(TOWER).search([0, 0], [0, 0, 1], { algorithm: "astar" });
  search.step(Infinity, ({ cell, parent }) => parents.set(cell.join(), parent));
  assert.deepEqual(
    [parents.get("3,0,1"), parents.get("2,0,1")],
    [
      [3, 0, 0],
      [3, 0, 1],
    ],
  );
});
