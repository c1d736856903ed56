// One answer's map, under its figures.

import { useSignal, useSignalEffect } from "@preact/signals";
import { useCallback } from "preact/hooks";
import type { View } from "../ui/camera";
import { count, Figures } from "../ui/controls";
import { Stage } from "../ui/Stage";
import { Task } from "../ui/task";
import { type Answer, timeOf } from "./answer";
import { drawAnswer } from "./draw";
import { printed } from "./notes";
import { cellOf, FLOOR, QUESTIONS, RIVALS, WALL } from "./scene";
import { answer, ask, player, type Runner, scene } from "./store";
import { cursor, hovered, surface } from "./tools";

const FAILURES: Record<string, string> = {
  unreachable: "No path: the goal is cut off from the start.",
  start_blocked: "No path: the unit does not fit where it starts.",
  goal_blocked: "No path: the unit does not fit on the goal.",
};

/** A search is timed once the scene has been still for this long. */
const STILL_MS = 250;

const duration = (ms: number) =>
  ms < 1 ? `${Number((1000 * ms).toPrecision(2))} µs` : `${count(Number(ms.toPrecision(2)))} ms`;

function Score({ runner }: { runner: Runner }) {
  const timing = useSignal<Task<number> | undefined>(undefined);
  useSignalEffect(() => {
    const status = answer(runner)?.status;
    timing.value = undefined;
    if (status === undefined || (status !== "found" && status !== "unreachable")) return;
    const timer = setTimeout(() => (timing.value = new Task(timeOf(ask(runner)))), STILL_MS);
    return () => {
      clearTimeout(timer);
      timing.peek()?.free();
    };
  });
  const [found, ms] = [answer(runner), timing.value?.result.value];
  const steps = found?.replay?.steps ?? 0;
  const expanded = Math.min(player.step.value, steps);
  const figures = {
    ...(scene.value.question !== "range" && {
      Cost: !found || expanded < steps ? "…" : (found.cost?.toFixed(2) ?? "–"),
    }),
    ...(scene.value.question === "path" && { Expanded: count(expanded) }),
    ...(found?.spread && { Cells: count(found.spread.size) }),
    Time: ms === undefined ? "–" : duration(ms),
  };
  return <Figures figures={figures} />;
}

/** What G is, where that is not the cost from the start along the path. */
function meaningOfG(runner: Runner, { replay }: Partial<Answer>, cell: number) {
  const { [runner]: algorithm, start } = scene.value;
  if (algorithm === "wall") return "G is the way walked, before it is pulled tight";
  const isBackward = algorithm === "bidirectional" && replay?.lineage(cell).at(-1) !== start;
  return isBackward && "G is the cost to the goal, as this wave began there";
}

function Tip({ runner, cell }: { runner: Runner; cell: number }) {
  const [{ terrain, floors }, found] = [scene.value, answer(runner) ?? {}] as const;
  const { replay, spread }: Partial<Answer> = found;
  replay?.seek(player.step.value);
  const [note, cost, total = Infinity] = [replay?.note(cell), terrain[cell], spread?.costs[cell]];
  const ground = cost === WALL ? "wall" : cost !== FLOOR && `costs ${cost}`;
  const state = note && (note.order ? `expanded at step ${count(note.order)}` : "reached");
  const facts = [
    cellOf(scene.value, cell)
      .slice(0, floors > 1 ? 3 : 2)
      .join(", "),
    ground,
    state,
  ];
  return (
    <>
      {note && <Figures figures={printed(note, 2)} />}
      {total < Infinity && (
        <Figures figures={{ [spread?.next ? "To the goal" : "From the start"]: total.toFixed(2) }} />
      )}
      <p>{facts.filter(Boolean).join(" · ")}</p>
      <p>{note && meaningOfG(runner, found, cell)}</p>
    </>
  );
}

export function Lane({ runner }: { runner: Runner }) {
  const [{ question, [runner]: algorithm }, found] = [scene.value, answer(runner)];
  const name = question === "path" ? RIVALS[algorithm] : QUESTIONS[question];
  const draw = useCallback(
    (pen: CanvasRenderingContext2D, view: View) => drawAnswer(pen, view, answer(runner) ?? {}),
    [runner],
  );
  const tip = () => hovered.value !== undefined && <Tip runner={runner} cell={hovered.value} />;
  const trouble = found?.refusal ? `Refused: ${found.refusal}.` : FAILURES[found?.status ?? ""];
  return (
    <section class="lane">
      <div class="caption">
        <h2>{name}</h2>
        <Score runner={runner} />
      </div>
      <Stage label={`The map, with ${name}`} surface={surface} draw={draw} tip={tip} cursor={cursor}>
        <div role="status">
          {trouble && <p class="banner">{trouble}</p>}
          {!found && <p class="banner late">Searching…</p>}
        </div>
      </Stage>
    </section>
  );
}
