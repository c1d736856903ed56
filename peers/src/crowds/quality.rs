//! What a player would see of a run, measured from the units' positions alone.

use anyhow::Result;
use dodgy_2d::Vec2;
use giljabi::sense::Proximity;

use super::corners::Guide;
use super::scenes::Scene;
use super::{Contender, TIME_STEP};

/// In cells: a unit has arrived once it has come this near to its goal.
const ARRIVED_WITHIN: f32 = 0.5;
/// A unit that has not arrived after this many times the ideal time of the slowest is stranded.
const PATIENCE: f32 = 8.0;

/// The ideal of a unit is to walk the shortest line round the walls, alone and at full speed from the start.
pub(super) struct Quality {
    /// The mean of each unit's time over its ideal time. A stranded unit counts with the length of the run.
    pub(super) mean_time: f32,
    /// The time of the last arrival over the longest ideal time.
    pub(super) last_time: f32,
    /// The mean of the distance that each unit has walked over its ideal distance.
    pub(super) detour: f32,
    /// The deepest overlap of two units, as a share of the distance at which they touch.
    pub(super) overlap: f32,
    pub(super) stranded: usize,
}

struct Journey {
    index: usize,
    ideal: f32,
    walked: f32,
    seconds: f32,
    has_arrived: bool,
}

/// Plays a scene, and also returns the positions after each step.
pub(super) fn measure(scene: &Scene, contender: &mut dyn Contender) -> Result<(Quality, Vec<Vec<Vec2>>)> {
    let movers = scene.units.iter().enumerate().filter(|(_, unit)| unit.speed > 0.0);
    let mut journeys = Vec::from_iter(movers.map(|(index, unit)| {
        let ideal = Guide::new(scene, unit, 0.001, 0.0).next(unit.start).1 - ARRIVED_WITHIN;
        Journey { index, ideal, walked: 0.0, seconds: 0.0, has_arrived: false }
    }));
    let ideal_time = |journey: &Journey| journey.ideal / scene.units[journey.index].speed;
    let longest = journeys.iter().map(ideal_time).fold(0.0, f32::max);

    let widest = scene.units.iter().map(|unit| 2.0 * unit.radius).fold(0.0, f32::max);
    let mut near = Proximity::new(widest)?;
    let (mut frames, mut overlap) = (vec![contender.positions()], 0.0_f32);
    while frames.len() as f32 * TIME_STEP < PATIENCE * longest
        && journeys.iter().any(|journey| !journey.has_arrived)
    {
        contender.step()?;
        let (before, now) = (&frames[frames.len() - 1], contender.positions());
        for journey in journeys.iter_mut().filter(|journey| !journey.has_arrived) {
            journey.walked += before[journey.index].distance(now[journey.index]);
            journey.seconds += TIME_STEP;
            journey.has_arrived =
                now[journey.index].distance(scene.units[journey.index].goal) <= ARRIVED_WITHIN;
        }
        near.rebuild(now.iter().copied())?;
        near.pairs(widest, |a, b| {
            let touching = scene.units[a].radius + scene.units[b].radius;
            overlap = overlap.max(1.0 - now[a].distance(now[b]) / touching);
        })?;
        frames.push(now);
    }
    let mean = |of: &dyn Fn(&Journey) -> f32| journeys.iter().map(of).sum::<f32>() / journeys.len() as f32;
    let quality = Quality {
        mean_time: mean(&|journey| journey.seconds / ideal_time(journey)),
        last_time: journeys.iter().map(|journey| journey.seconds).fold(0.0, f32::max) / longest,
        detour: mean(&|journey| journey.walked / journey.ideal),
        overlap,
        stranded: journeys.iter().filter(|journey| !journey.has_arrived).count(),
    };
    Ok((quality, frames))
}
