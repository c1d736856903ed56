import { Button, count, Figures, Keys, Legend, Section, Select, Switch } from "../ui/controls";
import { FileOpener } from "../ui/FileOpener";
import { Zoom } from "../ui/Stage";
import { TRANSPORT_KEYS, Transport } from "../ui/Transport";
import { Maze } from "./Maze";
import {
  camera,
  choose,
  fileName,
  generate,
  journey,
  knowledge,
  maze,
  openFile,
  player,
  SIDES,
  STRATEGIES,
  showsDistances,
  showsUnknown,
  side,
  strategy,
  trail,
} from "./store";

const HAND = "It keeps that hand on the wall. It misses a goal that is on an island, and notices.";

const PROMISES: Record<keyof typeof STRATEGIES, string> = {
  flood:
    "It heads for the goal as if the unknown were open, then explores until its route is proven shortest.",
  turns: "As flood fill, until its route is proven to have the fewest turns.",
  dfs: "It goes on from the newest branch until it meets the goal, and steps back out of dead ends.",
  bfs: "It visits the cells in order of their distance from the start, which is a great deal of walking.",
  full: "It maps all that it can reach, so its run is a shortest one.",
  left: HAND,
  right: HAND,
};

const ENDS: Record<string, string> = {
  found: "At the goal",
  unreachable: "The goal is walled off",
  looping: "It has come full circle",
};

function doing() {
  const [{ returns, runs, end }, step] = [journey.value, player.step.value];
  if (step === player.length()) return ENDS[end];
  if (step > runs) return "Speed run";
  if (step > returns) return "Walking back to the start";
  return trail.value.isSteppingBack ? "Stepping back" : "Searching";
}

function Caption() {
  const [step, { visited, stepsBack }] = [player.step.value, trail.value];
  const run = Math.max(0, step - journey.value.runs);
  return (
    <div class="caption steady">
      <h2 data-figure="Doing">{doing()}</h2>
      <Figures
        figures={{
          "Search moves": count(Math.min(step, journey.value.runs)),
          Visited: count(visited.size),
          "Steps back": count(stepsBack),
          "Run moves": run > 0 ? count(run) : "–",
          "Run turns": run > 0 ? count(knowledge.value.turns) : "–",
        }}
      />
    </div>
  );
}

/** An opened maze is one more choice, with its name and its size. */
function Cells() {
  const { width, height } = maze.value;
  const opened = fileName.value !== undefined && { file: `${width} × ${height}, ${fileName.value}` };
  return (
    <Select<string>
      label="Cells"
      options={{ ...SIDES, ...opened }}
      value={opened ? "file" : side.value}
      onChange={(cells) => cells in SIDES && generate(cells as keyof typeof SIDES)}
    />
  );
}

export function MouseTab() {
  return (
    <main>
      <div class="card">
        <div class="lane">
          <Caption />
          <Maze />
        </div>
        <Transport player={player}>
          <Zoom camera={camera} />
        </Transport>
      </div>
      <aside>
        <Section title="Micromouse">
          <p>
            It senses only the walls of the cell that it is in. It searches, walks back, and then makes a
            speed run.
          </p>
          <Select label="Strategy" options={STRATEGIES} value={strategy.value} onChange={choose} />
          <p class="hint promise">{PROMISES[strategy.value]}</p>
        </Section>
        <Section title="New maze">
          <Cells />
          <div class="row">
            <Button icon="fresh" label="Generate" onClick={() => generate()} />
            <FileOpener label="Open a file" open={([first]) => first && openFile(first)} />
          </div>
          <p class="hint">Or drop a contest maze on the page.</p>
        </Section>
        <Section title="Key">
          <Legend
            entries={{
              known: "Known wall",
              unknown: "Unknown wall",
              visited: "Visited",
              origin: "Start",
              open: "Goal",
              trail: "Trail",
              plan: "Plan",
              run: "Speed run",
            }}
          />
          <Switch
            label="Its guess of moves to the goal"
            isOn={showsDistances.value}
            onChange={(isOn) => (showsDistances.value = isOn)}
          />
          <Switch
            label="Walls that it does not know"
            isOn={showsUnknown.value}
            onChange={(isOn) => (showsUnknown.value = isOn)}
          />
        </Section>
        <Keys keys={TRANSPORT_KEYS} />
      </aside>
    </main>
  );
}
