"""Arrays, results and exceptions, as Python has them."""

import copy
import math
import pickle

import numpy as np
import pytest

import giljabi
from giljabi import Crowd, Fog, Goal, Map, Order, Overlay, Traffic

TOWER = "...>\n.#..\n---\n...<\n.2.."
IDS = np.array([[1, 0, 3], [4, 5, 6]])


@pytest.mark.parametrize(
    "array",
    [
        IDS,
        IDS.tolist(),
        IDS.astype(">u2"),
        IDS.astype(np.float32),
        np.asfortranarray(IDS.astype(np.uint8)),
        IDS[::-1, ::-1].copy()[::-1, ::-1],
        np.repeat(IDS, 2, axis=1)[:, ::2],
    ],
)
def test_an_array_is_indexed_y_x_however_it_is_stored(array):
    grid = Map.from_array(array)
    assert (grid.width, grid.height, grid.terrain((2, 0))) == (3, 2, 3)
    assert grid.to_array().tolist() == IDS.tolist()


@pytest.mark.parametrize("value", [-1, 256, 1.5, math.nan, math.inf])
def test_an_id_that_is_no_byte_is_refused_with_its_index(value):
    with pytest.raises(ValueError, match=r"at \[1, 0\]"):
        Map.from_array([[1, 1], [value, 1]])


def test_true_is_open_ground():
    assert Map.from_array([[True, False]]).to_array().tolist() == [[1, 0]]


def test_a_huge_map_is_refused_before_it_takes_memory():
    for make in [lambda: Map.from_array(np.broadcast_to(1, (10**6, 10**6))), lambda: Map(16_000, 16_000, 200)]:
        with pytest.raises(giljabi.InputError, match="limit"):
            make()


def test_cells_and_arrays_have_a_floor_only_on_a_map_with_floors():
    tower = Map.parse(TOWER)
    path = tower.path((0, 0), (2, 0, 1))
    assert (path.start, path.end, path.cells.shape, path.hops) == ((0, 0, 0), (2, 0, 1), (6, 3), [2])
    assert tower.to_array()[1, 1, 1] == 2
    assert tower.field([(0, 0)]).to_array()[1, 0, 2] == path.cost
    assert Map.from_array(tower.to_array()).floors == 2


def test_arrays_of_a_map_with_an_origin_start_at_its_top_left_cell():
    grid = Map.parse("..#", origin=(-5, 7))
    assert grid.range((-4, 7)).to_array().tolist() == [[1, 0, math.inf]]


def test_a_path_is_a_sequence_of_cells():
    path = Map(3, 1).path(np.array([0, 0]), [np.int8(2), 0])
    assert type(path.cost) is float
    assert list(path) == [(0, 0), (1, 0), (2, 0)] == [tuple(row) for row in path.cells.tolist()]
    assert (path[-1], path[1:], (1, 0) in path, next(reversed(path))) == ((2, 0), ((1, 0), (2, 0)), True, (2, 0))
    assert repr(path) == "<Path from (0, 0) to (2, 0), cost 2>"


def test_each_kind_of_error_has_its_own_class():
    grid = Map.parse(".#.")
    for call, kind, code in [
        (lambda: grid.path((0, 0), (2, 0)), giljabi.NoPathError, "unreachable"),
        (lambda: Map(9, 1).path((0, 0), (8, 0), max_cost=3), giljabi.NoPathError, "too_far"),
        (lambda: grid.path((0, 0), (-1, 0)), IndexError, "outside"),
        (lambda: grid.path((0, 0), (10**30, 0)), giljabi.OutsideError, "outside"),
        (lambda: grid.set((0, 0), 256), ValueError, "out_of_range"),
        (lambda: Crowd(grid, 0.1).stop(-1), giljabi.UnknownUnitError, "dead_unit"),
    ]:
        with pytest.raises(kind) as raised:
            call()
        assert pickle.loads(pickle.dumps(raised.value)).code == code
    with pytest.raises(TypeError, match="or_neerest"):
        grid.path((0, 0), (0, 0), or_neerest=True)


def test_sliced_jobs_end_as_whole_ones_do_and_notice_an_edit():
    grid = giljabi.generate("terrain", 64, 64, seed=1).map
    start = grid.places["S"][0]
    for make in [lambda **work: grid.field([start], **work), lambda **work: grid.range(start, **work)]:
        job = make(work=10)
        assert job.step(10) == "pending"
        assert [job.step(), job.step()] == ["done", "done"]
        assert np.array_equal(job.to_array(), make().to_array())
    field, baker = grid.field([start], work=10), grid.start_bake()
    grid.set(start, 9)
    assert field.step() == "map_changed"
    assert (baker.step(10), grid.freshness()) == (False, None)
    assert (baker.step(), baker.progress, grid.freshness()) == (True, 1, "harder")


