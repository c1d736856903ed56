"""Runs the cases that every binding shares. `bindings/cases/README.md` describes them."""

import re
from pathlib import Path

import numpy as np

import giljabi
from giljabi import Crowd, Fog, Goal, Map, Order, Overlay, Sight, Traffic

CASES = Path(__file__).parents[2] / "cases/cases.txt"
SWITCHES = {"or-nearest", "leave-blocked-start", "diagonals-cost-one", "both-ways", "closed", "close-gaps"}
SWITCHES |= {"any-angle", "friends-swap"}
RENAMED = {"class": "unit_class", "only": "only_for", "extra": "extra_cost", "fixed": "fixed_cost"}
MOVER = "class avoid turn-cost facing leave-blocked-start"


class Arguments(dict):
    def numbers(self, key):
        words = re.split("[,;]", self[key]) if key in self else []
        return [float(word) if "." in word else int(word) for word in words]

    def number(self, key):
        return self.numbers(key)[0] if key in self else None

    def groups(self, key, size=3):
        numbers = self.numbers(key)
        return [tuple(numbers[first : first + size]) for first in range(0, len(numbers), size)]

    def place(self, key):
        return self.groups(key)[0]

    def rectangle(self, key):
        x, y, width, height, floor = self.numbers(key)
        return (x, y, floor), (width, height)

    def tiles(self):
        return np.reshape(self.numbers("ids"), self.numbers("size")[::-1])

    def option(self, key):
        if key in SWITCHES:
            return True
        if key in {"layout", "wrap", "moves", "algorithm", "estimate"}:
            return self[key]
        if key in {"avoid", "via"}:
            return self.groups(key)
        if key == "costs":
            return {terrain: cost or None for terrain, cost in self.groups(key, 2)}
        return self.numbers(key) if key in {"origin", "facing", "only"} else self.number(key)

    def options(self, keys):
        return {RENAMED.get(key, key.replace("-", "_")): self.option(key) for key in keys.split() if key in self}

    def cone(self):
        cone = self.numbers("cone")
        return self.options("radius") | ({"facing": cone[:2], "degrees": cone[2]} if cone else {})


def place(cell):
    return None if cell is None else [*cell, 0][:3]


