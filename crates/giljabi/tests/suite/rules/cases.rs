//! Small cases of the rules, with answers that can be checked by eye.

use giljabi::sense::Sight;
use giljabi::{
    Algorithm, Budget, Class, ClassId, Cost, Edge, Error, FieldQuery, Finder, Goal, Layout, Link, Map,
    MapBuilder, Moves, Outcome, Overlay, Place, Query, Rect, Stagger, Survey, Terrain, Tiles, Wrap,
};

fn build(text: &str, class: Class) -> Map {
    text.parse::<MapBuilder>().unwrap().class(class).build().unwrap()
}

fn cost(map: &Map, query: Query) -> Option<f64> {
    map.find(&query).unwrap().path().map(|path| path.cost().to_f64())
}

#[test]
fn a_fence_makes_the_way_longer_and_no_diagonal_slips_past_its_end() {
    for &moves in Moves::ALL {
        let mut map = build("SG\n..\n..", Class::new().moves(moves));
        map.add_edges((0..2).flat_map(|y| Edge::new((0, y), (1, y)).closed().both_ways())).unwrap();
        assert_eq!(cost(&map, Query::new((0, 0), (1, 0))), Some(5.0), "{moves}");
        map.add_edges([Edge::new((0, 2), (1, 2)).closed()]).unwrap();
        assert_eq!(
            [((0, 0), (1, 0)), ((1, 0), (0, 0))].map(|(from, to)| map.reachable(ClassId::DEFAULT, from, to)),
            [Ok(false), Ok(true)]
        );
    }
}

#[test]
fn no_diagonal_dodges_a_river_and_a_road_helps_only_along_it() {
    let mut map = build("33\n33", Class::new());
    map.add_edges([Edge::new((0, 0), (1, 0)).extra_cost(1), Edge::new((0, 1), (1, 1)).extra_cost(1)])
        .unwrap();
    assert!((cost(&map, Query::new((0, 0), (1, 1))).unwrap() - 3.0 * 2f64.sqrt() - 1.0).abs() < 1e-9);
    map.add_edges([Edge::new((0, 0), (0, 1)).fixed_cost(1)]).unwrap();
    assert_eq!(
        [((0, 0), (0, 1)), ((1, 1), (0, 1))].map(|(from, to)| cost(&map, Query::new(from, to))),
        [Some(1.0), Some(3.0)]
    );
}

#[test]
fn a_zone_of_control_ends_the_move() {
    let map = Map::builder(Tiles::filled(7, 5, Terrain::OPEN).unwrap())
        .layout(Layout::Hex(Stagger::OddRows))
        .build()
        .unwrap();
    let mut enemy = Overlay::new();
    enemy.occupy((3, 2));
    [(2, 2), (4, 2), (2, 1), (3, 1), (2, 3), (3, 3)].into_iter().for_each(|cell| enemy.end_move(cell));
    assert_eq!(map.range(&Survey::new((0, 2)).overlay(&enemy).within(6)).unwrap().cells().count(), 25);
}

#[test]
fn a_king_reaches_a_square() {
    let map = build(&".....\n".repeat(5), Class::new().diagonals_cost_one());
    assert_eq!(map.range(&Survey::new((2, 2)).within(2)).unwrap().cells().count(), 25);
    assert_eq!(cost(&map, Query::new((0, 0), Goal::within(2, (4, 4)))), Some(2.0));
}

#[test]
fn an_archer_stops_where_it_sees_the_target() {
    let map = build(".....\n..#..\n..#..", Class::new().moves(Moves::Four));
    assert_eq!(cost(&map, Query::new((1, 2), Goal::within(3, (3, 2)))), Some(0.0));
    let outcome = map.find(&Query::new((1, 2), Goal::in_sight(0..=3, (3, 2), &Sight::new()))).unwrap();
    assert_eq!(outcome.path().unwrap().end(), (2, 0));
    assert!(map.find(&Query::new((1, 2), Goal::in_sight(0..=257, (3, 2), &Sight::new()))).is_err());
}

