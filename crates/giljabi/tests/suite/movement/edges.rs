//! Movement among fences, cliffs, rivers and roads.

use giljabi::crowd::{Event, Hindrance, Order};
use giljabi::{Edge, Terrain};

use super::stage::{Stage, in_every_way, kind};

/// Puts edges on the steps from column `x` to the next, in some rows.
fn line<const N: usize>(
    stage: &mut Stage,
    x: i32,
    rows: std::ops::Range<i32>,
    make: impl Fn(Edge) -> [Edge; N],
) {
    let edges =
        Vec::from_iter(rows.flat_map(|y| make(Edge::new(stage.cell((x, y)), stage.cell((x + 1, y))))));
    stage.map().add_edges(edges).unwrap();
}

#[test]
fn a_crowd_keeps_off_a_fence_and_takes_its_gate() {
    in_every_way((30, 20), |stage| {
        line(stage, 14, 0..14, |edge| edge.closed().both_ways());
        line(stage, 14, 15..20, |edge| edge.closed().both_ways());
        let units = stage.add_group(kind!(), (8, 4), 30);
        stage.send(&units, (22, 4));
        stage.watch_arrival(&units, 750, |stage| {
            let mut places = units.iter().map(|&unit| stage.at(unit));
            assert!(places.all(|(x, y)| (x - 15.0).abs() > 0.28 || (14.0..15.0).contains(&y)));
        });
    });
}

#[test]
fn a_new_fence_turns_a_unit_aside_and_stops_a_steered_one() {
    in_every_way((30, 12), |stage| {
        let [unit, steered] = [2.5, 0.5].map(|y| stage.add(kind!(), (2.5, y)));
        let (from, to) = (stage.point((0.0, 0.0)), stage.point((3.0, 0.0)));
        stage.order(&[steered], &Order::velocity([to[0] - from[0], to[1] - from[1]]));
        stage.send(&[unit], (27, 2));
        stage.play(30);
        line(stage, 14, 0..9, |edge| edge.closed().both_ways());
        stage.arrive(&[unit], 280);
        assert!((stage.at(steered).0 - 14.7).abs() < 0.01);
    });
}

#[test]
fn a_unit_walks_down_a_cliff_but_not_up() {
    in_every_way((20, 9), |stage| {
        line(stage, 9, 0..9, |edge| [edge.both_ways()[1].closed()]);
        let unit = stage.add(kind!(), (2.5, 2.5));
        stage.send(&[unit], (17, 6));
        let mut x = 2.5;
        stage.watch_arrival(&[unit], 165, |stage| {
            assert!(stage.at(unit).0 - std::mem::replace(&mut x, stage.at(unit).0) < 0.11);
        });
        stage.send(&[unit], (2, 2));
        assert!(matches!(stage.step()[..], [Event::Stranded { why: Hindrance::Unreachable, .. }]));
    });
}

#[test]
fn a_crowd_pushes_nobody_down_a_cliff() {
    in_every_way((20, 30), |stage| {
        stage.wall((0, 0), (7, 30));
        line(stage, 9, 0..30, |edge| [edge.both_ways()[1].closed()]);
        let idle: Vec<_> = (12..18).map(|y| stage.add(kind!(mass(0.1)), (9.8, y as f32))).collect();
        let units: Vec<_> = (0..40).map(|_| stage.add(kind!(), (9.5, 4.5))).collect();
        stage.send(&units, (9, 26));
        stage.watch_arrival(&units, 600, |stage| {
            assert!(idle.iter().chain(&units).all(|&unit| stage.at(unit).0 <= 10.0));
        });
    });
}

#[test]
fn a_river_takes_time_and_no_shortcut_misses_its_bridge() {
    for (cost, most_steps, takes_bridge) in [(30, 240, true), (3, 195, false)] {
        in_every_way((20, 12), |stage| {
            line(stage, 9, 0..10, |edge| edge.extra_cost(cost).both_ways());
            let unit = stage.add(kind!(), (2.5, 2.5));
            stage.send(&[unit], (17, 2));
            let mut lowest = 0.0_f32;
            let steps =
                stage.watch_arrival(&[unit], most_steps, |stage| lowest = lowest.max(stage.at(unit).1));
            assert!(steps > 170 && (lowest > 10.0) == takes_bridge, "{steps} steps, down to {lowest}");
        });
    }
}

#[test]
fn a_unit_keeps_to_a_road_of_edges_and_is_faster_on_it() {
    in_every_way((30, 9), |stage| {
        stage.fill((0, 0), (30, 9), Terrain::new(4));
        (0..29).for_each(|x| line(stage, x, 2..3, |edge| edge.fixed_cost(1).both_ways()));
        let unit = stage.add(kind!(), (0.5, 2.5));
        stage.send(&[unit], (28, 5));
        stage.arrive(&[unit], 440);
    });
}
