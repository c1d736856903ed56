// The field, on a canvas.

import { Kind } from "../engine";
import type { Point, View } from "../ui/camera";
import { css, drawPixels, mix, palette } from "../ui/palette";
import { disc, strokeLine } from "../ui/Stage";
import { BLUE, battle, dossier, ORANGE, type Soldier, selection, soldiers } from "./store";
import { BUILDING_SIDE, lasso, pointer, tool } from "./tools";

type Pen = CanvasRenderingContext2D;

/** A missile is drawn as the way that it flies in this time. */
const STREAK_SECONDS = 0.06;
/** Units are drawn a little larger than they are, to be seen from afar. */
const SWELL = 1.25;
/** The corners of the kinds that are not round, in radii. */
const SHAPES: Partial<Record<Kind, Point[]>> = {
  [Kind.Archer]: [
    [0, -1.4],
    [1.4, 0],
    [0, 1.4],
    [-1.4, 0],
  ],
  [Kind.Flyer]: [
    [0, -1.5],
    [2.4, 1.4],
    [0, 0.5],
    [-2.4, 1.4],
  ],
};

export function drawBattle(pen: Pen, view: View) {
  const { floor, wall, fog, ink, blue, orange } = palette.value;
  const grounds = [floor, wall, mix(floor, fog, 0.45), mix(wall, fog, 0.45), fog];
  drawPixels(pen, battle().width, battle().ground(), grounds);
  drawFallen(pen, css(ink, 0.1));

  const chosen = soldiers.value.filter(({ id }) => selection.value.has(id));
  drawSoldiers(pen, chosen, css(ink), 1.2 / view.scale);
  // Flyers are drawn last, as they are above the others.
  for (const flies of [false, true]) {
    const layer = soldiers.value.filter(({ kind }) => (kind === Kind.Flyer) === flies);
    if (flies) drawSoldiers(pen, layer, css(ink, 0.55), 0.08);
    for (const [side, colour] of [[BLUE, blue] as const, [ORANGE, orange] as const]) {
      drawSoldiers(
        pen,
        layer.filter((soldier) => soldier.side === side),
        css(colour),
        0,
      );
    }
  }
  drawMissiles(pen, css(ink, 0.6), Math.max(0.06, 0.8 / view.scale));
  drawIntent(pen, view);
  drawTool(pen, view);
  drawWaypoints(pen, view);
}

function drawFallen(pen: Pen, colour: string) {
  const places = battle().fallen();
  pen.fillStyle = colour;
  for (let at = 0; at < places.length; at += 2)
    pen.fillRect((places[at] ?? 0) - 0.2, (places[at + 1] ?? 0) - 0.2, 0.4, 0.4);
}

/** A path for each, since a browser fills many small paths faster than one with thousands of parts. */
function drawSoldiers(pen: Pen, some: Soldier[], colour: string, rim: number) {
  pen.fillStyle = colour;
  for (const soldier of some) {
    const [{ x, y, kind }, shape] = [soldier, SHAPES[soldier.kind]];
    const radius = soldier.radius * (kind === Kind.Giant ? 1 : SWELL) + rim;
    pen.beginPath();
    if (shape) for (const [across, down] of shape) pen.lineTo(x + across * radius, y + down * radius);
    else disc(pen, [x, y], radius);
    pen.fill();
  }
}

function drawMissiles(pen: Pen, colour: string, width: number) {
  const numbers = battle().missiles();
  for (let at = 0; at < numbers.length; at += 4) {
    const [x = 0, y = 0, across = 0, down = 0] = numbers.subarray(at, at + 4);
    const tail: Point = [x - across * STREAK_SECONDS, y - down * STREAK_SECONDS];
    strokeLine(pen, [tail, [x, y]], colour, width);
  }
}

/** Marks each point that units have been sent to, until they have all arrived. */
function drawWaypoints(pen: Pen, view: View) {
  const [numbers, { green, card }] = [battle().waypoints(), palette.value];
  for (let at = 0; at < numbers.length; at += 3) {
    const [x = 0, y = 0, isFirst] = numbers.subarray(at, at + 3);
    const before: Point = [numbers[at - 3] ?? x, numbers[at - 2] ?? y];
    if (!isFirst) strokeLine(pen, [before, [x, y]], css(green, 0.6), 2 / view.scale);
    pen.beginPath();
    disc(pen, [x, y], 6 / view.scale);
    Object.assign(pen, { fillStyle: css(green), strokeStyle: css(card), lineWidth: 2 / view.scale });
    pen.fill();
    pen.stroke();
  }
}

/** Rings the one selected unit, and joins it to the enemy that it is after. */
function drawIntent(pen: Pen, view: View) {
  if (!dossier.value) return;
  const { soldier, target } = dossier.value;
  const here: Point = [soldier.x, soldier.y];
  const enemy = soldiers.value.find(({ id }) => id === target);
  strokeLine(pen, enemy ? [here, [enemy.x, enemy.y]] : [], css(palette.value.ink), 1.5 / view.scale);
  pen.beginPath();
  disc(pen, here, soldier.radius + 8 / view.scale);
  pen.stroke();
}

function drawTool(pen: Pen, view: View) {
  const { ink, blue } = palette.value;
  pen.beginPath();
  if (lasso.value) {
    const [[left, top], [right, bottom]] = lasso.value;
    pen.rect(left, top, right - left, bottom - top);
  } else if (pointer.value && (tool.value === "build" || tool.value === "raze")) {
    const corner = (at: number) => Math.floor(at) - Math.floor(BUILDING_SIDE / 2);
    pen.rect(corner(pointer.value[0]), corner(pointer.value[1]), BUILDING_SIDE, BUILDING_SIDE);
  } else if (pointer.value) {
    disc(pen, pointer.value, 6 / view.scale);
  }
  Object.assign(pen, { fillStyle: css(blue, 0.12), strokeStyle: css(ink, 0.7), lineWidth: 1 / view.scale });
  pen.fill();
  pen.stroke();
}
