//! What two bodies that are near do about each other: queue, swerve, step aside, go round, squeeze past or push.

use alloc::vec::Vec;

use glam::Vec2;

use super::bypass::{Obstacles, kind};
use super::collision::Contact;
use super::disc::{Disc, FIXED_ONE, Gait, NO_KEY, noticed};
use super::index::Index;
use crate::crowd::agent::Alliances;
use crate::crowd::geometry::Space;
use crate::error::Result;

/// Bodies react to each other from this many times their touching distance.
pub(super) const NOTICE: f32 = 1.6;
/// Round a disc there is room for six. More means a pile, which a few contacts each are enough to spread.
const MOST_CONTACTS: u8 = 12;
/// How fast a body closes the gap to the friend ahead, in gaps a second.
const CLOSING_RATE: f32 = 4.0;
/// The factors on the mass of a standing body: it holds its place against a passer-by, and makes room for a mate who
/// joins its crowd.
const FIRMNESS: f32 = 4.0;
const YIELDING: f32 = 1.0 / 32.0;
/// A body walks through the enemies that it outweighs by this factor, as they give way easily.
const OVERWHELMING: f32 = 16.0;
/// A body overtakes a friend who wants less than this share of its own speed.
const SLOW: f32 = 0.7;
/// A friend who moves at less than this share of a body's speed has stalled in front of it.
const STALLED: f32 = 0.4;
/// The factor on the mass of a body that is behind a friend who goes the same way. Two that enter a door together
/// would otherwise wedge each other in it.
const FOLLOWING: f32 = 0.125;
/// How far a body that touches another turns aside, against a heading of length 1. It dodges one that would run into it,
/// and edges out from behind a friend who goes the same way.
const DODGING: f32 = 1.8;
const FANNING_OUT: f32 = 0.03;
/// In touching distances: a body dodges to the right unless the other is this far to its right. So two that meet exactly
/// head on choose the same hand.
const PASSING_BIAS: f32 = 0.03;
/// In touching distances: a friend that is less far to one side is in line with a body.
const IN_LINE: f32 = 0.9;
/// A friend is abreast of a body while the cosine of its bearing is above this.
const ABREAST: f32 = -0.4;
/// How many close pairs are fetched from memory together. A large crowd's discs are not in the cache.
const PAIRS_AT_ONCE: usize = 32;

/// What the close pairs of a step have found.
#[derive(Clone, Debug, Default)]
pub(super) struct Meetings {
    pub(super) is_awake: Vec<bool>,
    /// Between friends, who may overlap.
    pub(super) contacts: Vec<Contact>,
    /// Between enemies, or with a fixture. These bodies never pass through each other.
    pub(super) barriers: Vec<Contact>,
    /// For each body. An entry is valid only if its disc has noticed [`noticed::BYPASS`].
    pub(super) obstacles: Vec<Obstacles>,
}

/// Where the second body of a pair is, from the first.
#[derive(Clone, Copy, Default)]
struct Bearing {
    way: Vec2,
    /// Of length 1.
    toward: Vec2,
    distance: f32,
}

impl Bearing {
    #[inline(always)]
    fn of(way: Vec2) -> Self {
        let distance = way.length();
        Self { way, toward: way * distance.max(1e-6).recip(), distance }
    }
}

/// How one body of a pair sees the other.
#[derive(Clone, Copy)]
struct Encounter {
    /// Of length 1.
    toward: Vec2,
    distance: f32,
    /// The distance at which they touch.
    reach: f32,
    is_friend: bool,
    is_mate: bool,
}

impl Meetings {
    pub(super) fn reset(&mut self, bodies: usize) {
        self.is_awake.clear();
        self.obstacles.resize(bodies, Obstacles::NONE);
        self.contacts.clear();
        self.contacts.reserve(bodies * usize::from(MOST_CONTACTS) / 2);
        self.barriers.clear();
        self.barriers.reserve(2 * bodies);
    }

    pub(super) fn meet(
        &mut self,
        index: &Index,
        space: &Space,
        discs: &mut [Disc],
        alliances: Alliances,
        time_step: f32,
    ) -> Result<()> {
        let is_awake = core::mem::take(&mut self.is_awake);
        let wrapping = space.frame.wraps().then_some(space);
        let (mut batch, mut waiting) = ([[0; 2]; PAIRS_AT_ONCE], 0);
        let mut meet_all = |discs: &mut [Disc], pairs: &[[u32; 2]]| {
            // The roots are taken in a loop of their own, where no branch has to wait for them.
            let mut bearings = [Bearing::default(); PAIRS_AT_ONCE];
            for (bearing, &[a, b]) in bearings.iter_mut().zip(pairs) {
                *bearing = Bearing::of(way_between(&discs[a as usize], &discs[b as usize], wrapping));
            }
            for (&bearing, &pair) in bearings.iter().zip(pairs) {
                self.meet_pair(discs, pair.map(|place| place as usize), bearing, &alliances, time_step);
            }
        };
        index.pairs(&is_awake, |a, b, is_outlier| {
            let pair = [a as u32, b as u32];
            if is_outlier {
                discs[a].contacts = 0;
                return meet_all(discs, &[pair]);
            }
            (batch[waiting], waiting) = (pair, (waiting + 1) % PAIRS_AT_ONCE);
            if waiting == 0 {
                meet_all(discs, &batch);
            }
        })?;
        meet_all(discs, &batch[..waiting]);
        self.is_awake = is_awake;
        Ok(())
    }

