//! Telling when a body has arrived, is held up, or has come to rest.

use alloc::vec::Vec;

use glam::Vec2;

use super::body::{Body, Progress, SETTLING_TIME};
use super::ground::Ground;
use super::meeting::{Disc, Gait, noticed};
use crate::error::Result;
use crate::map::Map;

/// In seconds with no headway: when a body beside its goal takes that as occupied, and when any gives up.
const TIME_TO_MAKE_DO: f32 = 2.0;
const TIME_TO_GIVE_UP: f32 = 10.0;
/// Friends give way in the end, so time among them counts for little.
const PATIENCE_WITH_FRIENDS: f32 = 20.0;
const TIME_TO_SQUEEZE_THROUGH: f32 = 1.5;
/// In seconds of pressing against a crowd in vain: when a body takes it as full, and when it does if the one ahead has.
const TIME_TO_FIND_NO_ROOM: f32 = 3.0;
const TIME_TO_AGREE: f32 = 0.2;
/// One that has arrived takes its crowd as full once it has been crushed for this long.
const TIME_TO_FEEL_CRUSHED: f32 = 1.0;
/// In diameters, how much room a body wants on each side before it stops, so that it plugs no door.
const ELBOW_ROOM: f32 = 2.5;
/// The share of the ground that a crowd at rest covers.
const PACKING: f32 = 0.8;

impl Body {
    #[inline]
    pub(super) fn has_found_no_room(&self) -> bool {
        self.delay.in_crowd >= TIME_TO_FIND_NO_ROOM
    }

    /// Takes stock after a step.
    #[inline]
    pub(super) fn review(&mut self, disc: &Disc, ground: &Ground<'_>, time_step: f32) {
        self.force = Vec2::ZERO;
        self.restless = (disc.restless - time_step).max(0.0);
        let (delay, radius) = (&mut self.delay, self.build.radius);
        let headway = if disc.gait == Gait::Standing { 0.5 } else { 2.0 } * radius;
        if self.position.distance_squared(delay.mark) > headway * headway {
            (delay.mark, delay.seconds, delay.in_vain) = (self.position, 0.0, 0.0);
            self.restless = SETTLING_TIME;
        }
        if self.velocity != Vec2::ZERO {
            self.restless = self.restless.max(time_step);
        }
        if disc.gait == Gait::Walking {
            let only_queues = disc.noticed & (noticed::QUEUE | noticed::OBSTACLE) == noticed::QUEUE;
            let is_among_friends = disc.noticed != 0 && disc.noticed & noticed::BARRIER == 0;
            let weight = if is_among_friends { 1.0 / PATIENCE_WITH_FRIENDS } else { 1.0 };
            let is_slowed = self.velocity.dot(disc.heading) < 0.3 * disc.wanted;
            let change = if is_slowed && !only_queues { 1.0 / TIME_TO_SQUEEZE_THROUGH } else { -1.0 };
            // Should a queue run in a ring, it has no head, and all slowly begin to press.
            let least = (delay.seconds / TIME_TO_GIVE_UP - 1.0).clamp(0.0, 1.0);
            delay.squeeze = (delay.squeeze + change * time_step).clamp(least, 1.0);
            let pressing = match disc.noticed {
                seen if seen & noticed::FULL_CROWD != 0 => TIME_TO_FIND_NO_ROOM / TIME_TO_AGREE,
                _ if !is_slowed => -0.5,
                seen if seen & (noticed::CROWD | noticed::QUEUE) == noticed::CROWD => 1.0,
                _ => 0.0,
            };
            delay.in_crowd = (delay.in_crowd + pressing * time_step).max(0.0);
            // Slow bodies get longer, and one with nobody near is only slow.
            let time = if disc.noticed == 0 && !is_slowed {
                0.0
            } else {
                time_step * (disc.wanted / (4.0 * radius)).min(1.0)
            };
            (delay.seconds, delay.in_vain) = (delay.seconds + time, delay.in_vain + time * weight);
        }
        if self.progress == Progress::Arrived && !self.has_found_no_room() {
            let change = if disc.noticed & noticed::CRUSH == 0 { -1.0 } else { 1.0 };
            let change = change * time_step * TIME_TO_FIND_NO_ROOM / TIME_TO_FEEL_CRUSHED;
            self.delay.in_crowd = (self.delay.in_crowd + change).max(0.0);
        }
        let Some(goal) = self.goal.filter(|_| self.is_under_way()) else { return };
        if self.aim.is_last && self.progress == Progress::Moving {
            let middle = ground.middle(ground.view.frame.pos_unchecked(goal));
            let near = if self.delay.seconds >= TIME_TO_MAKE_DO { 0.5 + 3.0 * radius } else { 0.1 };
            if self.position.distance_squared(middle) < near * near {
                return self.finish(Progress::Arrived);
            }
        }
        if self.has_found_no_room() {
            self.finish(Progress::Arrived);
        } else if self.delay.in_vain >= TIME_TO_GIVE_UP || self.build.speed == 0.0 {
            self.finish(Progress::Stuck);
        }
    }
}

