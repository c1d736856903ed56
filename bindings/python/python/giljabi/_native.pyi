# Edit the signatures here. scripts/copy_docstrings.py copies the docstrings from the Rust source.
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Generic, Literal, SupportsIndex, TypeAlias, TypeVar, final, overload
import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Buffer, Self, Unpack
from ._order import Order
from ._records import CrowdUnit, Event, MapFile, Outcome, Picture, Sight, TrafficUnit
from .backtrack import Game, Puzzle
from .mouse import Robot
from .typing import (
    Cell,
    CellLike,
    ClassOptions,
    CrowdOptions,
    EdgeOptions,
    FieldOptions,
    FileOptions,
    JobStatus,
    Layout,
    MapOptions,
    PathOptions,
    PointLike,
    RangeOptions,
    TrafficOptions,
    Wrap,
)

__all__ = [
    "VERSION",
    "Backtracker",
    "Baker",
    "Crowd",
    "Field",
    "Fog",
    "Goal",
    "Map",
    "Maze",
    "Mouse",
    "Overlay",
    "Path",
    "Polyline",
    "Projection",
    "Range",
    "Search",
    "Simulator",
    "SmoothPath",
    "Traffic",
    "generate",
    "minimax",
    "read_map",
]
_Choice = TypeVar("_Choice")
_FileName: TypeAlias = str | os.PathLike[str]
_Heading: TypeAlias = Literal["north", "east", "south", "west"]
_MouseStep: TypeAlias = Literal["moved", "crashed", "found", "unreachable", "looping"]
VERSION: str

