//! Getting each unit that is on a trip a route, and another when that fails.

use alloc::boxed::Box;

use super::crowds::Purpose;
use super::motion::{Route, WAIT};
use super::queue::{Errand, Finished, Job, Priority, Task, least_crowd};
use super::unit::Trip;
use super::{Action, Event, Hindrance, Progress, UnitId, World};
use crate::budget::Budget;
use crate::error::Result;
use crate::field::Flow;
use crate::geom::Cell;
use crate::map::Map;
use crate::search::{Outcome, Query};
use crate::stored::stored;

const SECONDS_BETWEEN_HUNTS: f32 = 2.0;
const WORK_TO_GUIDE: u64 = 16;

/// Whom a job is for, and on which side's map.
#[derive(Clone, Copy, Debug)]
pub(super) enum Asker {
    Unit(UnitId, u8),
    Crowd(u32, u8),
}

stored!(enum Asker { 0 => Unit(id, side), 1 => Crowd(number, side) });

/// Never 0, in practice.
fn stamp(chart: &Map) -> u64 {
    chart.fingerprint.with(0)
}

impl World {
    /// Sends a unit to a cell, or with `None` on a hunt. Returns false if it is on that trip already.
    pub(super) fn start_trip(&mut self, place: usize, goal: Option<Cell>) -> bool {
        if self.trip_goal(place) == Some(goal) {
            return false;
        }
        self.end_trip(place);
        let body = &mut self.bodies[place];
        let crowd = self.crowds.join(Purpose { goal, side: body.side(), class: body.class() });
        self.minds[place].trip = Some(Trip { crowd, ticket: 0, checked_on: 0, is_new: true });
        body.set_out(goal, Route::Shared(crowd));
        if let Ok(ground) = body.ground(&self.theatre.map) {
            body.hesitate(&ground, place as u8 % WAIT);
        }
        true
    }

    pub(super) fn trip_goal(&self, place: usize) -> Option<Option<Cell>> {
        self.minds[place].trip.map(|trip| self.crowds[trip.crowd].purpose.goal)
    }

    pub(super) fn end_trip(&mut self, place: usize) {
        if let Some(trip) = self.minds[place].trip.take() {
            self.crowds.leave(trip.crowd);
        }
    }

    pub(super) fn halt(&mut self, place: usize) {
        self.end_trip(place);
        if self.bodies[place].is_under_way() {
            self.bodies[place].stop();
        }
    }

    /// Ends a unit's trip, and its order if that was the reason for it.
    pub(super) fn conclude(&mut self, place: usize, hindrance: Option<Hindrance>) {
        self.halt(place);
        let mind = &mut self.minds[place];
        if mind.action == Action::Obey && mind.order.take().is_some() {
            let unit = mind.id;
            self.events.push(hindrance.map_or(Event::Arrived { unit }, |why| Event::Stranded { unit, why }));
        }
    }

    /// Asks for a route if the unit needs one. If `is_thorough`, that includes a cut far ahead.
    pub(super) fn guide(&mut self, place: usize, is_thorough: bool, budget: &mut Budget) -> Result<()> {
        let (mind, body) = (&mut self.minds[place], &self.bodies[place]);
        let Some(trip) = mind.trip.as_mut().filter(|trip| trip.ticket == 0) else { return Ok(()) };
        let (crowd, chart) = (&self.crowds[trip.crowd], self.theatre.chart(body.side()));
        let Some(goal) = crowd.purpose.goal else { return Ok(()) };
        let (ground, stamp, is_sharing) =
            (body.ground(chart)?, stamp(chart), matches!(body.route, Route::Shared(_)));
        let has_current_flow = crowd.flow.is_some() && crowd.made_on == stamp;
        if !trip.is_new && body.progress == Progress::Moving && (!is_sharing || crowd.flow.is_some()) {
            if !is_thorough
                || trip.checked_on == stamp
                || is_sharing && (has_current_flow || crowd.ticket != 0)
            {
                return Ok(());
            }
            let (is_open, cells) = body.check_route(&ground, crowd.flow.as_deref());
            budget.spend(cells);
            trip.checked_on = stamp;
            if is_open {
                return Ok(());
            }
        }

        budget.spend(WORK_TO_GUIDE);
        let (start, class, side) = (body.cell(chart), body.class(), body.side());
        // A building has just covered it, and it will step out first.
        if !chart.is_open(class, start) {
            trip.is_new = true;
            return Ok(());
        }
        trip.is_new = false;
        let (number, was_refused) = (trip.crowd, crowd.flow.is_none() && crowd.made_on == stamp);
        if !chart.is_open(class, goal) {
            self.conclude(place, Some(Hindrance::GoalBlocked));
        } else if !chart.reachable(class, start, goal)? {
            self.conclude(place, Some(Hindrance::Unreachable));
        } else if has_current_flow || crowd.members as usize >= least_crowd(chart) && !was_refused {
            if !is_sharing {
                self.bodies[place].set_out(Some(goal), Route::Shared(number));
            }
            if !has_current_flow && crowd.ticket == 0 {
                self.crowds[number].goals.push(goal);
                self.ask_for_field(number);
            }
        } else {
            trip.ticket = self.lanes.new_ticket();
            let task = Task::Path(Errand::new(Query::new(start, goal).class(class)));
            self.lanes.push(chart, Priority::Normal, Job::new(trip.ticket, Asker::Unit(mind.id, side), task));
        }
        Ok(())
    }

