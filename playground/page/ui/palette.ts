// The style sheet's colours, for drawing on a canvas.

import { computed, signal } from "@preact/signals";
import { keysOf } from "./controls";

export type Colour = readonly [red: number, green: number, blue: number];

const PROPERTIES = {
  ink: "--ink",
  card: "--card",
  floor: "--floor",
  wall: "--wall",
  earth: "--earth",
  open: "--open",
  closed: "--closed",
  pathCell: "--path-cell",
  blue: "--blue",
  orange: "--orange",
  vermilion: "--vermilion",
  green: "--green",
  violet: "--violet",
  fog: "--fog",
};

const dark = matchMedia("(prefers-color-scheme: dark)");
const themeChanges = signal(0);
dark.addEventListener("change", () => themeChanges.value++);

export const palette = computed(() => {
  themeChanges.value;
  const probe = document.body.appendChild(document.createElement("i"));
  const read = (property: string): Colour => {
    // A colour in use computes to `rgb(1, 2, 3)`, however the sheet spells it.
    probe.style.color = `var(${property})`;
    const [red = 0, green = 0, blue = 0] = getComputedStyle(probe).color.match(/\d+/g)?.map(Number) ?? [];
    return [red, green, blue];
  };
  const entries = keysOf(PROPERTIES).map((name) => [name, read(PROPERTIES[name])]);
  probe.remove();
  return Object.fromEntries(entries) as Record<keyof typeof PROPERTIES, Colour>;
});

export const css = (colour: Colour, alpha = 1) => `rgb(${colour.join(" ")} / ${alpha})`;

export function mix(from: Colour, to: Colour, share: number): Colour {
  const part = (index: 0 | 1 | 2) => Math.round(from[index] + (to[index] - from[index]) * share);
  return [part(0), part(1), part(2)];
}

const scratch = document.createElement("canvas");

/** Draws a pixel for each cell, as a square of side 1. A cell's shade is its place in `colours`. */
export function drawPixels(
  pen: CanvasRenderingContext2D,
  width: number,
  shades: Uint8Array,
  colours: Colour[],
) {
  const image = new ImageData(width, shades.length / width);
  const packed = new Uint32Array(Uint8Array.from(colours.flatMap((colour) => [...colour, 255])).buffer);
  const pixels = new Uint32Array(image.data.buffer);
  for (let cell = 0; cell < shades.length; cell++) pixels[cell] = packed[shades[cell] ?? 0] ?? 0;
  [scratch.width, scratch.height] = [image.width, image.height];
  scratch.getContext("2d")?.putImageData(image, 0, 0);
  pen.drawImage(scratch, 0, 0);
}
