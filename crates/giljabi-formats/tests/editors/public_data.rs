//! Sample files of Tiled, LDtk and other projects, against figures that were worked out without this crate.

use std::collections::BTreeSet;

use giljabi::{Algorithm, Cell, Class, Graph, GraphFinder, Layout, Moves, Rect, Roads, Stagger, Terrain};
use giljabi_formats::{Legend, MapFile, read_map, read_roads};

use crate::data::{data, files};
use crate::{assert_refused, costs};

fn walls(file: &MapFile) -> usize {
    costs(file).iter().filter(|&&cost| cost == 0).count()
}

fn layout(orientation: &str, stagger: &str) -> Layout {
    let stagger = match stagger {
        "x-even" => Stagger::EvenColumns,
        "x-odd" => Stagger::OddColumns,
        "y-even" => Stagger::EvenRows,
        _ => Stagger::OddRows,
    };
    match orientation {
        "hexagonal" => Layout::Hex(stagger),
        "staggered" => Layout::Staggered(stagger),
        "isometric" => Layout::Isometric,
        _ => Layout::Square,
    }
}

#[test]
#[ignore = "needs GILJABI_DATA"]
fn every_tiled_layer_has_its_count_and_its_sum_of_ids() {
    const HIGHEST_ID: u16 = 400;
    let table = std::fs::read_to_string(data().join("tiled/layers.tsv")).unwrap();
    let mut checked = BTreeSet::new();
    for line in table.lines().skip(1) {
        let fields: Vec<_> = line.split('\t').collect();
        let [name, orientation, stagger, infinite, width, height, layer, _, count, _, sum] = fields[..]
        else {
            panic!("{line}");
        };
        let path = data().join("tiled").join(name);
        checked.insert(path.clone());
        if layer == "-" {
            assert_refused(read_map(path), "it is unclear what blocks. The file offers:\n  other layers");
            continue;
        }
        let by_id = |legend: Legend, id| legend.cost(format!("tile:{id}@{layer}"), id);
        let file = (1..=HIGHEST_ID).fold(Legend::new().floor(layer), by_id).read(&path).unwrap();
        assert_eq!(costs(&file).into_iter().map(u64::from).sum::<u64>().to_string(), sum, "{line}");
        assert_eq!(walls(&Legend::new().walls(layer).read(&path).unwrap()).to_string(), count, "{line}");
        let map = file.into_map().unwrap();
        assert_eq!(map.layout(), layout(orientation, stagger), "{line}");
        if infinite == "no" {
            assert_eq!([map.width(), map.height()].map(|side| side.to_string()), [width, height], "{line}");
        }
    }
    let maps = files("tiled", "json").into_iter().filter(|path| !path.ends_with("tileset.json"));
    assert_eq!(checked, maps.chain(files("tiled", "tmx")).collect());
}

#[test]
#[ignore = "needs GILJABI_DATA"]
fn tiled_properties_and_shapes_pick_the_tiles_that_carry_them() {
    for (name, selector, ids) in [
        ("tiled/perspective_walls.tmx", "property:door", "tile:14,15"),
        ("pytiled_parser/map_tests/external_tileset_dif_dir/map.json", "shape:any", "tile:2"),
        ("pytiled_parser/map_tests/external_tileset_dif_dir/map.tmx", "shape:any", "tile:2"),
        ("bevy_ecs_tiled/maps/orthogonal/multiple_layers_with_colliders.tmx", "shape:any", "tile:1-7"),
    ] {
        let [picked, by_id] = [selector, ids]
            .map(|text| Legend::new().walls(text).read(data().join("tiled").join(name)).unwrap());
        assert!(walls(&picked) > 0 && picked.tiles() == by_id.tiles(), "{name}");
    }
}

#[test]
#[ignore = "needs GILJABI_DATA"]
fn a_town_whose_walls_are_objects_opens_without_its_tilesets() {
    let path = data().join("objects/cotton_town.tmx");
    for legend in [Legend::new(), Legend::new().walls("class:collision")] {
        let file = legend.read(&path).unwrap();
        assert_eq!(walls(&file), 676);
        assert_eq!(file.notes().iter().filter(|note| note.contains("cannot read the tileset")).count(), 4);
        assert_eq!(file.into_map().unwrap().edges().count(), 0);
    }
}

