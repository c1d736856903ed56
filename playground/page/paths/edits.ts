// The changes that the tools make to a scene. Each returns only what it has changed.

import { CLOSED, type Edge, FLOOR, type Link, type Scene, WALL } from "./scene";

type Changes = Partial<Scene>;

const joins = ([from, to]: Link | Edge, a: number, b: number) =>
  (from === a && to === b) || (from === b && to === a);

export function painted({ terrain, start, goals }: Scene, cells: number[], cost: number): Changes {
  const mayChange = (cell: number) => cost !== WALL || (cell !== start && !goals.includes(cell));
  const changed = cells.filter((cell) => terrain[cell] !== cost && mayChange(cell));
  if (changed.length === 0) return {};
  const copy = terrain.slice();
  for (const cell of changed) copy[cell] = cost;
  return { terrain: copy };
}

export function erased(scene: Scene, cells: number[]): Changes {
  const isKept = ([from, to]: Link | Edge) => !cells.includes(from) && !cells.includes(to);
  return {
    ...painted(scene, cells, FLOOR),
    ...(!scene.links.every(isKept) && { links: scene.links.filter(isKept) }),
    ...(!scene.edges.every(isKept) && { edges: scene.edges.filter(isKept) }),
  };
}

export function fenced({ edges }: Scene, a: number, b: number): Changes {
  const others = edges.filter((edge) => !joins(edge, a, b));
  const isThere = edges.filter((edge) => joins(edge, a, b) && edge[2] === CLOSED).length === 2;
  return isThere ? {} : { edges: [...others, [a, b, CLOSED, 0], [b, a, CLOSED, 0]] };
}

/** A link in each direction, each of which costs as much as a step. */
export function linked({ links }: Scene, a: number, b: number): Changes {
  return { links: [...links.filter((link) => !joins(link, a, b)), [a, b, FLOOR], [b, a, FLOOR]] };
}
