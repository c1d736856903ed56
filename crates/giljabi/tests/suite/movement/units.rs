//! Changing units, and reading what a game needs to draw them.

use giljabi::crowd::{Agent, Crowd, Event, Formation, Order, Progress};
use giljabi::{Budget, Class, Error, Freshness, Goal, Map, Rect, Terrain, Wrap};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::stage::{STEP, distance, in_every_way, kind};

#[test]
fn a_unit_that_is_slowed_moved_or_carried_keeps_its_order() {
    in_every_way((60, 9), |stage| {
        let unit = stage.add(kind!(), (2.5, 4.5));
        stage.send(&[unit], (55, 4));
        stage.play(30);
        stage.change(unit, kind!(speed(1.0)));
        stage.play(10);
        assert!((distance(stage.unit(unit).velocity(), (0.0, 0.0)) - 1.0).abs() < 0.01);

        stage.place(unit, None);
        let (at, other) = (stage.at(unit), stage.add(kind!(side(1)), stage.at(unit)));
        stage.play(30);
        assert!(
            stage.at(unit) == at && distance(stage.at(other), at) < 0.001 && !stage.unit(unit).is_on_map()
        );
        assert_eq!(stage.crowd().within(stage.point(at), 5.0).unwrap(), [other]);

        stage.place(unit, Some((50.5, 1.5)));
        assert!(matches!(stage.step()[..], [Event::Jumped { unit: jumper, .. }] if jumper == unit));
        assert_eq!(stage.unit(unit).previous_position(), stage.point((50.5, 1.5)));
        stage.arrive(&[unit], 190);
    });
}

#[test]
fn a_unit_that_grows_takes_a_wider_gap() {
    in_every_way((30, 20), |stage| {
        stage.wall((15, 0), (1, 4));
        stage.wall((15, 5), (1, 11));
        let (unit, class) = (stage.add(kind!(), (2.5, 4.5)), stage.class_of_size(2));
        stage.order(&[unit], &Order::to(stage.point((26.0, 4.0))));
        stage.play(30);
        stage.change(unit, kind!(class(class), radius(0.9)));
        let mut lowest = 0.0_f32;
        stage.watch_arrival(&[unit], 400, |stage| lowest = lowest.max(stage.at(unit).1));
        assert!(lowest > 16.8);
    });
}

#[test]
fn flyers_pass_over_walkers_and_allies_give_way() {
    in_every_way((20, 1), |stage| {
        let guard = stage.add(kind!(side(1), mass(1e6), radius(0.5)), (10.5, 0.5));
        let flyer = stage.add(kind!(layer(1)), (0.5, 0.5));
        stage.send(&[flyer], (19, 0));
        stage.arrive(&[flyer], 200);
        assert_eq!(stage.at(guard), (10.5, 0.5));

        let walker = stage.add(kind!(), (0.5, 0.5));
        stage.send(&[walker], (19, 0));
        stage.play(200);
        assert!(stage.at(walker).0 < 10.0);
        stage.ally(1, 0);
        stage.arrive(&[walker], 250);
    });
}

#[test]
fn facing_turns_at_its_rate_and_stays_steady_in_a_crowd() {
    in_every_way((40, 20), |stage| {
        stage.wall((20, 0), (1, 9));
        stage.wall((20, 11), (1, 9));
        let units = stage.add_group(kind!(turn_rate(3.0)), (12, 10), 60);
        stage.send(&units, (32, 10));
        stage.play(45);
        let mut facings: Vec<_> = units.iter().map(|&unit| stage.unit(unit).facing()).collect();
        let mut turned = 0.0;
        let steps = stage.watch_arrival(&units, 600, |stage| {
            for (&unit, facing) in units.iter().zip(&mut facings) {
                let turn = distance(std::mem::replace(facing, stage.unit(unit).facing()), *facing);
                assert!(turn <= 3.0 * STEP + 1e-3 && (distance(*facing, (0.0, 0.0)) - 1.0).abs() < 1e-3);
                turned += turn;
            }
        });
        let rate = turned / 60.0 / (steps as f32 * STEP);
        assert!(rate < 0.5, "a unit turns {rate} radians a second");
    });
}

#[test]
fn a_standing_unit_can_be_turned() {
    let mut map = Map::new(3, 3).unwrap();
    let mut crowd = Crowd::new(&map, 0.25).unwrap();
    let unit = crowd.add(&map, &Agent::new().turn_rate(std::f32::consts::PI), (1.5, 1.5)).unwrap();
    crowd.face(unit, (0.0, -7.0)).unwrap();
    for wanted in [(0.707, -0.707), (0.0, -1.0), (0.0, -1.0)] {
        crowd.step(&mut map, &mut Budget::work(0)).unwrap();
        assert!(distance(crowd.unit(unit).unwrap().facing(), wanted) < 0.01);
    }
}

