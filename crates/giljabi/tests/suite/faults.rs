//! Faults that users have reported against other pathfinders.

use giljabi::{
    Algorithm, Class, ClassId, Error, Finder, Layout, Link, Map, Moves, Outcome, Query, Stagger, Terrain,
    Wrap,
};

use crate::oracle::assert_close;
use crate::scenes::{find_in_slices, text_map};

fn cost(map: &Map, query: Query) -> f64 {
    match map.find(&query) {
        Ok(Outcome::Found(path)) => path.cost().to_f64(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn early_goal_does_not_let_a_dear_last_step_win() {
    assert_eq!(cost(&text_map(&["..", ".9"], Moves::Eight), Query::new((0, 0), (1, 1))), 10.0);
}

#[test]
fn silent_cap_is_pending_and_not_unreachable() {
    let map = text_map(&[".......", "######.", ".......", ".######", "......."], Moves::Four);
    let (outcome, slices) = find_in_slices(&mut Finder::new(), &map, &Query::new((0, 0), (6, 4)), 5);
    assert!(slices > 1);
    assert_eq!(outcome.path().unwrap().cost().to_f64(), 22.0);
}

#[test]
fn jps_weights_are_never_dropped() {
    let map = text_map(&[".......", "..999..", "......."], Moves::Eight);
    let query = Query::new((0, 1), (6, 1));
    assert_close(cost(&map, query.clone()), 6.828427);
    let refusal = map.find(&query.algorithm(Algorithm::Jump)).unwrap_err();
    assert_eq!(refusal.to_string(), "jump search does not work with uneven costs");
}

#[test]
fn jps_corners_are_not_cut() {
    let map = text_map(&["....", ".##.", "...."], Moves::Eight);
    assert_eq!(cost(&map, Query::new((0, 0), (3, 2)).algorithm(Algorithm::Jump)), 5.0);
}

#[test]
fn start_is_goal_still_checks_the_cell() {
    let map = text_map(&[".#."], Moves::Four);
    assert_eq!(map.find(&Query::new((1, 0), (1, 0))), Ok(Outcome::StartBlocked));
    let path = map.path((0, 0), (0, 0)).unwrap();
    assert_eq!((path.cost().to_f64(), path.cells().count()), (0.0, 1));
}

#[test]
fn step_off_wall_into_the_region_of_the_goal() {
    let map = text_map(&[".#...", ".###.", ".#...", ".#.##"], Moves::Four);
    assert_eq!(cost(&map, Query::new((1, 0), (2, 3)).leave_blocked_start()), 8.0);
}

#[test]
fn click_on_wall_leads_beside_it() {
    let map = text_map(&["...##", "...##"], Moves::Four);
    let Ok(Outcome::Nearest(path)) = map.find(&Query::new((0, 0), (3, 0)).or_nearest()) else { panic!() };
    assert_eq!((path.end(), path.cost().to_f64()), ((2, 0).into(), 2.0));
}

#[test]
fn ask_twice_and_get_the_same() {
    let map = text_map(&["....", ".#..", "...."], Moves::Four);
    let mut finder = Finder::new();
    let answers = [(); 3].map(|()| finder.find(&map, &Query::new((0, 0), (3, 2))).unwrap());
    assert_eq!(answers[0].path().unwrap().cost().to_f64(), 5.0);
    assert!(answers.iter().all(|answer| *answer == answers[0]));
}

#[test]
fn cost_overflow_is_an_error_and_not_a_small_number() {
    let mut map = Map::new(70_000, 1).unwrap();
    let dear = map.add_class(Class::new().cost(Terrain::OPEN, u16::MAX)).unwrap();
    for algorithm in [Algorithm::Auto, Algorithm::AStar, Algorithm::Jump] {
        let to = |x: i32| Query::new((0, 0), (x, 0)).class(dear).algorithm(algorithm);
        assert_eq!(cost(&map, to(65_537)), f64::from(u32::MAX));
        assert_eq!(map.find(&to(65_538)), Err(Error::Overflow));
    }
    // With one cheap cell the estimate no longer sees it coming.
    map.set((1, 0), Terrain::new(2)).unwrap();
    assert_eq!(map.find(&Query::new((0, 0), (69_999, 0)).class(dear)), Err(Error::Overflow));
}

#[test]
fn stale_after_edit_never_happens() {
    let mut map = text_map(&["....#...", "........", "....#...", "....#...", "........"], Moves::Four);
    let query = Query::new((0, 1), (7, 1));
    let old = map.path((0, 1), (7, 1)).unwrap();
    assert_eq!(old.cost().to_f64(), 7.0);
    map.set((4, 1), Terrain::WALL).unwrap();
    assert!(!old.is_valid(&map));
    assert_eq!(cost(&map, query.clone()), 13.0);
    map.set((4, 4), Terrain::WALL).unwrap();
    assert_eq!(map.find(&query), Ok(Outcome::Unreachable));
    assert_eq!(map.reachable(ClassId::DEFAULT, (0, 1), (7, 1)), Ok(false));
    map.set((4, 0), Terrain::OPEN).unwrap();
    assert_eq!(cost(&map, query), 9.0);
}

#[test]
fn lockstep_history_does_not_reach_the_answer() {
    let fresh = text_map(&["......", "..##..", "..##..", "......"], Moves::Four);
    let (mut asked, mut silent) = (fresh.clone(), fresh.clone());
    for (cell, terrain) in [((1, 1), 5), ((4, 2), 0), ((1, 1), 1), ((4, 2), 1)] {
        silent.set(cell, Terrain::new(terrain)).unwrap();
        asked.set(cell, Terrain::new(terrain)).unwrap();
        asked.path((0, 0), (5, 3)).unwrap();
    }
    let saved = silent.tiles().to_string();
    let loaded = text_map(&[&saved], Moves::Four);
    let expected = fresh.path((0, 0), (5, 3)).unwrap();
    assert_eq!(expected.cost().to_f64(), 8.0);
    for map in [asked, silent, loaded] {
        assert_eq!(map.path((0, 0), (5, 3)).as_ref(), Ok(&expected));
    }
}

#[test]
fn teleport_behind_the_start_is_used() {
    let mut map = text_map(&[".........."], Moves::Four);
    map.add_links([Link::new((0, 0), (9, 0), 1)]).unwrap();
    let path = map.path((2, 0), (8, 0)).unwrap();
    assert_eq!(path.cost().to_f64(), 4.0);
    assert_eq!(path.cells().collect::<Vec<_>>(), [(2, 0), (1, 0), (0, 0), (9, 0), (8, 0)]);
}

#[test]
fn wraparound_is_the_short_way() {
    let tiles = ".........\n.........".parse().unwrap();
    let map = Map::builder(tiles).class(Class::new().moves(Moves::Four)).wrap(Wrap::X).build().unwrap();
    assert_eq!(cost(&map, Query::new((2, 0), (8, 1))), 4.0);
}

#[test]
fn hex_negative_rows_keep_their_parity() {
    let tiles = ".##\n#.#\n.##\n#.#".parse().unwrap();
    let map = Map::builder(tiles).layout(Layout::Hex(Stagger::OddRows)).origin((-2, -3)).build().unwrap();
    assert_eq!(cost(&map, Query::new((-2, -3), (-1, 0))), 3.0);
}

#[test]
fn turn_cost_picks_the_route_that_turns_least() {
    let map = text_map(&["....", "....", "...."], Moves::Four);
    let path =
        map.find(&Query::new((0, 0), (3, 2)).facing((0, 1)).turn_cost(2)).unwrap().into_path().unwrap();
    assert_eq!(path.cost().to_f64(), 7.0);
    assert_eq!(path.waypoints(), [(0, 0), (0, 2), (3, 2)]);
}
