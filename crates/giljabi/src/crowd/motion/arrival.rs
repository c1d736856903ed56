//! Telling when a body has arrived, is held up, or has come to rest.

use alloc::vec::Vec;

use glam::Vec2;

use super::body::{Body, Ending, Progress, SETTLING_TIME, Way, news};
use super::bypass::rotation;
use super::disc::{Disc, Gait, NO_KEY, noticed};
use super::steer::SHORTEST_LIFE;
use crate::crowd::geometry::{Ground, Grounds};

/// In cells: a body this near to its target has arrived.
const ARRIVED_WITHIN: f32 = 0.1;
/// In seconds with no headway: when a body beside its goal takes that as occupied, and when any gives up.
const TIME_TO_MAKE_DO: f32 = 2.0;
const TIME_TO_GIVE_UP: f32 = 10.0;
/// In seconds, how long a body that is held up takes to squeeze right through its friends, and to stop doing so. In the
/// open it waits longer, as a jam there soon dissolves.
const TIME_TO_SQUEEZE: f32 = 1.3;
const TIME_TO_SQUEEZE_IN_THE_OPEN: f32 = 3.0;
const TIME_TO_RELAX: f32 = 1.5;
/// In seconds of pressing against a crowd in vain: when a body takes it as full, and when it does if the one ahead has.
const TIME_TO_FIND_NO_ROOM: f32 = 3.0;
const TIME_TO_AGREE: f32 = 0.2;
/// A body that has arrived takes its crowd as full once it has been crushed for this long.
const TIME_TO_FEEL_CRUSHED: f32 = 1.0;
/// A body is held up while it has less than this share of the speed that it wants.
const HELD_UP: f32 = 0.3;
/// In cells a second: a body that is held up uses up its aim as if it walked this fast, so that it still looks again.
const LEAST_AGEING: f32 = 0.6;
/// In seconds, how long its facing takes to follow its course. That smooths away the jostling of a crowd.
const GAZE_LAG: f32 = 0.25;
/// In diameters, how much room a body wants on each side before it stops, so that it plugs no door.
const ELBOW_ROOM: f32 = 2.5;
/// In radii of the crowd that its mates would form, how far from the goal a body may turn back with those who leave it.
/// A crowd on the move is about this long. The crowd must be at least this many times as wide as the body.
const TURNING_CROWD: f32 = 3.0;
const LEAST_TURNING_CROWD: f32 = 4.0;
/// The share of the ground that a crowd at rest covers.
pub(crate) const PACKING: f32 = 0.8;

impl Body {
    #[inline]
    pub(super) fn has_found_no_room(&self) -> bool {
        self.delay.in_crowd >= TIME_TO_FIND_NO_ROOM
    }

    /// Takes stock after a step in which it has moved by `moved`.
    #[inline]
    pub(super) fn review(
        &mut self,
        disc: &Disc,
        ground: &Ground<'_>,
        moved: Vec2,
        has_met_wall: bool,
        time_step: f32,
    ) {
        if disc.gait == Gait::Absent {
            self.restless = 0;
            return;
        }
        if moved != Vec2::ZERO {
            self.show_move(ground, moved);
        }
        self.turn(disc, time_step);
        self.restless = disc.restless.saturating_sub((time_step * 1000.0) as u16 + 1);
        let delay = &mut self.delay;
        delay.headway += moved;
        let headway = if disc.stands() { 0.5 } else { 2.0 } * disc.radius;
        if delay.headway.length_squared() > headway * headway {
            (delay.headway, delay.seconds) = (Vec2::ZERO, 0.0);
            delay.in_vain = if delay.is_sealed { delay.in_vain } else { 0.0 };
            self.restless = SETTLING_TIME;
        }
        if self.velocity != Vec2::ZERO {
            self.restless = self.restless.max(1);
        }
        if self.progress == Progress::Arrived && !self.has_found_no_room() {
            let change = if disc.noticed & noticed::CRUSH == 0 { -1.0 } else { 1.0 };
            let change = change * time_step * TIME_TO_FIND_NO_ROOM / TIME_TO_FEEL_CRUSHED;
            self.delay.in_crowd = (self.delay.in_crowd + change).max(0.0);
        }
        if !self.is_under_way() {
            return;
        }
        let life = if has_met_wall { self.aim.life.min(SHORTEST_LIFE) } else { self.aim.life };
        self.aim.life = life - moved.length().max(LEAST_AGEING * time_step);
        if disc.gait == Gait::Walking {
            self.note_delay(disc, ground.is_free(self.spot.cell), time_step);
        } else {
            self.delay.squeeze = (self.delay.squeeze - time_step).max(0.0);
        }
        self.judge_progress(ground);
    }

