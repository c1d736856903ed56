//! What each unit has been told, and what it does about that in each step.

use alloc::sync::Arc;

use glam::Vec2;

use super::geometry::{Ground, Spot};
use super::motion::{Ending, Presence, Stance, Target, Way, kind};
use super::navigation::Need;
use super::order::{Area, Waypoints};
use super::{Crowd, Event, Formation, Hindrance, Order, Progress, Task, UnitId};
use crate::geom::Pos;

/// In cells: a unit keeps its route while it waits for one to a goal that is this near to the old goal, or nearer than
/// this share of the distance that is left.
const SAME_GOAL: f32 = 1.5;
const SAME_GOAL_SHARE: f32 = 0.2;
/// In cells, how near a unit comes to a waypoint. One that is held up makes do with being in the crowd round it.
const PASSING_DISTANCE: f32 = 0.4;
const HELD_UP_PASSING: f32 = 3.0;
/// A follower aims for this share of its distance, and stops at that share. So small moves of its leader do not move it.
const FOLLOWING_AIM: f32 = 0.7;
const FOLLOWING_STOP: f32 = 0.9;
/// In cells. Bodies that touch rest a little apart.
const LEAST_FOLLOWING_DISTANCE: f32 = 0.08;
/// In cells, how far a unit of a formation may be pushed from its place before it walks back.
const OUT_OF_PLACE: f32 = 0.25;

/// The high bits of a [`Target::key`] that is not the index of a cell.
pub(super) mod key {
    pub(crate) const AREA: u32 = 0b10 << 30;
    pub(crate) const LEADER: u32 = 0b110 << 29;
    pub(crate) const PLACE: u32 = 0b111 << 29;
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) id: UnitId,
    pub(crate) task: Task,
    /// The index of the waypoint that it is going to.
    pub(super) leg: u32,
    /// The number of its group, or 0.
    pub(super) group: u64,
    pub(super) formation: Formation,
    /// From each point of its task to its own place in a formation.
    pub(super) offset: Option<Vec2>,
    /// Whether it has not yet started on this leg.
    pub(super) is_new: bool,
    pub(super) need: Need,
    /// A bit for each queue of the navigator in which it waits.
    pub(super) queues: u8,
    /// The stamp of the map on which its route was found, and the tick before which it asks for no other.
    pub(super) stamp: u64,
    pub(super) due: u64,
    /// The tick in which it was last answered.
    pub(super) answered_at: u64,
    /// Where its leader was then.
    pub(super) leader_cell: Pos,
    /// The last cell that it has found not to be part of its goal. Some goals are slow to test.
    pub(super) outside: Option<Pos>,
    /// How many detours it has taken in a row.
    pub(super) detours: u8,
    /// How many more times it will walk back to its place in a formation, after it has arrived.
    pub(super) returns: u8,
}

impl Plan {
    pub(crate) fn new(id: UnitId) -> Self {
        Self {
            id,
            task: Task::None,
            leg: 0,
            group: 0,
            formation: Formation::Loose,
            offset: None,
            is_new: true,
            need: Need::Nothing,
            queues: 0,
            stamp: 0,
            due: 0,
            answered_at: 0,
            leader_cell: Pos::default(),
            outside: None,
            detours: 0,
            returns: 0,
        }
    }

    /// The order that would make it go on from here.
    pub(crate) fn remaining(&self) -> Option<Order> {
        match &self.task {
            Task::None => None,
            Task::Through(waypoints) if self.leg > 0 => {
                let (passed, ahead) = waypoints.points.split_at(self.leg as usize);
                let points = [ahead, if waypoints.repeats { passed } else { &[] }].concat();
                Some(Order(Task::Through(Arc::new(Waypoints { points, repeats: waypoints.repeats }))))
            }
            task => Some(Order(task.clone())),
        }
    }

    pub(super) fn leader(&self) -> Option<UnitId> {
        if let Task::Follow(leader, _) = self.task { Some(leader) } else { None }
    }

    /// Whether it goes on after the point of this leg.
    pub(super) fn passes(&self) -> bool {
        matches!(&self.task, Task::Through(way) if way.repeats || (self.leg as usize) < way.points.len() - 1)
    }
}

impl Area {
    pub(super) fn target(&self, cell: Pos) -> Target {
        Target { spot: Spot::centre(cell), key: key::AREA | self.key >> 2, ending: Ending::Enter }
    }
}

