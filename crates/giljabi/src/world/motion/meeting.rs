//! What two bodies that are near do about each other: queue, swerve, step aside, squeeze past or push.

use alloc::vec::Vec;

use glam::Vec2;

use super::body::{Body, Progress, Route};

/// Bodies heed each other from this many times their touching distance.
pub(super) const NOTICE: f32 = 1.6;
/// Round a disc there is room for six. More means a heap, which a few contacts each are enough to spread.
pub(super) const MOST_CONTACTS: u8 = 12;
/// How fast a body closes the gap to the friend ahead, in gaps a second.
const CLOSING_RATE: f32 = 4.0;
/// The factors on the mass of a standing body: it holds its place against a passer-by, and makes room for one who
/// joins its crowd.
const FIRMNESS: f32 = 4.0;
const YIELDING: f32 = 1.0 / 32.0;
const NO_GOAL: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gait {
    Standing,
    /// Toward a point.
    Running,
    /// Along a route.
    Walking,
}

/// A body for the length of one step, in one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Disc {
    pub(super) position: Vec2,
    pub(super) velocity: Vec2,
    /// Of length 1, or zero if it stands.
    pub(super) heading: Vec2,
    /// How far to turn aside, against a heading of length 1.
    pub(super) swerve: Vec2,
    pub(super) radius: f32,
    /// Infinite for a fixture.
    mass: f32,
    /// The speed that it would like, and the most that those ahead leave it.
    pub(super) wanted: f32,
    pub(super) allowed: f32,
    pub(super) squeeze: f32,
    pub(super) restless: f32,
    pub(super) goal: u32,
    side: u8,
    pub(super) gait: Gait,
    pub(super) contacts: u8,
    pub(super) noticed: u8,
}

/// The bits of [`Disc::noticed`].
pub(super) mod noticed {
    /// It is behind a friend who is going its way.
    pub(in super::super) const QUEUE: u8 = 1;
    /// It is up against anybody else.
    pub(in super::super) const OBSTACLE: u8 = 2;
    /// It is up against one who has arrived at its goal.
    pub(in super::super) const CROWD: u8 = 4;
    /// That one has no room to go further.
    pub(in super::super) const FULL_CROWD: u8 = 8;
    /// It is up against one whom it cannot squeeze past.
    pub(in super::super) const BARRIER: u8 = 64;
    /// It found no room itself.
    pub(super) const NO_ROOM: u8 = 16;
    /// It is pressed deep into another who has arrived.
    pub(in super::super) const CRUSH: u8 = 32;
}

/// Two bodies that may touch during the step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub(super) bodies: [u32; 2],
    pub(super) distance: f32,
    /// The share of an overlap by which the first gives way.
    pub(super) share: f32,
}

impl Disc {
    /// `goal` is the index of its goal's cell.
    #[inline]
    pub(super) fn of(body: &Body, goal: Option<usize>, time_step: f32) -> Self {
        let (build, way) = (&body.build, body.aim.point - body.position);
        let is_held = build.speed == 0.0 || body.progress == Progress::Buried;
        let mut disc = Self {
            position: body.position,
            velocity: body.velocity,
            heading: Vec2::ZERO,
            swerve: Vec2::ZERO,
            radius: build.radius,
            mass: if is_held { f32::INFINITY } else { build.mass },
            wanted: 0.0,
            allowed: f32::MAX,
            squeeze: body.delay.squeeze,
            restless: body.restless,
            goal: goal.map_or(NO_GOAL, |goal| goal as u32),
            side: build.side,
            gait: Gait::Standing,
            contacts: 0,
            noticed: 0,
        };
        if !body.is_under_way() {
            disc.noticed = noticed::NO_ROOM * u8::from(body.has_found_no_room());
            return disc;
        }
        let distance = way.length();
        if distance > 0.02 && !is_held {
            disc.heading = way / distance;
            disc.wanted = (build.speed * body.aim.pace).min(distance / time_step);
            if body.aim.is_last && disc.wanted * disc.wanted > build.acceleration * distance {
                disc.wanted = libm::sqrtf(build.acceleration * distance);
            }
            disc.gait = if matches!(body.route, Route::Point(_)) { Gait::Running } else { Gait::Walking };
            disc.restless = super::body::SETTLING_TIME;
        } else {
            // It is waiting, and is no part of the crowd at its goal.
            disc.goal = NO_GOAL;
        }
        disc
    }

