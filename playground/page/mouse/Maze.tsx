import { journey, knowledge, maze, player, showsDistances, showsUnknown, trail } from "./store";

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

export function Maze() {
  const [{ width, height, walls, goals }, { track, runs }, step] = [
    maze.value,
    journey.value,
    player.step.value,
  ];
  const [x, y] = place(track[step] ?? 0);
  const { cells, visited } = trail.value;
  return (
    <svg class="maze" viewBox={`-0.1 -0.1 ${width + 0.2} ${height + 0.2}`} role="img" aria-label="The maze">
      <rect class="floor" width={width} height={height} />
      <path class="visited" d={squares(visited)} />
      <path class="goals" d={squares(goals)} />
      {showsUnknown.value && <path class="unknown" d={strokes(walls)} />}
      {step <= runs && <polyline class="trail" points={points(cells)} />}
      <polyline class="plan" points={points(knowledge.value.plan)} />
      <polyline class="run" points={points(track.slice(runs, step + 1))} />
      {showsDistances.value && <Distances />}
      <path class="known" d={strokes(knowledge.value.walls)} />
      <g class="robot" style={{ translate: `${x + 0.5}px ${y + 0.5}px` }}>
        <g transform={`rotate(${90 * knowledge.value.heading})`}>
          <path d="M0-.4C.12-.3.24-.08.24.1a.24.24 0 0 1-.48 0C-.24-.08-.12-.3 0-.4z" />
          <circle cx="-.19" cy="-.13" r=".11" />
          <circle cx=".19" cy="-.13" r=".11" />
          <path class="tail" d="M0 .32q.02.2.18.17" />
        </g>
      </g>
    </svg>
  );
}