impl Crowd {
    /// Has a unit that is on the map carry out its task. `ground` is its own, on the map that its side knows.
    #[inline]
    pub(super) fn carry_out(&mut self, place: usize, ground: &Ground<'_>, chart: u8) {
        let plan = &self.plans[place];
        match plan.task {
            Task::None if plan.returns > 0 => self.return_to_place(place, ground),
            Task::None | Task::Stand | Task::Hold => {}
            Task::Follow(leader, distance) => self.follow(place, ground, leader, distance),
            _ if plan.is_new => self.begin(place, ground, chart),
            Task::Reach(_) => self.enter_area(place, ground),
            Task::Through(_) if plan.passes() => self.pass_waypoint(place, ground, chart),
            _ => {}
        }
    }

    /// Sets a unit moving at once, and has it ask for a route.
    fn begin(&mut self, place: usize, ground: &Ground<'_>, chart: u8) {
        let (body, plan) = (&mut self.bodies[place], &mut self.plans[place]);
        (plan.is_new, plan.queues) = (false, plan.kept_queues());
        match plan.task {
            Task::Velocity(velocity) => body.set_out(None, Way::Velocity(velocity)),
            Task::Hunt => body.set_out(None, Way::Shared(self.navigator.flows.hunt(&body.agent, chart))),
            _ => {
                plan.need = Need::Route;
                let target = self.first_target(place, ground);
                self.head_for(place, target);
            }
        }
    }

    /// Keeps a unit's route if it leads near to `target`, and otherwise sends it straight there.
    fn head_for(&mut self, place: usize, target: Option<Target>) {
        let body = &mut self.bodies[place];
        let Some(target) = target else { return body.set_out(None, Way::None) };
        let distance = self.space.between(body.spot, target.spot).length();
        let is_near = |old: Target| {
            self.space.between(old.spot, target.spot).length() <= SAME_GOAL.max(SAME_GOAL_SHARE * distance)
        };
        if matches!(body.way, Way::Route(..) | Way::Shared(_)) && body.target.is_some_and(is_near) {
            body.target = Some(target);
        } else {
            body.set_out(Some(target), Way::Unplanned);
            body.aim_straight(distance);
        }
    }

    fn follow(&mut self, place: usize, ground: &Ground<'_>, leader: UnitId, distance: f32) {
        let Ok(other) = self.roster.place(leader).map(|other| &self.bodies[other]) else {
            return self.conclude(place, Some(Hindrance::LeaderGone));
        };
        let shift = self.shift_of(other.agent.class) - ground.shift;
        let (spot, velocity, radius) = (other.spot.plus(shift), other.velocity, other.agent.radius);
        let is_gone = other.presence == Presence::Away;
        let (body, plan) = (&mut self.bodies[place], &mut self.plans[place]);
        if is_gone {
            (plan.is_new, plan.need) = (true, Need::Nothing);
            return body.finish(Progress::Idle);
        }
        let (way, touching) = (self.space.between(body.spot, spot), body.agent.radius + radius);
        let (apart, distance) = (way.length(), distance.max(LEAST_FOLLOWING_DISTANCE));
        let retreat = (velocity.dot(way) / apart.max(1e-6)).max(0.0);
        // It brakes for the place where its leader would stop, so that it keeps up with one that moves away.
        let short_of =
            touching + FOLLOWING_AIM * distance - 0.03 - retreat * retreat / body.agent.acceleration;
        let target = Target {
            spot,
            key: key::LEADER | leader.index() as u32,
            ending: Ending::Approach(short_of.max(0.0)),
        };

        let is_placed = body.progress == Progress::Arrived && !plan.is_new;
        let is_near = apart <= touching + distance * if is_placed { 1.0 } else { FOLLOWING_STOP };
        if is_near && (is_placed || retreat < 0.1 * body.agent.speed) {
            body.finish(Progress::Arrived);
            (body.target, body.stance) = (Some(target), Stance::Placed);
            body.gaze = if apart > 0.0 { way / apart } else { body.gaze };
            (plan.is_new, plan.need) = (false, Need::Nothing);
        } else if plan.is_new || !body.is_under_way() {
            (plan.is_new, plan.need) = (false, Need::Route);
            self.head_for(place, Some(target));
        } else {
            body.target = Some(target);
            let strayed =
                self.space.between(Spot::centre(plan.leader_cell), Spot::centre(spot.cell)).length();
            if strayed > SAME_GOAL.max(SAME_GOAL_SHARE * apart) && plan.need == Need::Nothing {
                plan.need = Need::Route;
            }
        }
    }

