//! Armies on a map of a strategy game, whose cliffs have ragged corners. `GILJABI_DATA` names a folder that holds `movingai/`.

#[expect(dead_code, reason = "it names its one file")]
mod data;

use giljabi::crowd::{Agent, Crowd, Event, Order};
use giljabi::{Budget, Cell, Class, ClassId, Map, Query};
use giljabi_formats::read_map;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

const SIDE: i32 = 512;

/// Sends infantry and tanks from one cell to another, and returns those that gave up or never arrived.
fn failures(map: &mut Map, tanks: ClassId, from: Cell, to: Cell) -> Vec<String> {
    let mut crowd = Crowd::new(map, 1.0 / 30.0).unwrap();
    let tank = Agent::new().class(tanks).radius(0.9).speed(2.0).mass(10.0).acceleration(4.0);
    for (agent, count) in [(Agent::new().speed(4.0), 120), (tank, 30)] {
        for unit in crowd.add_group(map, &agent, from, count).unwrap() {
            crowd.order(unit, &Order::reach(to)).unwrap();
        }
    }
    // Twice the time that one tank needs, and a minute for queues.
    let cost = map.find(&Query::new(from, to).class(tanks)).unwrap().into_path().unwrap().cost();
    let (mut failures, most_steps) = (Vec::new(), 30 * (cost.to_f64() as u64 + 60));
    while crowd.ticks() < most_steps && crowd.units().any(|unit| unit.order().is_some()) {
        let events = crowd.step(map, &mut Budget::work(50_000)).unwrap();
        let stranded = events.iter().filter(|event| matches!(event, Event::Stranded { .. }));
        failures.extend(stranded.map(|event| format!("{event:?}")));
    }
    failures.extend(crowd.units().filter(|unit| unit.order().is_some()).map(|unit| format!("{unit:?}")));
    failures
}

/// The bits of `way` mirror x, mirror y and swap the axes.
fn oriented(Cell { x, y }: Cell, way: usize) -> Cell {
    let [x, y] = [(x, 1), (y, 2)].map(|(at, bit)| if way & bit == 0 { at } else { SIDE - 1 - at });
    if way & 4 == 0 { Cell::new(x, y) } else { Cell::new(y, x) }
}

/// `GILJABI_SEEDS=10` gives ten times as many orders.
#[test]
#[ignore = "needs GILJABI_DATA"]
fn no_unit_of_a_mixed_army_is_stranded_among_friends() {
    let mut map = read_map(data::data().join("movingai/sc1/Aftershock.map")).unwrap().into_map().unwrap();
    let tanks = map.add_class(Class::new().size(2)).unwrap();
    let count = 20 * std::env::var("GILJABI_SEEDS").map_or(1, |factor| factor.parse().unwrap());
    let (random, mut orders) =
        (&mut Pcg32::seed_from_u64(1), vec![(Cell::new(479, 296), Cell::new(358, 304))]);
    while orders.len() < count {
        let [from, to] =
            [(); 2].map(|()| Cell::new(random.random_range(0..SIDE), random.random_range(0..SIDE)));
        let paths = [(from, to), (from, orders[0].0)]
            .map(|(from, to)| map.find(&Query::new(from, to).class(tanks)).unwrap().into_path());
        if matches!(&paths, [Some(path), Some(_)] if (80.0..200.0).contains(&path.cost().to_f64())) {
            orders.push((from, to));
        }
    }
    let mut maps = [0, 1, 2, 3, 4, 5, 6, 7].map(|way| {
        let mut copy = map.clone();
        copy.set_many(map.bounds().cells().map(|cell| (oriented(cell, way), map.terrain(cell).unwrap())))
            .unwrap();
        copy
    });
    // The first order is played in every orientation, and the others take turns.
    let orders = [orders[0]; 7].into_iter().chain(orders);
    let results = orders.zip((0..8).cycle()).map(|((from, to), way)| {
        // A tank is named by its top-left cell.
        let [from, to] = [from, to].map(|cell| {
            let [a, b] = [cell, Cell::new(cell.x + 1, cell.y + 1)].map(|corner| oriented(corner, way));
            Cell::new(a.x.min(b.x), a.y.min(b.y))
        });
        ((from, to), way, failures(&mut maps[way], tanks, from, to))
    });
    let failed: Vec<_> = results.filter(|(.., failures)| !failures.is_empty()).collect();
    assert!(failed.is_empty(), "{} orders failed: {failed:#?}", failed.len());
}
