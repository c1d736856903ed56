//! When each step starts and ends.

use alloc::{vec, vec::Vec};

use super::ground::{Ground, each_under};
use crate::cost::SIDE;
use crate::geom::{Frame, Pos};

/// The length of a tick. Times are finer than ticks, so that a speed is kept exactly whatever the time step is.
pub(super) const TICK: u64 = 1 << 16;

/// No step takes longer, so that times cannot overflow. It is over two years at 60 ticks a second.
const LONGEST_STEP: u64 = TICK << 32;

/// No game gets this far. A saved time that is later is taken for damage, so that sums of times cannot overflow.
pub(super) const LATEST_TIME: u64 = 1 << 62;

#[derive(Clone)]
pub(super) struct Clock {
    /// The seconds in a tick, or `None` if every step takes one tick.
    pub(super) time_step: Option<f32>,
    /// The cost of the terrain on which units have their speed. `None` stands for the cheapest on the map.
    pub(super) full_speed_cost: Option<u16>,
    /// The time at which the next tick starts.
    pub(super) now: u64,
    /// For each cell, the time at which the last unit to leave it ends that step. It is empty in a turn-based game.
    pub(super) left_at: Vec<u64>,
}

impl Clock {
    pub(super) fn new(frame: &Frame, time_step: Option<f32>) -> Self {
        Self {
            time_step,
            full_speed_cost: Some(1),
            now: 0,
            left_at: vec![0; time_step.map_or(0, |_| frame.cell_count())],
        }
    }

    /// How long a move of this raw cost takes.
    #[inline]
    pub(super) fn duration(&self, ground: Ground<'_>, speed: f32, cost: u64) -> u64 {
        let Some(time_step) = self.time_step else { return TICK };
        let terrain = self.full_speed_cost.map_or(ground.cheapest(), u32::from);
        let cost_per_tick = f64::from(speed) * f64::from(time_step) * f64::from(terrain) * SIDE as f64;
        ((cost as f64 / cost_per_tick * TICK as f64) as u64).clamp(TICK, LONGEST_STEP)
    }

    /// How long a side step on the cheapest terrain takes.
    #[inline]
    pub(super) fn step_time(&self, ground: Ground<'_>, speed: f32) -> u64 {
        self.duration(ground, speed, u64::from(ground.cheapest()) * SIDE)
    }

    /// The time at which the last unit has left the cells at `pos`.
    pub(super) fn clear_at(&self, frame: &Frame, pos: Pos, size: u8) -> u64 {
        let mut latest = 0;
        each_under(frame, pos, size, |cell| latest = latest.max(self.left_at[frame.index(cell)]));
        latest
    }

    pub(super) fn note_leaving(&mut self, frame: &Frame, pos: Pos, size: u8, ends: u64) {
        each_under(frame, pos, size, |cell| {
            let left_at = &mut self.left_at[frame.index(cell)];
            *left_at = ends.max(*left_at);
        });
    }
}