#[test]
fn the_units_near_a_point_are_found_whatever_has_changed_since_the_last_step() {
    for wrap in [Wrap::None, Wrap::Both] {
        let mut map = Map::builder(Map::new(30, 12).unwrap().tiles()).wrap(wrap).build().unwrap();
        let (mut crowd, random) = (Crowd::new(&map, STEP).unwrap(), &mut Pcg32::seed_from_u64(3));
        let point = |random: &mut Pcg32| [random.random_range(0.0..30.0), random.random_range(0.0..12.0)];
        for _ in 0..1500 {
            let unit = crowd.units().nth(random.random_range(0..60)).map(|unit| unit.id());
            match (random.random_range(0..8), unit) {
                (0, Some(unit)) => crowd.remove(unit).unwrap(),
                (1, Some(unit)) => crowd.take_off_map(unit).unwrap(),
                (2 | 3, Some(unit)) => crowd.place(&map, unit, point(random)).unwrap(),
                (4, _) => drop(crowd.step(&mut map, &mut Budget::work(0)).unwrap()),
                (_, Some(unit)) => crowd.order(unit, &Order::to(point(random))).unwrap(),
                _ => drop(crowd.add(&map, &Agent::new(), point(random)).unwrap()),
            }
            let (centre, radius) = (point(random), random.random_range(0.0..14.0));
            let gap = |at: [f32; 2], axis: usize| {
                let gap = (at[axis] - centre[axis]).abs();
                if wrap == Wrap::Both { gap.min([30.0, 12.0][axis] - gap) } else { gap }
            };
            let on_map = crowd.units().filter(|unit| unit.is_on_map());
            let all = on_map.map(|unit| (gap(unit.position(), 0).hypot(gap(unit.position(), 1)), unit.id()));
            let mut near: Vec<_> = all.filter(|&(apart, _)| apart <= radius).collect();
            near.sort_by(|a, b| a.0.total_cmp(&b.0));
            let near: Vec<_> = near.into_iter().map(|(_, id)| id).collect();
            assert_eq!(crowd.within(centre, radius).unwrap(), near);
            let is_even = |unit: giljabi::crowd::Unit<'_>| unit.id().index().is_multiple_of(2);
            assert_eq!(
                crowd.nearest(centre, radius, is_even).unwrap(),
                near.into_iter().find(|id| id.index() % 2 == 0)
            );
        }
    }
}

#[test]
fn the_first_road_slows_nobody() {
    for (reference, speed) in [(Some(1), 1.0), (Some(3), 3.0), (None, 2.0)] {
        let mut map = Map::new(40, 3).unwrap();
        map.fill(map.bounds(), Terrain::new(3)).unwrap();
        let mut crowd = Crowd::new(&map, STEP).unwrap();
        if reference != Some(1) {
            crowd.set_speed_at_cost(reference).unwrap();
        }
        let unit = crowd.add(&map, &Agent::new(), (0.5, 0.5)).unwrap();
        crowd.order(unit, &Order::to((30.5, 0.5))).unwrap();
        map.set((39, 2), Terrain::new(2)).unwrap();
        (0..20).for_each(|_| drop(crowd.step(&mut map, &mut Budget::unlimited())));
        assert!(distance(crowd.unit(unit).unwrap().velocity(), (speed, 0.0)) < 1e-3);
    }
}

