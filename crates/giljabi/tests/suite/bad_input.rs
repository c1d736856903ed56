//! Bad input is an error that names the value and the limit, and changes nothing.

use giljabi::{
    Cell, Class, Cost, Error, Goal, Layout, Map, Moves, Query, Rect, Stagger, Terrain, Tiles, Wrap,
};

fn message<T: std::fmt::Debug>(result: giljabi::Result<T>) -> String {
    result.unwrap_err().to_string()
}

#[test]
fn text_as_people_save_it_reads_as_clean_text() {
    let clean: Tiles = ".#\n9.".parse().unwrap();
    for text in ["\u{feff}.#\r\n9.\r\n", ".#  \n9.\t\n\n\n", "\nS#\n\n9G"] {
        assert_eq!(text.parse(), Ok(clean.clone()));
    }
    assert_eq!(clean.to_string(), ".#\n9.\n");
}

#[test]
fn bad_text_names_its_line() {
    let ragged = "...\n\n..".parse::<Map>().unwrap_err();
    assert_eq!(
        (ragged.line(), ragged.to_string().as_str()),
        (Some(3), "line 3: the row has 2 cells, but the first row has 3")
    );
    assert!(matches!(
        "..\n.길".parse::<Tiles>(),
        Err(Error::UnknownLetter { line: 2, column: 2, letter: '길', .. })
    ));
    assert_eq!(" \n".parse::<Tiles>(), Err(Error::EmptyMap));
}

#[test]
fn sizes_past_the_limit_are_refused_before_allocating() {
    assert_eq!(message(Map::new(16_385, 16_384)), "a map of 16385x16384 passes the limit of 268435456 cells");
    assert!(Map::new(u32::MAX, u32::MAX).is_err() && Map::new(0, 9).is_err());
    assert_eq!(Tiles::check_size(1 << 28, 1), Ok(()));
    assert_eq!(message(Tiles::new(2, 2, vec![Terrain::OPEN])), "1 tiles were given for a map of 2x2");
}

#[test]
fn a_failed_edit_changes_nothing() {
    let mut map = Map::new(4, 4).unwrap();
    let before = map.tiles();
    assert_eq!(
        message(map.set((4, 0), Terrain::WALL)),
        "cell 4,0 is outside the map, which spans 0,0 to 3,3"
    );
    assert!(map.stamp((3, 3), &"##".parse().unwrap()).is_err());
    for area in [
        Rect::new((-1, 0), (2, 2)),
        Rect::new((1, 1), (u32::MAX, 1)),
        Rect::new((i32::MAX, i32::MIN), (9, 9)),
    ] {
        assert!(matches!(map.fill(area, Terrain::WALL), Err(Error::AreaOutside { .. })));
    }
    map.fill(Rect::new((2, 2), (0, 2)), Terrain::WALL).unwrap();
    assert_eq!(map.tiles(), before);
}

#[test]
fn bad_queries_are_refused() {
    let map = Map::new(4, 4).unwrap();
    let stranger = map.clone().add_class(Class::new()).unwrap();
    assert!(matches!(map.path((0, 0), (i32::MIN, 0)), Err(Error::Outside { .. })));
    assert!(matches!(
        map.find(&Query::new((0, 0), (1, 1)).class(stranger)),
        Err(Error::UnknownClass { index: 1, .. })
    ));
    assert_eq!(map.find(&Query::new((0, 0), Goal::any(Vec::<Cell>::new()))), Err(Error::NoGoal));
    let crowd = Goal::any(vec![(1, 1); Goal::MAX_CELLS + 1]);
    assert_eq!(message(map.find(&Query::new((0, 0), crowd))), "65537 goals pass the limit of 65536");
}

#[test]
fn bad_classes_and_frames_are_refused() {
    let mut map = Map::new(3, 3).unwrap();
    assert_eq!(message(map.add_class(Class::new().size(9))), "a unit's size is from 1 to 8, not 9");
    assert!(matches!(
        map.add_class(Class::new().cost(Terrain::OPEN, 0)),
        Err(Error::ZeroCost { terrain: 1, .. })
    ));
    assert!((1..Map::MAX_CLASSES).all(|_| map.add_class(Class::new()).is_ok()));
    assert_eq!(message(map.add_class(Class::new())), "257 classes pass the limit of 256");

    let hexes = || Map::builder(map.tiles()).layout(Layout::Hex(Stagger::OddRows));
    assert_eq!(
        message(hexes().class(Class::new().size(2)).build()),
        "a size above 1 does not work with hexagons"
    );
    assert_eq!(
        message(hexes().wrap(Wrap::Y).build()),
        "shifted rows wrap only in an even number, and the map has 3"
    );
    assert!(matches!(hexes().origin((i32::MAX - 1, 0)).build(), Err(Error::OriginTooFar { .. })));
    assert_eq!(message("9".parse::<Moves>()), "unknown move rule \"9\"; choose from 4, 8, 8-cut, 8-squeeze");
    assert!([-1.0, f64::NAN, 5e9].into_iter().all(|lengths| Cost::from_f64(lengths).is_err()));
}

#[test]
fn a_map_works_at_the_ends_of_the_coordinates() {
    for origin in [i32::MIN, i32::MAX - 2] {
        let mut map =
            Map::builder("...\n.#.\n...".parse().unwrap()).origin((origin, origin)).build().unwrap();
        map.set((origin + 2, origin), Terrain::WALL).unwrap();
        let path = map.path((origin, origin), (origin + 2, origin + 2)).unwrap();
        assert_eq!((path.cost().to_f64(), path.cells().count(), map.bounds().cells().count()), (4.0, 5, 9));
    }
}