    /// Asks for a new field toward the enemy, for one hunt at most.
    pub(super) fn renew_a_hunt(&mut self, budget: &mut Budget) {
        let (now, interval) = (self.now, (SECONDS_BETWEEN_HUNTS / self.motion.time_step) as u64);
        let is_due = |crowd: &super::crowds::Crowd| {
            crowd.members > 0
                && crowd.ticket == 0
                && (crowd.asked_at == 0 || now.saturating_sub(crowd.asked_at) >= interval)
        };
        let Some(number) = self.crowds.find_hunt(is_due) else { return };
        let (crowd, map) = (&mut self.crowds[number], &self.theatre.map);
        let enemies = self.bodies.iter().filter(|body| body.side() != crowd.purpose.side);
        crowd.goals.reserve(self.bodies.len());
        crowd.goals.extend(enemies.map(|body| body.cell(map)).filter(|&cell| map.bounds().contains(cell)));
        budget.spend(self.bodies.len() as u64 / 4);
        self.ask_for_field(number);
    }

    fn ask_for_field(&mut self, number: u32) {
        let crowd = &mut self.crowds[number];
        (crowd.ticket, crowd.asked_at) = (self.lanes.new_ticket(), self.now);
        let task = Task::Field(crowd.purpose.class, core::mem::take(&mut crowd.goals));
        let job = Job::new(crowd.ticket, Asker::Crowd(number, crowd.purpose.side), task);
        self.lanes.push(&self.theatre.map, Priority::Normal, job);
    }

    /// Works on the requests, and hands out the routes.
    pub(super) fn find_routes(&mut self, budget: &mut Budget) -> Result<()> {
        loop {
            let Self { lanes, theatre, roster, minds, crowds, .. } = self;
            let chart_of = |&(Asker::Unit(_, side) | Asker::Crowd(_, side)): &Asker| theatre.chart(side);
            let is_wanted = |job: &Job<Asker>| {
                let ticket = match job.owner {
                    Asker::Unit(id, _) => {
                        roster.place(id).ok().and_then(|place| Some(minds[place].trip?.ticket))
                    }
                    Asker::Crowd(number, _) => crowds.get(number).map(|crowd| crowd.ticket),
                };
                ticket == Some(job.ticket)
            };
            let Some((job, finished)) = lanes.advance(chart_of, is_wanted, budget) else {
                return Ok(());
            };
            let chart = chart_of(&job.owner);
            match (job.owner, job.task, finished) {
                (Asker::Unit(id, _), _, Finished::Path(found)) => {
                    let (place, stamp) = (roster.place(id)?, stamp(chart));
                    minds[place].trip.iter_mut().for_each(|trip| (trip.ticket, trip.checked_on) = (0, stamp));
                    match found.outcome {
                        Ok(Outcome::Found(path)) => self.bodies[place].follow_path(path),
                        Ok(Outcome::GoalBlocked) => self.conclude(place, Some(Hindrance::GoalBlocked)),
                        // The unit may have left the cell that it asked from, so it looks again.
                        Ok(_) => minds[place].trip.iter_mut().for_each(|trip| trip.is_new = true),
                        Err(_) => self.conclude(place, Some(Hindrance::Unreachable)),
                    }
                }
                (Asker::Crowd(number, _), Task::Field(_, mut goals), Finished::Field(field)) => {
                    let crowd = &mut crowds[number];
                    goals.clear();
                    (crowd.ticket, crowd.goals) = (0, goals);
                    crowd.made_on = if field.as_ref().is_none_or(|field| field.is_current(chart)) {
                        stamp(chart)
                    } else {
                        0
                    };
                    match field {
                        Some(field) => {
                            crowd
                                .flow
                                .get_or_insert_with(|| Box::new(Flow::new(chart.frame)))
                                .copy_from(&field.flow);
                        }
                        None => crowd.flow = None,
                    }
                }
                _ => {}
            }
        }
    }
}
