import { signal } from "@preact/signals";
import { Button, Keys, keysOf, Legend, Section, Select, Switch } from "../ui/controls";
import { FileOpener } from "../ui/FileOpener";
import { CURSOR_KEYS } from "../ui/input";
import { TRANSPORT_KEYS } from "../ui/Transport";
import { chooseWalls, lastFiles, openFiles, walls } from "./opening";
import { ANSWERS, isHex, overestimates, PROMISES, SETTINGS, type Settings, usesEstimate } from "./scene";
import { addFloor, choose, clear, floor, generate, type Style, scene, showFloor, showsNotes } from "./store";

const STYLES: Record<Style, string> = {
  caves: "Caves",
  rooms: "Rooms",
  maze: "Maze",
  islands: "Islands",
  terrain: "Countryside",
  colony: "Colony",
};
const EXTENTS = { "25x15": "25 × 15", "61x39": "61 × 39", "161x101": "161 × 101", "641x401": "641 × 401" };
const COLONY_FLOORS = 3;

const extent = signal<keyof typeof EXTENTS>("61x39");

function Setting({ name, label, disabled }: { name: keyof Settings; label: string; disabled?: boolean }) {
  return (
    <Select<string>
      label={label}
      options={SETTINGS[name]}
      value={scene.value[name]}
      disabled={disabled}
      onChange={(value) => choose(name, value)}
    />
  );
}

function Search() {
  const { algorithm, rival } = scene.value;
  const mayMiss = overestimates(scene.value) && [algorithm, rival].includes("astar");
  return (
    <>
      <Setting name="algorithm" label="Algorithm" />
      <p class="hint promise">
        {mayMiss && algorithm === "astar" ? "With this estimate, it finds some path." : PROMISES[algorithm]}
      </p>
      <Setting name="rival" label="Race against" />
      <Setting name="estimate" label="Estimate" disabled={![algorithm, rival].some(usesEstimate)} />
      {mayMiss && (
        <p class="warning">
          City block guesses too high where diagonals are allowed, so A* can miss the least cost.
        </p>
      )}
    </>
  );
}

function Floors() {
  const floors = Object.fromEntries(
    Array.from({ length: scene.value.floors }, (_, at) => [at, `Floor ${at}`]),
  );
  return (
    <div class="row">
      <Select<string>
        label="Shown floor"
        options={floors}
        value={String(floor.value)}
        onChange={(at) => showFloor(Number(at))}
      />
      <Button label="Add" onClick={addFloor} />
    </div>
  );
}

function NewMap() {
  const [width = 0, height = 0] = extent.value.split("x").map(Number);
  return (
    <Section title="New map">
      <Select
        label="Cells"
        options={EXTENTS}
        value={extent.value}
        onChange={(cells) => (extent.value = cells)}
      />
      <div class="row wrapped">
        {keysOf(STYLES).map((style) => (
          <Button
            key={style}
            label={STYLES[style]}
            onClick={() => generate(style, { width, height, floors: style === "colony" ? COLONY_FLOORS : 1 })}
          />
        ))}
      </div>
      <div class="row">
        <Button icon="erase" label="Clear" onClick={clear} />
        <FileOpener label="Open a file" open={openFiles} />
      </div>
      {lastFiles.value.length > 0 && (
        <label class="field">
          File's walls
          <input
            type="text"
            placeholder="Walls; tile:3,7-9"
            value={walls.value}
            onChange={(event) => chooseWalls(event.currentTarget.value)}
          />
        </label>
      )}
      <p class="hint">Or drop a Tiled, LDtk, PNG, CSV, text or Moving AI map here, with its tilesets.</p>
    </Section>
  );
}

export function Panel() {
  const { question, layout } = scene.value;
  return (
    <aside>
      <Section title="Search">
        <Setting name="question" label="Find" />
        {question === "path" ? <Search /> : <p class="hint promise">{ANSWERS[question]}</p>}
        {question === "range" && <Setting name="points" label="Points" />}
      </Section>
      <Section title="Rules">
        <Setting name="layout" label="Layout" />
        <Setting name="moves" label="Diagonals" disabled={isHex(layout)} />
        <Setting name="size" label="Unit size" disabled={isHex(layout)} />
        <Setting name="wrap" label="Joined edges" />
        <Floors />
      </Section>
      <NewMap />
      <Section title="Key">
        {question === "path" && <Legend entries={{ open: "Open", closed: "Closed", path: "Path" }} />}
        {(question === "range" || question === "field") && (
          <Legend entries={{ open: "Near", closed: "Far" }} />
        )}
        <Legend entries={{ mud: "Mud costs 3", swamp: "Swamp costs 9", link: "Link or stairs" }} />
        <Switch
          label="Arrows and numbers"
          isOn={showsNotes.value}
          onChange={(isOn) => (showsNotes.value = isOn)}
        />
        <div class="specimen">
          <p class="cell" aria-hidden="true">
            <b>F</b>
            <span>step</span>
            <span>G</span>
            <span>H</span>
          </p>
          <p class="hint">Zoom in for G, the cost so far; H, the guess at the rest; and F, their sum.</p>
        </div>
      </Section>
      <Keys keys={{ ...TRANSPORT_KEYS, ...CURSOR_KEYS, "Ctrl + Z": "undo" }} />
    </aside>
  );
}