    /// Has a unit that has come into its goal take the cell that it is in. If a mate has taken that cell, or the one that
    /// it is going to, it makes for another.
    fn enter_area(&mut self, place: usize, ground: &Ground<'_>) {
        /// In cells, how near to the centre of the cell it stops.
        const CENTRED: f32 = 0.1;
        /// In seconds, how long it tries to get there.
        const HELD_UP: f32 = 0.2;
        /// In cells, from how far it sees that its cell is taken. In seconds, how long it keeps a route before it looks.
        const IN_VIEW: f32 = 3.0;
        const TIME_TO_LOOK: f32 = 0.5;
        let (body, plan) = (&self.bodies[place], &mut self.plans[place]);
        let Task::Reach(area) = &plan.task else { return };
        let (cell, target) = (body.spot.cell, area.target(body.spot.cell));
        plan.outside = Some(cell).filter(|_| plan.outside == Some(cell) || !area.contains(ground.view, cell));
        let plan = &self.plans[place];
        if plan.outside.is_some() || body.target != Some(target) && self.is_taken(place, target) {
            let waited = self.now.saturating_sub(plan.answered_at) as f32 * self.solver.time_step;
            let is_in_view = |target: &Target| self.space.between(body.spot, target.spot).length() < IN_VIEW;
            let looks = waited >= TIME_TO_LOOK && plan.need == Need::Nothing;
            if looks && body.target.filter(is_in_view).is_some_and(|target| self.is_taken(place, target)) {
                self.bodies[place].delay.obstacles |= kind::behind(kind::MATE);
                self.plans[place].need = Need::Detour;
            }
            return;
        }
        let (body, plan) = (&mut self.bodies[place], &mut self.plans[place]);
        let is_held_up =
            body.target == Some(target) && body.delay.obstructed.max(body.delay.squeeze) > HELD_UP;
        if is_held_up || body.spot.offset.length() < CENTRED {
            body.target = Some(target);
            self.settle(place);
        } else if body.target != Some(target) || !body.aim.is_last {
            body.set_out(Some(target), Way::Straight);
            body.aim_straight(1.0);
            (body.delay.obstructed, body.delay.squeeze) = (body.delay.obstructed.min(HELD_UP / 2.0), 0.0);
            plan.need = Need::Nothing;
        }
    }

    /// Whether a mate of a unit has arrived in the cell of `target`.
    fn is_taken(&self, place: usize, target: Target) -> bool {
        let agent = &self.bodies[place].agent;
        let centre = self.space.point(target.spot.plus(self.shift_of(agent.class))).as_vec2();
        let mut others = self
            .solver
            .index
            .within(centre, self.space.floor(target.spot), 1.0)
            .map(|(other, _)| &self.bodies[other]);
        others.any(|other| {
            other.stance == Stance::Placed && other.target == Some(target) && other.agent.layer == agent.layer
        })
    }

    /// Has a unit arrive where it is, and keep that place.
    pub(super) fn settle(&mut self, place: usize) {
        self.conclude(place, None);
        self.bodies[place].stance = Stance::Placed;
    }

    fn pass_waypoint(&mut self, place: usize, ground: &Ground<'_>, chart: u8) {
        let (body, plan) = (&self.bodies[place], &mut self.plans[place]);
        let (Task::Through(waypoints), Some(target)) = (&plan.task, body.target) else { return };
        let is_held_up = body.delay.squeeze > 0.2 || body.delay.seconds > 0.5 || body.delay.obstructed > 0.5;
        let stride = body.velocity.length() * self.solver.time_step;
        let near =
            if is_held_up { HELD_UP_PASSING } else { PASSING_DISTANCE.max(body.agent.radius) + stride };
        if self.space.between(body.spot, target.spot).length() <= near
            && ground.is_clear(body.spot, target.spot)
        {
            self.events.push(Event::Passed { unit: plan.id, waypoint: plan.leg as usize });
            (plan.leg, plan.detours) = ((plan.leg + 1) % waypoints.points.len() as u32, 0);
            self.begin(place, ground, chart);
        }
    }

