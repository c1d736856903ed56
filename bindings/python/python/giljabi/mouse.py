"""The micromouse: a robot that explores a maze which it does not know, and then runs through it."""

from typing import Protocol

from ._native import Maze, Mouse, Simulator

__all__ = ["Maze", "Mouse", "Robot", "Simulator"]


class Robot(Protocol):
    """The sensors and motors that a `Mouse` controls. The robot begins on the maze's start, facing north."""

    def wall_left(self) -> bool:
        """Return whether there is a wall on the robot's left."""

    def wall_front(self) -> bool:
        """Return whether there is a wall in front of the robot."""

    def wall_right(self) -> bool:
        """Return whether there is a wall on the robot's right."""

    def turn_left(self) -> object:
        """Make a quarter turn to the left."""

    def turn_right(self) -> object:
        """Make a quarter turn to the right."""

    def advance(self) -> bool:
        """Move forward by one cell. Return `False` if the robot hit a wall and is still in the same cell."""
