// A scene as the end of an address: its settings in plain words, and its terrain deflated.

import { keysOf } from "../ui/controls";
import {
  cellOf,
  checkSize,
  DEFAULTS,
  type Edge,
  indexOf,
  type Link,
  type Scene,
  SETTINGS,
  type Settings,
} from "./scene";

/** The names that the first release's links have for two layouts. */
const OLD_NAMES: Record<string, string> = {
  "staggered-rows": "staggered-odd-r",
  "staggered-columns": "staggered-odd-q",
};

export async function toLink(scene: Scene): Promise<string> {
  const { width, height, floors, start, goals } = scene;
  const named = (cell: number) =>
    cellOf(scene, cell)
      .slice(0, floors > 1 ? 3 : 2)
      .join("x");
  const cells = [width, height, floors].slice(0, floors > 1 ? 3 : 2).join("x");
  const fields = new URLSearchParams({ cells, start: named(start), goal: goals.map(named).join("_") });
  for (const name of ["links", "edges"] as const) {
    if (scene[name].length > 0) fields.set(name, scene[name].map((numbers) => numbers.join("x")).join("_"));
  }
  for (const name of keysOf(SETTINGS)) if (scene[name] !== DEFAULTS[name]) fields.set(name, scene[name]);
  const deflated = new Blob([scene.terrain.slice()]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  fields.set("map", base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  return fields.toString();
}

export async function fromLink(link: string): Promise<Scene> {
  const fields = new URLSearchParams(link);
  const required = (name: string) => fields.get(name) ?? fail(`it has no "${name}", so it may be cut short`);
  const triple = (name: string, text = required(name)) => {
    const [, x, y, z] =
      /^(\d{1,9})x(\d{1,9})(?:x(\d{1,9}))?$/.exec(text) ?? fail(`"${name}" is not two numbers, as in 4x7`);
    return [Number(x), Number(y), z === undefined ? undefined : Number(z)] as const;
  };
  const [width, height, floors = 1] = triple("cells");
  const size = { width, height, floors };
  checkSize(size);
  const cell = (name: string, text?: string) => {
    const [x, y, floor = 0] = triple(name, text);
    return x < width && y < height && floor < floors
      ? indexOf(size, [x, y, floor])
      : fail(`the ${name} (${x}, ${y}) is outside its ${width}×${height} map`);
  };
  const tuples = <Tuple extends Link | Edge>(name: string, length: Tuple["length"]) =>
    (fields.get(name)?.split("_") ?? []).map((text) => {
      const numbers: readonly number[] = text.split("x").map(Number);
      return numbers.length === length ? (numbers as Tuple) : fail(`its ${name} are damaged`);
    });
  const settings = keysOf(SETTINGS).map((name) => {
    const [given, known] = [fields.get(name) ?? DEFAULTS[name], Object.keys(SETTINGS[name])];
    const value = Object.hasOwn(OLD_NAMES, given) ? String(OLD_NAMES[given]) : given;
    return known.includes(value)
      ? [name, value]
      : fail(`its ${name} is "${value}", not one of ${known.join(", ")}`);
  });
  const ends = {
    start: cell("start"),
    goals: required("goal")
      .split("_")
      .map((goal) => cell("goal", goal)),
  };
  const moves = { links: tuples<Link>("links", 3), edges: tuples<Edge>("edges", 4) };
  const terrain = await inflate(required("map"), width * height * floors).catch(() =>
    fail("its map is damaged or cut short"),
  );
  return { ...(Object.fromEntries(settings) as Settings), ...size, ...ends, ...moves, terrain };
}

async function inflate(text: string, cells: number) {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
    letter.charCodeAt(0),
  );
  const terrain = new Uint8Array(cells);
  let filled = 0;
  const write = (chunk: Uint8Array) => {
    // This throws once the map is full, so a short link cannot inflate without end.
    terrain.set(chunk, filled);
    filled += chunk.length;
  };
  await new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeTo(new WritableStream({ write }));
  return filled === cells ? terrain : fail("the wrong cells");
}

function fail(cause: string): never {
  throw new Error(cause);
}