    /// Has a unit that was pushed out of its formation walk back.
    fn return_to_place(&mut self, place: usize, ground: &Ground<'_>) {
        let body = &mut self.bodies[place];
        let Some(target) = body.target.filter(|_| !body.is_under_way() && body.velocity == Vec2::ZERO) else {
            return;
        };
        let distance = self.space.between(body.spot, target.spot).length();
        // It waits until whoever pushed it has gone.
        if distance > OUT_OF_PLACE && body.is_calm() {
            self.plans[place].returns -= 1;
            if ground.is_clear(body.spot, target.spot) {
                body.set_out(Some(target), Way::Straight);
                body.aim_straight(distance);
            }
        }
    }

    /// Ends a unit's order.
    pub(super) fn conclude(&mut self, place: usize, hindrance: Option<Hindrance>) {
        /// After this many walks back, a unit takes its place as occupied.
        const RETURNS: u8 = 4;
        let (body, plan) = (&mut self.bodies[place], &mut self.plans[place]);
        let (unit, has_place) = (plan.id, body.target.is_some_and(|target| target.key >= key::PLACE));
        let returns = if hindrance.is_none() && has_place { RETURNS } else { 0 };
        *plan = Plan { queues: plan.kept_queues(), returns, ..Plan::new(unit) };
        (body.throttle, body.drift, body.stance) = (1.0, 0.0, Stance::Loose);
        body.finish(match hindrance {
            None => Progress::Arrived,
            Some(Hindrance::Stuck) => Progress::Stuck,
            Some(Hindrance::Buried) => Progress::Buried,
            Some(_) => Progress::Idle,
        });
        self.events.push(hindrance.map_or(Event::Arrived { unit }, |why| Event::Stranded { unit, why }));
    }

    /// Decides what a unit does about the standing units that have been in its way.
    pub(super) fn judge_obstacles(&mut self, place: usize) {
        /// In seconds, how long it goes round enemies and mates before it searches for a way past them.
        const TIME_TO_SEARCH: f32 = 0.8;
        /// In seconds, how long it goes round friends before it squeezes between them.
        const TIME_TO_SQUEEZE: f32 = 2.0;
        /// In seconds, how long a follower looks for a place beside its leader, and how long it then waits.
        const TIME_TO_CIRCLE: f32 = 3.5;
        const TIME_TO_TRY_AGAIN: f32 = 3.0;
        /// In cells: a follower this near to its place is looking for a gap, and needs no route.
        const BESIDE_LEADER: f32 = 4.0;

        let (body, plan) = (&mut self.bodies[place], &mut self.plans[place]);
        let (delay, waited) =
            (&mut body.delay, self.now.saturating_sub(plan.answered_at) as f32 * self.solver.time_step);
        let is_beside_leader = body.target.is_some_and(|target| {
            let apart = self.space.between(body.spot, target.spot).length();
            matches!(target.ending, Ending::Approach(short_of) if apart < short_of + BESIDE_LEADER)
        });
        // A follower searches only when it has itself come up against an enemy. Otherwise the whole rear of a battle would.
        let reasons = match plan.task {
            Task::Follow(..) => delay.obstacles & kind::SOLID,
            _ => delay.held_by() & (kind::SOLID | kind::MATE),
        };
        let searches = body.target.is_some() && !is_beside_leader && reasons != 0;
        if searches && matches!(body.way, Way::Unplanned) {
            // A detour may not exist, so it gets its plain route first.
            return;
        }
        let held_up = if delay.is_dithering() { delay.lingering } else { delay.seconds };
        let has_tried_enough = match is_beside_leader {
            true => delay.obstructed >= TIME_TO_CIRCLE,
            false => delay.obstructed >= TIME_TO_SQUEEZE || delay.is_dithering(),
        };
        if delay.is_sealed {
            if waited >= TIME_TO_TRY_AGAIN && searches {
                plan.need = Need::Detour;
            } else if waited >= TIME_TO_TRY_AGAIN && is_beside_leader {
                (delay.is_sealed, delay.obstructed) = (false, self.solver.time_step);
            }
        } else if searches && delay.obstructed.max(held_up.min(waited)) >= TIME_TO_SEARCH {
            plan.need = Need::Detour;
        } else if !searches && has_tried_enough {
            (delay.is_sealed, plan.answered_at) = (true, self.now);
        }
    }
}
