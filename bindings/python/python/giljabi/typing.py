"""Names for annotations: what giljabi's functions accept and return."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from . import Overlay

Cell: TypeAlias = tuple[int, ...]
"""A cell that giljabi returns: `(x, y)`, or `(x, y, floor)` on a map with floors."""

CellLike: TypeAlias = Sequence[int] | NDArray[np.integer[Any]]
"""A cell that you pass: two or three integers."""

PointLike: TypeAlias = Sequence[float] | NDArray[np.number[Any]]
"""A point that you pass: x and y, and for a unit of a crowd also its floor."""

Layout: TypeAlias = Literal[
    "square",
    "isometric",
    "hex-odd-r",
    "hex-even-r",
    "hex-odd-q",
    "hex-even-q",
    "staggered-odd-r",
    "staggered-even-r",
    "staggered-odd-q",
    "staggered-even-q",
]
Wrap: TypeAlias = Literal["none", "x", "y", "xy"]
Moves: TypeAlias = Literal[4, 8, "4", "8", "8-cut", "8-squeeze"]
Algorithm: TypeAlias = Literal[
    "auto", "astar", "jump", "blocks", "dijkstra", "bidirectional", "bfs", "dfs", "greedy", "turns", "wall"
]
Estimate: TypeAlias = Literal["auto", "octile", "straight-line", "city-block", "square", "none"]
SearchStatus: TypeAlias = Literal[
    "found", "nearest", "unreachable", "start_blocked", "goal_blocked", "too_far", "pending", "map_changed"
]
JobStatus: TypeAlias = Literal["done", "pending", "map_changed"]


class _Movement(TypedDict, total=False):
    moves: Moves
    size: int
    diagonals_cost_one: bool


class ClassOptions(_Movement, total=False):
    """The options of `Map.add_class`."""

    costs: Mapping[int, int | None]


class MapOptions(ClassOptions, total=False):
    """The options of `Map`, `Map.parse` and `Map.from_array`."""

    layout: Layout
    wrap: Wrap
    origin: CellLike


class FileOptions(_Movement, total=False):
    """The options of `read_map`."""

    walls: str | Iterable[str]
    floor: str | Iterable[str]
    costs: Mapping[str, int]
    terrains: Mapping[str, int]
    cost_property: str
    cost_values: bool
    cost_scale: int
    links: str | Iterable[str]
    all_levels: bool
    project: str | os.PathLike[str]
    level: str | int
    separator: str
    layout: Layout
    wrap: Wrap


class EdgeOptions(TypedDict, total=False):
    """The options of `Map.add_edge`."""

    closed: bool
    opaque: bool
    extra_cost: float
    fixed_cost: int | None
    only_for: Iterable[int] | None
    both_ways: bool


class _Searching(TypedDict, total=False):
    unit_class: int
    avoid: Iterable[CellLike]
    overlay: Overlay | None


class FieldOptions(_Searching, total=False):
    """The options of `Map.field`."""

    flee: float | None


class RangeOptions(_Searching, total=False):
    """The options of `Map.range` and `Map.nearest`."""

    turn_cost: float
    facing: CellLike | None
    leave_blocked_start: bool


class PathOptions(RangeOptions, total=False):
    """The options of `Map.path`, `Map.find` and `Map.search`."""

    via: Iterable[CellLike]
    or_nearest: bool
    max_cost: float | None
    per_turn: float | None
    algorithm: Algorithm
    estimate: Estimate
    weight: float


class TrafficOptions(TypedDict, total=False):
    """The options of `Traffic.add`."""

    speed: float
    unit_class: int
    side: int


class CrowdOptions(TrafficOptions, total=False):
    """The options of `Crowd.add`."""

    radius: float
    mass: float
    acceleration: float
    turn_rate: float
    layer: int
    immovable: bool