@final
class Map:
    """A grid of terrain, ready to be searched. The constructor makes a map whose cells are all open.

    A cell is `(x, y)`, where x grows to the right and y downward. On a map with floors it is `(x, y, floor)`. Each
    cell holds a terrain id from 0 to 255. By default, terrain 0 is a wall and terrain n costs n.

    The options are `layout`, `wrap`, `origin`, and those of `add_class` for the default class.
    """

    def __new__(cls, width: int, height: int, floors: int = 1, **options: Unpack[MapOptions]) -> Self: ...
    @staticmethod
    def parse(text: str, **options: Unpack[MapOptions]) -> Map:
        """Make a map from rows of text, with the same options as `Map`.

        `.` is open ground, `#` is a wall, and a digit is that terrain. A line `---` begins the next floor, and a `>`
        with a `<` on the next floor is a staircase.
        """

    @staticmethod
    def from_array(array: ArrayLike, **options: Unpack[MapOptions]) -> Map:
        """Make a map from terrain ids that are indexed `[y, x]` or `[floor, y, x]`, with the same options as `Map`.

        The map keeps a copy. In an array of booleans, `True` is open ground and `False` is a wall.
        """

    @staticmethod
    def from_bytes(data: Buffer) -> Map:
        """Load a map that `to_bytes` saved, in this release or an earlier one."""

    @staticmethod
    def load(path: _FileName) -> Map:
        """Load a file that `save` wrote. To open other files, use `read_map`."""

    def to_bytes(self) -> bytes:
        """Return the map as bytes, with its classes, links, edges and bakes."""

    def save(self, path: _FileName) -> None:
        """Write the whole map to a file. If that fails, an older file stays as it was."""

    def to_array(self) -> NDArray[np.uint8]:
        """Return a copy of the terrain ids, indexed `[y, x]` or `[floor, y, x]` from the map's top-left cell."""

    def copy(self) -> Map:
        """Return a copy that you can edit without changing this map."""

    @property
    def width(self) -> int:
        """The number of columns."""

    @property
    def height(self) -> int:
        """The number of rows."""

    @property
    def floors(self) -> int:
        """The number of floors."""

    @property
    def origin(self) -> tuple[int, int]:
        """The top-left cell."""

    @property
    def layout(self) -> Layout:
        """The shape and arrangement of the cells."""

    @property
    def wrap(self) -> Wrap:
        """Which edges of the map are joined to the opposite edge."""

    def terrain(self, cell: CellLike) -> int | None:
        """Return the terrain id of a cell, or `None` outside the map."""

    def set(self, cell: CellLike, terrain: int) -> None:
        """Change the terrain of one cell."""

    def set_many(self, cells: Iterable[CellLike], terrain: int) -> None:
        """Give one terrain to many cells, in one edit."""

    def fill(self, corner: CellLike, size: CellLike, terrain: int) -> None:
        """Give one terrain to the rectangle with the top-left cell `corner` and the size `(width, height)`."""

    def stamp(self, corner: CellLike, array: ArrayLike) -> None:
        """Copy terrain ids that are indexed `[y, x]` onto the map, with the first one at `corner`."""

    @property
    def places(self) -> dict[str, list[Cell]]:
        """The named places, such as the objects of an editor's file. This is a copy, from each name to its cells."""

    def set_places(self, name: str, cells: Iterable[CellLike]) -> None:
        """Give a name to some cells, in place of those that had it. The names are saved with the map."""

    def add_class(self, **options: Unpack[ClassOptions]) -> int:
        """Add a class of unit, and return the id to pass as `unit_class`. The default class has the id 0.

        Args:
            moves: When a unit may step diagonally: "4", "8" (the default), "8-cut" or "8-squeeze".
            size: The side of the square that a unit covers, from 1 to 8 cells.
            costs: A dict from a terrain id to its cost, from 1 to 65535. `None` forbids the terrain.
            diagonals_cost_one: Whether a diagonal step is as long as a straight one.
        """

    def cost(self, terrain: int, *, unit_class: int | None = None) -> int | None:
        """Return what a terrain costs a class, or `None` if the class may not enter it."""

    def links(self) -> list[tuple[Cell, Cell, float]]:
        """Return the start, the end and the cost of every one-way link."""

    def add_link(
        self,
        start: CellLike,
        end: CellLike,
        cost: float = 1,
        *,
        both_ways: bool = False,
        only_for: Iterable[int] | None = None,
    ) -> None:
        """Add a teleporter, a ladder or a staircase. `only_for` lists the classes that may use it."""

    def remove_link(self, start: CellLike, end: CellLike) -> bool:
        """Remove the link from `start` to `end`, and return whether there was one. The opposite link stays."""

    def add_edge(self, start: CellLike, end: CellLike, **options: Unpack[EdgeOptions]) -> None:
        """Set a rule for the step from `start` to its neighbour `end`, such as a fence, a cliff or a river.

        Args:
            closed: Whether the step is forbidden.
            opaque: Whether the edge blocks sight.
            extra_cost: How much more the step costs.
            fixed_cost: What the step pays in place of the terrain's cost.
            only_for: The classes to which the rule applies. The default is all.
            both_ways: Whether the rule also applies to the opposite step.
        """

    def add_edges(self, steps: Iterable[Sequence[CellLike]], **options: Unpack[EdgeOptions]) -> None:
        """Set the same rule for many steps `(start, end)` in one edit. The options are those of `add_edge`."""

    def remove_edge(self, start: CellLike, end: CellLike) -> bool:
        """Remove the rules of the step from `start` to `end`, and return whether it had any."""

    def is_open(self, cell: CellLike, *, unit_class: int | None = None) -> bool:
        """Return whether a unit may stand on a cell."""

    def reachable(self, start: CellLike, goal: CellLike, *, unit_class: int | None = None) -> bool:
        """Return whether there is a path between two cells. This needs no search."""

    def moves_from(self, cell: CellLike, *, unit_class: int | None = None) -> list[tuple[Cell, float]]:
        """Return the destination and the cost of each step or link that a unit may take from a cell."""

    def distance(self, start: CellLike, end: CellLike, *, unit_class: int | None = None) -> int:
        """Return the number of steps between two cells on open ground, for example for the range of a weapon."""

    def path(self, start: CellLike, goal: CellLike | Goal, **options: Unpack[PathOptions]) -> Path:
        """Return a cheapest path from `start` to `goal`, which is a cell or a `Goal`.

        Args:
            unit_class: The id that `add_class` returned.
            avoid: Cells that count as walls in this search.
            overlay: An `Overlay` of extra costs and obstacles.
            via: Cells that the path must pass, in order.
            or_nearest: If the goal cannot be reached, end as near to it as possible.
            max_cost: Give up if every path costs more than this.
            per_turn: The unit's points in each turn. The path then takes the fewest turns.
            turn_cost: The cost of changing direction by a quarter turn.
            facing: The direction at the start, as an offset such as `(0, 1)`.
            leave_blocked_start: Let the unit walk out of a wall that covers it.
            algorithm: A name such as "astar". The default is the fastest exact one.
            estimate: The name of the heuristic of A*.
            weight: A factor for that heuristic. Above 1, the path may not be the cheapest.

        Raises:
            NoPathError: There is no path. Use `find` if that is an ordinary case.
        """

    def find(self, start: CellLike, goal: CellLike | Goal, **options: Unpack[PathOptions]) -> Outcome:
        """Search with the same options as `path`, and return an `Outcome` that says why if there is no path."""

    def search(self, start: CellLike, goal: CellLike | Goal, **options: Unpack[PathOptions]) -> Search:
        """Start a search that you run in slices with `Search.step`. It has the same options as `path`."""

    def nearest(
        self,
        start: CellLike,
        terrain: int,
        max_cost: float | None = None,
        *,
        beside: bool = False,
        **options: Unpack[RangeOptions],
    ) -> Outcome:
        """Find the path to the cheapest cell of one terrain, or to a cell `beside` it. The options are those of `range`."""

    def range(
        self,
        start: CellLike,
        max_cost: float | None = None,
        *,
        work: int | None = None,
        **options: Unpack[RangeOptions],
    ) -> Range:
        """Return every cell that a unit can reach for `max_cost` or less.

        The options are `unit_class`, `avoid`, `overlay`, `turn_cost`, `facing` and `leave_blocked_start`, as in `path`.
        With `work`, the search pauses after that much work, and `Range.step` continues it.
        """

    def field(
        self,
        goals: Iterable[CellLike] | Mapping[Cell, float],
        *,
        work: int | None = None,
        **options: Unpack[FieldOptions],
    ) -> Field:
        """Return the flow field that leads from every cell to the nearest of `goals`.

        `goals` is a list of cells, or a dict from each cell to the cost at which it starts. The options are
        `unit_class`, `avoid` and `overlay`, as in `path`, and `flee`. With `flee=1.2` the field leads away from the goals.
        With `work`, the search pauses after that much work, and `Field.step` continues it.
        """

    def any_angle_path(
        self, start: PointLike, goal: PointLike, *, unit_class: int | None = None, or_nearest: bool = False
    ) -> Polyline:
        """Return the shortest line through open space between two points. The centre of cell (3, 2) is `(3.5, 2.5)`.

        The map must have even costs, square or diamond cells, and no links or wrap.

        Raises:
            NoPathError: There is no such line.
        """

    def sees(
        self,
        start: CellLike,
        end: CellLike,
        radius: int | None = None,
        *,
        facing: CellLike | None = None,
        degrees: float | None = None,
        sight: Sight | None = None,
    ) -> bool:
        """Return whether two cells see each other. The other arguments are those of `view`."""

    def view(
        self,
        cell: CellLike,
        radius: int | None = None,
        *,
        facing: CellLike | None = None,
        degrees: float | None = None,
        sight: Sight | None = None,
    ) -> NDArray[np.int32]:
        """Return the cells that are seen from `cell` within `radius`, one in each row. They include the walls.

        With `facing` and `degrees`, the view is a cone. `sight` says which terrains are opaque.
        """

    def bake(self, *, unit_class: int | None = None, any_angle: bool = False, memory_limit: int | None = None) -> None:
        """Build an index that makes the paths of one class much faster. The answers stay exact after edits.

        `any_angle` speeds up `any_angle_path` too. `memory_limit` is in bytes.
        """

    def start_bake(
        self, *, unit_class: int | None = None, any_angle: bool = False, memory_limit: int | None = None
    ) -> Baker:
        """Start the same work as `bake`, to run it in slices with `Baker.step`."""

    def freshness(self, *, unit_class: int | None = None) -> Literal["whole", "harder", "easier"] | None:
        """Return how edits have changed the map since a class was baked, or `None` if the class has no bake."""

    def refresh(self, work: int | None = None) -> bool:
        """Bring the bakes up to date after edits, with at most this much work. Return whether they are up to date."""

    def draw(
        self, *items: Path | Polyline | Range | Field | Crowd | Traffic, title: str = "", width: int | None = None
    ) -> Picture:
        """Draw the map with any paths, any-angle routes, ranges, fields, crowds and traffic. `width` is in pixels."""