#[test]
fn a_workbench_at_the_edge_and_goals_off_the_map_are_ordinary() {
    let map = build("###..\n###..\n.....", Class::new());
    assert_eq!(cost(&map, Query::new((4, 0), Goal::beside(Rect::new((0, 0), (3, 2))))), Some(1.0));
    assert_eq!(cost(&map, Query::new((4, 0), Goal::beside(Rect::new((-7, -7), (10, 9))))), Some(1.0));
    assert_eq!(cost(&map, Query::new((0, 2), Goal::ring(0..=2, (6, 2)))), Some(4.0));
    let far = [Place::new((i32::MIN, i32::MAX), 0), Place::new((0, 2), 9)];
    let nowhere = far.into_iter().flat_map(|far| {
        [
            Goal::any_of([far]),
            Goal::ring(0..=3, far),
            Goal::in_sight(0..=3, far, &Sight::new()),
            Goal::beside(Rect::new(far.cell, (9, 9)).on_floor(far.floor)),
        ]
    });
    for goal in nowhere.chain([Goal::any_of(Vec::<Place>::new())]) {
        assert_eq!(map.find(&Query::new((4, 0), goal)), Ok(Outcome::Unreachable));
    }
    let outcome = map.find(&Query::new((0, 2), Goal::any_of([(9, 0)])).or_nearest()).unwrap();
    assert!(matches!(outcome, Outcome::Nearest(path) if path.end() == (4, 0) && path.goal_index().is_none()));
}

#[test]
fn too_many_wide_rings_are_refused() {
    let (map, ring) = (Map::new(64, 64).unwrap(), Goal::ring(1..=u32::MAX, (0, 0)));
    let start =
        |count| Finder::new().start(&map, &Query::new((0, 0), Goal::any_of(vec![ring.clone(); count])));
    assert_eq!([16_384, 16_385].map(|count| start(count).is_ok()), [true, false]);
}

#[test]
fn an_occupied_cell_is_no_wall_corner_and_a_search_keeps_the_overlay_that_it_was_given() {
    let (map, mut units) = (Map::new(2, 2).unwrap(), Overlay::new());
    [(0, 0), (1, 0), (0, 1)].into_iter().for_each(|cell| units.occupy(cell));
    let query = Query::new((0, 0), (1, 1)).overlay(&units);
    units.occupy((1, 1));
    assert_eq!(map.find(&query).unwrap().path().unwrap().step_count(), 1);
    assert_eq!(map.find(&query.overlay(&units)), Ok(Outcome::GoalBlocked));
    map.bounds().cells().for_each(|cell| units.remove(cell));
    assert_eq!(units, Overlay::new());
}

#[test]
fn a_unit_waits_before_friends_that_it_cannot_pass_in_this_turn() {
    let (map, mut friends) = (Map::new(6, 1).unwrap(), Overlay::new());
    [(3, 0), (4, 0)].into_iter().for_each(|cell| friends.pass_only(cell));
    let ends = |points: u32| {
        map.find(&Query::new((0, 0), (5, 0)).overlay(&friends).per_turn(points)).map(|outcome| {
            outcome.path().map(|path| path.turn_ends().iter().map(|end| end.cell.x).collect::<Vec<_>>())
        })
    };
    assert_eq!([2, 3, 4, 5].map(ends), [None, Some(vec![2, 5]), Some(vec![2, 5]), Some(vec![5])].map(Ok));
    assert!(ends(0).is_err());
    let query = Query::new((0, 0), (1, 0)).via([(5, 0)]).per_turn(4);
    assert_eq!(
        map.find(&query).unwrap().path().unwrap().turn_ends(),
        [(4, 0), (2, 0), (1, 0)].map(Place::from)
    );
    assert_eq!(map.find(&query.clone().max_cost(8)), Ok(Outcome::TooFar));
    assert!(matches!(map.find(&query.algorithm(Algorithm::Greedy)), Err(Error::Unsupported { .. })));
}

#[test]
fn a_flee_field_leads_out_of_a_dead_end() {
    let map = build(&format!("{}\n{}", ".".repeat(40), "#".repeat(40)), Class::new());
    let next = |factor: f32| {
        map.field_with(&FieldQuery::new([(3, 0)]).flee(factor))
            .map(|field| field.path_from((2, 0)).unwrap().end().x)
    };
    assert_eq!([1.05, 1.2].map(next), [Ok(0), Ok(39)]);
    assert!([f32::NAN, -0.1, 101.0].into_iter().all(|factor| next(factor).is_err()));
}

