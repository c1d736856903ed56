import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { useInput } from "../ui/Stage";
import { nudgeWithin, type Surface } from "../ui/surface";
import { camera, journey, knowledge, maze, player, showsDistances, showsUnknown, trail } from "./store";

/** For each bit of a cell's walls, that wall as a stroke from the cell's top left corner. */
const SIDES = ["h1", "m1 0v1", "m0 1h1", "v1"];

const place = (cell: number) => [cell % maze.value.width, Math.floor(cell / maze.value.width)] as const;
const corner = (cell: number) => `M${place(cell).join(" ")}`;
const squares = (cells: Iterable<number>) => Array.from(cells, (cell) => `${corner(cell)}h1v1h-1z`).join("");
const points = (cells: number[]) => cells.flatMap((cell) => place(cell).map((at) => at + 0.5)).join(" ");

function strokes(walls: Uint8Array) {
  const ofCell = (bits: number, cell: number) =>
    SIDES.map((side, bit) => (bits & (1 << bit) ? corner(cell) + side : "")).join("");
  return Array.from(walls, ofCell).join("");
}

/** In units of a hundredth of a cell, because browsers lay out text badly in a font of less than a pixel. */
function Distances() {
  return (
    <g class="distances" transform="scale(0.01)">
      {Array.from(knowledge.value.distances, (distance, cell) => (
        <text key={corner(cell)} x={100 * place(cell)[0] + 50} y={100 * place(cell)[1] + 61}>
          {distance < 0 ? "" : distance}
        </text>
      ))}
    </g>
  );
}

const surface: Surface = {
  camera,
  pointer: signal(undefined),
  isReadOnly: true,
  press: () => undefined,
  nudge: nudgeWithin(() => maze.value, 1),
};

/** It moves only along its last step, so at any speed it keeps to the corridors. */
function Robot() {
  const [{ track }, step, share] = [journey.value, player.step.value, player.progress.value];
  const [to, from] = [place(track[step] ?? 0), place(track[Math.max(0, step - 1)] ?? 0)];
  const along = (axis: 0 | 1) => from[axis] + (to[axis] - from[axis]) * share + 0.5;
  return (
    <g class="robot" transform={`translate(${along(0)} ${along(1)}) rotate(${90 * knowledge.value.heading})`}>
      <path d="M0-.4C.12-.3.24-.08.24.1a.24.24 0 0 1-.48 0C-.24-.08-.12-.3 0-.4z" />
      <circle cx="-.19" cy="-.13" r=".11" />
      <circle cx=".19" cy="-.13" r=".11" />
      <path class="tail" d="M0 .32q.02.2.18.17" />
    </g>
  );
}

function Drawing() {
  const [{ width, height, walls, goals }, { track, runs }, step] = [
    maze.value,
    journey.value,
    player.step.value,
  ];
  const { cells, visited } = trail.value;
  return (
    <>
      <rect class="floor" width={width} height={height} />
      <path class="visited" d={squares(visited)} />
      <path class="goals" d={squares(goals)} />
      <path class="origin" d={squares(track.slice(0, 1))} />
      {showsUnknown.value && <path class="unknown" d={strokes(walls)} />}
      {step <= runs && <polyline class="trail" points={points(cells)} />}
      <polyline class="plan" points={points(knowledge.value.plan)} />
      <polyline class="run" points={points(track.slice(runs, step + 1))} />
      {showsDistances.value && <Distances />}
      <path class="known" d={strokes(knowledge.value.walls)} />
      <Robot />
    </>
  );
}

export function Maze() {
  const stage = useRef<HTMLDivElement>(null);
  const input = useInput(surface, stage);
  const { scale, origin } = input.view;
  return (
    <div ref={stage} class="stage square handled" {...input.handlers}>
      <svg class="maze" role="img" aria-label="The maze">
        <g transform={`translate(${origin.join(" ")}) scale(${scale})`}>
          <Drawing />
        </g>
      </svg>
    </div>
  );
}
