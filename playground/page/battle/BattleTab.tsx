import { Kind } from "../engine";
import { CLOCK_KEYS, ClockButtons } from "../ui/Clock";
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
import { useKeys } from "../ui/hooks";
import { CURSOR_KEYS } from "../ui/input";
import { Stage, Zoom } from "../ui/Stage";
import { drawBattle } from "./draw";
import { Meter } from "./Meter";
import { charge, FORMATIONS, formation, hold } from "./orders";
import {
  ARMIES,
  alter,
  BLUE,
  battle,
  clock,
  dossier,
  isFoggy,
  muster,
  ORANGE,
  restart,
  selection,
  setFog,
  soldiers,
} from "./store";
import { surface, TOOLS, tool } from "./tools";

const HINTS = {
  select: "Pick a unit, or drag a box.",
  order: "Send the selected, or else all blue.",
  waypoint: "Add a point to their way, as Shift does.",
  build: "Put buildings in their way.",
  raze: "Clear buildings and rocks.",
};

const undo = () => alter((battle) => battle.undo());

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
          {soldier.side === BLUE ? "Blue" : "Orange"} {Kind[soldier.kind].toLowerCase()}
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
  useKeys({ "Ctrl+z": undo, Escape: () => (selection.value = new Set()), h: hold, c: charge });
  return (
    <main>
      <div class="card">
        <div class="toolbar">
          <Tools tools={TOOLS} chosen={tool} />
          <IconButton icon="undo" label="Undo" disabled={!battle().canUndo} onClick={undo} />
          <Switch label="Fog of war" isOn={isFoggy.value} onChange={setFog} />
          <p class="hint">{HINTS[tool.value]}</p>
        </div>
        <div class="lane battlefield">
          <Stage label="The battlefield" surface={surface} draw={drawBattle}>
            <Verdict />
          </Stage>
        </div>
        <div class="transport">
          <ClockButtons clock={clock} />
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
        <Section title="Orders">
          <Select
            label="Formation"
            options={FORMATIONS}
            value={formation.value}
            onChange={(name) => (formation.value = name)}
          />
          <div class="row">
            <Button icon="hold" label="Hold position" onClick={hold} />
            <Button icon="battle" label="Charge" onClick={charge} />
          </div>
          <p class="hint">Units stay where you send them, until you tell them to charge.</p>
        </Section>
        <Meter />
        <Section title="Armies">
          <Select label="Units" options={ARMIES} value={muster.value.units} onChange={restart} />
          <Button icon="fresh" label="New battle" onClick={() => restart()} />
        </Section>
        <Section title="Key">
          <Legend entries={{ swordsman: "Swordsman", archer: "Archer", flyer: "Flyer", giant: "Giant" }} />
          <Legend entries={{ goal: "Waypoint", fallen: "Fallen", remembered: "Remembered", fog: "Unseen" }} />
          <p class="hint">
            You command blue. In fog it plans on what it has seen, and takes the rest to be open.
          </p>
        </Section>
        <Keys
          keys={{
            ...CLOCK_KEYS,
            H: "hold position",
            C: "charge",
            Escape: "select nobody",
            "Ctrl + Z": "undo a building",
            ...CURSOR_KEYS,
          }}
        />
      </aside>
    </main>
  );
}
