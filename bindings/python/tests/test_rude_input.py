"""Each argument of each call is replaced by rude values. The call must work or raise an ordinary exception."""

import math
import operator

import numpy as np
import pytest

import giljabi
from giljabi import Crowd, Fog, Goal, Map, Order, Overlay, Projection, Sight, Traffic
from giljabi.mouse import Maze

NUMBERS = [-1, 0, 255, 65_535, 2**31 - 1, -(2**31), 2**32 - 1, 2**63 - 1, 10**400, 1e-40, -1e30, math.nan, math.inf]
OTHERS = [None, True, "", "ab", "\ud800", b"ab", (), [None], {}, {1: 2}, {1, 2}, object(), Map(1, 1), np.zeros((0, 2))]
RUDE = [*NUMBERS, *OTHERS, *[(n, n) for n in NUMBERS], *[(1, 1, n) for n in NUMBERS], *[[(n, 1)] for n in NUMBERS]]
# A panic is none of these.
ORDINARY = (giljabi.Error, TypeError, ValueError, OverflowError, IndexError)

YARD = ".....\n.##..\n.....\n....."
A, B, P, Q = (0, 0), (4, 3), (0.5, 0.5), (4.5, 3.5)
MOVER = {
    "unit_class": 0,
    "avoid": [(2, 0)],
    "overlay": Overlay(),
    "turn_cost": 1,
    "facing": (0, 1),
    "leave_blocked_start": True,
}
PATH = {
    "via": [(1, 0)],
    "or_nearest": True,
    "max_cost": 99,
    "per_turn": 9,
    "algorithm": "astar",
    "estimate": "auto",
    "weight": 1,
}
CLASS = {"moves": 4, "size": 1, "costs": {2: 3}, "diagonals_cost_one": True}
CONE = {"radius": 3, "facing": (1, 0), "degrees": 90}
AGENT = {"speed": 2, "unit_class": 0, "side": 1}
BODY = {"radius": 0.2, "mass": 1, "acceleration": 9, "turn_rate": 9, "layer": 1, "immovable": False}
EDGE = {"closed": False, "opaque": True, "extra_cost": 1, "fixed_cost": 1, "only_for": [0], "both_ways": True}


class Scene:
    def __init__(self):
        grid = self.map = Map.parse(YARD)
        self.crowd, self.traffic, self.fog, self.overlay = Crowd(grid, 0.1), Traffic(grid, 0.1), Fog(grid), Overlay()
        assert self.crowd.add(P) == self.traffic.add(A) == 0
        self.path, self.search, self.range, self.field = (
            grid.path(A, B),
            grid.search(A, B),
            grid.range(A),
            grid.field([A]),
        )
        self.projection, self.maze = Projection("hex-odd-r", (8, 8)), Maze(3, 3)

    def call(self, name, arguments, options):
        result = operator.attrgetter(name)(self if hasattr(self, name.split(".")[0]) else giljabi)(
            *arguments, **options
        )
        if isinstance(result, Goal):
            self.traffic.order(0, result)
        if isinstance(result, Goal | Order):
            self.crowd.order(0, result)

    def state(self):
        return [part.to_bytes() for part in (self.map, self.crowd, self.traffic, self.fog)]

    def go_on(self):
        for units in (self.crowd, self.traffic):
            units.step()
            units.from_bytes(self.map, units.to_bytes()).step()
        Map.from_bytes(self.map.to_bytes()).find(A, B, overlay=self.overlay)
        self.fog.look(A)


def call(name, *arguments, **options):
    return pytest.param(name, arguments, options, id=name)


