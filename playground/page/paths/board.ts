// Between a scene and the library's map.

import { type Cell, TileMap } from "../engine";
import {
  CLOSED,
  cellOf,
  checkSize,
  DEAREST,
  type Edge,
  type Ground,
  indexOf,
  type Scene,
  type Size,
  unitSizeOf,
  WALL,
} from "./scene";

/** How many cells are tried to find the largest region, and how many open ones of them are compared. */
const [MOST_SAMPLES, MOST_OPEN_SAMPLES] = [20_000, 100];

export function mapOf(scene: Omit<Scene, "start" | "goals">): TileMap {
  const { width, height, floors, terrain, layout, wrap, moves } = scene;
  const map = TileMap.fromArray(
    terrain,
    { width, height, floors },
    { layout, wrap, moves, size: unitSizeOf(scene) },
  );
  for (const [from, to, cost] of scene.links) map.addLink(cellOf(scene, from), cellOf(scene, to), { cost });
  for (const alike of Map.groupBy(scene.edges, (edge) => edge.slice(2).join()).values()) {
    const [, , extraCost, fixedCost] = alike[0] as Edge;
    const steps = alike.map(([from, to]) => [cellOf(scene, from), cellOf(scene, to)]);
    map.addEdges(
      steps,
      extraCost === CLOSED ? { closed: true } : { extraCost, fixedCost: fixedCost || undefined },
    );
  }
  return map;
}

/** The contents of a map, and whether some of its costs were too high for a scene. */
export function groundOf(map: TileMap): { ground: Ground; isCapped: boolean } {
  const { width, height, floors, origin } = map;
  checkSize(map);
  const index = ([x, y, floor]: Cell) => indexOf(map, [x - origin[0], y - origin[1], floor]);
  const [ids, costs] = [map.toArray(), Array.from({ length: 256 }, (_, id) => map.cost(id) ?? WALL)];
  const [[start], goals] = [map.places("S").map(index), map.places("G").map(index)];
  const ground: Ground = {
    ...{ width, height, floors },
    terrain: ids.map((id) => Math.min(costs[id] ?? WALL, DEAREST)),
    links: map.links().map(({ from, to, cost }) => [index(from), index(to), cost]),
    edges: map
      .edges()
      .map((edge) => [
        index(edge.from),
        index(edge.to),
        edge.closed ? CLOSED : edge.extraCost,
        edge.fixedCost ?? 0,
      ]),
    start: start ?? -1,
    goals: goals.length > 0 ? goals : [-1],
  };
  return { ground, isCapped: ids.some((id) => (costs[id] ?? WALL) > DEAREST) };
}

/**
 * The scene's ends, if its unit fits on them all. Otherwise each is moved to the nearest cell of the largest region. An
 * end of -1 is not yet chosen, and is put near a corner.
 */
export function fittedEnds(scene: Scene): Pick<Scene, "start" | "goals"> {
  const map = mapOf(scene);
  const fits = (cell: number) => cell >= 0 && map.isOpen(cellOf(scene, cell));
  const hub = [scene.start, ...scene.goals].every(fits) ? undefined : largestRegion(map);
  const fitted = (cell: number, corner: number) => {
    const wanted = cell < 0 ? corner : cell;
    return (hub && nearest(scene, wanted, (cell) => map.reachable(cell, hub))) ?? wanted;
  };
  const start = fitted(scene.start, 0);
  // A goal that would land on the start goes to the far side of the region instead.
  const [x, y, floor] = cellOf(scene, start);
  const far = indexOf(scene, [
    2 * x < scene.width ? scene.width - 1 : 0,
    2 * y < scene.height ? scene.height - 1 : 0,
    floor,
  ]);
  const goals = scene.goals
    .map((goal) => fitted(goal, scene.terrain.length - 1))
    .map((goal) => (goal === start ? fitted(-1, far) : goal));
  map.free();
  return { start, goals };
}

/** A cell of the region that holds the most of some evenly spread cells. */
function largestRegion(map: TileMap): Cell | undefined {
  const cells = map.width * map.height * map.floors;
  const spread = <Item>(length: number, most: number, item: (place: number) => Item) =>
    Array.from({ length: Math.min(length, most) }, (_, rank) =>
      item(Math.floor(rank * Math.max(1, length / most))),
    );
  const open = spread(cells, MOST_SAMPLES, (cell) => cellOf(map, cell)).filter((cell) => map.isOpen(cell));
  const samples = spread(open.length, MOST_OPEN_SAMPLES, (place) => open[place] as Cell);
  const regions = Map.groupBy(samples, (cell) => samples.find((other) => map.reachable(cell, other)));
  return [...regions].toSorted((a, b) => b[1].length - a[1].length)[0]?.[0];
}

/** The first cell that is accepted, in ever larger squares round `centre` on its floor. */
function nearest(size: Size, centre: number, accepts: (cell: Cell) => boolean): number | undefined {
  const [{ width, height }, [left, top, floor]] = [size, cellOf(size, centre)];
  for (let ring = 0; ring < Math.max(width, height); ring++) {
    for (let y = Math.max(0, top - ring); y <= Math.min(height - 1, top + ring); y++) {
      const stride = Math.abs(y - top) === ring ? 1 : 2 * ring;
      for (let x = left - ring; x <= left + ring; x += stride) {
        if (x >= 0 && x < width && accepts([x, y, floor])) return indexOf(size, [x, y, floor]);
      }
    }
  }
  return undefined;
}
