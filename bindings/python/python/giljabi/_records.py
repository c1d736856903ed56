"""Plain data that goes into the native module or comes out of it."""

from __future__ import annotations

import os
import pathlib
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from .typing import Cell, SearchStatus

if TYPE_CHECKING:
    from ._native import Map, Path, Projection


class Outcome(NamedTuple):
    """The answer of a search. It is true if it has a path, which is when the status is "found" or "nearest"."""

    status: SearchStatus
    path: Path | None

    def __bool__(self) -> bool:
        return self.path is not None


@dataclass(frozen=True, kw_only=True)
class Sight:
    """Which terrains block sight. By default only walls do.

    Attributes:
        opaque: Terrain ids that block sight, as a forest does.
        transparent: Terrain ids that let sight pass, even the wall 0.
        close_gaps: Whether sight stops between two opaque cells that touch only at a corner.
    """

    opaque: Collection[int] = ()
    transparent: Collection[int] = ()
    close_gaps: bool = False


@dataclass(frozen=True)
class Event:
    """Something that happened to a unit during a step. A `Traffic` has only the kinds "arrived" and "stranded".

    Attributes:
        why: For "stranded", why the unit has given up its order.
        waypoint: For "passed", the index of the waypoint.
        exit: For "entered_link", the cell where the unit will come out.
    """

    kind: Literal["arrived", "stranded", "passed", "entered_link", "jumped"]
    unit: int
    why: Literal["goal_blocked", "unreachable", "stuck", "buried", "blocked", "leader_gone"] | None = None
    waypoint: int | None = None
    exit: Cell | None = None


@dataclass(frozen=True)
class CrowdUnit:
    """The state of a unit of a `Crowd` at one moment, and the options that it has from `Crowd.add`."""

    id: int
    position: tuple[float, float]
    previous_position: tuple[float, float]
    velocity: tuple[float, float]
    facing: tuple[float, float]
    floor: int
    cell: Cell
    progress: Literal["idle", "moving", "blocked", "arrived", "stuck", "buried"]
    has_order: bool
    is_resting: bool
    is_on_map: bool
    radius: float
    mass: float
    speed: float
    acceleration: float
    turn_rate: float
    unit_class: int
    side: int
    layer: int
    immovable: bool


@dataclass(frozen=True)
class TrafficUnit:
    """The state of a unit of a `Traffic` at one moment, and the options that it has from `Traffic.add`.

    Attributes:
        cell: The cell that the unit stands on or steps to.
        step_fraction: How far the unit is on its way from `previous_cell` to `cell`, from 0 to 1.
        destination: The cell that it is heading for, or `None` while it waits for a route.
    """

    id: int
    cell: Cell
    previous_cell: Cell
    step_fraction: float
    destination: Cell | None
    has_order: bool
    is_busy: bool
    speed: float
    unit_class: int
    side: int


@dataclass(frozen=True)
class MapFile:
    """A map that was read or generated, and what else its file says.

    Attributes:
        start: The cell that is marked `S`, if there is exactly one.
        goals: The cells that are marked `G`.
        notes: What the reader had to assume, for a person to read.
        tile_size: The width and the height of a tile in pixels, if the file states them.
        projection: Where the editor draws each cell, if the file states a tile size.
    """

    map: Map
    start: Cell | None
    goals: list[Cell]
    notes: list[str]
    tile_size: tuple[int, int] | None
    projection: Projection | None


@dataclass(frozen=True)
class Picture:
    """A picture from `Map.draw`. A notebook shows it.

    Attributes:
        png: The contents of a PNG file.
    """

    png: bytes = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture to a PNG file."""
        pathlib.Path(path).write_bytes(self.png)

    def _repr_png_(self) -> bytes:
        return self.png
