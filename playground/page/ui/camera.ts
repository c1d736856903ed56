import { signal } from "@preact/signals";

export type Point = readonly [x: number, y: number];

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export const ZOOM_STEP = 1.5;
/** In pixels. */
const LARGEST_CELL = 120;
/** Room for a marker that outgrows a cell at the edge. */
const MARGIN = 10;

/** How a map, measured in cells, lies on a canvas, measured in CSS pixels. */
export class View {
  constructor(
    readonly size: Point,
    /** Pixels to a cell. */
    readonly scale: number,
    /** The pixel of the map's (0, 0). */
    readonly origin: Point,
  ) {}

  toMap([x, y]: Point): Point {
    return [(x - this.origin[0]) / this.scale, (y - this.origin[1]) / this.scale];
  }

  toCanvas([x, y]: Point): Point {
    return [x * this.scale + this.origin[0], y * this.scale + this.origin[1]];
  }
}

/** Zoom and pan. At a zoom of 1 the whole map fits, and it can never be moved out of sight. */
export class Camera {
  /** The size of a canvas that shows it. The two lanes of a race share a camera. */
  frame: Point = [0, 0];
  private readonly aim = signal<{ zoom: number; middle: Point }>({ zoom: 1, middle: [0, 0] });

  constructor(private readonly bounds: () => Box) {}

  get isZoomed() {
    return this.aim.value.zoom > 1;
  }

  covers([x, y]: Point) {
    const { left, top, width, height } = this.bounds();
    return x >= left && y >= top && x <= left + width && y <= top + height;
  }

  reset() {
    this.aim.value = { zoom: 1, middle: [0, 0] };
  }

  view(size: Point): View {
    const [{ zoom, middle }, box] = [this.aim.value, this.bounds()];
    const scale = this.fit(size) * zoom;
    const origin = (pixels: number, wanted: number, start: number, length: number) => {
      // The map keeps covering the part of the canvas that it fills at a zoom of 1.
      const play = (length - length / zoom) / 2;
      const centre = start + length / 2;
      return pixels / 2 - scale * Math.min(Math.max(wanted, centre - play), centre + play);
    };
    const [x, y] = [
      origin(size[0], middle[0], box.left, box.width),
      origin(size[1], middle[1], box.top, box.height),
    ];
    return new View(size, scale, [x, y]);
  }

  /** Zooms by a factor, and brings what was at the pixel `from` to the pixel `to`. */
  move(size: Point, from: Point, to: Point, factor: number) {
    const [[x, y], fit] = [this.view(size).toMap(from), this.fit(size)];
    const zoom = Math.max(1, Math.min(this.aim.value.zoom * factor, LARGEST_CELL / fit));
    const scale = fit * zoom;
    this.aim.value = { zoom, middle: [x + (size[0] / 2 - to[0]) / scale, y + (size[1] / 2 - to[1]) / scale] };
  }

  zoom(steps: number) {
    const middle: Point = [this.frame[0] / 2, this.frame[1] / 2];
    this.move(this.frame, middle, middle, ZOOM_STEP ** steps);
  }

  centreOn(middle: Point) {
    this.aim.value = { ...this.aim.value, middle };
  }

  private fit([width, height]: Point) {
    const box = this.bounds();
    const room = (pixels: number) => Math.max(1, pixels - 2 * MARGIN);
    return Math.min(room(width) / box.width, room(height) / box.height, LARGEST_CELL);
  }
}
