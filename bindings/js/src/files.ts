/** Opens the files of map editors, and generates maps. This has its own WebAssembly module, which loads on first use. */

import * as check from "./check.js";
import { init, loadOnce, type ModuleSource } from "./engine.js";
import { GiljabiError } from "./errors.js";
import { type Legend, readerFor } from "./legend.js";
import { type MapSize, TileMap } from "./map.js";
import { Projection } from "./projection.js";
import load, * as files from "./wasm/files.js";

export type { Legend };

/** A map that was read or generated, and what else its file says. The named places are in `map.places`. */
export interface MapFile {
  readonly map: TileMap;
  /** What the reader had to assume or to leave out. Show these to whoever made the map. */
  readonly notes: string[];
  /** The width and the height of a tile in pixels, if the file states them. */
  readonly tileSize: [width: number, height: number] | undefined;
  /** Where the editor draws each cell, if the file states a tile size. */
  readonly projection: Projection | undefined;
}

export type FileContents = string | ArrayBufferView | ArrayBuffer;

/** Loads a file that a map refers to, such as a tileset. The name is the map's folder joined with the name in the map. */
export type Opener = (name: string) => FileContents | Promise<FileContents>;

/** What WebAssembly returns. */
interface Summary extends Pick<MapFile, "notes" | "tileSize"> {
  bytes: Uint8Array;
  projection?: ConstructorParameters<typeof Projection>;
}

const loadReaders = loadOnce(load, () => new URL("./wasm/files_bg.wasm", import.meta.url));

/**
 * Loads the WebAssembly module of the readers. The other functions call this themselves.
 *
 * @param source Where `giljabi/files.wasm` is, if your bundler does not copy it by itself.
 */
export async function initFiles(source?: ModuleSource): Promise<void> {
  await Promise.all([init(), loadReaders(source)]);
}

function bytesOf(contents: unknown): Uint8Array {
  return typeof contents === "string" ? new TextEncoder().encode(contents) : check.bytes(contents, "the contents");
}

function mapFile({ bytes, notes, tileSize, projection }: Summary): MapFile {
  return { map: TileMap.fromBytes(bytes), notes, tileSize, projection: projection && new Projection(...projection) };
}

/** @internal */
export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function refuse(): never {
  throw new Error("parseMap was given no function to open it");
}

/**
 * Reads a Tiled, LDtk, PNG, CSV, text, Moving AI or saved map from its contents.
 *
 * If the file does not make clear which tiles are walls, the error lists what you can put in the legend.
 *
 * @param name The file's name, for messages. Its extension tells whether the file is CSV.
 */
export async function parseMap(
  name: string,
  contents: FileContents,
  legend?: Legend,
  open: Opener = refuse,
): Promise<MapFile> {
  const [fileName, bytes] = [check.string(name, "the name"), bytesOf(contents)];
  await initFiles();
  const reader = readerFor(legend);
  try {
    for (;;) {
      const result: Summary | { missing: string[] } = reader.parse(fileName, bytes);
      if (!("missing" in result)) return mapFile(result);
      const missing = [...new Set(result.missing)];
      const loaded = await Promise.allSettled(missing.map(async (each) => bytesOf(await open(each))));
      for (const [index, file] of loaded.entries()) {
        if (file.status === "fulfilled") reader.add_file(missing[index] as string, file.value);
        else reader.add_failure(missing[index] as string, causeOf(file.reason));
      }
    }
  } finally {
    reader.free();
  }
}

/** @internal Reads the map itself with the same function as its linked files. */
export async function readMap(
  name: string,
  first: () => Promise<FileContents>,
  open: Opener,
  legend?: Legend,
): Promise<MapFile> {
  const contents = await first().catch((error: unknown) => {
    throw new GiljabiError("file_access", `${name}: ${causeOf(error)}`);
  });
  return parseMap(name, contents, legend, open);
}

async function download(address: URL): Promise<ArrayBuffer> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

/**
 * Opens a map and the files that it refers to, and reads it as `parseMap` does.
 *
 * @param location An address. In Node.js it may also be a path.
 */
export async function loadMap(location: string | URL, legend?: Legend): Promise<MapFile> {
  const address = new URL(
    location instanceof URL ? location : check.string(location, "the location"),
    globalThis.location?.href,
  );
  // Only the path changes, so a map cannot make the page contact another server.
  const open = (name: string) => download(Object.assign(new URL(address), { pathname: name, search: "" }));
  return readMap(decodeURI(address.pathname), () => download(address), open, legend);
}

/** Makes a random map. Its places `"S"` and `"G"` are a start and a goal that are far apart. Only a colony has floors. */
export async function generate(
  style: "maze" | "caves" | "rooms" | "islands" | "terrain" | "colony",
  size: MapSize,
  seed = 0,
): Promise<TileMap> {
  const [width, height] = [check.uint32(size?.width, "width"), check.uint32(size?.height, "height")];
  const floors = check.uint16(size.floors ?? 1, "floors");
  await initFiles();
  return mapFile(files.generate(check.string(style, "the style"), width, height, floors, check.count(seed, "the seed")))
    .map;
}
