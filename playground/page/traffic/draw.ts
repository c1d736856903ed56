// The traffic, on a canvas.

import type { Point, View } from "../ui/camera";
import { css, drawPixels, palette } from "../ui/palette";
import { disc, strokeLine } from "../ui/Stage";
import { WALL } from "./sites";
import { shift } from "./store";

/** In cells. */
const UNIT_RADIUS = 0.4;
const [FLOOR_SHADE, WALL_SHADE, DEPOT_SHADE] = [0, 1, 2];

export function drawTraffic(pen: CanvasRenderingContext2D, view: View, pointer: Point | undefined) {
  const [{ site, traffic, loaded, idle }, colours] = [shift(), palette.value];
  const { floor, wall, open, blue, orange, vermilion, ink } = colours;
  const shades = site.map.toArray().map((id) => (id === WALL ? WALL_SHADE : FLOOR_SHADE));
  for (const [x, y] of site.depots) shades[y * site.map.width + x] ||= DEPOT_SHADE;
  drawPixels(pen, site.map.width, shades, [floor, wall, open]);

  const [to, from, shares] = [traffic.cells().array, traffic.previousCells().array, traffic.stepFractions()];
  const hovered =
    pointer &&
    site.map.terrain(pointer.map(Math.floor)) !== undefined &&
    traffic.unitAt(pointer.map(Math.floor));
  for (const [place, unit] of traffic.ids().entries()) {
    const along = (axis: number) => {
      const [start = 0, end = 0] = [from[2 * place + axis], to[2 * place + axis]];
      return start + (end - start) * (shares[place] ?? 1) + 0.5;
    };
    const at: Point = [along(0), along(1)];
    pen.beginPath();
    disc(pen, at, UNIT_RADIUS);
    pen.fillStyle = css(idle.has(unit) ? vermilion : loaded.has(unit) ? orange : blue);
    pen.fill();
    const goal = unit === hovered && traffic.unit(unit).destination;
    if (goal) strokeLine(pen, [at, [goal[0] + 0.5, goal[1] + 0.5]], css(ink), 1.5 / view.scale);
  }
  if (!pointer) return;
  Object.assign(pen, { strokeStyle: css(ink, 0.7), lineWidth: 1.5 / view.scale });
  pen.strokeRect(Math.floor(pointer[0]), Math.floor(pointer[1]), 1, 1);
}
