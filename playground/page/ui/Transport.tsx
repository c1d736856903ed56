import type { ComponentChildren } from "preact";
import { count, IconButton } from "./controls";
import { useFrames, useKeys } from "./hooks";
import type { Player } from "./player";

const SPEEDS = [0.25, 1, 4, 16, 64, 256];

export const TRANSPORT_KEYS = { Space: "play or pause", ", .": "step back or on" };

/** The buttons and the slider of a player, which plays for as long as they are shown. */
export function Transport({ player, children }: { player: Player; children?: ComponentChildren }) {
  const [step, length, isPlaying] = [player.step.value, player.length(), player.isPlaying.value];
  const back = () => player.seek(player.step.value - 1);
  const next = () => player.seek(player.step.value + 1);
  useFrames(isPlaying, player.advance);
  useKeys({ " ": player.toggle, ",": back, ".": next });
  return (
    <div class="transport">
      <div class="buttons">
        <IconButton icon="first" label="To the start" onClick={() => player.seek(0)} />
        <IconButton icon="back" label="Step back" onClick={back} />
        <IconButton
          icon={isPlaying ? "pause" : "play"}
          label={isPlaying ? "Pause" : "Play"}
          onClick={player.toggle}
        />
        <IconButton icon="next" label="Step on" onClick={next} />
        <IconButton icon="last" label="To the end" onClick={() => player.seek(Infinity)} />
      </div>
      <input
        type="range"
        aria-label="Step"
        min={0}
        max={length}
        value={step}
        onInput={(event) => player.seek(event.currentTarget.valueAsNumber)}
      />
      <span class="place" data-figure="Step" style={{ "--digits": 2 * count(length).length + 2 }}>
        {count(step)} / {count(length)}
      </span>
      <select
        aria-label="Speed"
        value={player.speed.value}
        onChange={(event) => (player.speed.value = Number(event.currentTarget.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed === 0.25 ? "¼" : speed}×
          </option>
        ))}
      </select>
      {children}
    </div>
  );
}
