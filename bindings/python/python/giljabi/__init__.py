"""Paths, sight and crowds for tile-based games.

>>> import giljabi
>>> giljabi.Map(4, 3).path((0, 0), (3, 0)).cost
3.0

A cell is `(x, y)`, and an array of a whole map is indexed `[y, x]`. Start with `Map`. The modules `giljabi.backtrack`
and `giljabi.mouse` have the backtracking engine and the micromouse, and `giljabi.typing` has names for annotations.
"""

from . import backtrack, mouse, typing
from ._errors import (
    Error,
    FileAccessError,
    FileError,
    FileWarning,
    InputError,
    NoPathError,
    OutsideError,
    UnknownUnitError,
)
from ._native import (
    VERSION,
    Baker,
    Crowd,
    Field,
    Fog,
    Goal,
    Map,
    Overlay,
    Path,
    Polyline,
    Projection,
    Range,
    Search,
    SmoothPath,
    Traffic,
    generate,
    read_map,
)
from ._order import Order
from ._records import CrowdUnit, Event, MapFile, Outcome, Picture, Sight, TrafficUnit

__version__ = VERSION

__all__ = [
    "Baker",
    "Crowd",
    "CrowdUnit",
    "Error",
    "Event",
    "Field",
    "FileAccessError",
    "FileError",
    "FileWarning",
    "Fog",
    "Goal",
    "InputError",
    "Map",
    "MapFile",
    "NoPathError",
    "Order",
    "Outcome",
    "OutsideError",
    "Overlay",
    "Path",
    "Picture",
    "Polyline",
    "Projection",
    "Range",
    "Search",
    "Sight",
    "SmoothPath",
    "Traffic",
    "TrafficUnit",
    "UnknownUnitError",
    "backtrack",
    "generate",
    "mouse",
    "read_map",
    "typing",
]
