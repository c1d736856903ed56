import {
  Button,
  count,
  Figures,
  IconButton,
  Keys,
  Legend,
  Section,
  Select,
  Switch,
  Tools,
} from "../ui/controls";
import { useFrames, useKeys } from "../ui/hooks";
import { CURSOR_KEYS } from "../ui/input";
import { Stage, Zoom } from "../ui/Stage";
import { drawBattle, isArcher } from "./draw";
import { Meter } from "./Meter";
import {
  ARMIES,
  advance,
  BLUE,
  battle,
  dossier,
  isFoggy,
  isRunning,
  muster,
  ORANGE,
  restart,
  selection,
  setFog,
  soldiers,
  tick,
} from "./store";
import { surface, TOOLS, tool } from "./tools";

const HINTS = {
  select: "Pick a unit, or drag a box.",
  order: "Send the selected, or else all blue.",
  build: "Put buildings in their way.",
  raze: "Clear buildings and rocks.",
};

const toggle = () => (isRunning.value = !isRunning.value);

function stepOn() {
  isRunning.value = false;
  tick();
}

function Strengths() {
  const [blue, orange] = [battle().strength(BLUE), battle().strength(ORANGE)];
  return (
    <div class="strengths">
      <span>
        Blue <b data-figure="Blue">{count(blue)}</b>
      </span>
      <div aria-hidden="true">
        <i class="blue" style={{ flexGrow: blue }} />
        <i class="orange" style={{ flexGrow: orange }} />
      </div>
      <span>
        <b data-figure="Orange">{count(orange)}</b> Orange
      </span>
      <span class="place">
        tick <span data-figure="Tick">{count(battle().ticks)}</span>
      </span>
    </div>
  );
}

function Verdict() {
  const [blue, orange] = [BLUE, ORANGE].map((side) => battle().strength(side) > 0);
  const verdict = blue ? "Blue holds the field." : orange ? "Orange holds the field." : "Nobody is left.";
  return <div role="status">{!(blue && orange) && <p class="banner">{verdict}</p>}</div>;
}

function Selected() {
  if (!dossier.value) {
    const seen = soldiers.value.filter(({ id }) => selection.value.has(id)).length;
    if (seen > 0)
      return <p class="hint">{count(seen)} selected. Send them with Order, or with a right click.</p>;
    const gone = selection.value.size > 0 && "Fallen, or out of sight. ";
    return <p class="hint">{gone}Select a unit to see its state, and the rule that put it there.</p>;
  }
  const { soldier, state, seconds, health, why } = dossier.value;
  return (
    <>
      <p>
        <b>
          {soldier.side === BLUE ? "Blue" : "Orange"} {isArcher(soldier) ? "archer" : "swordsman"}
        </b>{" "}
        no. {count(soldier.id)}
      </p>
      <Figures figures={{ State: state, For: `${seconds.toFixed(1)} s`, Health: Math.ceil(health) }} />
      <p class="why" data-figure="Why">
        {why ?? "No rule has fired yet."}
      </p>
    </>
  );
}

export function BattleTab() {
  useFrames(isRunning.value, advance);
  useKeys({ " ": toggle, ".": stepOn });
  return (
    <main>
      <div class="card">
        <div class="toolbar">
          <Tools tools={TOOLS} chosen={tool} />
          <p class="hint">{HINTS[tool.value]}</p>
          <Switch label="Fog of war" isOn={isFoggy.value} onChange={setFog} />
        </div>
        <div class="lane battlefield">
          <Stage label="The battlefield" surface={surface} draw={drawBattle}>
            <Verdict />
          </Stage>
        </div>
        <div class="transport">
          <div class="buttons">
            <IconButton
              icon={isRunning.value ? "pause" : "play"}
              label={isRunning.value ? "Pause" : "Play"}
              onClick={toggle}
            />
            <IconButton icon="next" label="Step on" onClick={stepOn} />
          </div>
          <Strengths />
          <Zoom camera={surface.camera} />
        </div>
      </div>
      <aside>
        <Section title="Unit">
          <div class="dossier">
            <Selected />
          </div>
        </Section>
        <Meter />
        <Section title="Armies">
          <Select label="Units" options={ARMIES} value={muster.value.units} onChange={restart} />
          <Button icon="fresh" label="New battle" onClick={() => restart()} />
        </Section>
        <Section title="Key">
          <Legend entries={{ swordsman: "Swordsman", archer: "Archer", fallen: "Fallen", fog: "Unseen" }} />
          <p class="hint">
            You command blue. In fog it plans on what it has seen, and takes the rest to be open.
          </p>
        </Section>
        <Keys keys={{ Space: "play or pause", ".": "one tick", ...CURSOR_KEYS }} />
      </aside>
    </main>
  );
}
