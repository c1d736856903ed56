// The textbook view: F and the order of expansion above, G and H below, and an arrow to the parent.

import type { Point, View } from "../ui/camera";
import { css, palette } from "../ui/palette";
import type { Note } from "./replay";
import { geometry } from "./store";

/** The sizes of a cell from which it has room for an arrow, and for numbers too. */
export const [LEAST_NOTED_PIXELS, LEAST_NUMBERED_PIXELS] = [26, 48];

/** What is written in a cell: the texts of its corners in reading order, and the cell that its arrow points to. */
export interface Writing {
  corners: [string, string, string, string];
  toward: number | undefined;
}

/** G, H and F as text. H takes up the rounding, so that the printed numbers add up. */
export function printed({ g, h }: { g: number; h: number }, decimals: number) {
  const [G, F] = [g.toFixed(decimals), (g + h).toFixed(decimals)];
  return { G, H: Math.abs(Number(F) - Number(G)).toFixed(decimals), F };
}

export function writingOf(note: Note): Writing {
  const { G, H, F } = printed(note, note.g + note.h < 100 ? 1 : 0);
  const brief = (text: string) => String(Number(text));
  return { corners: [brief(F), String(note.order ?? ""), brief(G), brief(H)], toward: note.parent };
}

export function drawNotes(
  pen: CanvasRenderingContext2D,
  view: View,
  cells: number[],
  writingIn: (cell: number) => Writing | undefined,
) {
  const [shapes, { scale }, { ink }] = [geometry.value, view, palette.value];
  // Hexagons and diamonds have less room in their corners.
  const shares = shapes.layout === "square" ? [0.43, 0.3, 0.19] : [0.37, 0.18, 0.16];
  const [across = 0, down = 0, height = 0] = shares.map((share) => share * scale);
  const isNumbered = scale >= LEAST_NUMBERED_PIXELS;
  pen.save();
  pen.scale(1 / scale, 1 / scale);
  pen.beginPath();
  for (const cell of cells) {
    const note = writingIn(cell);
    if (!note) continue;
    const [x, y] = shapes.centre(cell);
    if (note.toward !== undefined && shapes.floorOf(note.toward) === shapes.floorOf(cell))
      arrow(pen, [x, y], shapes.centre(note.toward), scale, isNumbered ? 0.1 : 0.15);
    if (!isNumbered) continue;
    const write = (text: string, side: -1 | 1, level: -1 | 1) => {
      const isF = side < 0 && level < 0;
      pen.font = `${isF ? 700 : 400} ${height}px system-ui`;
      pen.fillStyle = css(ink, isF ? 1 : 0.75);
      pen.textAlign = side < 0 ? "left" : "right";
      pen.fillText(text, x * scale + side * across, y * scale + level * down + 0.36 * height, 0.92 * across);
    };
    for (const [place, text] of note.corners.entries()) write(text, place % 2 ? 1 : -1, place < 2 ? -1 : 1);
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