    /// Lets two discs react to each other, and notes a contact if they may touch within `time_step`.
    #[inline(always)]
    fn meet_pair(
        &mut self,
        discs: &mut [Disc],
        pair: [usize; 2],
        Bearing { way, toward, distance }: Bearing,
        alliances: &Alliances,
        time_step: f32,
    ) {
        let Ok([a, b]) = discs.get_disjoint_mut(pair) else { return };
        if a.layer != b.layer || a.gait.min(b.gait) == Gait::Absent {
            return;
        }
        let reach = a.radius + b.radius;
        let is_friend = alliances.is_allied(a.side, b.side);
        let is_mate = (a.key == b.key) & (a.key != NO_KEY) & is_friend;
        let seen = Encounter { toward, distance, reach, is_friend, is_mate };
        let mut squeeze = 0.0_f32;
        if !a.stands() {
            squeeze = a.react(b, seen, &mut self.obstacles[pair[0]]);
        }
        if !b.stands() {
            squeeze =
                squeeze.max(b.react(a, Encounter { toward: -toward, ..seen }, &mut self.obstacles[pair[1]]));
        }

        let restless = a.restless.max(b.restless);
        let is_barrier = !is_friend || a.is_fixture() || b.is_fixture();
        let closing = (a.velocity - b.velocity).dot(toward).max(0.0);
        // Friends may push a body towards a barrier faster than it walks.
        let margin = if is_barrier {
            NOTICE * reach + (closing + a.wanted + b.wanted) * time_step
        } else {
            1.15 * reach + closing * time_step
        };
        // Only bodies that were put inside each other can have many barriers, and those keep to no side.
        let is_limited = !is_barrier || distance < 0.4 * reach;
        if distance > margin || restless == 0 || is_limited && a.contacts.max(b.contacts) >= MOST_CONTACTS {
            return;
        }
        if distance < 0.7 * reach && is_mate && a.stands() && b.stands() {
            (a.noticed, b.noticed) = (a.noticed | noticed::CRUSH, b.noticed | noticed::CRUSH);
        }
        let contact = Contact {
            bodies: pair.map(|index| index as u32),
            way,
            distance: reach,
            share: share(a, b, seen),
        };
        if is_barrier {
            self.barriers.push(contact);
        } else {
            self.contacts.push(Contact { distance: reach * (1.0 - squeeze), ..contact });
        }
        (a.contacts, b.contacts) = (a.contacts + u8::from(is_limited), b.contacts + u8::from(is_limited));
        (a.restless, b.restless) = (restless, restless);
    }
}

#[inline(always)]
fn way_between(a: &Disc, b: &Disc, wrapping: Option<&Space>) -> Vec2 {
    let Some(space) = wrapping else {
        return b.position.wrapping_sub(a.position).as_vec2() * (1.0 / FIXED_ONE as f32);
    };
    // A period may be more than half of what the fixed point holds, so each image is tried before the result overflows.
    let (way, period) = (b.position.wrapping_sub(a.position), (space.exact_period() * FIXED_ONE).to_array());
    let part = |axis: usize| {
        let (way, period) = (way[axis], period[axis] as i64 as i32);
        let images = [way, way.wrapping_sub(period), way.wrapping_add(period)];
        images.into_iter().min_by_key(|way| way.unsigned_abs()).unwrap_or(way) as f32
    };
    Vec2::new(part(0), part(1)) * (1.0 / FIXED_ONE as f32)
}

/// The share of an overlap by which `a` gives way, or NaN if neither body does.
#[inline(always)]
fn share(a: &Disc, b: &Disc, seen: Encounter) -> f32 {
    let keeps_place = |disc: &Disc| disc.gait == Gait::Holding || disc.gait == Gait::Placed && seen.is_friend;
    let pliancy = if seen.is_mate { 1.0 / YIELDING } else { 1.0 / FIRMNESS };
    let lightness = |disc: &Disc, other: &Disc| match (keeps_place(disc), keeps_place(other)) {
        // Two that keep their places must still part if they overlap.
        (true, false) => 0.0,
        _ if disc.stands() => disc.inverse_mass * pliancy,
        _ => disc.inverse_mass,
    };
    let goes_alike =
        seen.is_friend & !a.stands() & !b.stands() & (seen.is_mate | (a.heading.dot(b.heading) > 0.5));
    let leads = (a.heading + b.heading).dot(seen.toward) <= 0.0;
    let factor = |leads: bool| if goes_alike & leads { FOLLOWING } else { 1.0 };
    let (of_a, of_b) = (lightness(a, b) * factor(leads), lightness(b, a) * factor(!leads));
    of_a / (of_a + of_b)
}

