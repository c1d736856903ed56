// Opens the files that a visitor picks or drops.

import { signal } from "@preact/signals";
import { files, GiljabiError } from "../engine";
import { openIfMaze } from "../mouse/store";
import type { Upload } from "../ui/FileOpener";
import { attempt, tell } from "../ui/Notice";
import { groundOf } from "./board";
import { DEAREST } from "./scene";
import { changeAndFit } from "./store";

/** Of several files, the map is the first that matches one of these, in this order. The rest are what it refers to. */
const MAP_NAMES = [/\.world$/i, /\.(tmx|tmj|ldtk)$/i, /\.json$/i, /^(?!.*\.(tsx|tsj|tx|tj|ldtkl)$)/i];

/** What counts as a wall in an editor's file, as in the command line's `--walls`. */
export const walls = signal("");
export const lastFiles = signal<Upload[]>([]);

const baseName = (path: string) => path.split(/[/\\]/).at(-1);

async function open(uploads: Upload[]) {
  const main =
    MAP_NAMES.flatMap((pattern) => uploads.filter(({ name }) => pattern.test(name)))[0] ?? uploads[0];
  if (!main) return;
  // A browser gives the names of files without their folders.
  const linked = (path: string) => {
    const upload = uploads.find(({ name }) => name === baseName(path));
    if (!upload) throw new Error("pick or drop it together with the map");
    return upload.bytes;
  };
  const legend = {
    walls: walls.value.split(";").flatMap((selector) => selector.trim() || []),
    allLevels: /\.ldtk$/i.test(main.name),
    project: uploads.find(({ name }) => name.endsWith(".tiled-project"))?.name,
  };
  const { map, notes } = await (await files()).parseMap(main.name, main.bytes, legend, linked);
  try {
    const { ground, isCapped } = groundOf(map);
    changeAndFit({ ...ground, layout: map.layout, wrap: map.wrap });
    if (isCapped) notes.push(`the playground counts a cost above ${DEAREST} as ${DEAREST}`);
    if (notes.length > 0) tell(`Note: ${notes.join("; ")}.`);
  } finally {
    map.free();
  }
}

export async function openFiles(uploads: Upload[]) {
  [lastFiles.value, walls.value] = [uploads, ""];
  await open(uploads).catch((error: unknown) => {
    if (error instanceof GiljabiError && error.code === "choice_needed") {
      throw new Error(`${error.message}. Type the walls into the field "File's walls"`);
    }
    if (!uploads.some(openIfMaze)) throw error;
    lastFiles.value = [];
    location.hash = "mouse";
  });
}

export function chooseWalls(selectors: string) {
  walls.value = selectors;
  attempt("Cannot open the file", () => open(lastFiles.value));
}