/// The crowds at their goals that somebody has come up against in this step.
#[derive(Clone, Debug, Default)]
pub(super) struct Gatherings {
    knockers: Vec<u32>,
    /// By goal and side, the sum of the squared radii of those who have arrived.
    sizes: Vec<((u32, u8), f32)>,
}

impl Gatherings {
    pub(super) fn reset(&mut self, bodies: usize) {
        self.knockers.clear();
        self.knockers.reserve(bodies);
        self.sizes.clear();
        self.sizes.reserve(bodies);
    }

    #[inline]
    pub(super) fn note(&mut self, index: usize, body: &Body, disc: &Disc) {
        if disc.noticed & noticed::CROWD != 0 && body.is_under_way() {
            self.knockers.push(index as u32);
            self.sizes.push((key(body, disc), 0.0));
        }
    }

    /// Lets each body that touches the crowd at its goal join it, if that keeps the crowd round.
    pub(super) fn admit(
        &mut self,
        map: &Map,
        bodies: &mut [Body],
        discs: &[Disc],
        progress: &mut [Progress],
    ) -> Result<()> {
        let sizes = &mut self.sizes;
        if sizes.is_empty() {
            return Ok(());
        }
        sizes.sort_unstable_by_key(|size| size.0);
        sizes.dedup_by_key(|size| size.0);
        for index in (0..progress.len()).filter(|&index| progress[index] == Progress::Arrived) {
            let (body, disc) = (&bodies[index], &discs[index]);
            if let Ok(place) = sizes.binary_search_by_key(&key(body, disc), |size| size.0) {
                sizes[place].1 += disc.radius * disc.radius;
            }
        }
        for index in self.knockers.iter().map(|&index| index as usize) {
            let (body, disc) = (&mut bodies[index], &discs[index]);
            let place = sizes.partition_point(|size| size.0 < key(body, disc));
            let (ground, Some(goal)) = (body.ground(map)?, body.goal) else { continue };
            let middle = ground.middle(ground.view.frame.pos_unchecked(goal));
            let edge = libm::sqrtf(sizes[place].1 / PACKING) + disc.radius;
            let way = middle - body.position;
            let side = way.normalize_or_zero().perp() * (ELBOW_ROOM * 2.0 * disc.radius);
            let is_clear = |from: Vec2| ground.is_clear(from, middle, u64::MAX);
            let has_room =
                || [side, Vec2::ZERO, -side].into_iter().all(|side| is_clear(body.position + side));
            if way.length() <= edge && has_room() {
                body.finish(Progress::Arrived);
                progress[index] = body.progress;
            }
        }
        Ok(())
    }
}

fn key(body: &Body, disc: &Disc) -> (u32, u8) {
    (disc.goal, body.build.side)
}
