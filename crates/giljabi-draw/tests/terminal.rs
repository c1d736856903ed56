//! What a person sees in the terminal.

use giljabi::{Cost, Layout, Map, Rect, Stagger, Survey, Terrain, Tiles};
use giljabi_draw::{Scene, Terminal};
use insta::assert_snapshot;

fn draw_path(map: &Map, from: (i32, i32), to: (i32, i32), terminal: Terminal) -> String {
    terminal.draw(&Scene::new(map).start(from).goal(to).path(&map.path(from, to).unwrap()))
}

fn hexagons(stagger: Stagger, origin: (i32, i32)) -> String {
    let map = Map::builder("123\n456".parse().unwrap()).layout(Layout::Hex(stagger)).origin(origin);
    Terminal::new(80, 24).draw(&Scene::new(&map.build().unwrap()))
}

/// 400×200, with a wall that hangs from the top.
fn large_map() -> Map {
    let mut map = Map::from(Tiles::filled(400, 200, Terrain::OPEN).unwrap());
    map.fill(Rect::new((195, 0), (30, 150)), Terrain::WALL).unwrap();
    map
}

#[test]
fn a_small_map_is_drawn_whole() {
    let map: Map = "...9\n##.#\n...2".parse().unwrap();
    assert_eq!(draw_path(&map, (0, 0), (0, 2), Terminal::new(4, 3)), "S**9\n##*#\nG**2\n");
}

#[test]
fn colour_adds_only_escape_codes() {
    let map: Map = "..#2".parse().unwrap();
    let coloured = draw_path(&map, (0, 0), (1, 0), Terminal::new(80, 24).colour(true));
    let text: String = coloured.split('\x1b').filter_map(|piece| Some(piece.split_once('m')?.1)).collect();
    assert_eq!(text, "SG#2\n");
}

#[test]
fn hexagons_are_offset() {
    assert_eq!(hexagons(Stagger::OddRows, (0, 0)), ". 2 3\n 4 5 6\n");
    assert_eq!(hexagons(Stagger::EvenRows, (0, 0)), " . 2 3\n4 5 6\n");
    assert_eq!(hexagons(Stagger::OddColumns, (0, 0)), ".     3\n   2\n4     6\n   5\n");
    assert_eq!(hexagons(Stagger::EvenColumns, (0, 0)), "   2\n.     3\n   5\n4     6\n");
}

#[test]
fn the_offset_follows_coordinates_below_zero() {
    assert_eq!(hexagons(Stagger::OddRows, (-5, -3)), " . 2 3\n4 5 6\n");
}

#[test]
fn a_short_path_on_a_large_map_is_cropped() {
    assert_snapshot!(draw_path(&large_map(), (190, 150), (228, 150), Terminal::new(60, 7)));
}

#[test]
fn a_long_path_on_a_large_map_is_shrunk() {
    assert_snapshot!(draw_path(&large_map(), (0, 0), (399, 0), Terminal::new(50, 20)));
}

#[test]
fn every_drawing_fits_its_screen_and_shows_its_start() {
    for layout in [Layout::Square, Layout::Hex(Stagger::EvenRows), Layout::Hex(Stagger::OddColumns)] {
        for (width, height) in [(1, 1), (7, 5), (81, 25), (3000, 1), (1, 3000)] {
            let tiles = Tiles::filled(width, height, Terrain::OPEN).unwrap();
            let map = Map::builder(tiles).layout(layout).origin((-3, -2)).build().unwrap();
            let last = (width as i32 - 4, height as i32 - 3);
            for (columns, rows) in [(1, 1), (2, 3), (14, 10), (80, 24)] {
                for from in [(-3, -2), last] {
                    let text = draw_path(&map, from, last, Terminal::new(columns, rows));
                    let lines: Vec<_> = text.lines().filter(|line| !line.starts_with('(')).collect();
                    assert!(lines.len() <= rows.into() && text.contains('S'), "{text}");
                    assert!(lines.iter().all(|line| line.len() <= columns.into()), "{text}");
                }
            }
        }
    }
}

#[test]
fn marks_outside_the_map_are_left_out() {
    let map: Map = "..".parse().unwrap();
    assert_eq!(Terminal::new(80, 24).draw(&Scene::new(&map).start((-1, 0)).goal((1, 0))), ".G\n");
}

#[test]
fn staggered_diamonds_are_offset() {
    let map = Map::builder("123\n456".parse().unwrap()).layout(Layout::Staggered(Stagger::OddRows));
    assert_eq!(Terminal::new(80, 24).draw(&Scene::new(&map.build().unwrap())), ". 2 3\n 4 5 6\n");
}

#[test]
fn hexagons_lose_their_shift_before_any_cell() {
    let map = Map::builder("123\n456".parse().unwrap()).layout(Layout::Hex(Stagger::OddRows));
    let text = Terminal::new(5, 24).draw(&Scene::new(&map.build().unwrap()));
    assert_eq!(text, ".23\n456\n(no room to show the shifts of half a cell)\n");
}

#[test]
fn costs_are_drawn_in_round_bands() {
    let map: Map = "...7#".parse().unwrap();
    for (costs, expected) in [
        ([0.0, 1.9, 9.9], "019~#\n(a digit is the cost, rounded down)\n"),
        ([1.9, 2.0, 10.0], "015~#\n(a digit is the cost in 2s: 2 is from 4 to under 6)\n"),
        ([29.0, 60.0, 234.0], "027~#\n(a digit is the cost in 30s: 2 is from 60 to under 90)\n"),
    ] {
        let scene =
            Scene::new(&map).costs(map.bounds().cells().zip(costs.map(|cost| Cost::from_f64(cost).unwrap())));
        assert_eq!(Terminal::new(80, 24).draw(&scene), expected);
    }
    let dearest = Scene::new(&map).costs([(map.origin(), Cost::MAX)]);
    assert!(Terminal::new(80, 24).draw(&dearest).starts_with("8..~#"));
}

#[test]
fn a_range_on_a_large_map_is_shrunk() {
    let map = large_map();
    let range = map.range(&Survey::new((180, 120)).within(99)).unwrap();
    assert_snapshot!(Terminal::new(60, 20).draw(&Scene::new(&map).costs(range.cells()).start((180, 120))));
}

#[test]
fn panels_stand_abreast_while_they_fit() {
    let map: Map = "...\n.#.".parse().unwrap();
    let panels = [
        ("first", Scene::new(&map).explored([(0, 0), (1, 0)])),
        ("b", Scene::new(&map).via([(2, 1)])),
        ("c", Scene::new(&map).avoid([(0, 1)])),
    ];
    let text = Terminal::new(13, 24).draw_panels(&panels);
    assert_eq!(text, "first   b\noo.     ...\n.#.     .#V\n\nc\n...\nX#.\n");
}
