// The budget, and what it does to the time of a tick.

import { count, Figures, Section } from "../ui/controls";
import { budget, TICKS_CHARTED, timings } from "./store";

/** Powers of ten. */
const [LEAST_BUDGET, MOST_BUDGET] = [2, 6];
/** The chart's top is the first of these that holds nine ticks in ten, so that one stall does not flatten it. */
const CHART_TOPS_MS = [2, 5, 10, 20, 50, 100, 200, 500];

function Times() {
  const ticks = timings.value;
  const mean = (figure: "ms" | "work") =>
    ticks.reduce((sum, tick) => sum + tick[figure], 0) / Math.max(1, ticks.length);
  const slowest = Math.max(0, ...ticks.map(({ ms }) => ms));
  const holds = (top: number) => ticks.filter(({ ms }) => ms > top).length <= ticks.length / 10;
  const top = CHART_TOPS_MS.find(holds) ?? Math.ceil(slowest);
  const bars = ticks.map(({ ms }, place) => `M${TICKS_CHARTED - ticks.length + place} ${top}v${-ms}h1v${ms}`);
  return (
    <>
      <div class="chart">
        <svg
          viewBox={`0 0 ${TICKS_CHARTED} ${top}`}
          preserveAspectRatio="none"
          role="img"
          aria-label="Each tick's time"
        >
          <path d={bars.join("")} />
        </svg>
        <span>{top} ms</span>
      </div>
      <Figures
        figures={{
          "Mean tick": `${mean("ms").toFixed(1)} ms`,
          Slowest: `${slowest.toFixed(1)} ms`,
          "Last work": count(ticks.at(-1)?.work ?? 0),
        }}
      />
    </>
  );
}

export function Meter() {
  return (
    <Section title="Frame budget">
      <label class="slider">
        <span>
          Work a tick <b>{count(budget.value)}</b>
        </span>
        <input
          type="range"
          min={LEAST_BUDGET}
          max={MOST_BUDGET}
          step={0.1}
          value={Math.log10(budget.value)}
          aria-valuetext={count(budget.value)}
          onInput={(event) =>
            (budget.value = Number((10 ** event.currentTarget.valueAsNumber).toPrecision(2)))
          }
        />
      </label>
      <Times />
      <p class="hint">
        Decisions and routes share the budget, and the rest waits. Moving and looking never wait.
      </p>
    </Section>
  );
}
