"""Several threads may use one object."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import giljabi
from giljabi import Crowd, Fog, Map


@pytest.fixture
def no_forced_switches():
    """Makes a thread keep the GIL until it gives it up."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    yield
    sys.setswitchinterval(interval)


@pytest.mark.usefixtures("no_forced_switches")
@pytest.mark.parametrize(
    "call",
    [
        lambda grid: grid.path((0, 0), (199, 199), algorithm="dijkstra"),
        lambda grid: grid.field([(0, 0)]),
        lambda grid: grid.range((0, 0)),
        lambda grid: grid.bake(),
    ],
)
def test_another_thread_runs_during_a_long_call(call):
    grid, may_run, has_run = Map(200, 200), threading.Event(), []
    other = threading.Thread(target=lambda: has_run.append(may_run.wait()))
    other.start()
    may_run.set()
    for _ in range(100):
        if not has_run:
            call(grid)
    ran_meanwhile = bool(has_run)
    other.join()
    assert ran_meanwhile


def test_searches_edits_and_steps_wait_for_each_other():
    file = giljabi.generate("rooms", 48, 48, seed=1)
    grid, start, goal = file.map, file.start, file.goals[0]
    crowd, fog, cost = Crowd(grid, 0.1), Fog(grid), grid.path(start, goal).cost
    crowd.order_group(crowd.add_group(start, 5), goal)

    def edit():
        # The start is never entered, so its cost does not change the path's.
        grid.set(start, 2)
        grid.fill(start, (1, 1), 1)

    def search():
        assert grid.path(start, goal, algorithm="dijkstra").cost == cost

    jobs = [edit, search, crowd.step, lambda: fog.look(start, 5), lambda: fog.map.find(start, goal), grid.to_bytes]
    with ThreadPoolExecutor(6) as pool:
        for future in [pool.submit(job) for job in jobs * 40]:
            future.result(timeout=60)
    assert crowd.ticks == 40


def test_an_argument_may_use_the_map_that_it_is_passed_to():
    grid = Map(3, 3)
    grid.set_many(((x, 1) for x in range(2) if grid.is_open((x, 1))), 0)
    assert grid.to_array()[1].tolist() == [0, 0, 1]