@final
class Goal:
    """A goal of more than one cell. A path ends at the cell of the goal that is cheapest to reach."""

    @staticmethod
    def any(goals: Iterable[CellLike | Goal]) -> Goal:
        """Any of these cells or goals. `Path.goal_index` says which one was reached."""

    @staticmethod
    def within(centre: CellLike, radius: int) -> Goal:
        """Any cell within `radius` of `centre`, which may be blocked itself."""

    @staticmethod
    def ring(centre: CellLike, least: int, most: int) -> Goal:
        """Any cell whose distance from `centre` is from `least` to `most`."""

    @staticmethod
    def in_sight(target: CellLike, least: int, most: int, *, sight: Sight | None = None) -> Goal:
        """Any cell that sees `target` from a distance of `least` to `most`."""

    @staticmethod
    def beside(corner: CellLike, size: CellLike = (1, 1)) -> Goal:
        """Any cell next to the rectangle with the top-left cell `corner` and the size `(width, height)`."""

    def __eq__(self, other: object, /) -> bool: ...

@final
class Overlay:
    """Extra costs and obstacles, such as danger or other units. They apply only to the searches that get the overlay."""

    def __new__(cls) -> Self: ...
    def add_cost(self, cells: Iterable[CellLike], cost: float) -> None:
        """Make each step into one of these cells cost this much more. Whole numbers keep searches fast."""

    def occupy(self, cells: Iterable[CellLike]) -> None:
        """Forbid these cells, for example because enemies stand there."""

    def pass_only(self, cells: Iterable[CellLike]) -> None:
        """Let a unit pass through these cells but not stop there, for example because friends stand there."""

    def end_move(self, cells: Iterable[CellLike]) -> None:
        """Make a move end when it enters one of these cells, as a zone of control does."""

    def remove(self, cells: Iterable[CellLike]) -> None:
        """Remove the extra costs and the obstacles of these cells."""

    def clear(self) -> None:
        """Remove everything."""

    def cost(self, cell: CellLike) -> float:
        """Return the extra cost of entering a cell."""

