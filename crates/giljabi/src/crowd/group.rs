//! Units that move together, at one speed and in formation.
//!
//! Each member has its own place, at a fixed offset from the points of the order. It follows the group's route like
//! any other unit, so it flows through gaps. On the way it compares itself with the mean of the group: it slows if it is
//! ahead of its place, and drifts sideways towards its place where there is room.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use glam::Vec2;

use super::geometry::{Grounds, Spot};
use super::motion::{Body, PACKING, Presence};
use super::plan::Plan;
use super::{Crowd, Order, Task, UnitId};
use crate::error::Result;
use crate::map::Map;
use crate::stored::stored;

/// In diameters of the largest member, the distance between neighbours in ranks. At this distance they do not queue.
const RANK_SPACING: f32 = 1.65;
/// By what share a member changes its speed, for each cell that it is ahead of its place or behind it.
const CATCHING_UP: f32 = 0.5;
/// The share of the group's speed below which no member slows. Those who have passed a door must not block it.
const SLOWEST: f32 = 0.6;
/// In cells: the group does not wait for a member that is this near to its place. For one that is further behind, it
/// slows as if it were at most this far ahead.
const IN_PLACE: f32 = 0.15;
const MOST_WAITING: f32 = 0.5;
/// The urge to squeeze of a member that is out of its place. Ranks are too close for it to pass without touching.
const FINDING_ITS_PLACE: f32 = 0.65;
/// How far a member turns for each cell that it is beside its place, and at most.
const DRIFTING: f32 = 0.6;
const MOST_DRIFT: f32 = 0.7;
/// In cells: it does not drift if a corner is nearer than this, plus twice its distance from its place.
const ROOM_TO_DRIFT: f32 = 3.0;
/// A member keeps formation while the cosine between its heading and the group's is above this.
const SAME_COURSE: f32 = 0.7;

/// The shape in which a group moves and arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Formation {
    /// No shape. The units only share their speed, and gather round the goal.
    Loose,
    /// The units keep the positions that they now have, relative to each other.
    Keep,
    /// Ranks of this many units, across the straight line to the first point of the order.
    Ranks(u16),
}

/// The sums over the members of a group that are under way.
#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    members: u32,
    moving: u32,
    /// The first of them. Positions are measured from there.
    origin: Spot,
    centres: Vec2,
    headings: Vec2,
    slowest: f32,
    /// Whether they are on several floors, and so keep no formation.
    is_split: bool,
    /// How far the last of them is behind its place.
    lag: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Groups {
    last_number: u64,
    /// The units that have been given waypoints since the last step.
    newcomers: Vec<UnitId>,
    sums: BTreeMap<u64, Sums>,
}

stored!(struct Groups { last_number, newcomers; sums });

impl Groups {
    pub(super) fn note_waypoints(&mut self, unit: UnitId) {
        self.newcomers.push(unit);
    }

    /// Notes a group that a loaded unit belongs to.
    pub(super) fn restore_member(&mut self, group: u64) {
        if group != 0 {
            self.sums.entry(group).or_default();
            self.last_number = self.last_number.max(group);
        }
    }
}

impl Crowd {
    /// Gives an order to a group. The units move at the speed of the slowest. They keep the formation where there is
    /// room, flow through gaps, and form up again at the goal. A unit leaves the group when it gets another order.
    ///
    /// The formation applies to orders that name points. With any other order, the units only share their speed.
    ///
    /// # Errors
    /// As for [`Crowd::order`], or the ranks are 0 units wide. No unit gets the order.
    pub fn order_group(&mut self, units: &[UnitId], order: &Order, formation: Formation) -> Result<()> {
        let places = self.check_group(units, order, formation)?;
        self.form_group(&places, &order.0, formation);
        Ok(())
    }

    /// Returns the places of the units, each once.
    pub(crate) fn check_group(
        &self,
        units: &[UnitId],
        order: &Order,
        formation: Formation,
    ) -> Result<Vec<usize>> {
        order.0.check(&self.space)?;
        if let Formation::Ranks(width) = formation {
            super::agent::check("the width of a rank", width.into(), 1.0..=f32::MAX, "1 or more")?;
        }
        let mut places =
            units.iter().map(|&unit| self.check_follower(unit, order)).collect::<Result<Vec<_>>>()?;
        places.sort_unstable();
        places.dedup();
        Ok(places)
    }

