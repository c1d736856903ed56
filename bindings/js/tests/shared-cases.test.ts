// Runs the cases that every binding shares. bindings/cases/README.md describes them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Crowd, Fog, GiljabiError, Overlay, TileMap, Traffic } from "giljabi";

const SWITCHES =
  "or-nearest leave-blocked-start diagonals-cost-one both-ways closed opaque any-angle friends-swap".split(" ");
const RENAMED = { class: "unitClass", only: "onlyFor", extra: "extraCost", fixed: "fixedCost" };
const MOVER = "class avoid turn-cost facing leave-blocked-start";
const camel = (key) => key.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

class Arguments extends Map {
  numbers = (key) => this.get(key)?.split(/[,;]/).map(Number) ?? [];
  number = (key) => this.numbers(key)[0];
  place = (key) => this.groups(key)[0];

  groups(key, size = 3) {
    const numbers = this.numbers(key);
    return Array.from({ length: numbers.length / size }, (_, index) => numbers.slice(index * size, (index + 1) * size));
  }

  rectangle(key) {
    const [x, y, width, height, floor] = this.numbers(key);
    return { x, y, width, height, floor };
  }

  option(key) {
    if (SWITCHES.includes(key)) return true;
    if (["layout", "wrap", "moves", "algorithm", "estimate"].includes(key)) return this.get(key);
    if (["avoid", "via"].includes(key)) return this.groups(key);
    if (key === "costs")
      return Object.fromEntries(this.groups(key, 2).map(([terrain, cost]) => [terrain, cost || null]));
    return ["origin", "facing", "only"].includes(key) ? this.numbers(key) : this.number(key);
  }

  options(keys) {
    const present = keys.split(" ").filter((key) => this.has(key));
    return Object.fromEntries(present.map((key) => [RENAMED[key] ?? camel(key), this.option(key)]));
  }

  cone() {
    const [x, y, degrees] = this.numbers("cone");
    return { radius: this.number("radius"), degrees, facing: this.has("cone") ? [x, y] : undefined };
  }
}

// What the runner keeps from one line to the next.
const game = { ids: [] };

const place = (cell) => cell && [cell[0], cell[1], cell[2] ?? 0];
const ends = (args) => [args.place("from"), args.place("to")];
const unit = (args) => game.ids[args.number("unit")];
const checksum = () => `h${game.units.checksum().toString(16).padStart(16, "0")}`;
const searching = (args, keys) => ({ ...args.options(keys), overlay: args.has("overlay") ? game.overlay : undefined });

function keep(changes) {
  Object.assign(game, changes);
}

function use(map) {
  keep({ map });
  return [map.width, map.height, map.floors];
}

function goal(args) {
  const [atLeast, within] = args.numbers(args.has("ring") ? "ring" : "in-sight");
  if (args.has("beside")) return { beside: args.rectangle("beside") };
  if (args.has("within")) return { within: args.number("within"), of: args.place("to") };
  if (args.has("ring")) return { atLeast, within, of: args.place("to") };
  if (args.has("in-sight")) return { atLeast, within, inSightOf: args.place("to"), sight: game.sight };
  return args.groups("to").length === 1 ? args.place("to") : { any: args.groups("to") };
}

function order(args) {
  if (args.has("point")) return args.place("point");
  if (args.has("near")) return { near: args.place("near") };
  if (args.has("through")) return { through: args.groups("through") };
  if (args.has("patrol")) return { patrol: args.groups("patrol") };
  if (args.has("follow")) return { follow: game.ids[args.number("follow")], distance: args.number("distance") };
  if (args.has("velocity")) return { velocity: args.numbers("velocity") };
  return args.has("hold") ? "hold" : { reach: goal(args) };
}

function path(args) {
  const map = args.has("in-fog") ? game.fog.map : game.map;
  const options = searching(args, `${MOVER} via algorithm estimate weight or-nearest max-cost per-turn`);
  const isPlain = args.size === 2;
  let outcome = map.find(args.place("from"), goal(args), isPlain ? undefined : options);
  const slices = [];
  if (args.has("slice")) {
    const search = map.search(args.place("from"), goal(args), options);
    slices[0] = 0;
    do {
      outcome = search.step(args.number("slice"));
      slices[0]++;
    } while (outcome.status === "pending");
  }
  const { status, path } = outcome;
  if (!path) return [status, slices];
  keep({ path });
  return [status, path.cost, path.length - 1, path.waypoints.map(place), slices];
}

const ofAnyUnits = {
  add(args) {
    for (const at of args.groups("at")) game.ids.push(game.units.add(at, args.options("class side speed radius mass")));
  },
  step(args) {
    const events = Array.from({ length: args.number("count") }, () => game.units.step(args.number("work"))).flat();
    return [["arrived", "stranded"].map((kind) => events.filter((event) => event.kind === kind).length), checksum()];
  },
  remove: (args) => game.units.remove(unit(args)),
  reload() {
    keep({ units: game.units.constructor.fromBytes(game.map, game.units.toBytes()) });
    return [checksum()];
  },
};

