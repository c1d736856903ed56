import { Button, count, Figures, Keys, Legend, Section, Select } from "../ui/controls";
import { TRANSPORT_KEYS, Transport } from "../ui/Transport";
import { Chessboard } from "./Chessboard";
import { chosenSize, depths, found, listed, moment, player, resize, SIZES, size, solutions } from "./store";

const STEPS_CHARTED = 160;

function doing() {
  const { event, row, column } = moment.value;
  const square = `row ${row + 1}, column ${column + 1}`;
  if (player.step.value === player.length()) return "Every branch is searched";
  const sayings: Record<string, string> = {
    place: `A queen on ${square}`,
    prune: `Pruned: ${square}`,
    back: `Step back from ${square}`,
    solution: `Solution ${count(found.value)}`,
  };
  return sayings[event] ?? "An empty board";
}

function Caption() {
  const { placed, pruned, columns } = moment.value;
  return (
    <div class="caption steady">
      <h2 data-figure="Doing">{doing()}</h2>
      <Figures
        figures={{
          Placed: count(placed),
          Pruned: count(pruned),
          "Steps back": count(placed - columns.length),
          Solutions: count(found.value),
        }}
      />
    </div>
  );
}

function Depths() {
  const latest = depths.value.subarray(
    Math.max(0, player.step.value + 1 - STEPS_CHARTED),
    player.step.value + 1,
  );
  const stairs = Array.from(latest, (depth) => `V${size.value - depth}h1`).join("");
  return (
    <div class="chart">
      <svg
        viewBox={`0 0 ${STEPS_CHARTED} ${size.value}`}
        preserveAspectRatio="none"
        role="img"
        aria-label="The queens standing at each step"
      >
        <path d={`M0 ${size.value}${stairs}V${size.value}z`} />
      </svg>
      <span>{size.value} queens</span>
    </div>
  );
}

function Solutions() {
  const next = solutions.value[found.value];
  const shown = solutions.value.slice(0, listed.value);
  return (
    <Section title={`Solutions: ${count(listed.value)} of ${count(solutions.value.length)}`}>
      <Button
        icon="last"
        label="Skip to the next"
        disabled={!next}
        onClick={() => next && player.seek(next.step)}
      />
      <div class="gallery">
        {shown.map(({ step, columns }) => (
          <button
            key={step}
            type="button"
            aria-label={`The solution of step ${step}`}
            onClick={() => player.seek(step)}
          >
            <svg viewBox={`0 0 ${size.value} ${size.value}`} aria-hidden="true">
              <path d={columns.map((x, y) => `M${x + 0.5} ${y + 0.5}h0`).join("")} />
            </svg>
          </button>
        ))}
      </div>
    </Section>
  );
}

export function QueensTab() {
  return (
    <main>
      <div class="card">
        <div class="lane">
          <Caption />
          <div class="stage square">
            <Chessboard />
          </div>
        </div>
        <Transport player={player} />
      </div>
      <aside>
        <Section title="N-Queens">
          <p>
            No two queens may share a row, a column or a diagonal. The search fills the rows from the top, and
            steps back when a row has no safe square left.
          </p>
          <Select label="Board" options={SIZES} value={chosenSize.value} onChange={resize} />
        </Section>
        <Section title="Depth of the search">
          <Depths />
        </Section>
        <Solutions />
        <Section title="Key">
          <Legend entries={{ open: "Placed now", path: "Pruned or taken back", closed: "Under attack" }} />
        </Section>
        <Keys keys={TRANSPORT_KEYS} />
      </aside>
    </main>
  );
}
