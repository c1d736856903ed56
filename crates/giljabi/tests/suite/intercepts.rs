//! Shots flown step by step against their targets.

use std::cell::Cell;

use giljabi::sense::{Intercept, Shot, Target};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::scenes::for_seeds;

/// The positions of a body at 401 even moments from now to `time`.
fn fly(position: [f32; 2], velocity: [f32; 2], pull: [f32; 2], time: f32) -> Vec<[f64; 2]> {
    let [mut position, mut velocity, pull] = [position, velocity, pull].map(|pair| pair.map(f64::from));
    let step = f64::from(time) / 400.0;
    let mut track = vec![position];
    for _ in 0..400 {
        for axis in 0..2 {
            velocity[axis] += pull[axis] * step / 2.0;
            position[axis] += velocity[axis] * step;
            velocity[axis] += pull[axis] * step / 2.0;
        }
        track.push(position);
    }
    track
}

fn gap(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

#[test]
fn intercepts_hit_when_flown_and_none_is_earlier() {
    let (hits, misses) = (Cell::new(0), Cell::new(0));
    for_seeds(0..4000, |rng| {
        let mut vector = |sizes: &[f32]| {
            let size = sizes.choose(rng).unwrap();
            [(); 2].map(|()| size * rng.random_range(-1.0..1.0))
        };
        let (from, position, velocity) =
            (vector(&[0.0, 50.0]), vector(&[0.1, 50.0, 2e3]), vector(&[0.0, 9.0, 40.0]));
        let (pull, drop) = (vector(&[0.0, 0.0, 1e-6, 0.3, 10.0]), vector(&[0.0, 0.0, 0.0, 10.0]));
        let speed = *[velocity[0].hypot(velocity[1]), rng.random_range(0.0..60.0)].choose(rng).unwrap();
        let shot = Shot::new(from, speed).acceleration(drop);
        let hit = shot.intercept(Target::new(position, velocity).acceleration(pull)).unwrap();

        // At each moment, the shot could be anywhere on a circle round a body that was dropped from its start.
        for time in hit.map_or(vec![1.0, 30.0, 1e4], |hit| vec![hit.time()]) {
            let tracks = fly(from, [0.0; 2], drop, time).into_iter().zip(fly(position, velocity, pull, time));
            for (step, (dropped, target)) in tracks.enumerate() {
                let reach = f64::from(speed * time) * step as f64 / 400.0;
                assert!(gap(dropped, target) > reach * 0.9999, "a hit by step {step} was missed: {hit:?}");
            }
        }
        let Some(hit) = hit else { return misses.set(misses.get() + 1) };
        hits.set(hits.get() + 1);
        let (shot, target) =
            (fly(from, hit.velocity(), drop, hit.time()), fly(position, velocity, pull, hit.time()));
        let slack = 1e-6 * (100.0 + f64::from(speed * hit.time()) + gap(target[0], target[400]));
        assert!(gap(shot[400], target[400]) < slack, "{hit:?}");
        assert!(gap(hit.point().map(f64::from), target[400]) < slack, "{hit:?}");
        assert!((hit.velocity()[0].hypot(hit.velocity()[1]) - speed).abs() <= 1e-6 * speed);
    });
    assert!(hits.get() > 1000 && misses.get() > 1000, "{hits:?} {misses:?}");
}

fn aim(speed: f32, target: Target) -> Option<Intercept> {
    Shot::new((0.0, 0.0), speed).intercept(target).unwrap()
}

#[test]
fn at_equal_speeds_only_a_target_that_approaches_is_hit() {
    let time = |velocity: (f32, f32)| aim(5.0, Target::new((12.0, 0.0), velocity)).map(|hit| hit.time());
    assert_eq!(
        [(-5.0, 0.0), (-3.0, 4.0), (0.0, 5.0), (3.0, 4.0)].map(time),
        [Some(1.2), Some(2.0), None, None]
    );
}

#[test]
fn a_target_at_no_distance_is_hit_at_once() {
    for (speed, pull) in [(0.0, 0.0), (1.0, 0.0), (1.0, 9.8)] {
        let hit = aim(speed, Target::new((0.0, 0.0), (7.0, 0.0)).acceleration((0.0, pull))).unwrap();
        assert_eq!((hit.time(), hit.point(), hit.velocity()), (0.0, [0.0; 2], [0.0; 2]));
    }
}

#[test]
fn a_graze_is_a_hit() {
    let time = |speed, target| aim(speed, target).map(|hit| hit.time());
    // A mine has no speed, and is hit by what runs or falls over it.
    assert_eq!(time(0.0, Target::new((6.0, 3.0), (-2.0, -1.0))), Some(3.0));
    assert_eq!(time(0.0, Target::new((0.0, -20.0), (0.0, 0.0)).acceleration((0.0, 10.0))), Some(2.0));
    // The least speed that catches a target that starts from rest.
    let fleeing = Target::new((4.0, 0.0), (0.0, 0.0)).acceleration((2.0, 0.0));
    assert_eq!((time(4.0, fleeing), time(3.999, fleeing)), (Some(2.0), None));
}

#[test]
fn extreme_numbers_give_a_finite_answer_or_none() {
    for_seeds(0..3000, |rng| {
        let mut number = || {
            [0.0, 1e-45, 1e-20, 1.0, 1e20, f32::MAX].choose(rng).unwrap() * [1.0, -1.0].choose(rng).unwrap()
        };
        let [from, position, velocity, pull, drop] = [(); 5].map(|()| [number(), number()]);
        let shot = Shot::new(from, number().abs()).acceleration(drop);
        if let Some(hit) = shot.intercept(Target::new(position, velocity).acceleration(pull)).unwrap() {
            assert!([hit.point(), hit.velocity()].as_flattened().iter().all(|part| part.is_finite()));
            assert!((0.0..=f32::MAX).contains(&hit.time()));
        }
    });
}

#[test]
fn bad_numbers_are_named() {
    let (shot, target) = (Shot::new((0.0, 0.0), 1.0), Target::new((1.0, 0.0), (0.0, 0.0)));
    let cases = [
        (Shot::new((f32::NAN, 0.0), 1.0), target, "the point NaN,0 is not finite"),
        (Shot::new((0.0, 0.0), -1.0), target, "a speed must be 0 or more and finite, not -1"),
        (shot.acceleration((0.0, f32::NAN)), target, "an acceleration must be finite, not NaN"),
        (shot, Target::new((0.0, f32::INFINITY), (0.0, 0.0)), "the point 0,inf is not finite"),
        (shot, Target::new((0.0, 0.0), (f32::INFINITY, 0.0)), "a velocity must be finite, not inf"),
        (shot, target.acceleration((f32::NAN, 0.0)), "an acceleration must be finite, not NaN"),
    ];
    for (shot, target, message) in cases {
        assert_eq!(shot.intercept(target).unwrap_err().to_string(), message);
    }
}