def test_results_have_the_details_that_their_query_asked_for():
    grid = Map.parse("....\n.#.3")
    assert grid.nearest((0, 0), 3, beside=True).path.wanted == (3, 1)
    assert grid.path((0, 0), Goal.any([(3, 0), Goal.within((2, 0), 1)])).goal_index == 1
    assert grid.path((0, 0), (3, 0), per_turn=2).turn_ends == [(2, 0), (3, 0)]
    assert grid.field({(0, 0): 9, (3, 0): 0}).next_from((1, 0)) == (2, 0)
    assert sorted(grid.moves_from((0, 0))) == [((0, 1), 1), ((1, 0), 1)]
    assert Map(9, 9).path((0, 0), (8, 3)).smooth(Map(9, 9)).waypoints.tolist() == [[0, 0], [8, 3]]


def test_edges_may_be_an_array():
    grid = Map(4, 1)
    grid.add_edges(np.array([[[1, 0], [2, 0]]]), closed=True)
    assert (grid.reachable((0, 0), (3, 0)), grid.reachable((3, 0), (0, 0))) == (False, True)


def test_the_map_of_a_fog_follows_it_and_is_read_only():
    fog = Fog(Map.parse(".#."))
    beliefs = fog.map
    assert beliefs.reachable((0, 0), (2, 0))
    fog.look((0, 0))
    assert not beliefs.reachable((0, 0), (2, 0))
    assert fog.to_array().tolist() == [[2, 2, 0]]
    with pytest.raises(giljabi.InputError, match="read-only"):
        beliefs.set((0, 0), 0)
    beliefs.copy().set((0, 0), 0)


def test_the_arrays_of_units_agree_with_each_unit():
    grid = Map(9, 9)
    crowd, traffic = Crowd(grid, 0.1), Traffic(grid, 0.1)
    assert (crowd.positions.shape, traffic.cells.shape) == ((0, 2), (0, 2))
    for units in (crowd, traffic):
        first, *_ = [units.add((x, 1), side=1) for x in (1, 3, 5)]
        units.remove(first)
        units.update(units.ids[0], speed=7)
        units.order(units.ids[0], (8, 8))
        units.step()
        changed = units.unit(units.ids[0])
        assert (first in units, len(units), changed.speed, changed.side) == (False, 2, 7, 1)
    assert [list(crowd.unit(unit).position) for unit in crowd.ids] == crowd.positions.tolist()
    assert [list(traffic.unit(unit).cell) for unit in traffic.ids] == traffic.cells.tolist()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_pickled_game_goes_on_as_the_original_does(duplicate):
    grid = Map.parse(TOWER)
    crowd, traffic, fog, danger = Crowd(grid, 0.1), Traffic(grid), Fog(grid), Overlay()
    crowd.order(crowd.add((0.5, 0.5)), (0.5, 0.5, 1))
    traffic.order(traffic.add((0, 0)), (0, 0, 1))
    fog.look((0, 0), 1)
    danger.add_cost([(1, 0)], 2.5)
    values = [grid.find((0, 0), (0, 0, 1)), Goal.beside((1, 1)), Order.reach(Goal.within((0, 0), 2))]

    grid_2, crowd_2, traffic_2, fog_2, danger_2, values_2 = duplicate([grid, crowd, traffic, fog, danger, values])
    assert crowd_2.map is traffic_2.map is grid_2 is not grid
    for _ in range(40):
        assert (crowd_2.step(), traffic_2.step()) == (crowd.step(), traffic.step())
    assert (crowd_2.checksum(), traffic_2.checksum()) == (crowd.checksum(), traffic.checksum())
    assert (fog_2.to_bytes(), danger_2.cost((1, 0)), values_2) == (fog.to_bytes(), 2.5, values)
    assert values_2[0].path.is_valid(grid_2)


def test_a_notebook_gets_a_different_picture_of_each_result():
    grid = Map.parse("....\n.##.\n....")
    crowd, traffic = Crowd(grid, 0.1), Traffic(grid)
    crowd.add((0.5, 0.5))
    traffic.add((3, 2))
    results = [grid, grid.path((0, 0), (3, 2)), grid.range((0, 0), 2), grid.field([(0, 0)]), crowd, traffic]
    results.append(grid.draw(grid.any_angle_path((0.5, 0.5), (3.5, 2.5)), title="<b>"))
    pictures = {result._repr_png_() for result in results}
    assert len(pictures) == len(results)
    assert all(picture.startswith(b"\x89PNG") for picture in pictures)


def test_links_and_costs_can_be_read_back():
    tower = Map.parse(TOWER, costs={2: 7})
    assert (tower.links()[0], tower.cost(0), tower.cost(2)) == (((3, 0, 0), (3, 0, 1), 1), None, 7)