    /// Updates the position that users see.
    #[inline]
    fn show_move(&mut self, ground: &Ground<'_>, moved: Vec2) {
        self.position = ground.position(self.spot);
        if ground.space.frame.wraps() {
            let start = self.position - ground.space.difference(moved);
            if start.distance_squared(self.previous) > 0.25 {
                (self.previous, self.news) = (start, self.news | news::JUMPED);
            }
        }
    }

    /// Turns its facing towards its course. Being pushed does not turn it.
    #[inline]
    fn turn(&mut self, disc: &Disc, time_step: f32) {
        if !disc.stands() {
            // Its velocity counts for more than its aim while it is fast, and for nothing when it is held up.
            let course = 0.5 * disc.heading + self.velocity / disc.wanted.max(1e-6);
            self.gaze += (course.clamp_length_max(1.0) - self.gaze) * (time_step / GAZE_LAG).min(1.0);
        }
        if self.facing == self.gaze {
            return;
        }
        let Some(wanted) = self.gaze.try_normalize() else { return };
        let most = rotation((self.agent.turn_rate * time_step).min(3.0));
        if self.facing.dot(wanted) >= most.x {
            self.facing = wanted;
            self.gaze = if disc.stands() { wanted } else { self.gaze };
        } else {
            let turn = Vec2::new(most.x, most.y.copysign(self.facing.perp_dot(wanted)));
            self.facing = self.facing.rotate(turn).normalize_or(wanted);
        }
    }

    #[inline]
    fn note_delay(&mut self, disc: &Disc, has_room: bool, time_step: f32) {
        let (delay, seen) = (&mut self.delay, disc.noticed & !(noticed::BYPASS | noticed::ONCOMING));
        let only_queues = seen & (noticed::QUEUE | noticed::OBSTACLE) == noticed::QUEUE;
        let is_going_round = delay.turn != 0.0 && !delay.is_sealed;
        let speed = if is_going_round { self.velocity.length() } else { self.velocity.dot(disc.heading) };
        let is_slowed = speed < HELD_UP * disc.wanted;
        let patience =
            if has_room && !delay.is_sealed { TIME_TO_SQUEEZE_IN_THE_OPEN } else { TIME_TO_SQUEEZE };
        let change = if is_slowed && !only_queues { 1.0 / patience } else { -1.0 / TIME_TO_RELAX };
        // Should a queue run in a ring, it has no head, and all slowly begin to press.
        let least = (delay.seconds / TIME_TO_GIVE_UP - 1.0).clamp(0.0, 1.0);
        delay.squeeze = (delay.squeeze + change * time_step).clamp(least, 1.0);
        let pressing = match seen {
            seen if seen & noticed::FULL_CROWD != 0 => TIME_TO_FIND_NO_ROOM / TIME_TO_AGREE,
            _ if !is_slowed => -0.5,
            seen if seen & (noticed::CROWD | noticed::QUEUE) == noticed::CROWD => 1.0,
            _ => 0.0,
        };
        delay.in_crowd = (delay.in_crowd + pressing * time_step).max(0.0);
        // Slow bodies get longer, and one with nobody near is only slow.
        if seen != 0 || is_slowed && self.velocity.length() < 0.1 * self.agent.acceleration {
            let time = time_step * (disc.wanted / (4.0 * disc.radius)).min(1.0);
            // Friends give way in the end, so time among them does not count.
            let is_among_friends = seen != 0 && seen & noticed::BARRIER == 0;
            delay.seconds += time;
            delay.in_vain += if is_among_friends { 0.0 } else { time };
        }
    }