@final
class Search:
    """A search for a path that runs in slices, so that it never delays a frame. `Map.search` starts it."""

    def step(self, work: int | None = None) -> Outcome:
        """Continue the search with at most this much work. The status is "pending" until the search ends.

        You may edit the map between two steps. If that could change the answer, the status is "map_changed".
        """

    @property
    def work(self) -> int:
        """The work that the search has used so far."""

    @property
    def expanded(self) -> int:
        """The number of nodes that the search has expanded so far."""

@final
class Path:
    """A path from cell to cell, with its exact cost. It is a sequence of its cells, from the start to the end."""

    @property
    def cost(self) -> float:
        """The cost of the path when it was found."""

    @property
    def cells(self) -> NDArray[np.int32]:
        """Every cell from the start to the end, one in each row."""

    @property
    def waypoints(self) -> NDArray[np.int32]:
        """The start, each cell at which the path turns, and the end, one in each row."""

    @property
    def hops(self) -> list[int]:
        """The indices of the waypoints that are reached in one move, through a link or across a wrapped edge."""

    @property
    def start(self) -> Cell:
        """The first cell."""

    @property
    def end(self) -> Cell:
        """The last cell."""

    @property
    def goal_index(self) -> int | None:
        """Which goal of `Goal.any` the path has reached. It is 0 for other goals, and `None` if no goal was reached."""

    @property
    def wanted(self) -> Cell | None:
        """The cell that `Map.nearest` has found, or `None` for a path from another search."""

    @property
    def turn_ends(self) -> list[Cell]:
        """The cell at which each turn ends, if the search had the option `per_turn`."""

    def is_valid(self, map: Map) -> bool:
        """Return whether every step is legal on the map as it is now."""

    def cost_on(self, map: Map) -> float | None:
        """Return what the path costs on the map as it is now, or `None` if it is no longer valid."""

    def smooth(self, map: Map, radius: float = 0.0) -> SmoothPath:
        """Replace parts of the path with straight lines that keep a unit of this radius clear of the walls."""

    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: SupportsIndex, /) -> Cell: ...
    @overload
    def __getitem__(self, index: slice, /) -> tuple[Cell, ...]: ...
    def __iter__(self) -> Iterator[Cell]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class SmoothPath:
    """Straight lines at any angle between the centres of cells. `Path.smooth` makes it."""

    @property
    def cost(self) -> float:
        """The cost of walking along the lines."""

    @property
    def waypoints(self) -> NDArray[np.int32]:
        """The start, each cell at which the path turns, and the end, one in each row."""

    @property
    def hops(self) -> list[int]:
        """The indices of the waypoints that are reached in one move, through a link or across a wrapped edge."""

    def is_valid(self, map: Map) -> bool:
        """Return whether every line is clear on the map as it is now."""

@final
class Polyline:
    """The shortest line through open space. `Map.any_angle_path` finds it."""

    @property
    def waypoints(self) -> NDArray[np.float64]:
        """The start, each corner at which the line bends, and the end, one point in each row."""

    @property
    def length(self) -> float:
        """The length, in cells."""

    @property
    def cost(self) -> float:
        """The length times the cost of the terrain."""

    @property
    def reaches_goal(self) -> bool:
        """Whether the line ends at the goal. It is false if `or_nearest` has chosen another end."""

    def is_valid(self, map: Map) -> bool:
        """Return whether the line lies in open space on the map as it is now."""

@final
class Range:
    """The cells that a unit can reach, each with its cost and its path. `Map.range` makes it."""

    def step(self, work: int | None = None) -> JobStatus:
        """Continue a paused search with at most this much work. Return "done", "pending" or "map_changed"."""

    @property
    def cells(self) -> NDArray[np.int32]:
        """The cells, one in each row. The start is first."""

    @property
    def costs(self) -> NDArray[np.float64]:
        """The least cost to each of `cells`."""

    def cost_to(self, cell: CellLike) -> float | None:
        """Return the least cost to a cell, or `None` if it is out of range."""

    def path_to(self, cell: CellLike) -> Path | None:
        """Return a cheapest path to a cell, or `None` if it is out of range. This needs no further search."""

    def to_array(self) -> NDArray[np.float64]:
        """Return the cost to each cell of the map, indexed like `Map.to_array`. It is infinite out of range."""

    def __contains__(self, cell: CellLike, /) -> bool: ...
    def __iter__(self) -> Iterator[Cell]: ...
    def __len__(self) -> int: ...

