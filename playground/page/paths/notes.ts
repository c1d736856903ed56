// The textbook view: F and the order of expansion above, G and H below, and an arrow to the parent.

import type { Replay } from "../engine";
import type { Point, View } from "../ui/camera";
import { css, palette } from "../ui/palette";
import { geometry } from "./store";

/** The sizes of a cell from which it has room for an arrow, and for numbers too. */
export const [LEAST_NOTED_PIXELS, LEAST_NUMBERED_PIXELS] = [26, 48];

/** A cell's numbers, as plain data. */
export function noteOf(replay: Replay | undefined, cell: number) {
  const note = replay?.note(cell);
  if (!note) return undefined;
  const { g, h, parent, order } = note;
  note.free();
  return { f: g + h, g, h, parent, order };
}

const brief = (cost: number) => String(Number(cost.toFixed(cost < 100 ? 1 : 0)));

export function drawNotes(pen: CanvasRenderingContext2D, view: View, replay: Replay, cells: number[]) {
  const [shapes, { scale }, { ink }] = [geometry.value, view, palette.value];
  // Hexagons and diamonds have less room in their corners.
  const shares = shapes.layout === "square" ? [0.43, 0.3, 0.19] : [0.37, 0.18, 0.16];
  const [across = 0, down = 0, height = 0] = shares.map((share) => share * scale);
  const isNumbered = scale >= LEAST_NUMBERED_PIXELS;
  pen.save();
  pen.scale(1 / scale, 1 / scale);
  pen.beginPath();
  for (const cell of cells) {
    const note = noteOf(replay, cell);
    if (!note) continue;
    const [x, y] = shapes.centre(cell);
    if (note.parent !== undefined)
      arrow(pen, [x, y], shapes.centre(note.parent), scale, isNumbered ? 0.1 : 0.15);
    if (!isNumbered) continue;
    const write = (text: string, side: -1 | 1, level: -1 | 1) => {
      const isF = side < 0 && level < 0;
      pen.font = `${isF ? 700 : 400} ${height}px system-ui`;
      pen.fillStyle = css(ink, isF ? 1 : 0.75);
      pen.textAlign = side < 0 ? "left" : "right";
      pen.fillText(text, x * scale + side * across, y * scale + level * down + 0.36 * height, 0.92 * across);
    };
    write(brief(note.f), -1, -1);
    write(String(note.order ?? ""), 1, -1);
    write(brief(note.g), -1, 1);
    write(brief(note.h), 1, 1);
  }
  Object.assign(pen, { strokeStyle: css(ink, 0.42), lineWidth: Math.max(1.2, scale / 50) });
  pen.stroke();
  pen.restore();
}

function arrow(pen: CanvasRenderingContext2D, [x, y]: Point, toward: Point, scale: number, length: number) {
  const bearing = Math.atan2(toward[1] - y, toward[0] - x);
  const at = (turn: number, reach: number): Point => [
    (x + Math.cos(bearing + turn) * reach * length) * scale,
    (y + Math.sin(bearing + turn) * reach * length) * scale,
  ];
  pen.moveTo(...at(0, -1));
  pen.lineTo(...at(0, 1));
  pen.moveTo(...at(1.2, 0.7));
  pen.lineTo(...at(0, 1));
  pen.lineTo(...at(-1.2, 0.7));
}