// Each command returns the words of its answer, or nothing for `ok`.
const commands = {
  map: (args) => use(TileMap.parse(args.get("rows").replaceAll("/", "\n"), args.options("layout wrap origin moves"))),
  tiles: (args) => use(TileMap.fromRows(args.groups("ids", args.number("size")))),
  set: (args) => game.map.setMany(args.groups("at"), args.number("terrain")),
  fill: (args) => game.map.fill(args.rectangle("rect"), args.number("terrain")),
  stamp: (args) => game.map.stamp(args.place("at"), args.groups("ids", args.number("size"))),
  terrain: (args) => [game.map.terrain(args.place("at"))],
  class: (args) => [game.map.addClass(args.options("size moves diagonals-cost-one costs"))],
  link: (args) => game.map.addLink(...ends(args), args.options("cost only both-ways")),
  edge: (args) => game.map.addEdge(...ends(args), args.options("closed opaque extra fixed only both-ways")),
  unlink: (args) => [game.map.removeLink(...ends(args))],
  unedge: (args) => [game.map.removeEdge(...ends(args))],
  reachable: (args) => [game.map.reachable(...ends(args), args.options("class"))],
  bake: (args) => game.map.bake(args.options("class any-angle")),
  refresh: () => assert(game.map.refresh()),
  freshness: () => [game.map.freshness()],
  reload() {
    const bytes = game.map.toBytes();
    keep({ map: TileMap.fromBytes(bytes) });
    return [bytes.length];
  },
  load: (args) => keep({ map: TileMap.fromBytes(Uint8Array.from(args.numbers("bytes"))) }),
  overlay(args) {
    const overlay = new Overlay();
    for (const [x, y, floor, cost] of args.groups("costs", 4)) overlay.addCost([[x, y, floor]], cost);
    for (const mark of ["occupy", "pass-only", "end-move"]) overlay[camel(mark)](args.groups(mark));
    keep({ overlay });
  },
  path,
  valid: () => [game.path.isValid(game.map)],
  range(args) {
    const range = game.map.range(args.place("from"), { maxCost: args.number("within"), ...searching(args, MOVER) });
    return [range.size, range.costTo(args.place("at"))];
  },
  field(args) {
    const [field, at] = [game.map.field(args.groups("goals"), searching(args, "class flee")), args.place("at")];
    return [field.costs.filter(Number.isFinite).length, field.costFrom(at), place(field.nextFrom(at))];
  },
  angle(args) {
    const { status, path } = game.map.findAnyAngle(
      args.numbers("from"),
      args.numbers("to"),
      args.options("class or-nearest"),
    );
    return path ? [status, path.length, path.waypoints] : [status];
  },
  sight: (args) =>
    keep({
      sight: {
        opaque: args.numbers("opaque"),
        transparent: args.numbers("transparent"),
        closeGaps: args.has("close-gaps"),
      },
    }),
  sees: (args) => [game.map.sees(...ends(args), { sight: game.sight, ...args.cone() })],
  view: (args) => [game.map.view(args.place("from"), { sight: game.sight, ...args.cone() }).length],
  fog: (args) => keep({ fog: new Fog(game.map, { sight: game.sight, ...args.options("forget-after") }) }),
  look: (args) => [game.fog.look(args.place("from"), args.cone())],
  reveal: (args) => [game.fog.reveal(args.rectangle("rect"))],
  fogTick: () => [game.fog.tick()],
  fogReload: () => keep({ fog: Fog.fromBytes(game.map, game.fog.toBytes()) }),
  visibility: (args) => [game.fog.visibility(args.place("at"))],
  crowd: (args) => keep({ units: new Crowd(game.map, args.options("time-step substeps")), ids: [] }),
  traffic: (args) => keep({ units: new Traffic(game.map, args.options("time-step friends-swap")), ids: [] }),
  crowdOrder(args) {
    const units = args.numbers("units").map((number) => game.ids[number]);
    if (args.has("ranks")) game.units.orderGroup(units, order(args), args.number("ranks"));
    else for (const each of units) game.units.order(each, order(args));
  },
  trafficOrder: (args) => game.units.order(unit(args), goal(args)),
  crowdUnit: (args) => [game.units.unit(unit(args)).position, game.units.unit(unit(args)).floor],
  trafficUnit: (args) => place(game.units.unit(unit(args)).cell),
};

function answer(command, args) {
  try {
    return (commands[camel(command)] ?? ofAnyUnits[command.replace(/^(crowd|traffic)-/, "")])(args) ?? ["ok"];
  } catch (error) {
    if (error instanceof GiljabiError) return ["error", error.code];
    throw error;
  }
}

const words = (list) =>
  list.flat(Infinity).map((word) => (Number.isNaN(Number(word)) ? (word ?? "none") : Number(word)));

test("JavaScript gives the answers of Rust", () => {
  const text = readFileSync(new URL("../../cases/cases.txt", import.meta.url), "utf8");
  const lines = text.split(/\r?\n/).filter((line) => line && !line.startsWith("#"));
  assert(lines.length > 200);
  for (const line of lines) {
    const [[command, ...pairs], expected] = line.split(" => ").map((part) => part.split(" "));
    const found = words(answer(command, new Arguments(pairs.map((pair) => pair.split("=")))));
    assert.deepEqual(found, words(expected), `${line}, but found ${found.join(" ")}`);
  }
});
