// A scene as the end of an address: its settings in plain words, and its terrain deflated.

import { Sketch } from "../engine";
import { keysOf } from "../ui/controls";
import { DEAREST, DEFAULTS, type Scene, SETTINGS, type Settings } from "./scene";

export async function toLink(scene: Scene): Promise<string> {
  const { width, height, start, goal } = scene;
  const pair = (cell: number) => `${cell % width}x${Math.floor(cell / width)}`;
  const fields = new URLSearchParams({ cells: `${width}x${height}`, start: pair(start), goal: pair(goal) });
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
  const pair = (name: string) => {
    const [, x, y] =
      /^(\d{1,9})x(\d{1,9})$/.exec(required(name)) ?? fail(`"${name}" is not two numbers, as in 4x7`);
    return [Number(x), Number(y)] as const;
  };
  const [width, height] = pair("cells");
  Sketch.checkSize(width, height);
  const cell = (name: string) => {
    const [x, y] = pair(name);
    return x < width && y < height
      ? y * width + x
      : fail(`the ${name} (${x}, ${y}) is outside its ${width}×${height} map`);
  };
  const settings = keysOf(SETTINGS).map((name) => {
    const [value, known] = [fields.get(name) ?? DEFAULTS[name], Object.keys(SETTINGS[name])];
    return known.includes(value)
      ? [name, value]
      : fail(`its ${name} is "${value}", not one of ${known.join(", ")}`);
  });
  const ends = { start: cell("start"), goal: cell("goal") };
  const terrain = await inflate(required("map"), width * height).catch(() =>
    fail("its map is damaged or cut short"),
  );
  return { ...(Object.fromEntries(settings) as Settings), ...ends, width, height, terrain };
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
  return filled === cells && terrain.every((cost) => cost <= DEAREST) ? terrain : fail("the wrong cells");
}

function fail(cause: string): never {
  throw new Error(cause);
}
