// Asks the library a scene's question, in slices.

import type { Job, Outcome, Path, PathOptions, Point, SearchEvent, TileMap } from "../engine";
import { messageOf } from "../ui/Notice";
import type { Slices } from "../ui/task";
import { Replay } from "./replay";
import { type Algorithm, cellOf, indexOf, type Scene, unitSizeOf, usesEstimate } from "./scene";

/** About a millisecond. */
const WORK_A_SLICE = 5000;
/** A browser's clock is coarse and its first calls are slow, so a short time is the best of some batches. */
const [BATCHES, LEAST_BATCH_MS] = [3, 8];
/** Each any-angle route is a search of its own, which does not pause. */
const MOST_ANY_ANGLE_GOALS = 16;

export interface Answer {
  /** As the library names it, or `"refused"`. */
  status: string;
  refusal?: string;
  cost?: number;
  /** The cells of a path. */
  path?: number[];
  replay?: Replay;
  /** The corners of an any-angle route, on the map. */
  polyline?: Point[];
  /** The cost of each cell in a range or a field, which is infinite outside it, and the cell to go to next. */
  spread?: { costs: Float64Array; most: number; size: number; next?: Int32Array };
}

/** One question, in three forms: to show, and for the clock in slices and at once. */
export interface Question {
  answer(): Slices<Answer>;
  inSlices(): Slices<unknown>;
  atOnce(): unknown;
}

function* finish<Result>(job: Job<Result>): Slices<Result> {
  while (job.step(WORK_A_SLICE) === "pending") yield;
  return job.result as Result;
}

function spreadOf(costs: Float64Array, next?: Int32Array): Answer {
  let [most, size] = [0, 0];
  for (const cost of costs) if (cost < Infinity) [most, size] = [Math.max(most, cost), size + 1];
  return { status: size > 0 ? "found" : "goal_blocked", spread: { costs, most, size, next } };
}

function pathQuestion(map: TileMap, scene: Scene, algorithm: Algorithm): Question {
  const [start, goals] = [cellOf(scene, scene.start), scene.goals.map((goal) => cellOf(scene, goal))];
  const goal = goals.length === 1 && goals[0] ? goals[0] : { any: goals };
  const options: PathOptions = { algorithm, estimate: usesEstimate(algorithm) ? scene.estimate : "auto" };
  function* inSlices(observer?: (event: SearchEvent) => void): Slices<Outcome<Path>> {
    for (const search = map.search(start, goal, options); ; yield) {
      const outcome = search.step(WORK_A_SLICE, observer);
      if (outcome.status !== "pending") return outcome;
    }
  }
  function* answer(): Slices<Answer> {
    const replay = new Replay(scene.terrain.length);
    let expanding: number | undefined;
    const { status, path } = yield* inSlices(({ kind, cell, parent, g, h }) => {
      // A replay takes an expanded cell to be closed. Only a goal is closed without that.
      const index = indexOf(scene, cell);
      if (kind === "closed" && (index === expanding || !scene.goals.includes(index))) return;
      if (kind === "expanded") expanding = index;
      replay.record(kind === "expanded", index, parent && indexOf(scene, parent), g, h);
    });
    return { status, replay, cost: path?.cost, path: Array.from(path ?? [], (cell) => indexOf(scene, cell)) };
  }
  return { answer, inSlices, atOnce: () => map.find(start, goal, options) };
}

function angleQuestion(map: TileMap, scene: Scene): Question {
  const middle = (cell: number) => {
    const [[x, y, floor], half] = [cellOf(scene, cell), unitSizeOf(scene) / 2];
    return [x + half, y + half, floor];
  };
  const atOnce = () => {
    if (scene.goals.length > MOST_ANY_ANGLE_GOALS)
      throw new Error(`it has over ${MOST_ANY_ANGLE_GOALS} goals`);
    const outcomes = scene.goals.map((goal) => map.findAnyAngle(middle(scene.start), middle(goal)));
    return outcomes.reduce((a, b) => ((b.path?.cost ?? Infinity) < (a.path?.cost ?? Infinity) ? b : a));
  };
  function* answer(): Slices<Answer> {
    yield;
    const { status, path } = atOnce();
    return { status, cost: path?.cost, polyline: path?.waypoints };
  }
  return { answer, inSlices: answer, atOnce };
}

function rangeQuestion(map: TileMap, scene: Scene): Question {
  const [start, options] = [cellOf(scene, scene.start), { maxCost: Number(scene.points) }];
  const inSlices = () => finish(map.startRange(start, options));
  function* answer(): Slices<Answer> {
    if (!map.isOpen(start)) return { status: "start_blocked" };
    const [range, costs] = [yield* inSlices(), new Float64Array(scene.terrain.length).fill(Infinity)];
    for (const [place, cell] of [...range].entries())
      costs[indexOf(scene, cell)] = range.costs[place] ?? Infinity;
    return spreadOf(costs);
  }
  return { answer, inSlices, atOnce: () => map.range(start, options) };
}

function fieldQuestion(map: TileMap, scene: Scene): Question {
  const goals = scene.goals.map((goal) => cellOf(scene, goal));
  const inSlices = () => finish(map.startField(goals));
  function* answer(): Slices<Answer> {
    const [field, path] = [yield* inSlices(), [] as number[]];
    const cost = field.costFrom(cellOf(scene, scene.start));
    for (let cell = scene.start; cost !== undefined && cell >= 0; cell = field.next[cell] ?? -1)
      path.push(cell);
    return { ...spreadOf(field.costs, field.next), cost, path };
  }
  return { answer, inSlices, atOnce: () => map.field(goals) };
}

export function questionOf(map: TileMap, scene: Scene, algorithm: Algorithm): Question {
  const questions = { path: pathQuestion, angle: angleQuestion, range: rangeQuestion, field: fieldQuestion };
  return questions[scene.question](map, scene, algorithm);
}

export function* answerOf(ask: () => Question): Slices<Answer> {
  try {
    return yield* ask().answer();
  } catch (error) {
    return { status: "refused", refusal: messageOf(error) };
  }
}

/** The milliseconds that the library needs for a question when nobody watches. */
export function* timeOf(question: Question): Slices<number> {
  let total = 0;
  for (const slices = question.inSlices(); ; yield) {
    const began = performance.now();
    const { done } = slices.next();
    total += performance.now() - began;
    if (done) break;
  }
  if (total > 2 * LEAST_BATCH_MS) return total;
  let means: number[] = [];
  for (let times = 1; means.length < BATCHES; yield) {
    const began = performance.now();
    for (let done = 0; done < times; done++) question.atOnce();
    const spent = performance.now() - began;
    // A short batch shows that the long ones before it were stalls.
    if (spent < LEAST_BATCH_MS) [times, means] = [2 * times, []];
    else means.push(spent / times);
  }
  return Math.min(...means);
}
