//! Friends on random maps that mix every feature. Whatever they are told, the order must end, and for a true reason.

use giljabi::crowd::{Agent, Crowd, Event, Formation, Hindrance, Order, Position, UnitId};
use giljabi::{
    Budget, Class, ClassId, Edge, Goal, Layout, Link, Map, Moves, Place, Projection, Stagger, Terrain, Tiles,
    Wrap,
};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

use super::stage::STEP;
use crate::scenes::for_seeds;

const WIDTH: i32 = 24;
const HEIGHT: i32 = 16;
const UNITS: usize = 20;
/// Several times the longest walk on such a map.
const MOST_STEPS: u64 = 4000;

fn any_place(map: &Map, random: &mut Pcg32) -> Place {
    let cell = (random.random_range(0..WIDTH), random.random_range(0..HEIGHT));
    Place::new(cell, random.random_range(0..map.floors()))
}

/// Games put units and goals exactly here, so lines pass exactly through corners.
fn centre(map: &Map, place: Place) -> Position {
    let screen = Projection::new(map.layout(), [32.0, 32.0]).unwrap();
    Position::new(screen.to_map(screen.centre(place.cell)), place.floor)
}

fn random_map(random: &mut Pcg32) -> Map {
    let stagger = *[Stagger::OddRows, Stagger::EvenColumns].choose(random).unwrap();
    let layouts = [Layout::Square, Layout::Square, Layout::Hex(stagger), Layout::Staggered(stagger)];
    let moves = [Moves::Four, Moves::Eight, Moves::Eight, Moves::EightCut, Moves::EightSqueeze];
    let floor = || Tiles::filled(WIDTH as u32, HEIGHT as u32, Terrain::OPEN).unwrap();
    let builder = Map::builder(floor())
        .layout(*layouts.choose(random).unwrap())
        .class(Class::new().moves(*moves.choose(random).unwrap()));
    let builder = match random.random_range(0..4) {
        0 => builder.floor(floor()),
        1 => builder.wrap(Wrap::Both),
        _ => builder,
    };
    let mut map = builder.build().unwrap();

    let tenth = i32::from(map.floors()) * WIDTH * HEIGHT / 10;
    for terrain in [Terrain::WALL, Terrain::new(2), Terrain::new(4)] {
        for _ in 0..tenth * random.random_range(0..3) {
            map.set(any_place(&map, random), terrain).unwrap();
        }
    }
    for _ in 0..tenth * random.random_range(0..2) {
        let from = any_place(&map, random);
        let Some((to, _)) = map.moves_to_places(ClassId::DEFAULT, from).unwrap().next() else { continue };
        let edge = Edge::new(from, to);
        let edge = if random.random() { edge.closed() } else { edge.extra_cost(2) };
        map.add_edges(edge.both_ways()).unwrap();
    }
    for _ in 0..3 * (map.floors() - 1) {
        let cell = any_place(&map, random).cell;
        map.add_links(Link::new(cell, Place::new(cell, 1), 1).both_ways()).unwrap();
    }
    map
}

fn add_units(map: &Map, crowd: &mut Crowd, random: &mut Pcg32) -> Vec<UnitId> {
    let add = || {
        let agent = Agent::new().speed(random.random_range(2.0..8.0)).radius(random.random_range(0.15..0.5));
        crowd.add(map, &agent, centre(map, any_place(map, random)))
    };
    std::iter::repeat_with(add).flatten().take(UNITS).collect()
}

#[test]
fn every_order_among_friends_ends_and_only_the_map_strands_a_unit() {
    for_seeds(0..400, |random| {
        let mut map = random_map(random);
        let mut crowd = Crowd::new(&map, STEP).unwrap();
        let units = add_units(&map, &mut crowd, random);
        let (goal, waypoint) = (any_place(&map, random), centre(&map, any_place(&map, random)));
        let orders = [
            Order::to(centre(&map, goal)),
            Order::near(centre(&map, goal)),
            Order::reach(Goal::within(2, goal)),
            Order::through([waypoint, centre(&map, goal)]),
        ];
        let order = orders.choose(random).unwrap();
        match [None, Some(Formation::Keep), Some(Formation::Ranks(4))].choose(random).unwrap() {
            Some(formation) => crowd.order_group(&units, order, *formation).unwrap(),
            None => units.iter().for_each(|&unit| crowd.order(unit, order).unwrap()),
        }

        let work = *[300, 50_000].choose(random).unwrap();
        while crowd.ticks() < MOST_STEPS && crowd.units().any(|unit| unit.order().is_some()) {
            for event in crowd.step(&mut map, &mut Budget::work(work)).unwrap().to_vec() {
                let Event::Stranded { unit, why, .. } = event else { continue };
                let from = crowd.unit(unit).unwrap().place();
                assert!(
                    matches!(why, Hindrance::Unreachable | Hindrance::GoalBlocked),
                    "{event:?} at {from}"
                );
                assert!(!map.reachable(ClassId::DEFAULT, from, goal).unwrap(), "{event:?} at {from}");
            }
            assert!(crowd.units().all(|unit| map.terrain(unit.place()) != Some(Terrain::WALL)));
        }
        let late: Vec<_> = crowd.units().filter(|unit| unit.order().is_some()).collect();
        assert!(late.is_empty(), "{late:?}");
    });
}
