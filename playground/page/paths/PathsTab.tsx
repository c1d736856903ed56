import { signal } from "@preact/signals";
import { Button, IconButton, Keys, Legend, Section, Select, Switch, Tools } from "../ui/controls";
import { FileOpener } from "../ui/FileOpener";
import { useKeys } from "../ui/hooks";
import { CURSOR_KEYS } from "../ui/input";
import { Zoom } from "../ui/Stage";
import { TRANSPORT_KEYS, Transport } from "../ui/Transport";
import { Lane } from "./Lane";
import { isHex, PROMISES, SETTINGS, usesEstimate } from "./scene";
import {
  camera,
  change,
  clear,
  generate,
  geometry,
  openFile,
  past,
  player,
  scene,
  share,
  showsNotes,
  undo,
} from "./store";
import { TOOLS, tool } from "./tools";

const STYLES = { caves: "Caves", rooms: "Rooms", maze: "Maze", islands: "Islands" };
const EXTENTS = { "25x15": "25 × 15", "61x39": "61 × 39", "161x101": "161 × 101", "641x401": "641 × 401" };

/** A race is shown one lane above the other if the map is this much flatter than the window. */
const STACKING_RATIO = 1.5;

const extent = signal<keyof typeof EXTENTS>("61x39");

function Setting({
  name,
  label,
  disabled,
}: {
  name: keyof typeof SETTINGS;
  label: string;
  disabled?: boolean;
}) {
  return (
    <Select<string>
      label={label}
      options={SETTINGS[name]}
      value={scene.value[name]}
      disabled={disabled}
      onChange={(value) => change({ [name]: value })}
    />
  );
}

function Panel() {
  const { algorithm, rival, layout } = scene.value;
  const [width = 0, height = 0] = extent.value.split("x").map(Number);
  return (
    <aside>
      <Section title="Search">
        <Setting name="algorithm" label="Algorithm" />
        <p class="hint promise">{PROMISES[algorithm]}</p>
        <Setting name="rival" label="Race against" />
        <Setting name="estimate" label="Estimate" disabled={![algorithm, rival].some(usesEstimate)} />
      </Section>
      <Section title="Rules">
        <Setting name="layout" label="Layout" />
        <Setting name="moves" label="Diagonals" disabled={isHex(layout)} />
        <Setting name="size" label="Unit size" disabled={isHex(layout)} />
      </Section>
      <Section title="New map">
        <Select
          label="Cells"
          options={EXTENTS}
          value={extent.value}
          onChange={(cells) => (extent.value = cells)}
        />
        <div class="row">
          {Object.entries(STYLES).map(([style, label]) => (
            <Button key={style} label={label} onClick={() => generate(style, width, height)} />
          ))}
        </div>
        <div class="row">
          <Button icon="erase" label="Clear" onClick={clear} />
          <FileOpener label="Open a file" open={openFile} />
        </div>
        <p class="hint">Or drop a text or Moving AI map here.</p>
      </Section>
      <Section title="Key">
        <Legend entries={{ open: "Open", closed: "Closed", path: "Path" }} />
        <Legend entries={{ mud: "Mud costs 3", swamp: "Swamp costs 9" }} />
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

export function PathsTab() {
  useKeys({ "Ctrl+z": undo });
  const [isRace, { width, height }] = [scene.value.rival !== "none", geometry.value.bounds];
  const arrangement = width / height > (STACKING_RATIO * innerWidth) / innerHeight ? "stacked" : "abreast";
  return (
    <main>
      <div class="card">
        <div class="toolbar">
          <Tools tools={TOOLS} chosen={tool} />
          <p class="hint">Draw on the map, or drag S and G.</p>
          <IconButton icon="undo" label="Undo" disabled={past.value.length === 0} onClick={undo} />
          <Button icon="link" label="Share" onClick={share} />
        </div>
        <div class={isRace ? `lanes ${arrangement}` : "lanes"}>
          <Lane runner="algorithm" />
          {isRace && <Lane runner="rival" />}
        </div>
        <Transport player={player}>
          <Zoom camera={camera} />
        </Transport>
      </div>
      <Panel />
    </main>
  );
}
