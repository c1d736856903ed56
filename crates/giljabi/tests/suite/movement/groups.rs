//! Groups and their formations.

use giljabi::crowd::{Formation, Order, UnitId};

use super::stage::{Stage, Xy, distance, in_every_way, kind};

fn shape(stage: &Stage, units: &[UnitId]) -> Vec<Xy> {
    let middle = stage.middle(units);
    units.iter().map(|&unit| stage.at(unit)).map(|(x, y)| (x - middle.0, y - middle.1)).collect()
}

/// How far the unit that is furthest from its place in a shape is from that place.
fn disorder(stage: &Stage, units: &[UnitId], wanted: &[Xy]) -> f32 {
    shape(stage, units).into_iter().zip(wanted).map(|(at, &place)| distance(at, place)).fold(0.0, f32::max)
}

/// Five ranks of four, of which every third unit is slow.
fn block(stage: &mut Stage) -> Vec<UnitId> {
    let speed = |index: i32| if index % 3 == 0 { 2.0 } else { 5.0 };
    (0..20)
        .map(|index| {
            stage.add(
                kind!(speed(speed(index))),
                (4.5 + 1.2 * (index / 4) as f32, 13.0 + 1.2 * (index % 4) as f32),
            )
        })
        .collect()
}

#[test]
fn a_group_keeps_its_shape_at_the_speed_of_its_slowest() {
    in_every_way((60, 30), |stage| {
        let units = block(stage);
        let (wanted, start) = (shape(stage, &units), stage.middle(&units));
        stage.order_group(&units, &Order::to(stage.point((50.0, 22.0))), Formation::Keep);
        let steps = stage.watch_arrival(&units, 720, |stage| assert!(disorder(stage, &units, &wanted) < 0.3));
        assert!(
            steps as f32 > 14.5 * distance(start, (50.0, 22.0))
                && distance(stage.middle(&units), (50.0, 22.0)) < 0.2
        );
    });
}

#[test]
fn a_group_flows_through_a_gap_and_forms_up_again_before_its_goal() {
    in_every_way((90, 30), |stage| {
        stage.wall((25, 0), (2, 8));
        stage.wall((25, 10), (2, 20));
        let units = block(stage);
        let wanted = shape(stage, &units);
        stage.order_group(&units, &Order::to(stage.point((80.0, 18.0))), Formation::Keep);
        let mut on_the_way = 0.0_f32;
        stage.watch_arrival(&units, 1600, |stage| {
            if stage.middle(&units).0 > 65.0 {
                on_the_way = on_the_way.max(disorder(stage, &units, &wanted));
            }
        });
        stage.play(120);
        let at_the_goal = disorder(stage, &units, &wanted);
        assert!(on_the_way < 0.8 && at_the_goal < 0.3, "{on_the_way} and {at_the_goal}");
        assert!(stage.crowd().units().all(|unit| unit.is_resting()));
    });
}

#[test]
fn a_heap_forms_ranks_across_its_way() {
    in_every_way((50, 30), |stage| {
        let units = stage.add_group(kind!(), (6, 15), 24);
        stage.order_group(&units, &Order::to(stage.point((40.5, 15.5))), Formation::Ranks(8));
        stage.arrive(&units, 420);
        let places = shape(stage, &units);
        for rank in [-0.99, 0.0, 0.99] {
            assert_eq!(
                places.iter().filter(|(x, y)| (x - rank).abs() < 0.3 && y.abs() < 3.7).count(),
                8,
                "{places:?}"
            );
        }
    });
}

#[test]
fn ranks_that_are_wider_than_their_room_still_arrive_and_rest() {
    in_every_way((40, 5), |stage| {
        let units = stage.add_group(kind!(), (6, 2), 24);
        stage.order_group(&units, &Order::to(stage.point((37.5, 2.5))), Formation::Ranks(12));
        stage.arrive(&units, 700);
        stage.play(400);
        assert!(stage.crowd().units().all(|unit| unit.is_resting() && stage.at(unit.id()).0 > 32.0));
    });
}

#[test]
fn a_unit_that_leaves_its_group_no_longer_slows_it() {
    in_every_way((60, 10), |stage| {
        let units = [stage.add(kind!(speed(6.0)), (2.5, 2.5)), stage.add(kind!(speed(1.0)), (2.5, 6.5))];
        stage.order_group(&units, &Order::to(stage.point((55.5, 4.5))), Formation::Loose);
        stage.play(90);
        assert!(stage.at(units[0]).0 < 5.6);
        stage.order(&units[1..], &Order::hold());
        stage.arrive(&units[..1], 270);
    });
}
