// The field, on a canvas.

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
/** Swordsmen are wider than this, and archers narrower. */
const LEAST_SWORDSMAN = 0.275;

export const isArcher = (soldier: Soldier) => soldier.radius < LEAST_SWORDSMAN;

export function drawBattle(pen: Pen, view: View) {
  const { floor, wall, fog, ink, blue, orange } = palette.value;
  const grounds = [floor, wall, mix(floor, fog, 0.45), mix(wall, fog, 0.45), fog];
  drawPixels(pen, battle().width, battle().ground(), grounds);
  drawFallen(pen, css(ink, 0.1));

  const chosen = soldiers.value.filter(({ id }) => selection.value.has(id));
  drawSoldiers(pen, chosen, css(ink), 1.2 / view.scale);
  for (const [side, colour] of [[BLUE, blue] as const, [ORANGE, orange] as const]) {
    drawSoldiers(
      pen,
      soldiers.value.filter((soldier) => soldier.side === side),
      css(colour),
      0,
    );
  }
  drawMissiles(pen, css(ink, 0.6), Math.max(0.06, 0.8 / view.scale));
  drawIntent(pen, view);
  drawTool(pen, view);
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
    const [{ x, y }, radius] = [soldier, soldier.radius * SWELL + rim];
    pen.beginPath();
    if (isArcher(soldier)) {
      const reach = radius * Math.SQRT2;
      pen.moveTo(x, y - reach);
      pen.lineTo(x + reach, y);
      pen.lineTo(x, y + reach);
      pen.lineTo(x - reach, y);
    } else {
      disc(pen, [x, y], radius);
    }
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

/** Rings the one selected unit, and joins it to the cell or the enemy that it is after. */
function drawIntent(pen: Pen, view: View) {
  if (!dossier.value) return;
  const [{ soldier, order, target }, { width }] = [dossier.value, battle()];
  const [here, enemy]: [Point, Soldier?] = [
    [soldier.x, soldier.y],
    soldiers.value.find(({ id }) => id === target),
  ];
  const aim: Point | undefined =
    order === undefined
      ? enemy && [enemy.x, enemy.y]
      : [(order % width) + 0.5, Math.floor(order / width) + 0.5];
  strokeLine(pen, aim ? [here, aim] : [], css(palette.value.ink), 1.5 / view.scale);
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
