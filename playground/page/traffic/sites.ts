// The places where the traffic runs, and the jobs that its units have there.

import { type Cell, TileMap } from "../engine";

export const SITES = { warehouse: "A warehouse", colony: "A colony" };
export const [WALL, OPEN] = [0, 1];

const SIZE = { width: 78, height: 45 };
/** The size of a shelf, the width of the aisles between shelves, and that of the halls at the two ends. */
const [SHELF_LENGTH, SHELF_DEPTH, AISLE, HALL] = [10, 2, 2, 10];
/** In a colony, the distance from one wall to the next, and the width of a door. */
const [ROOM, DOOR] = [11, 2];

export interface Site {
  map: TileMap;
  /** A unit fetches from one of the sources, and carries its load to one of the depots. */
  sources: Cell[];
  depots: Cell[];
}

const cellsWhere = (holds: (x: number, y: number) => boolean) =>
  Array.from(
    { length: SIZE.width * SIZE.height },
    (_, at): Cell => [at % SIZE.width, Math.floor(at / SIZE.width)],
  ).filter(([x, y]) => holds(x, y));

export const openCells = (map: TileMap) => cellsWhere((x, y) => map.isOpen([x, y]));

export function warehouse(): Site {
  const map = TileMap.create(SIZE, { moves: 4 });
  for (let y = AISLE; y + SHELF_DEPTH < SIZE.height; y += SHELF_DEPTH + AISLE) {
    for (let x = HALL; x + SHELF_LENGTH <= SIZE.width - HALL; x += SHELF_LENGTH + AISLE) {
      map.fill({ x, y, width: SHELF_LENGTH, height: SHELF_DEPTH }, WALL);
    }
  }
  const isShelf = (x: number, y: number) => map.terrain([x, y]) === WALL;
  return {
    map,
    sources: cellsWhere((x, y) => !isShelf(x, y) && (isShelf(x, y - 1) || isShelf(x, y + 1))),
    depots: cellsWhere((x, y) => (x === 0 || x === SIZE.width - 1) && y % 2 === 1),
  };
}

/** Rooms with a door to each neighbour. Every third room is a store, and the others grow crops. */
export function colony(): Site {
  const map = TileMap.create(SIZE);
  const door = () => 1 + Math.floor(Math.random() * (ROOM - DOOR));
  map.setMany(
    cellsWhere((x, y) => x % ROOM === 0 || y % ROOM === 0),
    WALL,
  );
  for (const [x, y] of cellsWhere(
    (x, y) => x % ROOM === 0 && y % ROOM === 0 && x + ROOM < SIZE.width && y + ROOM < SIZE.height,
  )) {
    if (x > 0) map.fill({ x, y: y + door(), width: 1, height: DOOR }, OPEN);
    if (y > 0) map.fill({ x: x + door(), y, width: DOOR, height: 1 }, OPEN);
  }
  const isStore = (x: number, y: number) => (Math.floor(x / ROOM) + Math.floor(y / ROOM)) % 3 === 1;
  const isMiddle = (at: number) => at % ROOM >= 3 && at % ROOM <= ROOM - 3;
  return {
    map,
    sources: cellsWhere((x, y) => isMiddle(x) && isMiddle(y) && !isStore(x, y)),
    depots: cellsWhere((x, y) => isMiddle(x) && isMiddle(y) && isStore(x, y) && x % 2 === 0 && y % 2 === 0),
  };
}