    pub(crate) fn form_group(&mut self, places: &[usize], task: &Task, formation: Formation) {
        let Some(&first) = places.first() else { return };
        let is_member =
            |plan: &Plan| plan.task == *task && plan.group != 0 && plan.group == self.plans[first].group;
        let shape = self.groups.sums.get(&self.plans[first].group).map(|_| self.plans[first].formation);
        if shape == Some(formation) && places.iter().all(|&place| is_member(&self.plans[place])) {
            return;
        }
        let offsets = task.point(&self.space, 0).and_then(|point| match formation {
            Formation::Loose => None,
            // Those who are in formation keep their places, and not the disorder of a door that they are passing.
            Formation::Keep if self.have_places(places) => {
                Some(places.iter().filter_map(|&place| self.plans[place].offset).collect())
            }
            Formation::Keep => Some(self.offsets(places).1),
            Formation::Ranks(width) => Some(self.ranks(places, point.xy(), width.into())),
        });
        let number = self.groups.last_number.wrapping_add(1).max(1);
        self.groups.restore_member(number);
        for (index, &place) in places.iter().enumerate() {
            self.replace_task(place, task);
            let plan = &mut self.plans[place];
            (plan.group, plan.formation) = (number, formation);
            plan.offset = offsets.as_ref().map(|offsets| offsets[index]);
        }
    }

    /// Whether these units are the whole of one formation.
    fn have_places(&self, places: &[usize]) -> bool {
        let group = self.plans[places[0]].group;
        let is_whole = self.plans.iter().filter(|plan| plan.group == group).count() == places.len();
        group != 0
            && is_whole
            && places
                .iter()
                .map(|&place| &self.plans[place])
                .all(|plan| plan.group == group && plan.offset.is_some())
    }

    /// The mean position of some units, and the way from there to each.
    fn offsets(&self, places: &[usize]) -> (Vec2, Vec<Vec2>) {
        let origin = self.bodies[places[0]].position;
        let mut ways: Vec<_> =
            places.iter().map(|&place| self.space.way(origin, self.bodies[place].position)).collect();
        let mean = ways.iter().sum::<Vec2>() / ways.len() as f32;
        ways.iter_mut().for_each(|way| *way -= mean);
        (origin + self.space.difference(mean), ways)
    }

    /// The offsets of ranks. The units in front take the front rank, and keep their order from left to right, so that
    /// few must cross.
    fn ranks(&self, places: &[usize], point: Vec2, width: usize) -> Vec<Vec2> {
        let (centre, mut offsets) = self.offsets(places);
        let forward = self.space.way(centre, point).normalize_or(Vec2::X);
        let largest = places.iter().map(|&place| self.bodies[place].agent.radius).fold(0.0, f32::max);
        let (spacing, depth) = (RANK_SPACING * 2.0 * largest, places.len().div_ceil(width));
        let mut order: Vec<_> = offsets.iter().copied().zip(0..).collect();
        order.sort_by(|a, b| b.0.dot(forward).total_cmp(&a.0.dot(forward)));
        for (row, rank) in order.chunks_mut(width).enumerate() {
            rank.sort_by(|a, b| forward.perp_dot(a.0).total_cmp(&forward.perp_dot(b.0)));
            for (column, &(_, index)) in rank.iter().enumerate() {
                let [ahead, right] =
                    [(depth - 1) as f32 / 2.0 - row as f32, column as f32 - (rank.len() - 1) as f32 / 2.0];
                offsets[index] = (forward * ahead + forward.perp() * right) * spacing;
            }
        }
        offsets
    }

    /// Gives places to the units that have just been sent along the same waypoints with no formation. If they all made
    /// for the same points, those who had turned would meet the rest head on.
    pub(super) fn arrange_waypoints(&mut self) {
        /// The places fill this many times the radius of the packed crowd, so that each unit has room to turn.
        const WIDEST: f32 = 1.6;
        if self.groups.newcomers.is_empty() {
            return;
        }
        let key = |&place: &usize| {
            let (plan, agent) = (&self.plans[place], &self.bodies[place].agent);
            let Task::Through(waypoints) = &plan.task else { return None };
            let ends = [waypoints.points.first()?, waypoints.points.last()?];
            plan.offset
                .is_none()
                .then(|| (ends.map(|end| (end.floor, end.point.map(f32::to_bits))), agent.side, agent.layer))
        };
        let places = self.groups.newcomers.iter().filter_map(|&unit| self.roster.place(unit).ok());
        let mut keyed: Vec<_> = places.filter_map(|place| Some((key(&place)?, place))).collect();
        self.groups.newcomers.clear();
        keyed.sort_unstable();
        keyed.dedup();
        for batch in keyed.chunk_by(|a, b| a.0 == b.0).filter(|batch| batch.len() > 1) {
            let places: Vec<_> = batch.iter().map(|&(_, place)| place).collect();
            let area: f32 = places.iter().map(|&place| self.bodies[place].agent.radius).map(|r| r * r).sum();
            let offsets = self.offsets(&places).1;
            let (widest, longest) =
                (WIDEST * libm::sqrtf(area / PACKING), offsets.iter().map(|way| way.length()));
            let scale = widest / longest.fold(1e-6, f32::max);
            for (place, offset) in places.into_iter().zip(offsets) {
                self.plans[place].offset = Some(offset * scale);
            }
        }
    }

