"""A Python pathfinder as an outside program for `peers`, whose README gives the protocol.

The argument names the pathfinder. Each one returns every cell of its path, in the form that is natural to it.
"""

import sys
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import giljabi

Costs = NDArray[np.uint8]
Cell = tuple[int, int]
# Returns the path's cost, or for a library that reports none, its number of cells. It is negative if there is no path.
Solver = Callable[[Cell, Cell], float]


def with_cells(grid: giljabi.Map) -> Solver:
    def solve(start: Cell, goal: Cell) -> float:
        path = grid.path(start, goal)
        return path.cost if len(path.cells) else -1

    return solve


def live(costs: Costs) -> Solver:
    return with_cells(giljabi.Map.from_array(costs))


def baked(costs: Costs) -> Solver:
    grid = giljabi.Map.from_array(costs)
    grid.bake()
    return with_cells(grid)


def cost_only(costs: Costs) -> Solver:
    """Does what `peers` does in Rust, which builds the path but does not list its cells."""
    grid = giljabi.Map.from_array(costs)
    return lambda start, goal: grid.path(start, goal).cost


def with_pyastar2d(costs: Costs) -> Solver:
    import pyastar2d

    weights = np.where(costs == 0, np.inf, costs).astype(np.float32)

    def solve(start: Cell, goal: Cell) -> float:
        cells = pyastar2d.astar_path(weights, start[::-1], goal[::-1], allow_diagonal=True)
        return -1 if cells is None else len(cells)

    return solve


def tcod_astar(costs: Costs) -> Solver:
    import tcod.path

    finder = tcod.path.AStar(np.ascontiguousarray(costs.T), diagonal=2**0.5)
    return lambda start, goal: len(finder.get_path(*start, *goal)) or (0 if start == goal else -1)


def tcod_pathfinder(costs: Costs) -> Solver:
    import tcod.path

    # 99 / 70 is close to the square root of 2.
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=costs, cardinal=70, diagonal=99))

    def solve(start: Cell, goal: Cell) -> float:
        finder.clear()
        finder.add_root(start[::-1])
        cells = finder.path_to(goal[::-1])
        return len(cells) if len(cells) > 1 or start == goal else -1

    return solve


SOLVERS = {
    "giljabi": live,
    "baked": baked,
    "cost-only": cost_only,
    "pyastar2d": with_pyastar2d,
    "tcod-astar": tcod_astar,
    "tcod-pathfinder": tcod_pathfinder,
}


def main() -> None:
    _, height, count = map(int, input().split())
    rows = [input().replace("@", "0").replace(".", "1") for _ in range(height)]
    solve = SOLVERS[sys.argv[1]](np.array([[int(digit) for digit in row] for row in rows], dtype=np.uint8))
    queries = [((x, y), (to_x, to_y)) for x, y, to_x, to_y in (map(int, input().split()) for _ in range(count))]
    print("ready", flush=True)
    for _ in sys.stdin:
        began = time.perf_counter_ns()
        lengths = [solve(start, goal) for start, goal in queries]
        print(time.perf_counter_ns() - began, *lengths, flush=True)


if __name__ == "__main__":
    main()