#[test]
fn a_cart_cannot_climb_a_ladder() {
    let mut map: Map = "...>\n---\n...<".parse().unwrap();
    let (cart, upstairs) = (map.add_class(Class::new()).unwrap(), Place::new((0, 0), 1));
    map.add_links(Link::new((0, 0), upstairs, 2).only_for([ClassId::DEFAULT]).both_ways()).unwrap();
    assert_eq!(
        [ClassId::DEFAULT, cart].map(|class| cost(&map, Query::new((0, 0), upstairs).class(class))),
        [Some(2.0), Some(7.0)]
    );
    let (mut finder, mut floors) = (Finder::new(), Vec::new());
    finder.start(&map, &Query::new((0, 0), upstairs).algorithm(Algorithm::Dijkstra)).unwrap();
    assert!(finder.step_observed(&map, &mut Budget::unlimited(), |event| floors.push(event.floor)).is_ok());
    assert_eq!((floors[0], floors[floors.len() - 1]), (0, 1));
}

#[test]
fn the_heuristic_keeps_a_search_off_the_floors_that_it_does_not_need() {
    let floor =
        Tiles::new(100, 100, (0..10_000).map(|cell| Terrain::new(1 + u8::from(cell % 7 == 0))).collect())
            .unwrap();
    let mut map =
        (1..20).fold(Map::builder(floor.clone()), |builder, _| builder.floor(floor.clone())).build().unwrap();
    let stairs = (0..19)
        .flat_map(|floor| (0..9).map(move |index| ((10 + index % 3 * 40, 10 + index / 3 * 40), floor)));
    map.add_links(stairs.flat_map(|(cell, floor)| {
        Link::new(Place::new(cell, floor), Place::new(cell, floor + 1), 5).both_ways()
    }))
    .unwrap();
    let mut finder = Finder::new();
    assert!(
        finder
            .find(&map, &Query::new(Place::new((5, 5), 9), Place::new((95, 95), 10)))
            .unwrap()
            .path()
            .is_some()
    );
    assert!(finder.expanded() < 30_000, "{} of 200,000 cells", finder.expanded());
}

#[test]
fn bad_floors_and_edges_are_refused_and_change_nothing() {
    let mut map: Map = "...\n---\n...".parse().unwrap();
    let (before, good) = (map.to_bytes(), Edge::new((0, 0), (1, 0)).closed());
    let unknown = Map::new(1, 1).unwrap().add_class(Class::new()).unwrap();
    let bad = [
        Edge::new((0, 0), (2, 0)),
        Edge::new((0, 0), (0, 0)),
        Edge::new((2, 0), (3, 0)),
        Edge::new((0, 0), Place::new((1, 0), 1)),
        good.fixed_cost(0),
        good.only_for([unknown]),
    ];
    assert!(bad.into_iter().all(|bad| map.add_edges([good, bad]).is_err()));
    assert!(
        map.set_many([(Place::new((0, 0), 1), Terrain::WALL), (Place::new((0, 0), 2), Terrain::WALL)])
            .is_err()
    );
    assert_eq!(map.to_bytes(), before);
    assert_eq!(
        map.path((0, 0), Place::new((0, 0), 2)).unwrap_err().to_string(),
        "there is no floor 2; the map has 2, numbered from 0"
    );
    assert!(
        ["..\n---\n...", "..\n---", "---\n..", &"..\n---\n".repeat(300)]
            .iter()
            .all(|text| text.parse::<Map>().is_err())
    );
    assert!("..\n---\n..".parse::<MapBuilder>().unwrap().wrap(Wrap::Y).build().is_err());
}

#[test]
fn only_a_map_that_uses_a_new_rule_is_saved_in_the_new_version() {
    let version = |map: &Map| u32::from_le_bytes(map.to_bytes()[12..16].try_into().unwrap());
    let mut map = Map::new(3, 3).unwrap();
    let plain = map.to_bytes();
    map.add_edges([Edge::new((0, 0), (1, 0)).extra_cost(Cost::from(2))]).unwrap();
    let others =
        ["..\n---\n..".parse().unwrap(), build("..", Class::new().diagonals_cost_one()), map.clone()];
    assert_eq!(others.each_ref().map(version), [2; 3]);
    assert!(map.remove_edge((0, 0), (1, 0)));
    assert_eq!((version(&map), map.to_bytes()), (1, plain));
}
