//! Changing the moves of a sub-step so that bodies do not overlap, as position-based dynamics does (Müller and others).

use alloc::vec::Vec;

use glam::Vec2;

use crate::crowd::geometry::sqrt;

/// These five are shares of the distance at which two bodies touch. A push of another body may bring two that are
/// nearer than this into contact.
const NEARLY_TOUCHING: f32 = 1.15;
/// Bodies that are further apart than this are left alone, so that a crowd comes to rest.
const SLACK: f32 = 0.97;
/// Bodies that are nearer than this are parted again in the same sub-step.
const DEEP: f32 = 0.96;
/// No push, however strong, brings two bodies of a barrier nearer than this.
const HARD_CORE: f32 = 0.9;
/// Bodies that began the step nearer than this were put there. They part gently, over several steps.
const PILED: f32 = 0.5;
/// A push travels about one body in each round. This many are enough for the queue at a door.
const MOST_ROUNDS: u32 = 12;
/// A move that is taken back can leave a body in the way of another. That seldom happens twice in a row.
const MOST_RETREATS: u32 = 6;
/// In radians, how far askew friends push each other. Otherwise a row along a wall would stay straight, however long.
const SKEW: f32 = 0.02;
/// In cells. A smaller push is only rounding.
const LEAST_PUSH: f32 = 1e-4;

/// Two bodies that may touch during the step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub(super) bodies: [u32; 2],
    /// From the first to the second, as the step begins.
    pub(super) way: Vec2,
    pub(super) distance: f32,
    /// The share of an overlap by which the first gives way. It is NaN if neither does.
    pub(super) share: f32,
}

/// How far a body moves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Move {
    /// In the sub-steps before this one.
    pub(super) earlier: Vec2,
    pub(super) now: Vec2,
}

impl Contact {
    /// The two bodies, and the way between them before this sub-step's moves and after them.
    #[inline]
    fn read(&self, moves: &[Move]) -> ([usize; 2], Vec2, Vec2) {
        let [a, b] = self.bodies.map(|index| index as usize);
        let before = self.way + (moves[b].earlier - moves[a].earlier);
        ([a, b], before, before + (moves[b].now - moves[a].now))
    }

    #[inline]
    fn push(&self, [a, b]: [usize; 2], push: Vec2, moves: &mut [Move]) {
        moves[a].now -= push * self.share;
        moves[b].now += push * (1.0 - self.share);
    }
}

/// Two bodies on one spot part in a direction that their numbers choose.
#[inline]
fn direction(way: Vec2, distance: f32, [a, b]: [usize; 2]) -> Vec2 {
    let scatter = || Vec2::new(((a * 7 + b * 3) % 17) as f32 - 8.5, ((a * 5 + b * 11) % 19) as f32 - 9.5);
    if distance > 1e-4 { way / distance } else { scatter().normalize() }
}

/// Moves overlapping friends apart, one pair after another, and lists the pairs that touch or nearly do.
pub(super) fn separate(contacts: &[Contact], moves: &mut [Move], tight: &mut Vec<Contact>) {
    for contact in contacts {
        let (pair, _, way) = contact.read(moves);
        let (squared, near) = (way.length_squared(), contact.distance * NEARLY_TOUCHING);
        if squared < near * near {
            let (least, piled) = (contact.distance * SLACK, contact.distance * PILED);
            if contact.way.length_squared() > piled * piled {
                tight.push(*contact);
            }
            let distance = sqrt(squared);
            // In a crowd a branch here could not be predicted.
            let depth =
                (contact.distance - distance).min(0.25 * contact.distance) * f32::from(distance < least);
            let normal = direction(way, distance, pair);
            let skew = if pair[0] & 1 == 0 { SKEW } else { -SKEW };
            contact.push(pair, (normal + normal.perp() * skew) * depth, moves);
        }
    }
}

/// Parting one pair can press a body into the next. This goes over them again, until no overlap is deep. `on_push`
/// keeps a pair out of the walls.
pub(super) fn relax(
    tight: &[Contact],
    barriers: &[Contact],
    moves: &mut [Move],
    mut on_push: impl FnMut([usize; 2], &mut [Move]),
) {
    for _ in 0..MOST_ROUNDS {
        let mut is_settled = true;
        for contact in tight {
            let (pair, _, way) = contact.read(moves);
            let least = contact.distance * DEEP;
            if way.length_squared() < least * least {
                let distance = way.length();
                contact.push(pair, direction(way, distance, pair) * (contact.distance - distance), moves);
                on_push(pair, moves);
                is_settled = false;
            }
        }
        part(barriers, moves, |pair, moves| {
            on_push(pair, moves);
            is_settled = false;
        });
        if is_settled {
            return;
        }
    }
}

/// The same for barriers. It comes second, so that it undoes the pushes of friends, and it pushes each body back to the
/// side from which it came.
pub(super) fn part(
    barriers: &[Contact],
    moves: &mut [Move],
    mut on_push: impl FnMut([usize; 2], &mut [Move]),
) {
    for contact in barriers.iter().filter(|contact| !contact.share.is_nan()) {
        let (pair, before, after) = contact.read(moves);
        let least = contact.distance * SLACK;
        if closest_approach(before, after) < least * least {
            let distance = before.length();
            let normal = direction(before, distance, pair);
            // Bodies that began inside each other part gently.
            let wanted = contact.distance.min(distance + 0.25 * contact.distance);
            let depth = wanted - after.dot(normal);
            if depth > LEAST_PUSH {
                contact.push(pair, normal * depth, moves);
                on_push(pair, moves);
            }
        }
    }
}

/// Takes back each move that walls or other barriers have turned into a barrier's hard core.
pub(super) fn retreat(barriers: &[Contact], moves: &mut [Move], mut on_retreat: impl FnMut(usize)) {
    for _ in 0..MOST_RETREATS {
        let mut is_settled = true;
        for contact in barriers {
            let (pair, before, after) = contact.read(moves);
            let core = contact.distance * HARD_CORE;
            let (closest, was) = (closest_approach(before, after), before.length_squared());
            // Bodies that were put deep inside each other have no side to keep to.
            if closest >= (core * core).min(was) || was < core * core / 4.0 {
                continue;
            }
            let closes = [moves[pair[0]].now.dot(before) > 0.0, moves[pair[1]].now.dot(before) < 0.0];
            for (place, is_closing) in pair.into_iter().zip(closes) {
                if (is_closing || closes == [false; 2]) && moves[place].now != Vec2::ZERO {
                    moves[place].now = Vec2::ZERO;
                    on_retreat(place);
                    is_settled = false;
                }
            }
        }
        if is_settled {
            return;
        }
    }
}

/// The square of the least length of a way that changes steadily from `before` to `after`.
#[inline]
fn closest_approach(before: Vec2, after: Vec2) -> f32 {
    let change = after - before;
    let time = (-before.dot(change) / change.length_squared().max(1e-20)).clamp(0.0, 1.0);
    (before + change * time).length_squared()
}