    /// Sets the speed and the drift of each member of a group.
    pub(super) fn keep_formations(&mut self, map: &Map) {
        let Self { groups: Groups { sums, .. }, space, bodies, plans, .. } = self;
        let Ok(mut grounds) = Grounds::new(map, space) else { return };
        if sums.is_empty() {
            return;
        }
        let is_moving =
            |body: &Body| body.is_under_way() && body.presence == Presence::OnMap && body.agent.speed > 0.0;
        let heading = |body: &Body| space.between(body.spot, body.aim.spot).normalize_or_zero();
        sums.values_mut().for_each(|sums| *sums = Sums { slowest: f32::MAX, ..Sums::default() });
        for (body, plan) in bodies.iter().zip(&*plans).filter(|(_, plan)| plan.group != 0) {
            let Some(sums) = sums.get_mut(&plan.group) else { continue };
            sums.members += 1;
            if is_moving(body) {
                let centre = body.spot.plus(grounds.of(body.agent.class).shift);
                sums.origin = if sums.moving == 0 { centre } else { sums.origin };
                sums.centres += space.between(sums.origin, centre) - plan.offset.unwrap_or_default();
                sums.headings += heading(body);
                sums.is_split |= space.floor(sums.origin) != space.floor(centre);
                (sums.moving, sums.slowest) = (sums.moving + 1, sums.slowest.min(body.agent.speed));
            }
        }
        sums.retain(|_, sums| sums.members > 0);

        // How far ahead of a member its place is, and how far to its right, if it keeps formation now.
        let error = |body: &Body, plan: &Plan, sums: &Sums, shift: Vec2| {
            let (count, at) = (sums.moving as f32, space.between(sums.origin, body.spot.plus(shift)));
            let offset = plan
                .offset
                .filter(|_| !sums.is_split && heading(body).dot(sums.headings / count) > SAME_COURSE)?;
            let way = sums.centres / count + offset - at;
            let (ahead, aside) = (heading(body).dot(way), heading(body).perp_dot(way));
            // To cross a file it drops back between two ranks, or it would press for ever on the member abreast of it.
            Some((ahead - aside.abs().min(2.0 * body.agent.radius), aside))
        };
        for (body, plan) in
            bodies.iter().zip(&*plans).filter(|(body, plan)| plan.group != 0 && is_moving(body))
        {
            if let Some(sums) = sums.get_mut(&plan.group)
                && let Some((ahead, _)) = error(body, plan, sums, grounds.of(body.agent.class).shift)
            {
                sums.lag = sums.lag.max(ahead);
            }
        }

        for (body, plan) in
            bodies.iter_mut().zip(&*plans).filter(|(body, plan)| plan.group != 0 && is_moving(body))
        {
            let Some(sums) = sums.get(&plan.group) else { continue };
            let (ground, heading) = (grounds.of(body.agent.class), heading(body));
            let (mut speed, mut drift) = (sums.slowest, 0.0);
            if let Some((ahead, aside)) = error(body, plan, sums, ground.shift) {
                // The slowest cannot catch up, so the others wait for whoever is last.
                let waiting = (sums.lag - IN_PLACE).clamp(0.0, MOST_WAITING);
                speed *= (1.0 + CATCHING_UP * (ahead - waiting)).max(SLOWEST);
                let has_room = || {
                    ground
                        .line(body.spot, heading.perp() * (aside + aside.signum()).clamp(-2.0, 2.0), 0.0, &[])
                        .is_ok()
                };
                if body.aim.room > ROOM_TO_DRIFT + 2.0 * aside.abs() && aside.abs() > 0.02 && has_room() {
                    drift = (DRIFTING * aside).clamp(-MOST_DRIFT, MOST_DRIFT);
                    // It keeps its speed along the heading.
                    speed *= libm::sqrtf(1.0 + drift * drift);
                    if aside.abs().max(ahead) > 2.0 * body.agent.radius {
                        body.delay.squeeze = body.delay.squeeze.max(FINDING_ITS_PLACE);
                    }
                    // It leaves the line that it has checked, so it looks again sooner.
                    body.aim.life = body.aim.life.min(1.0 / drift.abs());
                }
            }
            (body.throttle, body.drift) = ((speed / body.agent.speed).min(1.0), drift);
        }
    }
}

stored!(enum Formation { 0 => Loose, 1 => Keep, 2 => Ranks(width) });
