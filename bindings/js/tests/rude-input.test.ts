// Each argument of each call is replaced by rude values. The call must work or throw an ordinary error.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd, Fog, GiljabiError, Overlay, Projection, TileMap, Traffic } from "giljabi";

const NUMBERS = [
  -1,
  0,
  1.5,
  255,
  65_535,
  2 ** 31 - 1,
  -(2 ** 31),
  2 ** 32 - 1,
  2 ** 53 - 1,
  1e-40,
  -1e300,
  NaN,
  Infinity,
];
const OTHERS = [
  undefined,
  null,
  true,
  "",
  "1",
  "\ud800",
  1n,
  Symbol("rude"),
  [],
  [null],
  {},
  () => 1,
  new Uint8Array(2),
];
const RUDE = [...NUMBERS, ...OTHERS, TileMap.parse("."), { length: 2 ** 32 }];

const YARD = ".....\n.##..\n.....\n.....";
const [A, B, P, Q] = [
  [0, 0],
  [4, 3, 0],
  [0.5, 0.5],
  [4.5, 3.5, 0],
];
const AREA = { x: 4, y: 3, width: 1, height: 1, floor: 0 };
const MOVER = { unitClass: 0, avoid: [[2, 0]], overlay: new Overlay(), turnCost: 1, facing: [0, 1], maxCost: 99 };
const PATH = { via: [[1, 0]], orNearest: true, perTurn: 9, algorithm: "astar", estimate: "auto", weight: 1 };
const CLASS = { moves: 4, size: 1, costs: { 2: 3 }, diagonalsCostOne: true };
const SIGHT = { opaque: [2], transparent: [3], closeGaps: true };
const CONE = { radius: 3, facing: [1, 0], degrees: 90 };
const AGENT = { speed: 2, unitClass: 0, side: 1 };
const BODY = { ...AGENT, radius: 0.2, mass: 1, acceleration: 9, turnRate: 9, layer: 1, immovable: false };
const GOALS = [
  B,
  { any: [B, { within: 1, of: B }] },
  { atLeast: 1, within: 2, inSightOf: B, sight: SIGHT },
  { beside: AREA },
];
const ORDERS = [Q, { near: Q }, { reach: B }, { follow: 1, distance: 1 }, { patrol: [P, Q] }, { velocity: P }, "hold"];
const yard = TileMap.parse(YARD);