#[test]
fn a_step_refreshes_outdated_bakes_with_what_is_left() {
    for ground in [Terrain::OPEN, Terrain::new(3)] {
        in_every_way((24, 24), |stage| {
            stage.fill((2, 2), (4, 4), ground);
            stage.wall((10, 3), (2, 18));
            let class = giljabi::ClassId::DEFAULT;
            stage.map().bake(class).unwrap();
            stage.fill((10, 9), (2, 2), Terrain::OPEN);
            stage.budget = 0;
            stage.play(3);
            assert_eq!(stage.map().freshness(class), Some(Freshness::Easier));
            stage.budget = 2000;
            stage.play(200);
            assert_eq!(stage.map().freshness(class), Some(Freshness::Whole));
        });
    }
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let mut map: Map = "...#\n...#".parse().unwrap();
    let huge = map.add_class(Class::new().size(3)).unwrap();
    let (mut crowd, agent) = (Crowd::new(&map, STEP).unwrap(), Agent::new());
    let [unit, gone] = [0.5, 1.5].map(|x| crowd.add(&map, &agent, (x, 0.5)).unwrap());
    crowd.remove(gone).unwrap();
    let (before, mut other_map, here) = (crowd.to_bytes(), Map::new(2, 2).unwrap(), (0.5, 0.5));
    let refusals = [
        (crowd.add(&map, &agent.turn_rate(-1.0), here).err(), "a turn rate must be"),
        (crowd.add(&other_map, &agent, here).err(), "map was replaced"),
        (crowd.step(&mut other_map, &mut Budget::unlimited()).err(), "map was replaced"),
        (crowd.set_agent(&map, unit, &agent.class(huge)).err(), "does not fit there"),
        (crowd.set_agent(&map, unit, &agent.radius(0.7)).err(), "a radius must be"),
        (crowd.place(&map, unit, (3.5, 0.5)).err(), "cannot stand at 3.5,0.5"),
        (crowd.place(&map, gone, here).err(), "was removed"),
        (crowd.order(unit, &Order::to((4.0, 0.5))).err(), "outside the map"),
        (crowd.order(unit, &Order::near((f32::NAN, 0.5))).err(), "not finite"),
        (crowd.order(unit, &Order::reach(Goal::any([[0; 2]; 0]))).err(), "no goal"),
        (crowd.order(unit, &Order::reach(Goal::within(2, (9, 9)))).err(), "outside the map"),
        (crowd.order(unit, &Order::follow(unit, 1.0)).err(), "its own leader"),
        (crowd.order(unit, &Order::follow(gone, 1.0)).err(), "was removed"),
        (crowd.order(unit, &Order::follow(gone, -1.0)).err(), "a distance to follow at"),
        (crowd.order(unit, &Order::patrol([here])).err(), "must be 2 or more, not 1"),
        (crowd.order(unit, &Order::through(std::iter::repeat(here))).err(), "pass the limit of 1024"),
        (crowd.order(unit, &Order::velocity((f32::INFINITY, 0.0))).err(), "a velocity must be"),
        (crowd.order_group(&[unit, gone], &Order::to(here), Formation::Keep).err(), "was removed"),
        (crowd.order_group(&[unit], &Order::to(here), Formation::Ranks(0)).err(), "width of a rank"),
        (crowd.add_waypoint(unit, (0.5, -1.0)).err(), "outside the map"),
        (crowd.face(unit, (0.0, 0.0)).err(), "not 0,0"),
        (crowd.set_allied(0, 16, true).err(), "a side must be"),
        (crowd.within(here, f32::NAN).err(), "a radius must be"),
        (crowd.nearest(here, f32::NAN, |_| true).err(), "a radius must be"),
        (crowd.clone().set_speed_at_cost(0).err(), "1 or more"),
        (Crowd::from_bytes(&map, b"nothing").err(), "not a saved giljabi crowd"),
        (Crowd::from_bytes(&other_map, &before).err(), "map was replaced"),
    ];
    for (error, cause) in refusals {
        assert!(
            error.as_ref().is_some_and(|error: &Error| error.to_string().contains(cause)),
            "{error:?} for {cause}"
        );
    }
    assert!(crowd.to_bytes() == before);
}

#[test]
fn a_waypoint_can_be_added_on_the_way() {
    let mut map = Map::new(20, 20).unwrap();
    map.fill(Rect::new((5, 5), (10, 10)), Terrain::WALL).unwrap();
    let mut crowd = Crowd::new(&map, STEP).unwrap();
    let unit = crowd.add(&map, &Agent::new(), (2.5, 2.5)).unwrap();
    let mut events = Vec::new();
    for corner in [(17.5, 2.5), (17.5, 17.5), (2.5, 17.5)] {
        crowd.add_waypoint(unit, corner).unwrap();
        (0..100).for_each(|_| events.extend(crowd.step(&mut map, &mut Budget::unlimited()).unwrap()));
    }
    assert_eq!(crowd.unit(unit).unwrap().order(), Some(Order::through([(2.5, 17.5)])));
    (0..160).for_each(|_| events.extend(crowd.step(&mut map, &mut Budget::unlimited()).unwrap()));
    assert!(matches!(
        events[..],
        [Event::Passed { waypoint: 0, .. }, Event::Passed { waypoint: 1, .. }, Event::Arrived { .. }]
    ));
    assert_eq!(
        crowd.unit(unit).map(|unit| (unit.progress(), unit.cell())),
        Ok((Progress::Arrived, (2, 17).into()))
    );
}
