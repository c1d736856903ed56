//! Choosing a velocity, which goes round the bodies that will not get out of the way.
//!
//! The directions round a body are 64 bits, clockwise from its heading. Each obstacle sets the bits of the directions
//! that would hit it. The body takes the first clear direction on one hand, and keeps to that hand, so it follows the
//! outline of a cluster of obstacles as a bug algorithm follows a wall.
//!
//! ```text
//!   bit   60 61 62 63  0  1  2  3  4
//!          0  1  1  1  1  1  1  0  0     left needs a turn of 4, and right a turn of 3
//! ```

use core::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use glam::Vec2;

use super::body::Body;
use super::disc::{Disc, Gait, noticed};
use crate::crowd::geometry::{Ground, sqrt};

const DIRECTIONS: u32 = u64::BITS;
/// A body aims to pass an obstacle at this many times their touching distance.
const BERTH: f32 = 1.04;
/// In cells: a wall this near to a body closes the directions that lead into it.
const WALL_NEAR: f32 = 0.12;
/// In directions, the sharpest turn that it makes to go round bodies that stand, and to overtake.
const SHARPEST_TURN: u32 = 36;
const SHARPEST_OVERTAKING: u32 = 22;
/// For how many seconds it keeps to one hand after its way was last blocked.
const TURN_MEMORY: f32 = 0.6;
/// The share of its speed with which a body presses on in a queue. With less, gaps open and a door passes fewer.
const LEAST_DRIVE: f32 = 0.92;
/// The most that it turns aside for others, against a heading of length 1.
const MOST_SWERVE: f32 = 1.5;
/// The count of the seconds that a body has been obstructed stops here, so that it soon runs out afterwards.
const MOST_OBSTRUCTED: f32 = 4.0;

/// The kinds of obstacle, as bits.
pub(crate) mod kind {
    /// An enemy that stands, or a fixture.
    pub(crate) const SOLID: u8 = 1;
    /// A friend that keeps its place.
    pub(crate) const FRIEND: u8 = 2;
    /// A friend that keeps its place at the same goal.
    pub(crate) const MATE: u8 = 4;
    /// A friend that goes the same way more slowly.
    pub(crate) const SLOW: u8 = 8;

    /// The kind of a friend on the same way, who is held up by obstacles of the first three kinds.
    pub(crate) const fn behind(kinds: u8) -> u8 {
        kinds << 4
    }

    /// Those of the first three kinds that hold a body up, directly or through the friends ahead of it.
    pub(crate) const fn of_any_distance(kinds: u8) -> u8 {
        (kinds | kinds >> 4) & (SOLID | FRIEND | MATE)
    }
}

/// The bodies that one body must go round.
#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacles {
    blocked: u64,
    /// The most speed that the slow ones leave it, if it stays behind them.
    pub(super) allowed: f32,
    /// Of those that lie across its heading.
    kinds: u8,
}

impl Obstacles {
    pub(super) const NONE: Self = Self { blocked: 0, allowed: f32::MAX, kinds: 0 };

    /// `nearness` is the touching distance divided by the distance, which is the sine of half the blocked angle.
    #[inline]
    pub(super) fn add(&mut self, kind: u8, heading: Vec2, toward: Vec2, nearness: f32) {
        let sine = (nearness * BERTH).min(1.0);
        let arc = arc(heading, toward, angle(Vec2::new(sqrt(1.0 - sine * sine), sine)));
        self.blocked |= arc;
        self.kinds |= kind * (arc & 1) as u8;
    }
}

/// The directions within `half_angle` of `toward`.
#[inline]
fn arc(heading: Vec2, toward: Vec2, half_angle: f32) -> u64 {
    let middle = angle(Vec2::new(heading.dot(toward), heading.perp_dot(toward)));
    // Two whole turns are added, so that the conversion rounds down.
    let direction = |angle: f32| (angle * (DIRECTIONS as f32 / TAU) + (2 * DIRECTIONS) as f32) as u32;
    let (before, last) = (direction(middle - half_angle), direction(middle + half_angle));
    ((1_u64 << (last - before).min(DIRECTIONS - 1)) - 1).rotate_left(before + 1)
}

/// `atan2`, to within a quarter of a degree, from the approximation of Rajan, Wang, Inkol and Joyal.
#[inline]
fn angle(way: Vec2) -> f32 {
    let size = way.abs();
    let ratio = size.min_element() / size.max_element().max(1e-12);
    let octant = ratio * (FRAC_PI_4 + 0.273 * (1.0 - ratio));
    let quadrant = if size.y > size.x { FRAC_PI_2 - octant } else { octant };
    (if way.x < 0.0 { PI - quadrant } else { quadrant }).copysign(way.y)
}

/// A vector of length 1 at a small or a large angle. With `t` near the tangent of half the angle, the length is exact.
#[inline]
pub(super) fn rotation(angle: f32) -> Vec2 {
    let quarter = angle / 4.0;
    let t = quarter * (1.0 + quarter * quarter * (1.0 / 3.0 + quarter * quarter / 6.0));
    let half = Vec2::new(1.0 - t * t, 2.0 * t) / (1.0 + t * t);
    half.rotate(half)
}