CALLS = [
    call("Map", 3, 3, 1, layout="square", wrap="x", origin=A, **CLASS),
    call("Map.parse", ".."),
    call("Map.from_array", [[1]]),
    call("Map.from_bytes", Map(1, 1).to_bytes()),
    call("generate", "caves", 1, 1, 1),
    call("map.terrain", A),
    call("map.set", B, 2),
    call("map.set_many", [B], 2),
    call("map.fill", B, (1, 1), 2),
    call("map.stamp", B, [[2]]),
    call("map.set_places", "door", [A]),
    call("map.add_class", **CLASS),
    call("map.add_link", A, B, 1, both_ways=True, only_for=[0]),
    call("map.add_edge", A, (1, 0), **EDGE),
    call("map.add_edges", [(A, (1, 0))]),
    *[call(f"map.{name}", A, B) for name in ["remove_link", "remove_edge", "path", "search"]],
    *[call(f"map.{name}", A, B, unit_class=0) for name in ["reachable", "distance"]],
    *[call(f"map.{name}", A, unit_class=0) for name in ["is_open", "moves_from"]],
    call("map.find", A, B, **MOVER, **PATH),
    call("map.nearest", A, 0, 9, beside=True),
    call("map.range", A, 5, work=9, **MOVER),
    call("map.field", [A], work=10**6, flee=1.2, unit_class=0, avoid=[B]),
    call("map.any_angle_path", P, Q, unit_class=0, or_nearest=True),
    call("map.sees", A, B, sight=Sight(), **CONE),
    call("map.view", A, **CONE),
    call("map.bake", unit_class=0, any_angle=True, memory_limit=10**6),
    call("map.refresh", 5),
    call("path.smooth", Map.parse(YARD), 0.2),
    call("path.is_valid", Map(1, 1)),
    call("path.__getitem__", 0),
    call("search.step", 5),
    *[call(name, B) for name in ["range.cost_to", "range.path_to", "field.next_from", "field.path_from"]],
    call("Goal.any", [B]),
    call("Goal.within", B, 1),
    call("Goal.ring", B, 1, 2),
    call("Goal.in_sight", B, 1, 2, sight=Sight()),
    call("Goal.beside", B, (1, 1)),
    call("Order.near", Q),
    call("Order.patrol", [P, Q]),
    call("Order.velocity", P),
    call("overlay.add_cost", [(1, 0)], 1),
    call("overlay.occupy", [(1, 0)]),
    call("Fog", Map(2, 2), sight=Sight(), in_view_for=1, forget_after=1),
    call("fog.look", A, **CONE),
    call("fog.reveal", A, (2, 2)),
    call("fog.visibility", A),
    call("Crowd", Map(2, 2), 0.1, substeps=1, speed_at_cost=1),
    call("crowd.add", Q, **AGENT, **BODY),
    call("crowd.add_group", B, 2),
    call("crowd.update", 0, **AGENT, **BODY),
    call("crowd.order_group", [0], Q, 2),
    *[call(f"crowd.{name}", 0, Q) for name in ["order", "add_waypoint", "face", "push", "place"]],
    *[call(f"crowd.{name}", 0) for name in ["remove", "stop", "take_off_map", "hold_link", "unit", "step"]],
    call("crowd.within", P, 2),
    call("crowd.set_allied", 0, 1, True),
    call("Traffic", Map(2, 2), 0.1, friends_swap=True, speed_at_cost=1),
    call("traffic.add", B, **AGENT),
    call("traffic.update", 0, **AGENT),
    *[call(f"traffic.{name}", 0, B) for name in ["order", "place"]],
    *[call(f"traffic.{name}", 0) for name in ["remove", "set_busy", "unit", "step"]],
    call("traffic.unit_at", A),
    call("traffic.set_overlay", 0, Overlay()),
    call("Projection", "hex-odd-q", (8, 8), hex_side=2, offset=P, y_up=True),
    *[call(f"projection.{name}", A) for name in ["centre", "outline", "cell_at", "to_screen", "to_map"]],
    call("maze.has_wall", A, "north"),
    call("maze.set_wall", A, "north", True),
]


@pytest.mark.parametrize(("name", "arguments", "options"), CALLS)
def test_a_rude_argument_breaks_nothing(name, arguments, options):
    Scene().call(name, arguments, options)
    scene = Scene()
    untouched = scene.state()
    for rude in RUDE:
        changed = [([*arguments[:index], rude, *arguments[index + 1 :]], options) for index in range(len(arguments))]
        for rude_call in changed + [(arguments, options | {key: rude}) for key in options]:
            try:
                scene.call(name, *rude_call)
            except ORDINARY:
                if name.startswith(("Goal", "Order")):
                    scene = Scene()
                assert scene.state() == untouched, rude_call
            else:
                scene.go_on()
                scene = Scene()
