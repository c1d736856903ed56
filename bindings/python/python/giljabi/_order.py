"""Orders for the units of a crowd."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ._native import Goal
from .typing import CellLike, PointLike


@dataclass(frozen=True)
class Order:
    """An order for the units of a `Crowd`. Make it with one of the methods below. `Crowd.order` checks its values."""

    kind: str
    target: object = None

    @staticmethod
    def to(point: PointLike) -> Order:
        """Go to a point. The unit is stranded if the point is in a wall, or if no path leads there."""
        return Order("to", point)

    @staticmethod
    def near(point: PointLike) -> Order:
        """Go to a point, or as near to it as possible. Use this for a player's click."""
        return Order("near", point)

    @staticmethod
    def reach(goal: Goal | CellLike) -> Order:
        """Go to any cell of a goal, such as the cells round a building."""
        return Order("reach", goal)

    @staticmethod
    def follow(leader: int, distance: float) -> Order:
        """Stay within `distance` of another unit, measured from edge to edge."""
        return Order("follow", (leader, distance))

    @staticmethod
    def through(points: Iterable[PointLike]) -> Order:
        """Pass through each point without stopping, and stop at the last."""
        return Order("through", tuple(points))

    @staticmethod
    def patrol(points: Iterable[PointLike]) -> Order:
        """Pass through each point, and start again after the last."""
        return Order("patrol", tuple(points))

    @staticmethod
    def velocity(velocity: PointLike) -> Order:
        """Move at this velocity, and slide along walls. Use this for a unit that the player steers."""
        return Order("velocity", velocity)

    @staticmethod
    def hunt() -> Order:
        """Move towards the nearest unit that is not a friend."""
        return Order("hunt")

    @staticmethod
    def stand() -> Order:
        """Stop, and do not make way for friends. Enemies can push the unit."""
        return Order("stand")

    @staticmethod
    def hold() -> Order:
        """Stop, and let nobody push the unit."""
        return Order("hold")
