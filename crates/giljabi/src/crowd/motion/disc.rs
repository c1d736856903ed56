//! A body as the other bodies see it during one step.

use glam::{IVec2, Vec2};

use super::Pace;
use super::body::{Body, Ending, Presence, SETTLING_TIME, SPEED_LIMIT, Stance, Target, Way};
use super::steer::GROPING;
use crate::crowd::geometry::{Ground, sqrt};

/// Positions are in fixed point, so that the difference between two is equally precise everywhere.
pub(super) const FIXED_ONE: f64 = 65_536.0;
pub(super) const NO_KEY: u32 = u32::MAX;
/// In cells: a body this near to its aim does not move towards it.
const ON_THE_SPOT: f32 = 0.02;
/// In cells, the longest step of a body that has been getting nowhere.
const CAREFUL_STRIDE: f32 = 0.25;
/// In diameters: a follower this near to its place waits its turn, and presses on no friend.
const CLOSE_BEHIND: f32 = 4.0;
/// A body presses into friends only when its urge to squeeze is above this, so a short delay makes no overlap.
const FORBEARANCE: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gait {
    /// It takes no part in the step.
    Absent,
    /// These three stand, as firmly as the [`Stance`] of the same name.
    Loose,
    Placed,
    Holding,
    /// It moves, and waits for the friends in its way.
    Running,
    /// It moves, and squeezes past the friends in its way if it must.
    Walking,
}

/// It fits in one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Disc {
    /// It overflows on a tall map, and differences are still right.
    pub(super) position: IVec2,
    pub(super) velocity: Vec2,
    /// Of length 1, or zero if it stands.
    pub(super) heading: Vec2,
    /// How far to turn aside, against a heading of length 1.
    pub(super) swerve: Vec2,
    pub(super) radius: f32,
    /// Zero for a fixture.
    pub(super) inverse_mass: f32,
    /// The speed that it would like, and the most that those ahead leave it.
    pub(super) wanted: f32,
    pub(super) allowed: f32,
    /// Of its target.
    pub(super) key: u32,
    /// In 256ths of a cell, the distance to where it will stop. Nothing beyond that is in its way.
    remaining: u16,
    pub(super) restless: u16,
    /// In 255ths, how far it presses into the friends in its way.
    squeeze: u8,
    pub(super) side: u8,
    pub(super) layer: u8,
    pub(super) gait: Gait,
    pub(super) contacts: u8,
    /// The [kinds](super::kind) of standing bodies that hold it up, or that hold up those ahead of it.
    pub(super) held_by: u8,
    pub(super) noticed: u16,
}

/// The bits of [`Disc::noticed`].
pub(super) mod noticed {
    /// It is behind a friend who is going its way.
    pub(in super::super) const QUEUE: u16 = 1;
    /// It is up against anybody else.
    pub(in super::super) const OBSTACLE: u16 = 2;
    /// It is up against a mate who has arrived.
    pub(in super::super) const CROWD: u16 = 4;
    /// That mate has no room to go further.
    pub(in super::super) const FULL_CROWD: u16 = 8;
    /// It has found no room itself.
    pub(in super::super) const NO_ROOM: u16 = 16;
    /// It is pressed deep into a mate who has arrived.
    pub(in super::super) const CRUSH: u16 = 32;
    /// It is up against a body that it cannot squeeze past.
    pub(in super::super) const BARRIER: u16 = 64;
    /// It has listed bodies to go round.
    pub(in super::super) const BYPASS: u16 = 128;
    /// It is up against a friend who is coming towards it.
    pub(in super::super) const ONCOMING: u16 = 256;
    /// It has lately had to go round bodies.
    pub(in super::super) const DELAY: u16 = 512;
    /// It is feeling its way round a corner, and would lose sight of its aim if it dodged a body that stands.
    pub(in super::super) const CORNER: u16 = 1024;
}

