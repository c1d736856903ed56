// A search at one moment, on a canvas.

import { computed } from "@preact/signals";
import type { Replay } from "../engine";
import type { Point, View } from "../ui/camera";
import { css, drawPixels, mix, palette } from "../ui/palette";
import { disc, strokeLine } from "../ui/Stage";
import { drawNotes, LEAST_NOTED_PIXELS, LEAST_NUMBERED_PIXELS } from "./notes";
import { DEAREST, WALL } from "./scene";
import { geometry, player, scene, showsNotes, unitSize } from "./store";
import { hovered, markerRadius } from "./tools";

type Pen = CanvasRenderingContext2D;

/** Smaller cells are drawn as pixels, since their shapes would be too many and too small to see. */
const LEAST_SHAPED_PIXELS = 7;
const LEAST_MARKER_PIXELS = 9;
/** After the replay's marks for an unreached, an open and a closed cell. */
const ON_PATH = 3;
const COSTS = DEAREST + 1;

/** For each mark, the colour of each cost. */
const colours = computed(() => {
  const { floor, earth, wall, open, closed, pathCell } = palette.value;
  return [floor, open, closed, pathCell].flatMap((tint, mark) =>
    Array.from({ length: COSTS }, (_, cost) => {
      const weight = Math.log(cost) / Math.log(DEAREST);
      return cost === WALL ? wall : mix(tint, earth, weight * (mark === 0 ? 0.8 : 0.55));
    }),
  );
});

export function drawSearch(pen: Pen, view: View, replay: Replay | undefined) {
  const { terrain, start, goal } = scene.value;
  replay?.seek(player.step.value);
  const isOver = player.step.value >= (replay?.steps ?? 0);
  const line = Array.from((isOver ? replay?.path() : replay?.lineage()) ?? []);
  const marks = replay?.marks() ?? new Uint8Array(terrain.length);
  if (isOver) for (const cell of line) marks[cell] = ON_PATH;
  const shades = marks.map((mark, cell) => mark * COSTS + (terrain[cell] ?? WALL));

  const cells = view.scale < LEAST_SHAPED_PIXELS ? undefined : visibleCells(view);
  if (cells) drawShapes(pen, view, cells, shades);
  else drawSpecks(pen, shades);

  const { vermilion, ink, blue, green } = palette.value;
  const isNoted = showsNotes.value && view.scale >= LEAST_NOTED_PIXELS;
  if (replay && cells && isNoted) {
    const noted = cells.filter((cell) => marks[cell] && cell !== start && cell !== goal);
    drawNotes(pen, view, replay, noted);
  }
  const points = line.map((cell) => geometry.value.unitCentre(cell, unitSize.value));
  if (unitSize.value > 1) strokeLine(pen, points, css(vermilion, 0.16), unitSize.value);
  strokeLine(
    pen,
    points,
    css(vermilion),
    Math.max(isNoted && view.scale >= LEAST_NUMBERED_PIXELS ? 0.07 : 0.16, 2 / view.scale),
  );
  if (!isOver && line[0] !== undefined) frame(pen, view, geometry.value.centre(line[0]), 1, css(vermilion));
  markerRadius.value = Math.max(0.42, LEAST_MARKER_PIXELS / view.scale);
  drawMarker(pen, view, start, "S", css(blue));
  drawMarker(pen, view, goal, "G", css(green));
  if (hovered.value !== undefined) frame(pen, view, geometry.value.centre(hovered.value), 1, css(ink));
}

function visibleCells(view: View) {
  const [[left, top], [right, bottom]] = [view.toMap([0, 0]), view.toMap(view.size)];
  const [shapes, cells] = [geometry.value, [] as number[]];
  for (let cell = 0; cell < shapes.width * shapes.height; cell++) {
    const [x, y] = shapes.centre(cell);
    if (x > left - 1 && x < right + 1 && y > top - 1 && y < bottom + 1) cells.push(cell);
  }
  return cells;
}

function trace(pen: Pen, [x, y]: Point, size: number) {
  const { outline } = geometry.value;
  const [lastX, lastY] = outline.at(-1) ?? [0, 0];
  pen.moveTo(x + lastX * size, y + lastY * size);
  for (const [across, down] of outline) pen.lineTo(x + across * size, y + down * size);
}

function drawShapes(pen: Pen, view: View, cells: number[], shades: Uint8Array) {
  const seam = Math.min(0.06, 1.5 / view.scale);
  for (const [shade, alike] of Map.groupBy(cells, (cell) => shades[cell] ?? WALL)) {
    pen.beginPath();
    for (const cell of alike) trace(pen, geometry.value.centre(cell), shade % COSTS === WALL ? 1 : 1 - seam);
    pen.fillStyle = css(colours.value[shade] ?? palette.value.floor);
    pen.fill();
  }
}

function drawSpecks(pen: Pen, shades: Uint8Array) {
  pen.save();
  pen.setTransform(pen.getTransform().multiply(geometry.value.pixelTransform()));
  drawPixels(pen, geometry.value.width, shades, colours.value);
  pen.restore();
}

function frame(pen: Pen, view: View, centre: Point, size: number, colour: string) {
  pen.beginPath();
  trace(pen, centre, size);
  pen.strokeStyle = colour;
  pen.lineWidth = 2 / view.scale;
  pen.stroke();
}

function drawMarker(pen: Pen, view: View, cell: number, letter: string, colour: string) {
  const [centre, radius] = [geometry.value.unitCentre(cell, unitSize.value), markerRadius.peek()];
  if (unitSize.value > 1) frame(pen, view, centre, unitSize.value, colour);
  pen.save();
  // Text is laid out in pixels, because browsers round a font of a fraction of one.
  pen.translate(...centre);
  pen.scale(1 / view.scale, 1 / view.scale);
  pen.beginPath();
  disc(pen, [0, 0], radius * view.scale);
  Object.assign(pen, { fillStyle: colour, strokeStyle: css(palette.value.card), lineWidth: 4 });
  pen.stroke();
  pen.fill();
  const height = radius * view.scale * 1.2;
  Object.assign(pen, { fillStyle: pen.strokeStyle, font: `700 ${height}px system-ui`, textAlign: "center" });
  pen.fillText(letter, 0, height * 0.36);
  pen.restore();
}
