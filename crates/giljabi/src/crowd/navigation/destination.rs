//! From a unit's task to the place that a route must lead to.

use alloc::sync::Arc;

use glam::Vec2;

use crate::crowd::geometry::{Ground, Spot};
use crate::crowd::motion::{Ending, Target};
use crate::crowd::order::Area;
use crate::crowd::plan::key;
use crate::crowd::{Crowd, Hindrance, Task};
use crate::geom::Pos;
use crate::stored::stored;

/// In cells. A place in a formation is no further than this from the formation's centre.
const FURTHEST_PLACE: f32 = 256.0;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Destination {
    /// An anchor in an open cell that the unit can reach.
    Spot(Spot),
    /// As near as possible to a point that it cannot reach.
    Nearest(Spot),
    Area(Arc<Area>),
}

stored!(enum Destination { 0 => Spot(spot), 1 => Nearest(spot), 2 => Area(area) });

impl Crowd {
    /// Where a unit's centre should go, and whether it may stop short of that. `None` if its task names no point.
    fn wanted_centre(&self, place: usize, ground: &Ground<'_>) -> Option<(Spot, bool)> {
        let plan = &self.plans[place];
        match plan.task {
            Task::Cell(cell) => {
                Some((Spot::centre(self.space.frame.pos(cell).ok()?).plus(ground.shift), false))
            }
            Task::Follow(leader, _) => {
                let leader = &self.bodies[self.roster.place(leader).ok()?];
                Some((self.space.settle(leader.spot.plus(self.shift_of(leader.agent.class)))?, true))
            }
            ref task => Some((
                self.space.spot(task.point(&self.space, plan.leg)?).ok()?,
                !matches!(task, Task::To(_)),
            )),
        }
    }

    /// A target to head for while a unit waits for its route.
    pub(in crate::crowd) fn first_target(&self, place: usize, ground: &Ground<'_>) -> Option<Target> {
        let plan = &self.plans[place];
        if let Task::Reach(area) = &plan.task {
            return Some(area.target(self.space.frame.pos(area.goal.landmark()?).ok()?));
        }
        let centre = self.wanted_centre(place, ground)?.0;
        let anchor =
            centre.plus(plan.offset.unwrap_or_default().clamp_length_max(FURTHEST_PLACE) - ground.shift);
        let spot = self.space.settle(anchor).unwrap_or(Spot::centre(centre.cell));
        // Only a planned target is known to be the right one, so it does not yet arrive there.
        Some(Target {
            ending: if plan.passes() { Ending::Pass } else { Ending::Enter },
            ..Target::gather(&self.space, spot)
        })
    }

    pub(super) fn destination(&self, place: usize, ground: &Ground<'_>) -> Result<Destination, Hindrance> {
        let (body, task, view) = (&self.bodies[place], &self.plans[place].task, ground.view);
        if let Task::Reach(area) = task {
            return Ok(Destination::Area(area.clone()));
        }
        let (centre, may_stop_short) = self.wanted_centre(place, ground).ok_or(Hindrance::LeaderGone)?;
        let anchor = match task {
            Task::Cell(_) => view.is_open(centre.cell).then_some(Spot::centre(centre.cell)),
            _ => ground.fit(centre, body.agent.radius),
        };
        match anchor {
            Some(anchor) if view.layer.crossings.leads(view.area(body.spot.cell), view.area(anchor.cell)) => {
                Ok(Destination::Spot(anchor))
            }
            _ if may_stop_short => Ok(Destination::Nearest(centre)),
            Some(_) => Err(Hindrance::Unreachable),
            None => Err(Hindrance::GoalBlocked),
        }
    }

    /// The target of a unit whose route ends at `end`, or `None` if it cannot walk straight on from there.
    pub(super) fn target(
        &self,
        place: usize,
        ground: &Ground<'_>,
        destination: &Destination,
        end: Pos,
    ) -> Option<Target> {
        let (body, plan) = (&self.bodies[place], &self.plans[place]);
        let base = match destination {
            Destination::Area(area) => return Some(area.target(end)),
            &Destination::Spot(spot) => {
                Some(spot).filter(|&spot| ground.is_clear(Spot::centre(end), spot))?
            }
            &Destination::Nearest(centre) => {
                ground.nearest_in(end, centre.plus(-ground.shift), body.agent.radius)
            }
        };
        if matches!(plan.task, Task::Follow(..)) {
            return body.target;
        }
        let mut target = Target::gather(&self.space, base);
        if let Some(offset) = plan.offset {
            let (spot, is_whole) = place_beside(ground, base, offset, body.agent.radius);
            let way = self.space.between(Spot::centre(end), spot);
            if ground.line(Spot::centre(end), way, ground.grazing(body.agent.radius), &[]).is_ok() {
                target = Target::gather(&self.space, spot);
                target.key = if is_whole { key::PLACE | plan.id.index() as u32 } else { target.key };
            }
        }
        Some(if plan.passes() { Target { ending: Ending::Pass, ..target } } else { target })
    }
}

/// The spot at `offset` from `base`, or as far that way as the walls allow, and whether it is the whole way.
fn place_beside(ground: &Ground<'_>, base: Spot, offset: Vec2, radius: f32) -> (Spot, bool) {
    /// In cells. A place that a wall has cut short stays this far before the wall.
    const BEFORE_WALL: f32 = 0.2;
    // On a small wrapped map, a unit must not find its place nearer the other way round.
    let periods = ground.space.period().to_array().into_iter().filter(|&period| period > 0.0);
    let offset = offset.clamp_length_max(periods.fold(FURTHEST_PLACE, |most, period| most.min(period / 3.0)));
    let blocked_at = ground.line(base, offset, ground.grazing(radius), &[]).err();
    let way =
        blocked_at.map_or(offset, |distance| offset.clamp_length_max((distance - BEFORE_WALL).max(0.0)));
    match ground.space.settle(base.plus(way)).filter(|spot| ground.view.is_open(spot.cell)) {
        Some(spot) => (ground.nearest_in(spot.cell, spot, radius), blocked_at.is_none()),
        None => (base, false),
    }
}