@final
class Field:
    """A flow field: for every cell, the cost to the nearest goal and the next cell on the way. `Map.field` makes it."""

    def step(self, work: int | None = None) -> JobStatus:
        """Continue a paused search with at most this much work. Return "done", "pending" or "map_changed"."""

    @property
    def is_current(self) -> bool:
        """Whether the field is complete, and the map has not changed since it was made."""

    def cost_from(self, cell: CellLike) -> float | None:
        """Return the least cost from a cell to a goal, or `None` if there is no path."""

    def next_from(self, cell: CellLike) -> Cell | None:
        """Return the next cell on a cheapest path, or `None` if the cell is a goal or has no path."""

    def path_from(self, cell: CellLike) -> Path | None:
        """Return the whole path from a cell to a goal, or `None` if there is none. This needs no further search."""

    def to_array(self) -> NDArray[np.float64]:
        """Return the cost from each cell of the map, indexed like `Map.to_array`. It is infinite where there is no path."""

@final
class Baker:
    """A bake that is built in slices. It works on a copy, so you may use and edit the map meanwhile."""

    def step(self, work: int | None = None) -> bool:
        """Continue with at most this much work. Return whether the bake is finished. The map then uses it."""

    @property
    def progress(self) -> float:
        """An estimate of how much of the work is done, from 0 to 1."""

@final
class Fog:
    """Fog of war: what one side knows about the real map. At first it has seen no cell.

    A cell stays in view for `in_view_for` ticks after it is seen. With `forget_after`, the side forgets a cell that it
    has not seen for that many ticks. `sight` says which terrains are opaque.
    """

    def __new__(
        cls, real: Map, *, sight: Sight | None = None, in_view_for: int = 1, forget_after: int | None = None
    ) -> Self: ...
    @property
    def map(self) -> Map:
        """The map as this side believes it to be, on which unseen cells are open. It is read-only, and follows the fog."""

    def look(
        self, cell: CellLike, radius: int | None = None, *, facing: CellLike | None = None, degrees: float | None = None
    ) -> bool:
        """Reveal what is seen from a cell, as `Map.view` finds it. Return whether the side's map has changed."""

    def reveal(self, corner: CellLike, size: CellLike) -> bool:
        """Reveal a rectangle, even behind walls. Return whether the side's map has changed."""

    def tick(self) -> bool:
        """Advance the fog's clock by one tick. Return whether the side has forgotten something that changes its map."""

    def visibility(self, cell: CellLike) -> Literal["unseen", "remembered", "in_view"]:
        """Return how well the side knows a cell: "unseen", "remembered" or "in_view"."""

    def to_array(self) -> NDArray[np.uint8]:
        """Return 0 for each unseen cell, 1 for a remembered one and 2 for one in view, indexed like `Map.to_array`."""

    def to_bytes(self) -> bytes:
        """Return the fog as bytes, without the real map."""

    @staticmethod
    def from_bytes(real: Map, data: Buffer) -> Fog:
        """Load a fog that `to_bytes` saved."""

