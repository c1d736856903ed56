//! Maps with floors: as text, generated and saved.

use giljabi::{Class, ClassId, Edge, Layout, Link, Map, Moves, Place, Query, Terrain, Wrap};
use giljabi_formats::{MapFile, generate};

const TOWER: &str = "G.>\n.#.\n---\n3.=\n.#>\n---\nS.<\nG#<\n";

fn parse(text: &str) -> giljabi_formats::Result<MapFile> {
    MapFile::parse("tower.txt", text.as_bytes())
}

#[test]
fn marks_and_stairs_are_read_on_every_floor_and_written_back() {
    let file = parse(TOWER).unwrap();
    assert_eq!((file.floors(), file.to_string(), file.notes()), (3, TOWER.to_owned(), &[][..]));
    let start = Place::new((0, 0), 2);
    assert_eq!(file.start_place(), Ok(Some(start)));
    assert_eq!(file.goal_places(), [Place::new((0, 0), 0), Place::new((0, 1), 2)]);
    let map = file.into_builder().build().unwrap();
    assert_eq!((map.links().len(), map.path(start, (0, 0)).unwrap().cost()), (6, 6.into()));
}

#[test]
fn the_methods_for_one_floor_never_move_a_mark_to_floor_0() {
    let file = parse(TOWER).unwrap();
    assert_eq!(file.goals(), [(0, 0)]);
    assert_eq!(file.start().unwrap_err().line(), Some(7));
}

#[test]
fn untidy_files_give_the_same_map() {
    let untidy = [
        format!("\u{feff}{}", TOWER.replace('\n', "\r\n")),
        TOWER.replace('\n', "\r"),
        TOWER.replace('\n', " \t\n").replace("---", "\n---\n"),
        TOWER.trim_end().to_owned(),
    ];
    for text in untidy {
        assert_eq!(parse(&text).unwrap().to_string(), TOWER, "{text:?}");
    }
}

#[test]
fn bad_floors_are_refused_with_their_line() {
    let cases = [
        ("..\n---\n...\n", "line 3: floor 1 is 3x1, but floor 0 is 2x1"),
        ("..\n---\n..\n---\n\n..\n..\n", "line 6: floor 2 is 2x2"),
        ("..\n---\n", "line 2: a floor has no rows"),
        ("---\n..\n", "line 1: a floor has no rows"),
        ("..\n-----\n..\n", "line 2: a line between two floors is ---"),
        ("..\n--- cellar\n..\n", "line 2: a line between two floors is ---"),
        ("..\n—\n..\n", "line 2: a line between two floors is ---"),
        ("..\n---\n.x\n", "line 3"),
        (&[".\n"; 257].join("---\n"), "256"),
    ];
    for (text, expected) in cases {
        let message = parse(text).unwrap_err().to_string();
        assert!(message.contains(expected), "{text:?}: {message}");
    }
    let two_starts = parse("S.\n---\nS.\n").unwrap().start_place().unwrap_err();
    assert!(two_starts.cause().ends_with("at 0,0,0 and another at 0,0,1"), "{two_starts}");
}

#[test]
fn stairs_that_lead_nowhere_get_a_note() {
    let file = parse("<>.=\n---\n..<<\n").unwrap();
    assert!(file.notes()[0].ends_with("nowhere: < at 0,0,0, > at 1,0,0, < at 2,0,1"), "{:?}", file.notes());
    assert_eq!(file.into_map().unwrap().links().len(), 2);
}

#[test]
fn a_saved_map_keeps_everything_under_other_rules() {
    let builder = parse(TOWER).unwrap().into_builder();
    let mut map = builder.class(Class::new().diagonals_cost_one()).origin((-1, 4)).build().unwrap();
    let cart = map.add_class(Class::new()).unwrap();
    map.add_links([Link::new((-1, 4), Place::new((-1, 5), 2), 9).only_for([cart])]).unwrap();
    let river = Edge::new(Place::new((-1, 4), 1), Place::new((0, 4), 1)).extra_cost(3);
    map.add_edges([river, Edge::new((-1, 4), (0, 4)).closed().only_for([cart])]).unwrap();

    let file = MapFile::parse("tower.giljabi", &map.to_bytes()).unwrap();
    assert_eq!(file.to_string(), TOWER);
    let class = file.class().clone().moves(Moves::Four);
    let rebuilt = file.into_map_with(class, Layout::Square, Wrap::X).unwrap();
    assert!(rebuilt.floor_tiles().eq(map.floor_tiles()));
    assert!(rebuilt.links().eq(map.links()) && rebuilt.edges().eq(map.edges()));
    assert_eq!(rebuilt.class(ClassId::DEFAULT).unwrap().diagonal_length(), 1.into());
}

/// Users keep seeds, so a change to this picture is a breaking change.
#[test]
fn a_seed_gives_the_same_colony_on_every_machine() {
    insta::assert_snapshot!("colony", generate::colony(71, 21, 2, 1).unwrap());
}

#[test]
fn every_floor_of_a_colony_is_one_region_and_stairs_join_them() {
    let lengths = [5, 6, 7, 14, 15, 34, 35, 104];
    let sizes = lengths.into_iter().flat_map(|width| lengths.map(|height| (width, height)));
    for (seed, (width, height)) in (0..).zip(sizes) {
        let floors = 1 + seed as u16 % 3;
        let file = generate::colony(width, height, floors, seed).unwrap();
        let query = Query::new(file.start_place().unwrap().unwrap(), file.goal_places()[0]);
        assert!(file.notes().is_empty(), "{file}");
        let map = file.into_builder().class(Class::new().moves(Moves::Four)).build().unwrap();
        assert_eq!((map.width(), map.height(), map.floors()), (width, height, floors));
        assert_eq!(map.regions(ClassId::DEFAULT).unwrap().len(), usize::from(floors), "{width}x{height}");
        assert_eq!(map.find(&query).unwrap().path().unwrap().end_place().floor, floors - 1);
    }
}

#[test]
fn a_large_colony_has_mixed_costs_and_about_350_staircases() {
    let map: Map = generate::colony(250, 250, 10, 0).unwrap().into_map().unwrap();
    assert_eq!(map.links().len(), 2 * 351);
    let tiles = map.tiles();
    assert!([0, 1, 2, 3, 4, 5, 8].iter().all(|&id| tiles.as_slice().contains(&Terrain::new(id))));
}

#[test]
fn impossible_colonies_are_refused() {
    for (width, height, floors) in
        [(4, 9, 1), (9, 9, 0), (9, 9, 257), (u32::MAX, u32::MAX, 2), (16_384, 16_384, 2)]
    {
        assert!(generate::colony(width, height, floors, 0).is_err());
    }
}