impl Disc {
    #[inline(always)]
    pub(super) fn of(body: &Body, ground: &Ground<'_>, pace: Pace, time_step: f32) -> Self {
        let (agent, point) = (&body.agent, ground.space.point(body.spot.plus(ground.shift)) * FIXED_ONE);
        let mut disc = Self {
            position: IVec2::new(point.x as i64 as i32, point.y as i64 as i32),
            velocity: body.velocity,
            heading: Vec2::ZERO,
            swerve: Vec2::ZERO,
            radius: agent.radius,
            inverse_mass: if body.is_fixture() { 0.0 } else { agent.mass.recip() },
            wanted: 0.0,
            allowed: f32::MAX,
            remaining: 0,
            held_by: 0,
            key: body.target.map_or(NO_KEY, |target| target.key),
            restless: body.restless,
            squeeze: ((body.delay.squeeze - FORBEARANCE) * (255.0 / (1.0 - FORBEARANCE))) as u8,
            side: agent.side,
            layer: agent.layer,
            gait: match body.stance {
                Stance::Loose => Gait::Loose,
                Stance::Placed => Gait::Placed,
                Stance::Holding => Gait::Holding,
            },
            contacts: 0,
            noticed: 0,
        };
        if body.presence != Presence::OnMap {
            (disc.gait, disc.restless) = (Gait::Absent, 0);
        } else if body.is_under_way() {
            let top_speed = (agent.speed * body.throttle * pace.at(ground, body)).min(SPEED_LIMIT);
            disc.set_course(body, ground, top_speed, time_step);
        } else {
            disc.noticed = noticed::NO_ROOM * u16::from(body.has_found_no_room());
        }
        disc
    }

    #[inline(always)]
    fn set_course(&mut self, body: &Body, ground: &Ground<'_>, top_speed: f32, time_step: f32) {
        let space = ground.space;
        let (way, ending, top_speed) = match (&body.way, body.target) {
            (&Way::Velocity(velocity), _) => {
                (velocity.normalize_or_zero(), None, top_speed.min(velocity.length()))
            }
            (&Way::Point(point), _) => {
                (space.way(body.position, point), Some(Ending::Approach(0.0)), top_speed)
            }
            (_, Some(target)) if body.aim.is_last => {
                (space.between(body.spot, target.spot), Some(target.ending), top_speed)
            }
            _ => (
                space.between(body.spot, body.aim.spot),
                body.aim.is_last.then_some(Ending::Enter),
                top_speed,
            ),
        };
        let distance = way.length();
        let left = if let Some(Ending::Approach(short_of)) = ending { distance - short_of } else { distance };
        let is_elsewhere =
            |target: Target| body.aim.is_last && space.floor(target.spot) != space.floor(body.spot);
        if left <= ON_THE_SPOT || top_speed == 0.0 || body.target.is_some_and(is_elsewhere) {
            // It is waiting, and is no part of the crowd at its goal.
            self.key = NO_KEY;
            return;
        }
        (self.heading, self.restless) = (way / distance, SETTLING_TIME);
        let is_steered = matches!(body.way, Way::Velocity(_));
        self.wanted = if is_steered || top_speed * time_step <= left { top_speed } else { left / time_step };
        self.swerve = self.heading.perp() * body.drift;
        self.noticed = noticed::DELAY * u16::from(body.delay.turn != 0.0 || body.delay.obstructed > 0.0);
        self.noticed |= noticed::CORNER * u16::from(body.aim.room == GROPING);
        let brakes = ending.is_some_and(|ending| ending != Ending::Pass);
        self.remaining = if brakes { (left * 256.0) as u16 } else { u16::MAX };
        self.held_by = body.delay.held_by();
        if brakes && self.wanted * self.wanted > body.agent.acceleration * left {
            self.wanted = sqrt(body.agent.acceleration * left);
        }
        if body.delay.is_dithering() {
            // It may be too fast for its corners.
            self.wanted = self.wanted.min(sqrt(body.agent.acceleration)).min(CAREFUL_STRIDE / time_step);
        }
        let is_close_behind =
            matches!(ending, Some(Ending::Approach(_))) && left < CLOSE_BEHIND * 2.0 * self.radius;
        let runs = is_close_behind || matches!(body.way, Way::Point(_));
        self.gait = if runs { Gait::Running } else { Gait::Walking };
        if is_steered {
            // The player steers it round things.
            self.remaining = 0;
        }
    }

    #[inline]
    pub(super) fn stands(&self) -> bool {
        self.gait < Gait::Running
    }

    #[inline]
    pub(super) fn is_fixture(&self) -> bool {
        self.inverse_mass == 0.0
    }

    #[inline]
    pub(super) fn remaining(&self) -> f32 {
        f32::from(self.remaining) * (1.0 / 256.0)
    }

    #[inline]
    pub(super) fn squeeze(&self) -> f32 {
        f32::from(self.squeeze) * (1.0 / 255.0)
    }
}