    #[inline]
    fn judge_progress(&mut self, ground: &Ground<'_>) {
        let Some(target) = self.target else { return };
        if target.ending == Ending::Gather {
            let is_occupied = self.delay.seconds.max(self.delay.obstructed) >= TIME_TO_MAKE_DO;
            let near = if is_occupied { 0.5 + 3.0 * self.agent.radius } else { ARRIVED_WITHIN };
            let is_there = || ground.space.between(self.spot, target.spot).length_squared() < near * near;
            let sees_it = || !matches!(self.way, Way::Unplanned) || ground.is_clear(self.spot, target.spot);
            if self.aim.is_last && self.progress == Progress::Moving && is_there() && sees_it()
                || self.has_found_no_room()
            {
                return self.finish(Progress::Arrived);
            }
        }
        let can_give_up = !matches!(target.ending, Ending::Approach(_));
        if can_give_up && (self.delay.in_vain >= TIME_TO_GIVE_UP || self.agent.speed == 0.0) {
            self.finish(Progress::Stuck);
        }
    }
}

/// The crowds at their goals that somebody has come up against in this step.
#[derive(Clone, Debug, Default)]
pub(super) struct Gatherings {
    joiners: Vec<u32>,
    /// By key and layer, the sums of the squared radii of those who have arrived, are on their way there, and have left.
    sizes: Vec<((u32, u8), [f32; 3])>,
}

impl Gatherings {
    pub(super) fn reset(&mut self, bodies: usize) {
        self.joiners.clear();
        self.joiners.reserve(bodies);
        self.sizes.clear();
        self.sizes.reserve(bodies);
    }

    #[inline]
    pub(super) fn note(&mut self, place: usize, body: &Body, disc: &Disc) {
        let gathers = || body.target.is_some_and(|target| target.ending == Ending::Gather);
        if disc.noticed & (noticed::CROWD | noticed::ONCOMING) != 0 && body.is_under_way() && gathers() {
            self.joiners.push(place as u32);
            self.sizes.push(((disc.key, disc.layer), [0.0; 3]));
        }
    }

    /// Lets each body that touches the crowd at its goal join it, if that keeps the crowd round. If the first to
    /// arrive leave again at once, no crowd forms there. So a body also arrives when it meets them among its many mates.
    pub(super) fn admit(
        &mut self,
        grounds: &mut Grounds<'_>,
        bodies: &mut [Body],
        discs: &[Disc],
        changed: &mut Vec<u32>,
    ) {
        let sizes = &mut self.sizes;
        if sizes.is_empty() {
            return;
        }
        sizes.sort_unstable_by_key(|size| size.0);
        sizes.dedup_by_key(|size| size.0);
        for disc in discs.iter().filter(|disc| disc.key != NO_KEY) {
            if let Ok(found) = sizes.binary_search_by_key(&(disc.key, disc.layer), |size| size.0) {
                sizes[found].1[usize::from(!disc.stands())] += disc.radius * disc.radius;
            }
        }
        if self.joiners.iter().any(|&place| discs[place as usize].noticed & noticed::CROWD == 0) {
            for (body, key) in bodies
                .iter()
                .filter(|body| body.is_under_way())
                .filter_map(|body| Some((body, body.came_from?)))
            {
                if let Ok(found) = sizes.binary_search_by_key(&(key, body.agent.layer), |size| size.0) {
                    sizes[found].1[2] += body.agent.radius * body.agent.radius;
                }
            }
        }
        for place in self.joiners.iter().map(|&place| place as usize) {
            let (body, disc) = (&mut bodies[place], &discs[place]);
            let found = sizes.partition_point(|size| size.0 < (disc.key, disc.layer));
            let (ground, Some(target)) = (grounds.of(body.agent.class), body.target) else { continue };
            let ([arrived, coming, left], radius) = (sizes[found].1, |area: f32| libm::sqrtf(area / PACKING));
            let is_large = radius(coming + left) > LEAST_TURNING_CROWD * disc.radius;
            let edge = match disc.noticed & noticed::CROWD {
                0 if left > 0.0 && is_large => TURNING_CROWD * radius(coming + left),
                0 => continue,
                _ => radius(arrived) + disc.radius,
            };
            let way = ground.space.between(body.spot, target.spot);
            let side = way.normalize_or_zero().perp() * (ELBOW_ROOM * 2.0 * disc.radius);
            let is_clear = |side: Vec2| {
                let from = ground.space.settle(body.spot.plus(side));
                from.is_some_and(|from| ground.view.is_open(from.cell) && ground.is_clear(from, target.spot))
            };
            if way.length() <= edge && [side, Vec2::ZERO, -side].into_iter().all(is_clear) {
                body.finish(Progress::Arrived);
                changed.push(place as u32);
            }
        }
    }
}
