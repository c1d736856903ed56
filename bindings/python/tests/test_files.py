"""Opening and saving files."""

import json

import pytest

import giljabi
from giljabi import Map, read_map


def test_a_tiled_map_opens_with_its_tileset_places_and_projection(tmp_path):
    solid = {"id": 1, "properties": [{"name": "solid", "type": "bool", "value": True}]}
    size = {"tilewidth": 16, "tileheight": 8}
    (tmp_path / "tiles.tsj").write_text(
        json.dumps({"name": "tiles", "tilecount": 3, "columns": 3, "tiles": [solid], **size})
    )
    layers = [
        {"type": "tilelayer", "name": "Ground", "width": 3, "height": 1, "data": [1, 3, 2]},
        {
            "type": "objectgroup",
            "name": "Things",
            "objects": [{"id": 1, "name": "Door", "point": True, "x": 20, "y": 4}],
        },
    ]
    level = {"type": "map", "orientation": "orthogonal", "width": 3, "height": 1, "layers": layers, **size}
    (tmp_path / "level.tmj").write_text(json.dumps(level | {"tilesets": [{"firstgid": 1, "source": "tiles.tsj"}]}))

    file = read_map(tmp_path / "level.tmj", walls="property:solid", costs={"tile:3": 7}, moves=4)
    assert (file.map.path((0, 0), (1, 0)).cost, file.map.is_open((2, 0))) == (7, False)
    assert (file.map.places["Door"], file.tile_size, file.projection.centre((1, 0))) == ([(1, 0)], (16, 8), (24, 4))


def test_a_note_is_a_warning_at_the_callers_line(tmp_path):
    (tmp_path / "yard.csv").write_text("1,2\n2,2\n")
    with pytest.warns(giljabi.FileWarning, match="tile:9") as warnings:
        file = read_map(tmp_path / "yard.csv", walls=["tile:1", "tile:9"])
    assert (warnings[0].filename, len(file.notes)) == (__file__, len(warnings))


def test_an_error_names_the_file_and_the_line(tmp_path):
    with pytest.raises(FileNotFoundError):
        read_map(tmp_path / "yard.txt")
    (tmp_path / "yard.txt").write_text("...\n..\n")
    with pytest.raises(giljabi.FileError) as raised:
        read_map(tmp_path / "yard.txt")
    assert (raised.value.file, raised.value.line) == (str(tmp_path / "yard.txt"), 2)
    with pytest.raises(giljabi.FileAccessError):
        Map(1, 1).save(tmp_path / "no folder" / "yard.giljabi")


def test_a_saved_map_opens_whole_in_both_ways(tmp_path):
    grid = Map.parse(".#..", wrap="x", moves=4)
    grid.add_link((0, 0), (2, 0), 0.5)
    grid.bake()
    grid.save(tmp_path / "마당.giljabi")
    assert Map.load(tmp_path / "마당.giljabi").to_bytes() == grid.to_bytes()
    assert read_map(tmp_path / "마당.giljabi").map.to_bytes() == grid.to_bytes()


def test_costs_can_be_scaled(tmp_path):
    (tmp_path / "costs.csv").write_text("1,1.5\n")
    assert read_map(tmp_path / "costs.csv", cost_values=True, cost_scale=2).map.path((0, 0), (1, 0)).cost == 3