@final
class Crowd:
    """Round units that move freely over a map, and steer round each other. You may edit the map at any time.

    Each `step` advances them by `time_step` seconds. More `substeps` make a dense crowd overlap less. Units have their
    full speed on terrain that costs `speed_at_cost`, or on the cheapest terrain if that is `None`.
    """

    def __new__(
        cls, map: Map, time_step: float, *, substeps: int | None = None, speed_at_cost: int | None = 1
    ) -> Self: ...
    @property
    def map(self) -> Map:
        """The map that the units move on."""

    def add(self, position: PointLike, **options: Unpack[CrowdOptions]) -> int:
        """Add a unit with its centre at `position`, and return its id. The centre of cell (3, 2) is `(3.5, 2.5)`.

        Args:
            radius: In cells. The default is 0.3.
            speed: In cells a second. The default is 3.
            acceleration: The default is 24.
            turn_rate: In radians a second. The default is 10.
            mass: Heavier units push lighter ones aside. The default is 1.
            unit_class: The id that `Map.add_class` returned.
            side: From 0 to 15. Units of one side make way for each other.
            layer: Units in different layers pass through each other.
            immovable: Whether no other unit can push it.
        """

    def add_group(self, cell: CellLike, count: int, **options: Unpack[CrowdOptions]) -> list[int]:
        """Add `count` units side by side round a cell, and return their ids. The options are those of `add`."""

    def update(self, unit: int, **options: Unpack[CrowdOptions]) -> None:
        """Change some of the options that a unit got from `add`."""

    def remove(self, unit: int) -> None:
        """Remove a unit. Its id never refers to another unit."""

    def order(self, unit: int, order: Order | Goal | PointLike) -> None:
        """Give a unit an `Order`, a `Goal` to reach, or a point to go to. This replaces its order, and does not search yet."""

    def order_group(
        self, units: Iterable[int], order: Order | Goal | PointLike, formation: Literal["loose", "keep"] | int = "loose"
    ) -> None:
        """Give one order to a group, which moves at the speed of its slowest unit.

        The formation is "loose", "keep" to keep the present shape, or the number of units in each rank.
        """

    def add_waypoint(self, unit: int, point: PointLike) -> None:
        """Add a point to the end of a unit's waypoints, as a click with the shift key does."""

    def stop(self, unit: int) -> None:
        """Cancel a unit's order."""

    def face(self, unit: int, direction: PointLike) -> None:
        """Make a unit turn towards a direction."""

    def push(self, unit: int, force: PointLike) -> None:
        """Apply a force to a unit during the next step."""

    def place(self, unit: int, position: PointLike) -> None:
        """Move a unit to a position at once, or put it back on the map there."""

    def take_off_map(self, unit: int) -> None:
        """Take a unit off the map, for example into a transport, until you `place` it again."""

    def hold_link(self, unit: int) -> bool:
        """Keep a unit in the link that it has entered, until `finish_link`. Return whether it is in a link."""

    def finish_link(self, unit: int) -> bool:
        """Make a unit come out of its link in the next step. Return whether it is in a link."""

    def set_allied(self, side: int, other: int, allied: bool = True) -> None:
        """Set whether the units of two sides make way for each other."""

    def step(self, work: int | None = None) -> list[Event]:
        """Advance every unit by one time step, and return what happened.

        `work` limits the searches for routes. Those that do not fit go on in the next step.
        """

    def unit(self, unit: int) -> CrowdUnit:
        """Return the state of one unit as it is now. To read many units, use the arrays such as `positions`."""

    def within(self, point: PointLike, radius: float) -> list[int]:
        """Return the ids of the units within `radius` of a point, nearest first."""

    @property
    def ids(self) -> NDArray[np.uint64]:
        """The id of each unit. The other arrays have the same order, which changes when a unit is removed."""

    @property
    def positions(self) -> NDArray[np.float32]:
        """The centre `(x, y)` of each unit."""

    @property
    def previous_positions(self) -> NDArray[np.float32]:
        """Where each unit was before the last step. Interpolate from there to draw more frames than there are steps."""

    @property
    def velocities(self) -> NDArray[np.float32]:
        """The velocity of each unit, in cells a second."""

    @property
    def facings(self) -> NDArray[np.float32]:
        """The direction that each unit faces, as a vector of length 1."""

    @property
    def floors(self) -> NDArray[np.uint16]:
        """The floor of each unit."""

    @property
    def ticks(self) -> int:
        """The number of steps so far."""

    def checksum(self) -> int:
        """Return a hash of the units, to compare between the machines of a lockstep game."""

    def to_bytes(self) -> bytes:
        """Return the crowd as bytes, without its map."""

    @staticmethod
    def from_bytes(map: Map, data: Buffer) -> Crowd:
        """Load a crowd that `to_bytes` saved. It continues exactly as the saved one would."""

    def __len__(self) -> int: ...
    def __contains__(self, unit: object, /) -> bool: ...

