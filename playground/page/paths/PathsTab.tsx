import { Button, IconButton, Tools } from "../ui/controls";
import { useKeys } from "../ui/hooks";
import { Zoom } from "../ui/Stage";
import { Transport } from "../ui/Transport";
import { Lane } from "./Lane";
import { Panel } from "./Panel";
import { share } from "./storage";
import { camera, geometry, isRace, past, player, undo } from "./store";
import { anchor, TOOLS, tool } from "./tools";

/** A race is shown one lane above the other if the map is this much flatter than the window. */
const STACKING_RATIO = 1.5;

const HINTS: Partial<Record<keyof typeof TOOLS, string>> = {
  fence: "Draw along the lines between cells.",
  link: "Click the two ends of a link. For stairs, change the floor between the clicks.",
  erase: "Rub out walls, mud, fences and links.",
  look: "Point at a cell to read its numbers.",
};

function hint() {
  if (anchor.value !== undefined) return "Now click the other end, on any floor.";
  return HINTS[tool.value] ?? "Draw on the map, or drag S and G.";
}

export function PathsTab() {
  useKeys({ "Ctrl+z": undo });
  const { width, height } = geometry.value.bounds;
  const arrangement = width / height > (STACKING_RATIO * innerWidth) / innerHeight ? "stacked" : "abreast";
  return (
    <main>
      <div class="card">
        <div class="toolbar">
          <Tools tools={TOOLS} chosen={tool} />
          <IconButton icon="undo" label="Undo" disabled={past.value.length === 0} onClick={undo} />
          <Button icon="link" label="Share" onClick={share} />
          <p class="hint">{hint()}</p>
        </div>
        <div class={isRace.value ? `lanes ${arrangement}` : "lanes"}>
          <Lane runner="algorithm" />
          {isRace.value && <Lane runner="rival" />}
        </div>
        <Transport player={player}>
          <Zoom camera={camera} />
        </Transport>
      </div>
      <Panel />
    </main>
  );
}