    /// Reacts to `other`, which lies in the direction `toward`. Returns how far it would press into it.
    #[inline(always)]
    fn heed(&mut self, other: &mut Self, toward: Vec2, distance: f32, is_mate: bool) -> f32 {
        let ahead = self.heading.dot(toward);
        if ahead <= 0.0 {
            // Halfway past a stranger, it must not be thrown out again.
            return if !is_mate && self.side == other.side && self.heading.dot(other.heading) <= 0.0 {
                self.squeeze
            } else {
                0.0
            };
        }
        let (reach, is_friend) = (self.radius + other.radius, self.side == other.side);
        let gap = (distance - reach).max(0.0);
        let is_touching = gap < 0.1 * reach;
        let stands = other.gait == Gait::Standing;
        let joins = is_mate && stands;
        if joins && is_touching {
            let is_full = other.noticed & noticed::NO_ROOM != 0;
            self.noticed |= noticed::CROWD | (noticed::FULL_CROWD * u8::from(is_full));
        }

        // Above zero if the other is on its right. With y down, the right of a heading is its `perp`.
        let aside = self.heading.perp_dot(toward) * distance / reach;
        let (right, closeness) = (self.heading.perp(), (1.0 - gap / ((NOTICE - 1.0) * reach)).max(0.0));
        let alike = self.heading.dot(other.heading);
        if is_friend && !stands && (is_mate || alike > 0.5) {
            if ahead + other.heading.dot(toward) > 0.0 && aside.abs() < 0.9 {
                self.allowed =
                    self.allowed.min(other.velocity.dot(self.heading).max(0.0) + gap * CLOSING_RATE);
                self.noticed |= noticed::QUEUE;
                self.swerve += right * (0.3 * closeness).copysign(-aside);
            }
        } else if is_friend || self.gait == Gait::Walking {
            let is_barrier = !is_friend || other.mass == f32::INFINITY;
            self.noticed |=
                (noticed::OBSTACLE | (noticed::BARRIER * u8::from(is_barrier))) * u8::from(is_touching);
            if aside.abs() < 1.0 {
                // Those who meet keep to the right, unless they are clearly past each other on the left.
                let bias = if alike < -0.5 { 0.6 } else { 0.05 };
                let swerve = right * closeness.copysign(bias - aside);
                self.swerve += swerve;
                if stands && is_friend && !joins && self.gait == Gait::Walking {
                    other.swerve -= swerve;
                }
            }
        }
        if is_friend && !joins { self.squeeze } else { 0.0 }
    }
}

/// Lets two discs react to each other, and notes a contact if they may touch within `time_step`.
#[inline]
pub(super) fn meet(discs: &mut [Disc], pair: [usize; 2], time_step: f32, contacts: &mut Vec<Contact>) {
    let Ok([a, b]) = discs.get_disjoint_mut(pair) else { return };
    let (way, reach) = (b.position - a.position, a.radius + b.radius);
    let distance = way.length();
    let toward = way / distance.max(1e-6);
    let is_mate = a.goal == b.goal && a.goal != NO_GOAL && a.side == b.side;
    let squeeze = a.heed(b, toward, distance, is_mate).max(b.heed(a, -toward, distance, is_mate));

    let closing = (a.velocity - b.velocity).dot(toward).max(0.0) * time_step;
    let restless = a.restless.max(b.restless);
    if distance > 1.15 * reach + closing || restless <= 0.0 || a.contacts.max(b.contacts) >= MOST_CONTACTS {
        return;
    }
    if distance < 0.7 * reach && is_mate && a.gait == Gait::Standing && b.gait == Gait::Standing {
        (a.noticed, b.noticed) = (a.noticed | noticed::CRUSH, b.noticed | noticed::CRUSH);
    }
    let firmness = if is_mate { YIELDING } else { FIRMNESS };
    let weight = |disc: &Disc| if disc.gait == Gait::Standing { disc.mass * firmness } else { disc.mass };
    let share = 1.0 / (1.0 + weight(a) / weight(b));
    // Two fixtures have no share.
    if !share.is_nan() {
        let is_fixture = share == 0.0 || share == 1.0;
        let distance_kept = if is_fixture { reach } else { reach * (1.0 - squeeze) };
        contacts.push(Contact { bodies: pair.map(|index| index as u32), distance: distance_kept, share });
        (a.contacts, b.contacts) = (a.contacts + 1, b.contacts + 1);
        (a.restless, b.restless) = (restless, restless);
    }
}
