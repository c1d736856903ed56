//! Telling when a body has arrived, is held up, or has come to rest.

use glam::Vec2;

use super::body::{Body, Ending, Progress, SETTLING_TIME, Way, news};
use super::bypass::rotation;
use super::disc::{Disc, Gait, noticed};
use super::steer::SHORTEST_LIFE;
use crate::crowd::geometry::Ground;

/// In cells: a body this near to its target has arrived.
const ARRIVED_WITHIN: f32 = 0.1;
/// In seconds with no headway: when a body beside its goal takes that as occupied, and when any gives up.
const TIME_TO_MAKE_DO: f32 = 2.0;
const TIME_TO_GIVE_UP: f32 = 10.0;
/// In seconds of lingering, when a body that goes to and fro does the same. Every other remedy has failed by then.
const TIME_TO_STOP_LINGERING: f32 = 16.0;
/// In seconds, how long a body that is held up takes to squeeze right through its friends, and to stop doing so. In the
/// open it waits longer, as a jam there soon dissolves.
const TIME_TO_SQUEEZE: f32 = 1.3;
const TIME_TO_SQUEEZE_IN_THE_OPEN: f32 = 6.0;
const TIME_TO_RELAX: f32 = 1.5;
/// In diameters: in a passage that is narrower than this, two streams cannot form lanes.
const NARROW: f32 = 3.0;
/// In seconds of pressing against a crowd in vain: when a body takes it as full, and when it does if the one ahead has.
const TIME_TO_FIND_NO_ROOM: f32 = 3.0;
const TIME_TO_AGREE: f32 = 0.2;
/// A body that has arrived takes its crowd as full once it has been crushed for this long.
const TIME_TO_FEEL_CRUSHED: f32 = 1.0;
/// A body is held up while it has less than this share of the speed that it wants.
const HELD_UP: f32 = 0.2;
/// In cells, how far a body must go to get clear away from where it lingers. Its time there counts in full from this
/// speed on, in cells a second, as a slower body needs longer.
const CLEAR_AWAY: f32 = 2.5;
const BRISK: f32 = 3.0;
/// In cells a second: a body that is held up uses up its aim as if it walked this fast, so that it still looks again.
const LEAST_AGEING: f32 = 0.6;
/// In seconds, how long its facing takes to follow its course. That smooths away the jostling of a crowd.
const GAZE_LAG: f32 = 0.25;
/// In radians: a moving body does not turn by less than this.
const UNNOTICED_TURN: f32 = 0.005;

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
            delay.strayed += delay.headway;
            if delay.strayed.length_squared() > CLEAR_AWAY * CLEAR_AWAY {
                (delay.strayed, delay.lingering) = (Vec2::ZERO, 0.0);
            }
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
            self.note_delay(disc, ground, time_step);
        } else {
            self.delay.squeeze = (self.delay.squeeze - time_step).max(0.0);
        }
        self.judge_progress(disc, ground);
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
            let course = 0.5 * disc.wanted * disc.heading + self.velocity;
            let scale = course.abs().max_element().max(disc.wanted).max(1e-6);
            self.gaze += (course * scale.recip() - self.gaze) * (time_step / GAZE_LAG).min(1.0);
        }
        let (along, aside) = (self.facing.dot(self.gaze), self.facing.perp_dot(self.gaze));
        if self.facing == self.gaze || !disc.stands() && aside.abs() < UNNOTICED_TURN * along {
            return;
        }
        let Some(wanted) = self.gaze.try_normalize() else { return };
        let most = (self.agent.turn_rate * time_step).min(3.0);
        // A chord is shorter than its arc, and this factor makes up for that.
        let chord = most * (1.0 - most * most / 24.0);
        if self.facing.distance_squared(wanted) <= chord * chord {
            self.facing = wanted;
            self.gaze = if disc.stands() { wanted } else { self.gaze };
        } else {
            self.facing = self.facing.rotate(rotation(most.copysign(aside))).normalize_or(wanted);
        }
    }

    #[inline]
    fn note_delay(&mut self, disc: &Disc, ground: &Ground<'_>, time_step: f32) {
        let delay = &mut self.delay;
        let seen = disc.noticed & !(noticed::BYPASS | noticed::ONCOMING | noticed::DELAY | noticed::CORNER);
        let only_queues = seen & (noticed::QUEUE | noticed::OBSTACLE) == noticed::QUEUE;
        let is_going_round = delay.turn != 0.0 && !delay.is_sealed;
        let speed = if is_going_round { self.velocity.length() } else { self.velocity.dot(disc.heading) };
        let is_slowed = speed < HELD_UP * disc.wanted || delay.is_dithering();
        let is_narrow = || ground.is_narrower_than(NARROW * 2.0 * disc.radius, self.spot, disc.heading);
        let meets_solids = delay.meets_solids();
        let has_fixed_target =
            self.target.is_some_and(|target| !matches!(target.ending, Ending::Approach(_)));
        if has_fixed_target && seen & noticed::QUEUE == 0 {
            delay.lingering += time_step * (disc.wanted.min(self.agent.acceleration) / BRISK).min(1.0);
        }
        // To squeeze to the front of a crowd that enemies have stopped would only make a pile.
        let is_shut_out = delay.is_sealed && meets_solids && disc.noticed & noticed::ONCOMING == 0;
        let change = match is_slowed && !only_queues && !is_shut_out {
            false => -1.0 / TIME_TO_RELAX,
            true if delay.is_sealed || is_narrow() => 1.0 / TIME_TO_SQUEEZE,
            true => 1.0 / TIME_TO_SQUEEZE_IN_THE_OPEN,
        };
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
        // Slow bodies get longer, and one with nobody near is only slow. One that goes round others may go to and fro.
        if seen != 0 || is_going_round || is_slowed && self.velocity.length() < 0.1 * self.agent.acceleration
        {
            let time = time_step * (disc.wanted / (4.0 * disc.radius)).min(1.0);
            // Friends give way in the end, so time among them does not count.
            let is_among_friends = match seen {
                _ if is_shut_out && delay.seconds >= TIME_TO_MAKE_DO => false,
                0 => (is_going_round || disc.swerve != Vec2::ZERO || disc.contacts > 0) && !meets_solids,
                seen => seen & noticed::BARRIER == 0,
            };
            delay.seconds += time;
            delay.in_vain += if is_among_friends { 0.0 } else { time };
        }
    }

    #[inline]
    fn judge_progress(&mut self, disc: &Disc, ground: &Ground<'_>) {
        let Some(target) = self.target else { return };
        if target.ending == Ending::Gather {
            let is_within =
                |near: f32| ground.space.between(self.spot, target.spot).length_squared() < near * near;
            let beside = 0.5 + 3.0 * self.agent.radius;
            if disc.noticed & noticed::ONCOMING != 0 && is_within(2.0 * beside) {
                // A friend who comes towards it will not stay on its goal.
                self.delay.seconds = self.delay.seconds.min(TIME_TO_MAKE_DO / 2.0);
            }
            let is_occupied = self.delay.seconds.max(self.delay.obstructed) >= TIME_TO_MAKE_DO
                || self.delay.is_dithering() && disc.contacts > 0;
            let is_there = || is_within(if is_occupied { beside } else { ARRIVED_WITHIN });
            let sees_it = || !matches!(self.way, Way::Unplanned) || ground.is_clear(self.spot, target.spot);
            if self.aim.is_last && self.progress == Progress::Moving && is_there() && sees_it()
                || self.has_found_no_room()
            {
                return self.finish(Progress::Arrived);
            }
        }
        if self.delay.lingering >= TIME_TO_STOP_LINGERING {
            let distance = ground.space.between(self.spot, target.spot).length();
            if self.delay.meets_solids() || disc.noticed & noticed::BARRIER != 0 {
                return self.finish(Progress::Stuck);
            } else if target.ending != Ending::Pass && disc.contacts > 0 && distance < 2.0 * CLEAR_AWAY {
                return self.finish(Progress::Arrived);
            }
        }
        let can_give_up = !matches!(target.ending, Ending::Approach(_));
        if can_give_up && (self.delay.in_vain >= TIME_TO_GIVE_UP || self.agent.speed == 0.0) {
            self.finish(Progress::Stuck);
        }
    }
}
