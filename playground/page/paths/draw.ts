// An answer at one moment, on a canvas.

import { computed } from "@preact/signals";
import type { Point, View } from "../ui/camera";
import { css, drawPixels, mix, palette } from "../ui/palette";
import { disc, strokeLine } from "../ui/Stage";
import type { Answer } from "./answer";
import { drawFixtures } from "./fixtures";
import { drawNotes, LEAST_NOTED_PIXELS, LEAST_NUMBERED_PIXELS, type Writing, writingOf } from "./notes";
import { SWAMP, WALL } from "./scene";
import { floor, geometry, player, SPREAD_STEPS, scene, showsNotes, unitSize } from "./store";
import { anchor, hovered } from "./tools";

type Pen = CanvasRenderingContext2D;

/** Smaller cells are drawn as pixels, since their shapes would be too many and too small to see. */
const LEAST_SHAPED_PIXELS = 7;
/** On a large map a marker outgrows its cell, so that it can be seen. */
const LEAST_MARKER_PIXELS = 9;
/** After the replay's marks for an unreached, an open and a closed cell come that of the path, and the bands of cost. */
const [ON_PATH, FIRST_BAND, BANDS] = [3, 4, 10];
/** Any higher cost looks like a swamp. */
const COSTS = SWAMP + 1;

/** For each mark, the colour of each cost. */
const colours = computed(() => {
  const { floor, earth, wall, open, closed, pathCell } = palette.value;
  const bands = Array.from({ length: BANDS }, (_, band) => mix(open, closed, band / (BANDS - 1)));
  return [floor, open, closed, pathCell, ...bands].flatMap((tint, mark) =>
    Array.from({ length: COSTS }, (_, cost) => {
      const weight = Math.log(cost) / Math.log(SWAMP);
      return cost === WALL ? wall : mix(tint, earth, weight * (mark === 0 ? 0.8 : 0.55));
    }),
  );
});

/** The marks of the cells from `first` on, for one floor. */
function marksOf({ replay, spread }: Partial<Answer>, first: number) {
  const marks =
    replay?.marks.slice(first, first + geometry.value.area) ?? new Uint8Array(geometry.value.area);
  if (!spread) return marks;
  const shown = spread.most * Math.min(1, player.step.value / SPREAD_STEPS);
  return marks.map((_, place) => {
    const cost = spread.costs[first + place] ?? Infinity;
    return cost > shown ? 0 : FIRST_BAND + Math.min(BANDS - 1, (BANDS * cost) / (spread.most || 1));
  });
}

function writingIn({ replay, spread }: Partial<Answer>, cell: number): Writing | undefined {
  const [note, cost, next = -1] = [replay?.note(cell), spread?.costs[cell], spread?.next?.[cell]];
  if (cost === undefined) return note && writingOf(note);
  return { corners: [String(Number(cost.toFixed(1))), "", "", ""], toward: next < 0 ? undefined : next };
}

/** The parts of a line of cells that lie on the shown floor. */
function stretchesOf(line: number[], isJoined: (a: number, b: number) => boolean): Point[][] {
  const stretches: Point[][] = [];
  for (const [place, cell] of line.entries()) {
    if (geometry.value.floorOf(cell) !== floor.value) continue;
    const before = line[place - 1];
    if (before === undefined || !isJoined(before, cell)) stretches.push([]);
    stretches.at(-1)?.push(geometry.value.unitCentre(cell, unitSize.value));
  }
  return stretches;
}

export function drawAnswer(pen: Pen, view: View, answer: Partial<Answer>) {
  const [{ terrain, start, goals, question }, { replay, spread }, shapes] = [
    scene.value,
    answer,
    geometry.value,
  ];
  const [first, isShown] = [
    floor.value * shapes.area,
    (cell: number) => shapes.floorOf(cell) === floor.value,
  ];
  replay?.seek(player.step.value);
  const isOver = player.step.value >= (spread ? SPREAD_STEPS : (replay?.steps ?? 0));
  const line = (isOver ? answer.path : replay?.lineage()) ?? [];
  const marks = marksOf(answer, first);
  if (isOver && replay) for (const cell of line.filter(isShown)) marks[cell - first] = ON_PATH;
  const shades = marks.map((mark, place) => mark * COSTS + Math.min(terrain[first + place] ?? WALL, SWAMP));

  const places = view.scale < LEAST_SHAPED_PIXELS ? undefined : visibleCells(view);
  if (places) drawShapes(pen, view, places, shades);
  else drawSpecks(pen, shades);

  const { vermilion, ink, blue, green } = palette.value;
  const isNoted = showsNotes.value && view.scale >= LEAST_NOTED_PIXELS;
  if (places && isNoted) {
    const noted = places.filter((place) => marks[place]).map((place) => first + place);
    const isEnd = (cell: number) => cell === start || (question !== "range" && goals.includes(cell));
    drawNotes(pen, view, noted, (cell) => (isEnd(cell) ? undefined : writingIn(answer, cell)));
  }
  drawFixtures(pen, view);
  // The parents in a search may be far apart, as in jump point search.
  const stretches = answer.polyline
    ? [answer.polyline.map((point) => shapes.projection.toScreen(point))]
    : stretchesOf(line, (a, b) => (isOver ? shapes.touch(a, b) : isShown(a)));
  for (const points of stretches) {
    if (unitSize.value > 1) strokeLine(pen, points, css(vermilion, 0.16), unitSize.value);
    const width = isNoted && !answer.polyline && view.scale >= LEAST_NUMBERED_PIXELS ? 0.07 : 0.16;
    strokeLine(pen, points, css(vermilion), Math.max(width, 2 / view.scale));
  }
  for (const cell of [isOver ? undefined : line[0], anchor.value]) {
    if (cell !== undefined && isShown(cell)) frame(pen, view, shapes.centre(cell), 1, css(vermilion));
  }
  if (isShown(start)) drawMarker(pen, view, start, "S", css(blue));
  if (question !== "range")
    for (const goal of goals.filter(isShown)) drawMarker(pen, view, goal, "G", css(green));
  if (hovered.value !== undefined) frame(pen, view, shapes.centre(hovered.value), 1, css(ink));
}

function visibleCells(view: View) {
  const [[left, top], [right, bottom]] = [view.toMap([0, 0]), view.toMap(view.size)];
  const [shapes, cells] = [geometry.value, [] as number[]];
  for (let cell = 0; cell < shapes.area; cell++) {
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
  const centre = geometry.value.unitCentre(cell, unitSize.value);
  const radius = Math.max(0.42, LEAST_MARKER_PIXELS / view.scale);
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