const CALLS = [
  ["TileMap.create", { width: 1, height: 1, floors: 1 }, { layout: "square", wrap: "x", origin: A, ...CLASS }],
  ["TileMap.parse", ".."],
  ["TileMap.fromRows", [[1]]],
  ["TileMap.fromArray", [1], { width: 1, height: 1 }],
  ["TileMap.fromBytes", yard.toBytes()],
  ["map.terrain", A],
  ["map.set", B, 2],
  ["map.setMany", [B], 2],
  ["map.fill", AREA, 2],
  ["map.stamp", B, [[2]]],
  ["map.setPlaces", "door", [A]],
  ["map.addClass", CLASS],
  ["map.cost", 1, { unitClass: 0 }],
  ["map.edges", { unitClass: 0 }],
  ["projection.centres", 1, 1, A],
  ["map.addLink", A, B, { cost: 1, bothWays: true, onlyFor: [0] }],
  ["map.addEdges", [[A, [1, 0]]], { closed: false, opaque: true, extraCost: 1, fixedCost: 1, onlyFor: [0] }],
  ...["removeLink", "removeEdge", "path", "search"].map((name) => [`map.${name}`, A, B]),
  ...["reachable", "distance"].map((name) => [`map.${name}`, A, B, { unitClass: 0 }]),
  ...["isOpen", "movesFrom"].map((name) => [`map.${name}`, A, { unitClass: 0 }]),
  ["map.find", A, B, { ...MOVER, ...PATH }],
  ...GOALS.flatMap((goal) => [
    ["map.find", A, goal],
    ["traffic.order", 0, goal],
  ]),
  ["map.nearest", A, 0, { beside: true }],
  ["map.range", A, MOVER],
  ["map.field", [A], { goalCosts: [1], flee: 1.2, avoid: [B] }],
  ["map.findAnyAngle", P, Q, { unitClass: 0, orNearest: true }],
  ["map.sees", A, B, { sight: SIGHT, ...CONE }],
  ["map.view", A, CONE],
  ["map.bake", { unitClass: 0, anyAngle: true, memoryLimit: 1e6 }],
  ["map.refresh", 5],
  ["path.smooth", yard, 0.2],
  ["path.isValid", yard],
  ["search.step", 5, () => {}],
  ["range.costTo", B],
  ["field.nextFrom", B],
  ["overlay.addCost", [[1, 0]], 1],
  ["overlay.occupy", [[1, 0]]],
  ["make.Fog", yard, { sight: SIGHT, inViewFor: 1, forgetAfter: 1 }],
  ["fog.look", A, CONE],
  ["fog.reveal", AREA],
  ["fog.visibility", A],
  ["make.Crowd", yard, { timeStep: 0.1, substeps: 1, speedAtCost: 1 }],
  ["Crowd.fromBytes", yard, new Crowd(yard, { timeStep: 1 }).toBytes()],
  ["crowd.add", Q, BODY],
  ["crowd.addGroup", B, 2],
  ["crowd.update", 0, BODY],
  ...ORDERS.map((order) => ["crowd.orderGroup", [0], order, 2]),
  ...["order", "addWaypoint", "face", "push", "place"].map((name) => [`crowd.${name}`, 0, Q]),
  ...["remove", "stop", "takeOffMap", "holdLink", "unit", "has", "step"].map((name) => [`crowd.${name}`, 0]),
  ["crowd.within", P, 2],
  ["crowd.setAllied", 0, 1, true],
  ["make.Traffic", yard, { timeStep: 0.1, friendsSwap: true, speedAtCost: "cheapest" }],
  ["traffic.add", B, AGENT],
  ["traffic.update", 0, AGENT],
  ["traffic.place", 0, B],
  ...["remove", "setBusy", "unit", "step"].map((name) => [`traffic.${name}`, 0]),
  ["traffic.unitAt", A],
  ["traffic.setOverlay", 0, new Overlay()],
  ["make.Projection", "hex-odd-q", [8, 8], { hexSide: 2, offset: P, yUp: true }],
  ...["centre", "outline", "cellAt", "toScreen", "toMap"].map((name) => [`projection.${name}`, A]),
];

const classes = Object.entries({ Crowd, Fog, Projection, Traffic });
const make = Object.fromEntries(classes.map(([name, Class]) => [name, (...args) => new Class(...args)]));
const projection = new Projection("hex-odd-r", [8, 8]);

function newScene() {
  const map = TileMap.parse(YARD);
  const [crowd, traffic] = [new Crowd(map, { timeStep: 0.1 }), new Traffic(map, { timeStep: 0.1 })];
  assert.deepEqual([crowd.add(P), crowd.add([3.5, 0.5]), traffic.add(A)], [0, 1, 0]);
  const results = { path: map.path(A, B), search: map.search(A, B), range: map.range(A), field: map.field([A]) };
  return {
    TileMap,
    Crowd,
    make,
    map,
    crowd,
    traffic,
    fog: new Fog(map),
    overlay: new Overlay(),
    projection,
    ...results,
  };
}

const state = ({ map, crowd, traffic, fog }) => [map, crowd, traffic, fog].map((part) => part.toBytes());

/** Every copy of the value in which one part, at any depth, is rude. */
function* spoil(value) {
  if (!Array.isArray(value) && value?.constructor !== Object) return;
  for (const [key, part] of Object.entries(value)) {
    for (const rude of [...RUDE, ...spoil(part)])
      yield Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: rude });
  }
}

for (const [name, ...good] of CALLS) {
  test(name, () => {
    const [owner, method] = name.split(".");
    newScene()[owner][method](...good);
    let scene = newScene();
    const untouched = state(scene);
    for (const args of spoil(good)) {
      try {
        scene[owner][method](...args);
      } catch (error) {
        // A trap is a RuntimeError. A TypeError must be one of ours, which says what was expected.
        if (
          !(
            error instanceof GiljabiError ||
            (error instanceof TypeError && /must be|unknown option/.test(error.message))
          )
        )
          throw error;
        assert.deepEqual(state(scene), untouched);
        continue;
      }
      for (const units of [scene.crowd, scene.traffic]) units.step();
      scene.map.find(A, B, { overlay: scene.overlay });
      for (const part of [scene.map, scene.crowd, scene.traffic, scene.fog]) part.free();
      scene = newScene();
    }
  });
}
