// Draws the fences and the links of the shown floor.

import type { View } from "../ui/camera";
import { css, palette } from "../ui/palette";
import { disc, strokeLine } from "../ui/Stage";
import { CLOSED } from "./scene";
import { floor, geometry, scene } from "./store";

/** How far a link's arc bulges, as a share of its length. */
const BULGE = 0.18;

export function drawFixtures(pen: CanvasRenderingContext2D, view: View) {
  const [{ edges, links }, shapes, { wall, earth, violet, card }] = [
    scene.value,
    geometry.value,
    palette.value,
  ];
  const isShown = (cell: number) => shapes.floorOf(cell) === floor.value;
  for (const [from, to, extraCost] of edges.filter(([from]) => isShown(from))) {
    const side = shapes.sides(from).find(({ beyond }) => beyond === to);
    strokeLine(
      pen,
      side?.ends ?? [],
      css(extraCost === CLOSED ? wall : earth),
      Math.max(0.16, 2 / view.scale),
    );
  }

  const radius = Math.max(0.34, 5 / view.scale);
  pen.beginPath();
  for (const [from, to] of links.filter(([from, to]) => isShown(from) && isShown(to))) {
    // A link and its opposite are one arc.
    const [[x, y], [toX, toY]] = [shapes.centre(Math.min(from, to)), shapes.centre(Math.max(from, to))];
    pen.moveTo(x, y);
    pen.quadraticCurveTo((x + toX) / 2 + BULGE * (toY - y), (y + toY) / 2 - BULGE * (toX - x), toX, toY);
  }
  Object.assign(pen, { strokeStyle: css(violet, 0.7), lineWidth: Math.max(0.07, 1.5 / view.scale) });
  pen.stroke();
  for (const [from, to] of links) {
    for (const [end, other] of [[from, to] as const, [to, from] as const].filter(([end]) => isShown(end))) {
      const [x, y] = shapes.centre(end);
      pen.beginPath();
      disc(pen, [x, y], radius);
      pen.fillStyle = css(violet);
      pen.fill();
      // A staircase points up to a later floor, and down to an earlier one.
      const rise = (Math.sign(shapes.floorOf(other) - floor.value) * radius) / 4;
      const chevron = [-1, 0, 1].map((side) => [x + (side * radius) / 2, y + (side ? rise : -rise)] as const);
      if (rise) strokeLine(pen, chevron, css(card), radius / 3.5);
    }
  }
}