@final
class Traffic:
    """Units that step from cell to cell, with one unit on each cell. You may edit the map at any time.

    Each `step` advances them by `time_step` seconds. With no time step the game is turn-based, and every unit can take one
    step in each turn. With `friends_swap`, two friends may exchange cells. `speed_at_cost` works as for a `Crowd`.
    """

    def __new__(
        cls, map: Map, time_step: float | None = None, *, friends_swap: bool = False, speed_at_cost: int | None = 1
    ) -> Self: ...
    @property
    def map(self) -> Map:
        """The map that the units move on."""

    def add(self, cell: CellLike, **options: Unpack[TrafficOptions]) -> int:
        """Add an idle unit on a free cell, and return its id.

        Args:
            speed: In cells a second. The default is 3.
            unit_class: The id that `Map.add_class` returned.
            side: From 0 to 15. Units of one side make way for each other.
        """

    def update(self, unit: int, **options: Unpack[TrafficOptions]) -> None:
        """Change some of the options that a unit got from `add`."""

    def remove(self, unit: int) -> None:
        """Remove a unit. Its id never refers to another unit."""

    def order(self, unit: int, goal: CellLike | Goal) -> None:
        """Send a unit to a cell or a `Goal`. The order ends with an event "arrived" or "stranded"."""

    def stop(self, unit: int) -> None:
        """Cancel a unit's order. It finishes the step that it has begun."""

    def set_busy(self, unit: int, busy: bool = True) -> None:
        """Set whether a unit is busy, for example with work. A busy unit does not move for anybody."""

    def place(self, unit: int, cell: CellLike) -> None:
        """Put a unit on a free cell at once. It keeps its order."""

    def set_allied(self, side: int, other: int, allied: bool = True) -> None:
        """Set whether the units of two sides make way for each other."""

    def set_overlay(self, side: int, overlay: Overlay) -> None:
        """Give one side the extra costs that an overlay has now. The overlay must have no obstacles."""

    def step(self, work: int | None = None) -> list[Event]:
        """Advance by one time step or one turn, and return what happened.

        `work` limits the searches for routes. Those that do not fit go on in the next step.
        """

    def unit(self, unit: int) -> TrafficUnit:
        """Return the state of one unit as it is now. To read many units, use the arrays such as `cells`."""

    def unit_at(self, cell: CellLike) -> int | None:
        """Return the id of the unit that covers a cell, or `None` if the cell is free."""

    @property
    def ids(self) -> NDArray[np.uint64]:
        """The id of each unit. The other arrays have the same order, which changes when a unit is removed."""

    @property
    def cells(self) -> NDArray[np.int32]:
        """The cell that each unit stands on or steps to."""

    @property
    def previous_cells(self) -> NDArray[np.int32]:
        """The cell that each unit is leaving."""

    @property
    def step_fractions(self) -> NDArray[np.float32]:
        """How far each unit is on its way from `previous_cells` to `cells`, from 0 to 1."""

    @property
    def ticks(self) -> int:
        """The number of steps so far."""

    def checksum(self) -> int:
        """Return a hash of the units, to compare between the machines of a lockstep game."""

    def to_bytes(self) -> bytes:
        """Return the traffic as bytes, without its map."""

    @staticmethod
    def from_bytes(map: Map, data: Buffer) -> Traffic:
        """Load a traffic that `to_bytes` saved. It continues exactly as the saved one would."""

    def __len__(self) -> int: ...
    def __contains__(self, unit: object, /) -> bool: ...

@final
class Projection:
    """Converts between the cells of a layout and points on the screen.

    Each cell fills a box of `tile_size`, which is `(width, height)` in pixels. `hex_side` is the length of the two sides
    of a hexagon that lie on that box. `offset` moves every cell, and `y_up` makes y grow upward on the screen.
    """

    def __new__(
        cls,
        layout: Layout,
        tile_size: PointLike,
        *,
        hex_side: float | None = None,
        offset: PointLike | None = None,
        y_up: bool = False,
    ) -> Self: ...
    def centre(self, cell: CellLike) -> tuple[float, float]:
        """Return the centre of a cell on the screen."""

    def outline(self, cell: CellLike) -> list[tuple[float, float]]:
        """Return the four or six corners of a cell on the screen."""

    def cell_at(self, point: PointLike) -> tuple[int, int]:
        """Return the cell that contains a point of the screen, such as a click."""

    def to_screen(self, point: PointLike) -> tuple[float, float]:
        """Convert a point on the map, such as a unit's position, to a point on the screen."""

    def to_map(self, point: PointLike) -> tuple[float, float]:
        """Convert a point on the screen to a point on the map."""

def read_map(path: _FileName, **options: Unpack[FileOptions]) -> MapFile:
    """Open a Tiled, LDtk, PNG, CSV, text, Moving AI or saved map.

    A selector picks tiles: "Walls" is a layer, and "tile:3,7-9", "property:solid" and "class:Tree" are others. If the
    file does not make clear which tiles are walls, the error lists what you can choose from. Each note of the
    reader is also a `FileWarning`.

    Args:
        walls: One selector, or a list, for the tiles that are walls.
        floor: The same for the only tiles that are open.
        costs: A dict from a selector to the cost of its tiles.
        terrains: A dict from a selector to a terrain id of your own.
        cost_property: The name of the property that holds each tile's cost.
        cost_values: Whether each value of a CSV file is a cost.
        cost_scale: Multiply every cost by this and round it. Use it for costs such as 1.5.
        links: Selectors for the objects that are links to the objects that they refer to.
        all_levels: Open all levels of an LDtk world as one map.
        project: The Tiled project that has the default properties of classes.
        level: The name or the number of an LDtk level.
        separator: The letter between the values of a CSV file.
        layout, wrap, moves, size, diagonals_cost_one: As for `Map`.
    """

def generate(
    style: Literal["maze", "caves", "rooms", "islands", "terrain"], width: int, height: int, seed: int = 0
) -> MapFile:
    """Make a random map with a start and a goal. The style is "maze", "caves", "rooms", "islands" or "terrain"."""

