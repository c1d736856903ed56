// Keeps the scene through a reload, and shares it as a link.

import { effect } from "@preact/signals";
import { attempt, tell } from "../ui/Notice";
import { mapOf } from "./board";
import { fromLink, toLink } from "./link";
import type { Scene } from "./scene";
import { change, past, scene } from "./store";

const KEY = "scene";

/** The scene that the address names, if it names one. */
let shared: Scene | undefined;
let isSaving = false;

async function show(link: string) {
  const read = await fromLink(link);
  // The library checks the links and the edges.
  mapOf(read).free();
  change(read);
}

/** One save runs at a time, and it goes on until it has saved the latest scene. */
async function save() {
  if (isSaving) return;
  isSaving = true;
  try {
    for (let saved: Scene | undefined; saved !== scene.peek(); ) {
      saved = scene.peek();
      sessionStorage.setItem(KEY, await toLink(saved));
    }
  } catch {
    tell("This browser does not let the page keep your map. Use Share before you reload.");
  }
  isSaving = false;
}

/** Shows the scene that this browser tab had before, and keeps every later one. */
export async function recall() {
  try {
    const link = sessionStorage.getItem(KEY);
    if (link) await show(link);
  } catch {
    // The page starts with its usual map.
  }
  past.value = [];
  effect(() => {
    save();
    if (scene.value !== shared && shared) {
      shared = undefined;
      if (location.hash.startsWith("#paths?")) history.replaceState(null, "", "#paths");
    }
  });
}

export function restore(link: string) {
  return attempt("Cannot open the link", async () => {
    shared = undefined;
    await show(link);
    shared = scene.value;
  });
}

export async function share() {
  const sent = scene.value;
  history.replaceState(null, "", `#paths?${await toLink(sent)}`);
  shared = sent;
  try {
    await navigator.clipboard.writeText(location.href);
    tell("The link to this scene is copied.");
  } catch {
    // Only a page from HTTPS or localhost has a clipboard, and the user may withhold it.
    tell("The link to this scene is in the address bar.");
  }
}
