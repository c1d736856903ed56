"""Backtracking for your own puzzles, and minimax for your own two-player games."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeVar

from . import _native

__all__ = ["Counts", "Game", "Puzzle", "Search", "Verdict", "best", "minimax"]

Choice = TypeVar("Choice")


class Puzzle(ABC, Generic[Choice]):
    """A partial solution that grows by one choice at a time. A choice may be any value."""

    @abstractmethod
    def choices(self) -> Iterable[Choice]:
        """Return the choices that could come next, in the order in which to try them."""

    @abstractmethod
    def apply(self, choice: Choice, /) -> None:
        """Extend the partial solution with a choice."""

    @abstractmethod
    def undo(self, choice: Choice, /) -> None:
        """Undo the latest choice."""

    @abstractmethod
    def is_complete(self) -> bool:
        """Return whether the solution is complete."""

    def allows(self, choice: Choice, /) -> bool:
        """Return whether to try a choice. Pruning here saves the calls of `apply` and `undo`."""
        return True

    def is_hopeless(self) -> bool:
        """Return whether it is impossible to complete the partial solution."""
        return False

    def least_cost(self) -> int:
        """Return the cost of a complete solution, or a lower bound for a partial one. Only `best` needs this."""
        return 0


class Counts(NamedTuple):
    """How many nodes a search has visited, how many branches it has pruned, and how many solutions it has found."""

    visited: int
    pruned: int
    solutions: int


class Search(Iterator[list[Choice]]):
    """A depth-first search. As an iterator it yields the choices of each solution, while they are applied.

    Only memory limits the depth. If a method of the puzzle raises an exception, the search ends with that exception.

    Args:
        pruning: Turn this off to see how much `allows` and `is_hopeless` save. The solutions stay the same.
        improving: Find only solutions that are cheaper than all earlier ones, by branch and bound.
    """

    def __init__(self, puzzle: Puzzle[Choice], *, pruning: bool = True, improving: bool = False) -> None:
        self._engine: _native.Backtracker[Choice] = _native.Backtracker(puzzle, pruning, improving)

    def __next__(self) -> list[Choice]:
        try:
            status = self.step()
        except StopIteration as error:
            raise RuntimeError("a method of the puzzle raised StopIteration") from error
        if status == "done":
            raise StopIteration
        return self.path

    def step(self, work: int | None = None) -> Literal["found", "pending", "done"]:
        """Continue until the next solution, for at most this much work. Trying or undoing a choice takes 1 work."""
        return self._engine.step(work)

    @property
    def path(self) -> list[Choice]:
        """The choices that are now applied."""
        return self._engine.path()

    @property
    def counts(self) -> Counts:
        """How much of the tree the search has explored so far."""
        return Counts(*self._engine.counts())


def best(puzzle: Puzzle[Choice]) -> tuple[list[Choice], int] | None:
    """Return the cheapest solution and its cost by `Puzzle.least_cost`, or `None` if there is no solution."""
    cheapest = None
    for solution in Search(puzzle, improving=True):
        cheapest = solution, puzzle.least_cost()
    return cheapest


class Game(ABC, Generic[Choice]):
    """A position in a two-player game with no chance and no hidden information. A move may be any value."""

    @abstractmethod
    def moves(self) -> Iterable[Choice]:
        """Return the legal moves, with the likely best first. There are none if the game is over."""

    @abstractmethod
    def play(self, move: Choice, /) -> None:
        """Make a move."""

    @abstractmethod
    def undo(self, move: Choice, /) -> None:
        """Undo the latest move."""

    @abstractmethod
    def is_first_players_turn(self) -> bool:
        """Return whether the player who wants a high score moves next."""

    @abstractmethod
    def score(self) -> int:
        """Return how good the position is for the first player: the result at the end, and else an estimate."""

    @abstractmethod
    def key(self) -> Hashable:
        """Return a value that identifies the position, including whose turn it is."""


@dataclass(frozen=True)
class Verdict(Generic[Choice]):
    """The result of `minimax`.

    Attributes:
        value: The score that results if both players play perfectly.
        best_moves: Every move that achieves the value.
    """

    value: int
    best_moves: list[Choice]
    counts: Counts


def minimax(game: Game[Choice], depth: int | None = None, *, pruning: bool = True) -> Verdict[Choice]:
    """Search a game with alpha-beta, to its end or `depth` moves ahead. If a position can repeat, give a depth."""
    value, best_moves, counts = _native.minimax(game, depth, pruning)
    return Verdict(value, best_moves, Counts(*counts))