@final
class Maze:
    """A rectangle of cells with thin walls between them. The constructor makes one whose only walls are its border.

    As in contests, (0, 0) is the bottom left cell, and y grows towards the north. A new maze starts at (0, 0), and has
    its goals at the centre. `str(maze)` draws it in the contests' format.
    """

    def __new__(cls, width: int, height: int) -> Self: ...
    @staticmethod
    def parse(text: str) -> Maze:
        """Make a maze from a drawing in the contests' text format."""

    @staticmethod
    def read(path: _FileName) -> Maze:
        """Open a drawing, a `.num` file or a `.maz` file."""

    @property
    def width(self) -> int:
        """The number of columns."""

    @property
    def height(self) -> int:
        """The number of rows."""

    @property
    def start(self) -> tuple[int, int]:
        """The cell where a mouse starts. It faces north there."""

    @start.setter
    def start(self, cell: CellLike) -> None:
        """The cell where a mouse starts. It faces north there."""

    @property
    def goals(self) -> list[tuple[int, int]]:
        """The goals. A mouse must reach one of them."""

    @goals.setter
    def goals(self, cells: Iterable[CellLike]) -> None:
        """The goals. A mouse must reach one of them."""

    def has_wall(self, cell: CellLike, side: _Heading) -> bool:
        """Return whether a cell has a wall on its "north", "east", "south" or "west" side."""

    def set_wall(self, cell: CellLike, side: _Heading, wall: bool = True) -> None:
        """Build or remove the wall on one side of a cell."""

    def __eq__(self, other: object, /) -> bool: ...

@final
class Simulator:
    """A simulated robot on the start of a copy of the maze. Its sensors and motors never fail."""

    def __new__(cls, maze: Maze) -> Self: ...
    def wall_left(self) -> bool:
        """Return whether there is a wall on the robot's left."""

    def wall_front(self) -> bool:
        """Return whether there is a wall in front of the robot."""

    def wall_right(self) -> bool:
        """Return whether there is a wall on the robot's right."""

    def turn_left(self) -> None:
        """Make a quarter turn to the left."""

    def turn_right(self) -> None:
        """Make a quarter turn to the right."""

    def advance(self) -> bool:
        """Move forward by one cell. Return `False` if a wall is in the way."""

@final
class Mouse:
    """The controller of a robot. It knows the size, the start and the goals of the maze, but none of its inner walls.

    It searches, returns to the start, and makes a speed run. The strategy is "flood", "turns", "full", "bfs", "dfs",
    "left" or "right".
    """

    def __new__(
        cls, maze: Maze, strategy: Literal["flood", "turns", "full", "bfs", "dfs", "left", "right"] = "flood"
    ) -> Self: ...
    def step(self, robot: Robot) -> _MouseStep:
        """Move the robot by one cell. Return "moved" or "crashed", or at the end "found", "unreachable" or "looping".

        If a method of the robot raises an exception, you can try the step again.
        """

    def finish(self, robot: Robot) -> _MouseStep:
        """Call `step` until the result is "found", "unreachable" or "looping", and return that."""

    def restart(self) -> None:
        """Tell the mouse that the robot is back on the start, facing north. It keeps what it has learned."""

    @property
    def position(self) -> tuple[int, int]:
        """The cell that the mouse is in."""

    @property
    def heading(self) -> _Heading:
        """The direction that the mouse faces."""

    @property
    def phase(self) -> Literal["search", "return", "run"]:
        """What the last move was for: "search", "return" or "run"."""

    @property
    def maze(self) -> Maze:
        """A copy of the maze with only the walls that the mouse knows."""

    @property
    def search_moves(self) -> int:
        """The number of moves before the speed run."""

    @property
    def run_moves(self) -> int:
        """The number of moves in the speed run so far."""

    @property
    def run_turns(self) -> int:
        """The number of changes of direction in the speed run so far."""

    def distances(self) -> dict[tuple[int, int], int]:
        """Return the fewest moves from each cell to a goal, if every unknown side is open. These are the flood fill's numbers."""

@final
class Backtracker(Generic[_Choice]):
    """The engine behind `giljabi.backtrack.Search`."""

    def __new__(cls, puzzle: Puzzle[_Choice], pruning: bool, improving: bool) -> Self: ...
    def step(self, work: int | None) -> Literal["found", "pending", "done"]: ...
    def path(self) -> list[_Choice]: ...
    def counts(self) -> tuple[int, int, int]: ...

def minimax(game: Game[_Choice], depth: int | None, pruning: bool) -> tuple[int, list[_Choice], tuple[int, int, int]]:
    """The engine behind `giljabi.backtrack.minimax`."""
