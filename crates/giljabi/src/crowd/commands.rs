//! What a game tells a unit between steps.

use alloc::sync::Arc;
use alloc::vec::Vec;

use glam::Vec2;

use super::motion::{Presence, Way};
use super::order::Waypoints;
use super::plan::Plan;
use super::{Crowd, Order, Position, Progress, Task, UnitId};
use crate::error::{Error, Result, check_point};

impl Crowd {
    /// Gives a unit an order, in place of the one that it has. This call does not search for a path, so you can send a
    /// whole army in one frame. The unit starts to move in the next step, even if its route is not yet known.
    ///
    /// If the unit already has the same order, nothing changes. So you may repeat an order in every frame.
    ///
    /// # Errors
    /// The unit or the leader to follow no longer exists, the unit is its own leader, a point or a cell is outside the
    /// map, or a number is out of range.
    pub fn order(&mut self, unit: UnitId, order: &Order) -> Result<()> {
        let place = self.check_order(unit, order)?;
        self.assign(place, &order.0);
        Ok(())
    }

    /// Adds a point to the end of a unit's waypoints, as a click with the shift key does. If the unit is going to a
    /// point, it now passes through that point. If it has any other order or none, it goes to the new point.
    ///
    /// # Errors
    /// The unit no longer exists, the point is outside the map, or the unit has too many waypoints.
    pub fn add_waypoint(&mut self, unit: UnitId, point: impl Into<Position>) -> Result<()> {
        let place = self.roster.place(unit)?;
        let plan = &mut self.plans[place];
        let (task, is_extended) = plan.task.with_waypoint(&self.space, point.into())?;
        if is_extended {
            (plan.task, plan.is_new) = (task, true);
        } else {
            self.assign(place, &task);
        }
        Ok(())
    }

    /// Cancels a unit's order. The unit brakes, and then makes way for friends.
    ///
    /// # Errors
    /// The unit no longer exists.
    pub fn stop(&mut self, unit: UnitId) -> Result<()> {
        self.replace_task(self.roster.place(unit)?, &Task::None);
        Ok(())
    }

    /// Makes a unit turn towards a direction, at its turn rate. A unit that is moving soon turns back to its course.
    ///
    /// # Errors
    /// The unit no longer exists, or the direction is zero or not finite.
    pub fn face(&mut self, unit: UnitId, direction: impl Into<[f32; 2]>) -> Result<()> {
        let (place, direction) = (self.roster.place(unit)?, Vec2::from(check_point(direction.into())?));
        self.bodies[place].gaze = direction.as_dvec2().try_normalize().ok_or(Error::NoDirection)?.as_vec2();
        Ok(())
    }

    /// Applies a force to a unit during the next step. Each component must be from minus a billion to a billion.
    ///
    /// # Errors
    /// The unit no longer exists, or the force is out of range.
    pub fn push(&mut self, unit: UnitId, force: impl Into<[f32; 2]>) -> Result<()> {
        self.bodies[self.roster.place(unit)?].push(force)
    }

    /// Keeps a unit in the link that it has [entered](super::Event::EnteredLink), until you call
    /// [`Crowd::finish_link`]. Use this to play the animation of a ladder. Returns whether the unit is in a link.
    ///
    /// # Errors
    /// The unit no longer exists.
    pub fn hold_link(&mut self, unit: UnitId) -> Result<bool> {
        self.change_link(unit, Presence::HeldInLink)
    }

    /// Makes a unit come out of its link in the next step. Returns whether the unit is in a link.
    ///
    /// # Errors
    /// The unit no longer exists.
    pub fn finish_link(&mut self, unit: UnitId) -> Result<bool> {
        self.change_link(unit, |exit| Presence::InLink(exit, 0.0))
    }

    fn change_link(&mut self, unit: UnitId, change: impl Fn(crate::geom::Pos) -> Presence) -> Result<bool> {
        let presence = &mut self.bodies[self.roster.place(unit)?].presence;
        let (Presence::InLink(exit, _) | Presence::HeldInLink(exit)) = *presence else { return Ok(false) };
        *presence = change(exit);
        Ok(true)
    }

    /// Returns the unit's place.
    pub(crate) fn check_order(&self, unit: UnitId, order: &Order) -> Result<usize> {
        order.0.check(&self.space)?;
        self.check_follower(unit, order)
    }

    pub(super) fn check_follower(&self, unit: UnitId, order: &Order) -> Result<usize> {
        let place = self.roster.place(unit)?;
        match order.0 {
            Task::Follow(leader, _) if self.roster.place(leader)? == place => {
                Err(Error::Unsupported { what: "following", because: "a unit as its own leader" })
            }
            _ => Ok(place),
        }
    }

    /// Gives a unit a task that has been checked, unless it has that task already.
    #[inline]
    pub(crate) fn assign(&mut self, place: usize, task: &Task) {
        let plan = &self.plans[place];
        if plan.task != *task || plan.group != 0 {
            self.replace_task(place, task);
        }
    }

    pub(super) fn replace_task(&mut self, place: usize, task: &Task) {
        let (body, plan) = (&mut self.bodies[place], &mut self.plans[place]);
        *plan = Plan { task: task.clone(), queues: plan.kept_queues(), ..Plan::new(plan.id) };
        (body.throttle, body.drift) = (1.0, 0.0);
        if task.moves() {
            if !body.is_under_way() && body.progress != Progress::Buried {
                body.set_out(None, Way::None);
            }
            if matches!(task, Task::Through(_)) {
                self.groups.note_waypoints(plan.id);
            }
        } else {
            if body.is_under_way() {
                body.finish(Progress::Idle);
            }
            body.stance = task.stance();
        }
    }
}

impl Task {
    /// This task with one more waypoint, and whether that is an extension of it or a new task.
    pub(crate) fn with_waypoint(
        &self,
        space: &super::geometry::Space,
        point: Position,
    ) -> Result<(Self, bool)> {
        let (mut points, repeats): (Vec<_>, _) = match self {
            Self::Through(waypoints) => (waypoints.points.clone(), waypoints.repeats),
            task => (task.point(space, 0).into_iter().collect(), false),
        };
        points.push(point);
        let is_extended = points.len() > 1;
        let task = Self::Through(Arc::new(Waypoints { points, repeats }));
        task.check(space).map(|()| (task, is_extended))
    }
}
