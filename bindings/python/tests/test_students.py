"""The backtracking engine and the micromouse, with Python's own puzzles and robots."""

import pickle

import pytest

from giljabi.backtrack import Game, Puzzle, Search, best, minimax
from giljabi.mouse import Maze, Mouse, Simulator


class Queens(Puzzle):
    def __init__(self, size):
        self.size, self.columns = size, []

    def choices(self):
        return range(self.size)

    def apply(self, column):
        self.columns.append(column)

    def undo(self, column):
        self.columns.pop()

    def is_complete(self):
        return len(self.columns) == self.size

    def allows(self, column):
        return all(abs(column - other) not in (0, rows) for rows, other in enumerate(reversed(self.columns), 1))

    def least_cost(self):
        return -self.columns[0] if self.columns else -self.size


class Nim(Game):
    """Each player takes 1 to 3 sticks, and the one who takes the last wins."""

    def __init__(self, sticks):
        self.sticks, self.is_first = sticks, True

    def moves(self):
        return [take for take in (1, 2, 3) if take <= self.sticks]

    def play(self, take):
        self.sticks, self.is_first = self.sticks - take, not self.is_first

    def undo(self, take):
        self.sticks, self.is_first = self.sticks + take, not self.is_first

    def is_first_players_turn(self):
        return self.is_first

    def score(self):
        return -1 if self.is_first else 1

    def key(self):
        return self.sticks, self.is_first


def test_a_search_finds_every_solution_with_and_without_pruning():
    pruned, whole = Search(Queens(4)), Search(Queens(4), pruning=False)
    assert list(pruned) == list(whole) == [[1, 3, 0, 2], [2, 0, 3, 1]]
    assert (pruned.counts.visited, whole.counts.visited) == (17, 1 + 4 + 16 + 64 + 256)
    assert (best(Queens(4)), best(Queens(3))) == (([2, 0, 3, 1], -2), None)


def test_a_search_can_pause():
    search = Search(Queens(4))
    assert (search.step(1), search.path, search.step()) == ("pending", [0], "found")


def test_only_memory_limits_the_depth():
    class Deep(Queens):
        def choices(self):
            return [0]

        def allows(self, column):
            return True

    assert len(next(Search(Deep(20_000)))) == 20_000


@pytest.mark.parametrize("method", ["choices", "apply", "undo", "is_complete", "allows", "is_hopeless"])
def test_an_exception_of_the_puzzle_ends_the_search(method):
    puzzle = Queens(4)
    setattr(puzzle, method, lambda *_: 1 / 0)
    search = Search(puzzle)
    with pytest.raises(ZeroDivisionError):
        next(search)
    assert list(search) == []


def test_a_stop_iteration_of_the_puzzle_is_not_taken_for_the_end_of_the_search():
    puzzle = Queens(4)
    puzzle.choices = lambda: next(iter([]))
    with pytest.raises(RuntimeError):
        list(Search(puzzle))


def test_minimax_solves_nim():
    verdict = minimax(Nim(50))
    assert (verdict.value, verdict.best_moves, minimax(Nim(48)).value) == (1, [2], -1)


@pytest.mark.parametrize("method", ["moves", "play", "undo", "is_first_players_turn", "score", "key"])
def test_an_exception_of_the_game_ends_minimax(method):
    game = Nim(6)
    setattr(game, method, lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        minimax(game)


def test_a_mouse_goes_on_after_its_robot_has_failed():
    maze = Maze(3, 3)
    maze.set_wall((1, 1), "west")
    maze.set_wall((1, 1), "south")
    simulator, failures = Simulator(maze), [OSError("the motor is stuck")]

    class Robot:
        def __getattr__(self, name):
            if name == "advance" and failures:
                raise failures.pop()
            return getattr(simulator, name)

    mouse = Mouse(maze)
    with pytest.raises(OSError, match="stuck"):
        mouse.finish(Robot())
    assert (mouse.finish(Robot()), mouse.position, mouse.run_moves) == ("found", (1, 1), 4)
    assert pickle.loads(pickle.dumps(maze)) == Maze.parse(str(maze)) == maze