#[test]
#[ignore = "needs GILJABI_DATA"]
fn turned_tile_objects_cover_the_cells_that_they_are_drawn_on() {
    let file =
        Legend::new().walls("shape:any@Object Layer 1").read(data().join("objects/acid0.tmx")).unwrap();
    let is_wall = |cell: &Cell| file.tiles().get(*cell) == Some(Terrain::WALL);
    let cells: Vec<_> = Rect::new((0, 0), (10, 10)).cells().filter(is_wall).collect();
    assert_eq!(cells, [(3, 7), (4, 7), (3, 8), (4, 8)].map(Cell::from));
}

#[test]
#[ignore = "needs GILJABI_DATA"]
fn a_path_crosses_between_the_levels_of_an_ldtk_sample() {
    let path = data().join("ldtk/Typical_TopDown_example.ldtk");
    let file = Legend::new().all_levels().class(Class::new().moves(Moves::Four)).read(path).unwrap();
    assert_eq!(costs(&file).len() - walls(&file), 661);
    let (player, map) = (file.place("Player").unwrap(), file.into_map().unwrap());
    let steps = map.places("Item").iter().map(|item| map.path(player, item).unwrap().cost().to_f64());
    assert_eq!(steps.collect::<Vec<_>>(), [15.0, 13.0, 26.0, 22.0, 28.0, 34.0, 28.0, 46.0]);
}

#[test]
#[ignore = "needs GILJABI_DATA"]
fn every_ldtk_level_has_its_walls() {
    let projects: [(_, &[_]); 3] = [
        ("Typical_TopDown_example", &[200, 90, 73]),
        ("AutoLayers_1_basic", &[484]),
        ("SeparateLevelFiles", &[18, 20, 13]),
    ];
    assert_eq!(files("ldtk", "ldtk").len(), projects.len());
    for (name, counts) in projects {
        for (level, &count) in counts.iter().enumerate() {
            let file = Legend::new().level(level.to_string()).read(data().join(format!("ldtk/{name}.ldtk")));
            assert_eq!(walls(&file.unwrap()), count, "{name} {level}");
        }
    }
    let mut levels = files("ldtk", "ldtkl");
    levels.sort();
    assert_eq!(levels.iter().map(|path| walls(&read_map(path).unwrap())).collect::<Vec<_>>(), [18, 20, 13]);
}

#[test]
#[ignore = "needs GILJABI_DATA"]
fn every_maze_image_has_its_shortest_walk() {
    let mazes = [("normal", (3, 0), (31, 40), 308.0), ("braid200", (97, 0), (185, 200), 596.0)];
    assert_eq!(files("images", "png").len(), mazes.len());
    for (name, from, to, moves) in mazes {
        let legend = Legend::new().class(Class::new().moves(Moves::Four));
        let map = legend.read(data().join(format!("images/mazes/{name}.png"))).unwrap().into_map().unwrap();
        assert_eq!(map.path(from, to).unwrap().cost().to_f64(), moves);
    }
}

/// The distance to each junction that the first reaches, by a plain search that checks the reader alone.
fn distances(roads: &Roads) -> Vec<u64> {
    let mut settled = vec![None; roads.junction_count() as usize];
    let mut open = BTreeSet::from([(0, 0)]);
    while let Some((distance, junction)) = open.pop_first() {
        if settled[junction as usize].is_none() {
            settled[junction as usize] = Some(distance);
            roads.edges(&junction, |to, cost| open.extend([(distance + cost.to_f64() as u64, to)]));
        }
    }
    settled.into_iter().flatten().collect()
}

#[test]
#[ignore = "needs GILJABI_DATA"]
fn every_road_network_has_its_distances() {
    let networks =
        [("DE", 49_109, 69_204.0, 48_812, 3_190_694_892), ("rome99", 3353, 30_305.0, 3353, 116_006_476)];
    assert_eq!(files("roads", "gr").len(), networks.len());
    for (name, junctions, to_last, reached, sum) in networks {
        let roads = read_roads(data().join(format!("roads/{name}.gr")), None).unwrap();
        assert_eq!(roads.junction_count(), junctions);
        let outcome = GraphFinder::new().find(&roads, 0, junctions - 1, Algorithm::Auto).unwrap();
        assert_eq!(outcome.path().unwrap().cost().to_f64(), to_last);
        let distances = distances(&roads);
        assert_eq!((distances.len(), distances.iter().sum::<u64>()), (reached, sum));
    }
}
