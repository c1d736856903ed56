// The user's orders to the blue units.

import { signal } from "@preact/signals";
import type { Battle } from "../engine";
import type { Point } from "../ui/camera";
import { tell } from "../ui/Notice";
import { alter, BLUE, camera, selection, soldiers } from "./store";

export const FORMATIONS = { ranks: "Ranks", keep: "As they stand", loose: "A loose crowd" };

export const formation = signal<keyof typeof FORMATIONS>("ranks");

/** Gives an order to the selected units or, if nothing is selected, to the whole army. */
function command(give: (battle: Battle, units: Uint32Array) => number) {
  const army = () => soldiers.value.filter(({ side }) => side === BLUE).map(({ id }) => id);
  const units = Uint32Array.from(selection.value.size > 0 ? selection.value : army());
  alter((battle) => give(battle, units) > 0 || tell("No living blue unit is selected, so nobody moves."));
}

export function send([x, y]: Point, isQueued: boolean) {
  // The far edges belong to no cell.
  if (!camera.covers([x, y]) || !camera.covers([x + 0.01, y + 0.01])) return;
  command((battle, units) => battle[isQueued ? "queue" : "send"](units, x, y, formation.value));
}

export const hold = () => command((battle, units) => battle.hold(units));

export const charge = () => command((battle, units) => battle.charge(units));
