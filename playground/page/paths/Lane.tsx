// One algorithm's map, under its figures.

import { useSignal, useSignalEffect } from "@preact/signals";
import { useCallback } from "preact/hooks";
import type { View } from "../ui/camera";
import { count, Figures } from "../ui/controls";
import { Stage } from "../ui/Stage";
import { drawSearch } from "./draw";
import { noteOf } from "./notes";
import { FLOOR, RIVALS, WALL } from "./scene";
import { board, player, runs, scene } from "./store";
import { cursor, hovered, surface } from "./tools";

type Runner = keyof typeof runs;

const FAILURES: Record<string, string> = {
  unreachable: "No path: the goal is cut off from the start.",
  start_blocked: "No path: the unit does not fit where it starts.",
  goal_blocked: "No path: the unit does not fit on the goal.",
};

/** A search is timed once the scene has been still for this long. */
const STILL_MS = 250;
/** A browser's clock is coarse and its first calls are slow, so the time is the best of some batches. */
const [BATCHES, LEAST_BATCH_MS] = [3, 8];

function time(runner: Runner) {
  const { replay } = runs[runner].value;
  if (!replay) return "–";
  let means: number[] = [];
  for (let times = 1; means.length < BATCHES; ) {
    const began = performance.now();
    board.value.repeat(replay, times);
    const spent = performance.now() - began;
    // A short batch shows that the long ones before it were stalls.
    if (spent < LEAST_BATCH_MS) [times, means] = [2 * times, []];
    else means.push(spent / times);
  }
  const ms = Math.min(...means);
  return ms < 1 ? `${Number((1000 * ms).toPrecision(2))} µs` : `${Number(ms.toPrecision(2))} ms`;
}

function Score({ runner }: { runner: Runner }) {
  const duration = useSignal("–");
  useSignalEffect(() => {
    // Only to hear of changes: this run may have been freed by the time that the timer fires.
    runs[runner].value;
    const timer = setTimeout(() => (duration.value = time(runner)), STILL_MS);
    return () => clearTimeout(timer);
  });
  const { replay } = runs[runner].value;
  const expanded = Math.min(player.step.value, replay?.steps ?? 0);
  const cost = replay && expanded < replay.steps ? "…" : (replay?.cost?.toFixed(2) ?? "–");
  return <Figures figures={{ Cost: cost, Expanded: count(expanded), Time: duration }} />;
}

function Tip({ runner, cell }: { runner: Runner; cell: number }) {
  const [{ width, terrain }, { replay }] = [scene.value, runs[runner].value];
  replay?.seek(player.step.value);
  const [note, cost] = [noteOf(replay, cell), terrain[cell]];
  const ground = cost === WALL ? "wall" : cost !== FLOOR && `costs ${cost}`;
  const state = note && (note.order ? `expanded at step ${count(note.order)}` : "reached");
  const facts = [`${cell % width}, ${Math.floor(cell / width)}`, ground, state];
  return (
    <>
      {note && <Figures figures={{ G: note.g.toFixed(2), H: note.h.toFixed(2), F: note.f.toFixed(2) }} />}
      <p>{facts.filter(Boolean).join(" · ")}</p>
    </>
  );
}

export function Lane({ runner }: { runner: Runner }) {
  const [name, { replay, refusal }] = [RIVALS[scene.value[runner]], runs[runner].value];
  const draw = useCallback(
    (pen: CanvasRenderingContext2D, view: View) => drawSearch(pen, view, runs[runner].value.replay),
    [runner],
  );
  const tip = () => hovered.value !== undefined && <Tip runner={runner} cell={hovered.value} />;
  const trouble = refusal ? `Refused: ${refusal}.` : FAILURES[replay?.outcome ?? ""];
  return (
    <section class="lane">
      <div class="caption">
        <h2>{name}</h2>
        <Score runner={runner} />
      </div>
      <Stage
        label={`The map, as ${name} searches it`}
        surface={surface}
        draw={draw}
        tip={tip}
        cursor={cursor}
      >
        <div role="status">{trouble && <p class="banner">{trouble}</p>}</div>
      </Stage>
    </section>
  );
}