impl Disc {
    /// Whether [`Disc::choose_velocity`] reads its body. Most steps need not fetch that from memory.
    #[inline]
    pub(super) fn needs_body(&self) -> bool {
        self.noticed & (noticed::BYPASS | noticed::DELAY) != 0
    }

    /// The velocity that it would like to have during this step.
    #[inline(always)]
    pub(super) fn choose_velocity(
        &self,
        body: &mut Body,
        obstacles: &Obstacles,
        ground: &Ground<'_>,
        time_step: f32,
    ) -> Vec2 {
        if self.stands() {
            let gives_way = self.swerve != Vec2::ZERO && self.gait == Gait::Loose && !self.is_fixture();
            return if gives_way {
                self.swerve.clamp_length_max(1.0) * (0.5 * body.agent.speed)
            } else {
                Vec2::ZERO
            };
        }
        let (mut heading, mut swerve, mut allowed) = (self.heading, self.swerve, self.allowed);
        if self.needs_body() {
            let obstacles = if self.noticed & noticed::BYPASS != 0 { obstacles } else { &Obstacles::NONE };
            match body.bypass(self, obstacles, ground, time_step) {
                Some(turn) => {
                    // The friends that it was queueing behind are no longer ahead of it after a sharp turn.
                    allowed = if turn.abs() > FRAC_PI_4 { f32::MAX } else { allowed };
                    (heading, swerve) = (heading.rotate(rotation(turn)), Vec2::ZERO);
                }
                None => allowed = allowed.min(obstacles.allowed),
            }
        }
        let squeeze = self.squeeze();
        let speed = self.wanted.min(allowed.max(LEAST_DRIVE.max(squeeze) * self.wanted));
        if swerve == Vec2::ZERO {
            return heading * speed;
        }
        let course = heading + swerve.clamp_length_max(MOST_SWERVE) * (1.0 - 0.8 * squeeze);
        course * (speed / course.length().max(1.0))
    }
}

impl Body {
    /// Notes the obstacles in its way, and returns the angle by which it turns to go round them.
    #[inline]
    fn bypass(
        &mut self,
        disc: &Disc,
        obstacles: &Obstacles,
        ground: &Ground<'_>,
        time_step: f32,
    ) -> Option<f32> {
        let delay = &mut self.delay;
        delay.turn -= delay.turn.clamp(-time_step, time_step);
        if obstacles.kinds & !kind::SLOW != 0 {
            delay.obstructed = (delay.obstructed + time_step).min(MOST_OBSTRUCTED);
            delay.obstacles |= obstacles.kinds;
        } else if delay.obstructed > 0.0 {
            delay.obstructed = (delay.obstructed - time_step).max(0.0);
            if delay.obstructed == 0.0 {
                (delay.obstacles, delay.is_sealed) = (0, false);
            }
        }
        if obstacles.kinds == 0 || delay.is_sealed {
            return None;
        }
        let turn = self.turn_round(disc, obstacles, ground)?;
        self.delay.turn = TURN_MEMORY.copysign(turn);
        Some(turn)
    }

    /// The angle by which it must turn to clear the obstacles, or `None` if they and the walls leave no way.
    fn turn_round(&self, disc: &Disc, obstacles: &Obstacles, ground: &Ground<'_>) -> Option<f32> {
        /// It may brush along a wall.
        const INTO_WALL: f32 = 0.85 * FRAC_PI_2;
        let near = ground.clearance(disc.radius) + WALL_NEAR;
        let close_walls = ground.walls(self.spot).filter(|&(_, distance)| distance < near);
        let walls = close_walls.fold(0, |walls, (normal, _)| walls | arc(disc.heading, normal, INTO_WALL));
        let sharpest = if obstacles.kinds == kind::SLOW { SHARPEST_OVERTAKING } else { SHARPEST_TURN };

        // Each hand is read upward from bit 0.
        let mirrored = |bits: u64| bits.reverse_bits().rotate_left(1);
        let turn = |blocked: u64, walls: u64, hand: f32| {
            let turn = blocked.trailing_ones();
            let lane = (2.0 * disc.heading + disc.heading.perp() * hand) * (2.0 * disc.radius);
            let has_lane = || ground.line(self.spot, lane, ground.clearance(disc.radius), &[]).is_ok();
            (turn <= sharpest && walls >> turn & 1 == 0 && (obstacles.kinds != kind::SLOW || has_lane()))
                .then_some(turn)
        };
        let right = turn(obstacles.blocked, walls, 1.0);
        let left = turn(mirrored(obstacles.blocked), mirrored(walls), -1.0);
        let goes_right = match (right, left) {
            (Some(right), Some(left)) if self.delay.turn == 0.0 => right <= left,
            (Some(_), Some(_)) => self.delay.turn > 0.0,
            (right, _) => right.is_some(),
        };
        let directions = if goes_right { right? as f32 } else { -(left? as f32) };
        Some(directions * (TAU / DIRECTIONS as f32))
    }
}