class Game:
    """Each command is a method. It returns the words of its answer, or nothing for `ok`."""

    def __init__(self):
        self.rules = Sight()
        self.extras = Overlay()

    def use(self, grid):
        self.grid = grid
        return [grid.width, grid.height, grid.floors]

    def goal(self, args):
        if "beside" in args:
            return Goal.beside(*args.rectangle("beside"))
        if "within" in args:
            return Goal.within(args.place("to"), args.number("within"))
        if "ring" in args:
            return Goal.ring(args.place("to"), *args.numbers("ring"))
        if "in-sight" in args:
            return Goal.in_sight(args.place("to"), *args.numbers("in-sight"), sight=self.rules)
        return args.place("to") if len(args.groups("to")) == 1 else Goal.any(args.groups("to"))

    def searching(self, args, keys):
        return args.options(keys) | {"overlay": self.extras if "overlay" in args else None}

    def map(self, args):
        return self.use(Map.parse(args["rows"].replace("/", "\n"), **args.options("layout wrap origin moves")))

    def tiles(self, args):
        return self.use(Map.from_array(args.tiles()))

    def set(self, args):
        self.grid.set_many(args.groups("at"), args.number("terrain"))

    def fill(self, args):
        self.grid.fill(*args.rectangle("rect"), args.number("terrain"))

    def stamp(self, args):
        self.grid.stamp(args.place("at"), args.tiles())

    def terrain(self, args):
        return [self.grid.terrain(args.place("at"))]

    def class_(self, args):
        return [self.grid.add_class(**args.options("size moves diagonals-cost-one costs"))]

    def link(self, args):
        self.grid.add_link(args.place("from"), args.place("to"), **args.options("cost only both-ways"))

    def edge(self, args):
        options = args.options("closed extra fixed only both-ways")
        self.grid.add_edge(args.place("from"), args.place("to"), opaque="opaque" in args, **options)

    def unlink(self, args):
        return [self.grid.remove_link(args.place("from"), args.place("to"))]

    def unedge(self, args):
        return [self.grid.remove_edge(args.place("from"), args.place("to"))]

    def reachable(self, args):
        return [self.grid.reachable(args.place("from"), args.place("to"), **args.options("class"))]

    def bake(self, args):
        self.grid.bake(**args.options("class any-angle"))

    def refresh(self, args):
        self.grid.refresh()

    def freshness(self, args):
        return [self.grid.freshness()]

    def reload(self, args):
        data = self.grid.to_bytes()
        self.grid = Map.from_bytes(data)
        return [len(data)]

    def load(self, args):
        self.grid = Map.from_bytes(bytes(args.numbers("bytes")))

    def overlay(self, args):
        self.extras = Overlay()
        for *cell, cost in args.groups("costs", 4):
            self.extras.add_cost([cell], cost)
        self.extras.occupy(args.groups("occupy"))
        self.extras.pass_only(args.groups("pass-only"))
        self.extras.end_move(args.groups("end-move"))

    def path(self, args):
        grid, ends = self.beliefs.map if "in-fog" in args else self.grid, (args.place("from"), self.goal(args))
        options = self.searching(args, f"{MOVER} via algorithm estimate weight or-nearest max-cost per-turn")
        if "slice" in args:
            search, slices = grid.search(*ends, **options), [1]
            while (outcome := search.step(args.number("slice"))).status == "pending":
                slices[0] += 1
        else:
            outcome, slices = grid.find(*ends, **options), []
        if not outcome:
            return [outcome.status, slices]
        path = self.last_path = outcome.path
        return [outcome.status, path.cost, len(path) - 1, [place(cell) for cell in path.waypoints.tolist()], slices]

    def valid(self, args):
        return [self.last_path.is_valid(self.grid)]

    def range(self, args):
        cells = self.grid.range(args.place("from"), args.number("within"), **self.searching(args, MOVER))
        return [len(cells), cells.cost_to(args.place("at"))]

    def field(self, args):
        field, at = self.grid.field(args.groups("goals"), **self.searching(args, "class flee")), args.place("at")
        return [np.isfinite(field.to_array()).sum(), field.cost_from(at), place(field.next_from(at))]

    def angle(self, args):
        try:
            line = self.grid.any_angle_path(
                args.numbers("from"), args.numbers("to"), **args.options("class or-nearest")
            )
        except giljabi.NoPathError as error:
            return [error.code]
        return ["found" if line.reaches_goal else "nearest", line.length, line.waypoints.tolist()]

    def sight(self, args):
        self.rules = Sight(
            opaque=args.numbers("opaque"), transparent=args.numbers("transparent"), **args.options("close-gaps")
        )

    def sees(self, args):
        return [self.grid.sees(args.place("from"), args.place("to"), sight=self.rules, **args.cone())]

    def view(self, args):
        return [len(self.grid.view(args.place("from"), sight=self.rules, **args.cone()))]

    def fog(self, args):
        self.beliefs = Fog(self.grid, sight=self.rules, **args.options("forget-after"))

    def look(self, args):
        return [self.beliefs.look(args.place("from"), **args.cone())]

    def reveal(self, args):
        return [self.beliefs.reveal(*args.rectangle("rect"))]

    def fog_tick(self, args):
        return [self.beliefs.tick()]

    def fog_reload(self, args):
        self.beliefs = Fog.from_bytes(self.grid, self.beliefs.to_bytes())

    def visibility(self, args):
        return [self.beliefs.visibility(args.place("at"))]

    def crowd(self, args):
        self.units, self.ids = Crowd(self.grid, **args.options("time-step substeps")), []

    def traffic(self, args):
        self.units, self.ids = Traffic(self.grid, **args.options("time-step friends-swap")), []

    def add(self, args):
        for at in args.groups("at"):
            self.ids.append(self.units.add(at, **args.options("class side speed radius mass")))

    def order(self, args):
        for key, make in [("point", Order.to), ("near", Order.near)]:
            if key in args:
                return make(args.place(key))
        for key, make in [("through", Order.through), ("patrol", Order.patrol)]:
            if key in args:
                return make(args.groups(key))
        if "follow" in args:
            return Order.follow(self.ids[args.number("follow")], args.number("distance"))
        if "velocity" in args:
            return Order.velocity(args.numbers("velocity"))
        return Order.hold() if "hold" in args else Order.reach(self.goal(args))

    def crowd_order(self, args):
        units = [self.ids[number] for number in args.numbers("units")]
        if "ranks" in args:
            self.units.order_group(units, self.order(args), args.number("ranks"))
        else:
            for unit in units:
                self.units.order(unit, self.order(args))

    def traffic_order(self, args):
        self.units.order(self.ids[args.number("unit")], self.goal(args))

    def crowd_unit(self, args):
        unit = self.units.unit(self.ids[args.number("unit")])
        return [*unit.position, unit.floor]

    def traffic_unit(self, args):
        return place(self.units.unit(self.ids[args.number("unit")]).cell)

    def step(self, args):
        kinds = [event.kind for _ in range(args.number("count")) for event in self.units.step(args.number("work"))]
        return [kinds.count("arrived"), kinds.count("stranded"), f"h{self.units.checksum():016x}"]

    def remove(self, args):
        self.units.remove(self.ids[args.number("unit")])

    def reload_units(self, args):
        self.units = self.units.from_bytes(self.grid, self.units.to_bytes())
        return [f"h{self.units.checksum():016x}"]

    crowd_add = traffic_add = add
    crowd_step = traffic_step = step
    crowd_remove = traffic_remove = remove
    crowd_reload = traffic_reload = reload_units


def words(answer):
    if isinstance(answer, list):
        return [word for part in answer for word in words(part)]
    try:
        return [float(answer)]
    except (TypeError, ValueError):
        return [answer or "none"]


def test_python_gives_the_answers_of_rust():
    game = Game()
    lines = [line for line in CASES.read_text().splitlines() if line and not line.startswith("#")]
    assert len(lines) > 200
    for line in lines:
        question, expected = line.split(" => ")
        command, *arguments = question.split()
        method = getattr(game, "class_" if command == "class" else command.replace("-", "_"))
        try:
            answer = method(Arguments(argument.split("=") for argument in arguments)) or ["ok"]
        except giljabi.Error as error:
            answer = ["error", error.code]
        assert words(answer) == words(expected.split()), line