impl Disc {
    /// Has a moving disc react to `other`. Returns how far it would press into it.
    #[inline(always)]
    fn react(&mut self, other: &mut Self, seen: Encounter, obstacles: &mut Obstacles) -> f32 {
        let Encounter { toward, distance, reach, is_friend, is_mate } = seen;
        let (gap, alike) = ((distance - reach).max(0.0), self.heading.dot(other.heading));
        let is_barrier = !is_friend || other.is_fixture();
        let goes_alike = is_friend & !other.stands() & (is_mate | (alike > 0.5));
        let is_behind = (self.heading + other.heading).dot(toward) > 0.0;
        let obstacle = match other.gait {
            Gait::Running | Gait::Walking => {
                // So a crowd flows round standing bodies, and does not queue behind the first who has met them.
                let is_held = is_behind & (other.velocity.dot(self.heading) < STALLED * self.wanted);
                let held = kind::behind(other.held_by) * u8::from(is_held);
                let is_slow = (held == 0) & (other.wanted < SLOW * self.wanted) & (self.squeeze() == 0.0);
                (held | (kind::SLOW * u8::from(is_slow))) * u8::from(goes_alike)
            }
            Gait::Loose | Gait::Placed
                if !is_friend && other.inverse_mass > OVERWHELMING * self.inverse_mass =>
            {
                0
            }
            _ if is_barrier => kind::SOLID,
            Gait::Loose => 0,
            _ if is_mate => kind::MATE,
            _ => kind::FRIEND,
        };
        if obstacle != 0 && gap < self.remaining() {
            if self.noticed & noticed::BYPASS == 0 {
                (self.noticed, *obstacles) = (self.noticed | noticed::BYPASS, Obstacles::NONE);
            }
            obstacles.add(obstacle, self.heading, toward, reach / distance);
        }

        let ahead = self.heading.dot(toward);
        if ahead <= 0.0 {
            // Halfway past a stranger, it must not be thrown out again.
            let is_beside = goes_alike & (ahead > ABREAST);
            return self.squeeze() * f32::from(is_beside | !is_mate & is_friend & (alike <= 0.0));
        }
        let is_touching = gap < 0.1 * reach;
        let joins = is_mate && other.stands();
        if joins && is_touching {
            let is_full = other.noticed & noticed::NO_ROOM != 0;
            self.noticed |= noticed::CROWD | (noticed::FULL_CROWD * u16::from(is_full));
        }
        // Above zero if the other is on its right. With y down, the right of a heading is its `perp`.
        let aside = self.heading.perp_dot(toward) * distance / reach;
        let (right, closeness) = (self.heading.perp(), (1.0 - gap / ((NOTICE - 1.0) * reach)).max(0.0));
        if goes_alike {
            if is_behind & (aside.abs() < IN_LINE) {
                let limit = other.velocity.dot(self.heading).max(0.0) + gap * CLOSING_RATE;
                let overtakes = obstacle != 0 && gap < self.remaining();
                let allowed = if overtakes { &mut obstacles.allowed } else { &mut self.allowed };
                *allowed = allowed.min(limit);
                self.noticed |= noticed::QUEUE;
                self.swerve += right * (FANNING_OUT * closeness).copysign(-aside);
            }
        } else if is_friend || self.gait == Gait::Walking {
            self.noticed |=
                (noticed::OBSTACLE | (noticed::BARRIER * u16::from(is_barrier))) * u16::from(is_touching);
            self.noticed |= noticed::ONCOMING * u16::from(is_friend && is_touching && alike < -0.5);
            // Two whose ways cross see each other come along their relative velocity, and dodge across that.
            let course =
                (self.heading * self.wanted - other.heading * other.wanted).normalize_or(self.heading);
            let (aside, right) = (course.perp_dot(toward) * distance / reach, course.perp());
            if aside.abs() < 1.0 && course.dot(toward) > 0.0 && obstacle == 0 && self.remaining() > 0.0 {
                // Those who meet keep to the right, unless they are clearly past each other on the left.
                let swerve = right * (closeness * DODGING).copysign(PASSING_BIAS - aside);
                if !other.stands() || self.noticed & noticed::CORNER == 0 {
                    self.swerve += swerve;
                }
                if other.stands() && is_friend && !joins && self.gait == Gait::Walking {
                    other.swerve -= swerve;
                }
            }
        }
        if is_friend && !joins { self.squeeze() } else { 0.0 }
    }
}
