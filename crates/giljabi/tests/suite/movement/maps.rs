//! Movement on every layout, across wrapped edges, through links, and far from 0,0.

use giljabi::crowd::{Agent, Crowd, Event, Order, UnitId};
use giljabi::{Budget, Layout, Link, Map, Projection, Stagger, Terrain, Tiles, Wrap};

use super::stage::{STEP, distance};

fn open(size: (u32, u32)) -> giljabi::MapBuilder {
    Map::builder(Tiles::filled(size.0, size.1, Terrain::OPEN).unwrap())
}

fn step(crowd: &mut Crowd, map: &mut Map) -> Vec<Event> {
    crowd.step(map, &mut Budget::work(50_000)).unwrap().to_vec()
}

/// The events up to the one for which `is_last` holds, each with its step.
fn events_until(crowd: &mut Crowd, map: &mut Map, is_last: impl Fn(&Event) -> bool) -> Vec<(u64, Event)> {
    let mut events = Vec::<(u64, Event)>::new();
    while !events.iter().any(|(_, event)| is_last(event)) {
        events.extend(step(crowd, map).into_iter().map(|event| (crowd.ticks(), event)));
        assert!(crowd.ticks() < 5000, "{events:?}");
    }
    events
}

fn is_arrival(event: &Event) -> bool {
    matches!(event, Event::Arrived { .. })
}

#[test]
fn on_every_layout_a_unit_walks_a_straight_line_at_its_speed() {
    for stagger in [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns] {
        // On these screens, neighbouring cells are 1 apart.
        let tall = 2.0 / 3.0_f32.sqrt();
        let hexagon =
            if matches!(stagger, Stagger::OddRows | Stagger::EvenRows) { [1.0, tall] } else { [tall, 1.0] };
        for (layout, tile) in
            [(Layout::Hex(stagger), hexagon), (Layout::Staggered(stagger), [2.0_f32.sqrt(); 2])]
        {
            let mut map = open((40, 40)).layout(layout).origin((-7, -3)).build().unwrap();
            let (mut crowd, screen) =
                (Crowd::new(&map, STEP).unwrap(), Projection::new(layout, tile).unwrap());
            let unit = crowd.add_group(&map, &Agent::new(), (-4, 1), 1).unwrap()[0];
            let (from, to) = (screen.centre((-4, 1)), screen.centre((25, 14)));
            assert!(
                distance(screen.to_screen(crowd.unit(unit).unwrap().position()), from) < 1e-3,
                "{layout:?}"
            );
            crowd.order(unit, &Order::reach((25, 14))).unwrap();
            let steps = events_until(&mut crowd, &mut map, is_arrival)[0].0;
            assert!((steps as f32 - 10.0 * distance(from, to)).abs() < 6.0, "{layout:?}: {steps}");
            assert!(distance(screen.to_screen(crowd.unit(unit).unwrap().position()), to) < 0.11);
        }
    }
}

#[test]
fn a_crowd_passes_a_door_on_every_layout() {
    for layout in [
        Layout::Hex(Stagger::OddRows),
        Layout::Hex(Stagger::EvenColumns),
        Layout::Staggered(Stagger::OddRows),
    ] {
        let mut map = open((30, 30)).layout(layout).build().unwrap();
        let wall = (0..30).filter(|y| !(13..17).contains(y)).flat_map(|y| [(14, y), (15, y)]);
        wall.for_each(|cell| map.set(cell, Terrain::WALL).unwrap());
        let mut crowd = Crowd::new(&map, STEP).unwrap();
        let units = crowd.add_group(&map, &Agent::new(), (5, 5), 50).unwrap();
        units.iter().for_each(|&unit| crowd.order(unit, &Order::reach((24, 5))).unwrap());
        let events: Vec<_> = (0..1000).flat_map(|_| step(&mut crowd, &mut map)).collect();
        assert!(
            events.len() == 50 && events.iter().all(is_arrival),
            "{layout:?}: {:?}",
            crowd.units().find(|unit| unit.order().is_some())
        );
        assert!(crowd.units().all(|unit| unit.is_resting() && unit.cell().x > 18));
    }
}

/// Two crowds meet head on at `middle`. Returns where each unit is, relative to that, after each step.
fn meeting(map: &mut Map, middle: [f32; 2]) -> Vec<[f32; 2]> {
    let (mut crowd, size) = (Crowd::new(map, STEP).unwrap(), [map.width() as f32, map.height() as f32]);
    let at = |way: [f32; 2]| [0, 1].map(|axis| (middle[axis] + way[axis]).rem_euclid(size[axis]));
    for (side, x) in [(0, -3.0), (1, 3.0)] {
        let unit = crowd.add(map, &Agent::new().side(side), at([x, 0.125 * f32::from(side)])).unwrap();
        crowd.order(unit, &Order::to(at([-x, 0.0]))).unwrap();
    }
    let relative =
        |at: [f32; 2]| [0, 1].map(|axis| (at[axis] - middle[axis] + 8.0).rem_euclid(size[axis]) - 8.0);
    let mut places = Vec::new();
    for _ in 0..90 {
        step(&mut crowd, map);
        assert!(crowd.units().all(|unit| distance(unit.previous_position(), unit.position()) < 0.2));
        places.extend(crowd.units().map(|unit| relative(unit.position())));
    }
    places
}

