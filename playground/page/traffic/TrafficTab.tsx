import { signal } from "@preact/signals";
import { CLOCK_KEYS, ClockButtons } from "../ui/Clock";
import type { Point, View } from "../ui/camera";
import { Button, count, Figures, Keys, Legend, Section, Select, Tools } from "../ui/controls";
import { CURSOR_KEYS } from "../ui/input";
import { Stage, Zoom } from "../ui/Stage";
import { nudgeWithin, paintStroke, type Surface } from "../ui/surface";
import { drawTraffic } from "./draw";
import { OPEN, SITES, WALL } from "./sites";
import { camera, clock, FLEETS, paint, restart, setting, shift } from "./store";

const TOOLS = { wall: { label: "Wall", swatch: "wall" }, erase: { label: "Erase", icon: "erase" } } as const;
/** In cells: how finely a quick stroke is filled in. */
const DAB = 0.25;

const tool = signal<keyof typeof TOOLS>("wall");
const pointer = signal<Point | undefined>(undefined);

const surface: Surface = {
  camera,
  pointer,
  press(at, { isSecondary }) {
    const terrain = isSecondary || tool.value === "erase" ? OPEN : WALL;
    return paintStroke(at, DAB, (points) => paint(points, terrain));
  },
  nudge: nudgeWithin(() => shift().site.map, 1),
};

const draw = (pen: CanvasRenderingContext2D, view: View) => drawTraffic(pen, view, pointer.value);

function Caption() {
  const { traffic, deliveries, idle, tickMs } = shift();
  return (
    <div class="caption">
      <h2>{SITES[setting.value.site]}</h2>
      <Figures
        figures={{
          Deliveries: count(deliveries),
          "With no way": count(idle.size),
          Tick: count(traffic.ticks),
          "Mean tick": `${tickMs.toFixed(1)} ms`,
        }}
      />
    </div>
  );
}

export function TrafficTab() {
  return (
    <main>
      <div class="card">
        <div class="toolbar">
          <Tools tools={TOOLS} chosen={tool} />
          <p class="hint">Build walls in their way, or open new doors.</p>
        </div>
        <div class="lane battlefield">
          <Caption />
          <Stage label="The traffic" surface={surface} draw={draw} />
        </div>
        <div class="transport spread">
          <ClockButtons clock={clock} />
          <Zoom camera={camera} />
        </div>
      </div>
      <aside>
        <Section title="Traffic">
          <p>
            Each unit fetches a load and carries it to a depot. No two share a cell. They make way for each
            other, and back out of corridors.
          </p>
          <Select
            label="Place"
            options={SITES}
            value={setting.value.site}
            onChange={(site) => restart({ site })}
          />
          <Select
            label="Units"
            options={FLEETS}
            value={setting.value.units}
            onChange={(units) => restart({ units })}
          />
          <Button icon="fresh" label="Start again" onClick={() => restart()} />
        </Section>
        <Section title="Key">
          <Legend
            entries={{
              swordsman: "Fetching",
              carrier: "Carrying",
              stranded: "No way to a goal",
              open: "Depot",
            }}
          />
          <p class="hint">Point at a unit to see where it is going.</p>
        </Section>
        <Keys keys={{ ...CLOCK_KEYS, ...CURSOR_KEYS }} />
      </aside>
    </main>
  );
}
