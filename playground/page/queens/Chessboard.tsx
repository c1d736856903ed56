import { moment, size } from "./store";

/** In a square of side 1. */
const CROWN = "M.27.66 .19.33 .37.48 .5.24 .63.48 .81.33 .73.66zM.28.75h.44";
const CROSS = "M.38.38l.24.24m0-.24-.24.24";

const square = (row: number, column: number) => `M${column} ${row}h1v1h-1z`;

/** The queens that have a square in their column or on a diagonal. */
function attackers(columns: number[], row: number, column: number) {
  const queens = columns.map((x, y) => ({ x, y }));
  return queens.filter(({ x, y }) => x === column || Math.abs(x - column) === row - y);
}

export function Chessboard() {
  const [{ columns, safe, event, row, column }, side] = [moment.value, size.value];
  const squaresWhere = (holds: (row: number, column: number) => boolean) =>
    Array.from(safe, (_, index) => [Math.floor(index / side), index % side] as const)
      .filter((at) => holds(...at))
      .map((at) => square(...at))
      .join("");
  const isTried = (at: number) => event !== "" && (at < column || (at === column && event === "prune"));
  const tried = Array.from({ length: side }, (_, at) => at).filter(isTried);
  return (
    <svg class={`chessboard ${event}`} viewBox={`0 0 ${side} ${side}`} role="img" aria-label="The board">
      <rect class="floor" width={side} height={side} />
      <path class="dark" d={squaresWhere((y, x) => (x + y) % 2 === 1)} />
      <path class="attacked" d={squaresWhere((y, x) => y >= columns.length && !safe[y * side + x])} />
      {event !== "" && (
        <path
          class="now"
          d={event === "solution" ? squaresWhere((y, x) => columns[y] === x) : square(row, column)}
        />
      )}
      {event === "prune" &&
        attackers(columns, row, column).map(({ x, y }) => (
          <line key={y} class="attack" x1={x + 0.5} y1={y + 0.5} x2={column + 0.5} y2={row + 0.5} />
        ))}
      {event !== "solution" &&
        tried.map((at) => <path key={at} class="tried" d={CROSS} transform={`translate(${at} ${row})`} />)}
      {columns.map((x, y) => (
        <path key={square(y, x)} class="queen" d={CROWN} transform={`translate(${x} ${y})`} />
      ))}
      {event === "back" && <path class="ghost" d={CROWN} transform={`translate(${column} ${row})`} />}
    </svg>
  );
}