#[test]
fn units_meet_on_a_seam_and_far_away_as_they_do_in_the_middle() {
    let usual = meeting(&mut open((20, 20)).build().unwrap(), [10.0, 10.0]);
    assert!(usual.chunks(2).all(|pair| distance(pair[0], pair[1]) > 0.55) && usual[178][0] > 2.8);
    let mut torus = open((20, 20)).wrap(Wrap::Both).build().unwrap();
    let mut long = open((32_768, 20)).wrap(Wrap::X).build().unwrap();
    let others = [[0.0, 10.0], [10.0, 0.0], [0.0, 0.0]].map(|middle| meeting(&mut torus, middle));
    let far = [[30_000.0, 10.0], [0.0, 10.0]].map(|middle| meeting(&mut long, middle));
    for other in others.iter().chain(&far) {
        assert!(usual.iter().zip(other).all(|(&a, &b)| distance(a, b) < 0.01));
    }
}

#[test]
fn a_slow_unit_moves_as_fast_far_from_the_origin() {
    for (start, heading) in [(0.5, 1.0), (5000.5, 1.0), (5000.5, -1.0), (32_000.5, 1.0), (-32_000.5, -1.0)] {
        for axis in [0, 1] {
            let on_axis = |along: f32, across: f32| if axis == 0 { [along, across] } else { [across, along] };
            let [width, height] = on_axis(32_768.0, 1.0).map(|side| side as u32);
            let origin = on_axis(if start < 0.0 { -32_768.0 } else { 0.0 }, 0.0).map(|at| at as i32);
            let tiles = Tiles::filled(width, height, Terrain::new(40)).unwrap();
            let mut map = Map::builder(tiles).origin(origin).build().unwrap();
            let mut crowd = Crowd::new(&map, 1.0 / 60.0).unwrap();
            let unit = crowd.add(&map, &Agent::new().speed(1.0), on_axis(start, 0.5)).unwrap();
            crowd.order(unit, &Order::to(on_axis(start + 9.0 * heading, 0.5))).unwrap();
            assert!((0..3600).all(|_| step(&mut crowd, &mut map).is_empty()));
            assert!((crowd.unit(unit).unwrap().position()[axis] - start - 1.5 * heading).abs() < 0.01);
        }
    }
}

fn at_a_link(cost: u32) -> (Map, Crowd, UnitId) {
    let mut map: Map = "...#...".parse().unwrap();
    map.add_links([Link::new((2, 0), (4, 0), cost)]).unwrap();
    let mut crowd = Crowd::new(&map, STEP).unwrap();
    let unit = crowd.add(&map, &Agent::new(), (0.5, 0.5)).unwrap();
    crowd.order(unit, &Order::to((6.5, 0.5))).unwrap();
    (map, crowd, unit)
}

#[test]
fn a_link_takes_as_long_as_a_walk_of_its_cost() {
    for cost in [1, 12] {
        let (mut map, mut crowd, _) = at_a_link(cost);
        let events = events_until(&mut crowd, &mut map, is_arrival);
        let [(entered, Event::EnteredLink { exit, .. }), (left, Event::Jumped { .. }), _] = events[..] else {
            panic!("{events:?}")
        };
        assert!(exit.cell == (4, 0) && (left - entered).abs_diff(10 * u64::from(cost)) <= 1, "{events:?}");
    }
}

#[test]
fn a_game_can_hold_a_unit_in_a_link() {
    for builds_on_the_exit in [false, true] {
        let (mut map, mut crowd, unit) = at_a_link(1);
        assert_eq!(crowd.hold_link(unit), Ok(false));
        events_until(&mut crowd, &mut map, |event| matches!(event, Event::EnteredLink { .. }));
        assert_eq!(crowd.hold_link(unit), Ok(true));
        assert!((0..600).all(|_| step(&mut crowd, &mut map).is_empty()));
        if builds_on_the_exit {
            map.set((4, 0), Terrain::WALL).unwrap();
        }
        assert_eq!(crowd.finish_link(unit), Ok(true));
        let events = events_until(&mut crowd, &mut map, |event| !matches!(event, Event::Jumped { .. }));
        assert_eq!(is_arrival(&events[events.len() - 1].1), !builds_on_the_exit);
        assert_eq!(crowd.unit(unit).unwrap().cell().x, if builds_on_the_exit { 2 } else { 6 });
    }
}
