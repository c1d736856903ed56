//! One step of a crowd.

use super::geometry::Ground;
use super::motion::{Body, Guide, Presence, Way, news};
use super::navigation::Need;
use super::{Charts, Crowd, Event, Hindrance, Progress, Task};
use crate::budget::Budget;
use crate::cache::prefetch_ahead;
use crate::error::Result;
use crate::map::Map;

/// In seconds, the least time between two requests of a unit that cannot follow its route.
const TIME_BETWEEN_REQUESTS: f32 = 0.12;

impl Crowd {
    /// Advances the crowd by its time step, and returns what happened.
    ///
    /// The searches for routes share `budget`, and whatever does not fit waits for the next step. What is left of it
    /// goes to [refreshing](Map::refresh) the map's outdated bakes, which is the only change to the map. Every unit
    /// moves in every step, whatever the budget is.
    ///
    /// # Errors
    /// The map was replaced by one with a different size, layout or classes.
    pub fn step(&mut self, map: &mut Map, budget: &mut Budget) -> Result<&[Event]> {
        self.check_map(map)?;
        self.start_step(map)?;
        self.navigate(&Charts::new(map), budget);
        self.move_units(&Charts::new(map), |_| {})?;
        self.index_moved_units()?;
        self.refresh_bakes(map, budget);
        Ok(&self.events)
    }

    pub(crate) fn start_step(&mut self, map: &Map) -> Result<()> {
        self.now = self.now.saturating_add(1);
        self.events.clear();
        self.events.reserve(self.bodies.len());
        self.update_index(map)
    }

    /// Has every unit carry out its order, and then finds the routes that they ask for.
    pub(crate) fn navigate(&mut self, charts: &Charts<'_>, budget: &mut Budget) {
        self.find_covered(charts.real);
        self.arrange_waypoints();
        self.navigator.reserve(self.bodies.len());
        let space = self.space;
        let mut last: Option<(_, Ground<'_>)> = None;
        for place in 0..self.bodies.len() {
            prefetch_ahead(&self.plans, place);
            prefetch_ahead(&self.bodies, place);
            let plan = &self.plans[place];
            if !plan.task.moves() && plan.returns == 0 {
                continue;
            }
            let body = &self.bodies[place];
            if let Way::Shared(number) = body.way {
                self.navigator.flows.note_use(number, self.now);
            }
            if body.presence != Presence::OnMap {
                if body.progress == Progress::Buried && plan.task.moves() {
                    self.conclude(place, Some(Hindrance::Buried));
                }
                continue;
            }
            let (chart, class) = (charts.of(body.agent.side), body.agent.class);
            if last.as_ref().is_none_or(|last| last.0 != (chart.key, class)) {
                last = Ground::new(chart.map, &space, class).ok().map(|ground| ((chart.key, class), ground));
            }
            let Some((_, ground)) = &last else { continue };
            self.carry_out(place, ground, chart.key);
            self.check_route(place, chart.stamp);
        }
        self.find_routes(charts, budget);
        self.keep_formations(charts.real);
    }

    /// Has a unit ask for a route if it needs one, or if the map has changed and a better one may exist.
    #[inline]
    fn check_route(&mut self, place: usize, stamp: u64) {
        if self.bodies[place].delay.obstructed > 0.0 && self.bodies[place].is_under_way() {
            self.judge_obstacles(place);
        }
        let (body, plan) = (&mut self.bodies[place], &mut self.plans[place]);
        if !body.is_under_way() || matches!(plan.task, Task::Hunt | Task::Velocity(_) | Task::None) {
            plan.need = Need::Nothing;
            return;
        }
        let time_step = self.solver.time_step;
        let lacks_flow =
            matches!(body.way, Way::Shared(number) if self.navigator.flows.flow(number).is_none());
        if lacks_flow || plan.queues != 0 && plan.need == Need::Route {
            // It does not give up for want of a route that is still to come.
            (body.delay.in_vain, body.delay.lingering) = (0.0, 0.0);
        } else if plan.queues == 0 && body.progress == Progress::Blocked && body.delay.obstructed == 0.0 {
            body.delay.in_vain += time_step;
        }
        if plan.need == Need::Nothing {
            let is_lost = body.progress == Progress::Blocked
                && self.now.saturating_sub(plan.answered_at) as f32 * time_step >= TIME_BETWEEN_REQUESTS;
            if is_lost || plan.stamp != stamp && self.now >= plan.due {
                let is_on_detour = matches!(&body.way, Way::Route(route, _) if !route.avoided.is_empty());
                plan.need = if is_on_detour { Need::Detour } else { Need::Route };
            }
        }
        if plan.need != Need::Nothing {
            self.navigator.enqueue(plan);
        }
    }

    /// Moves every unit, and reports what that has led to. `on_shut_link` is called with each body that stands at a link
    /// that its side believes in, but that it cannot take.
    pub(crate) fn move_units(
        &mut self,
        charts: &Charts<'_>,
        mut on_shut_link: impl FnMut(&Body),
    ) -> Result<()> {
        self.update_index(charts.real)?;
        let flows = &self.navigator.flows;
        self.solver.advance(charts.real, &self.space, &mut self.bodies, |body| Guide {
            map: charts.of(body.agent.side).map,
            flow: if let Way::Shared(number) = body.way { flows.flow(number) } else { None },
        })?;
        self.census.is_current = false;

        for index in 0..self.solver.changed.len() {
            let place = self.solver.changed[index] as usize;
            let (body, plan) = (&mut self.bodies[place], &self.plans[place]);
            let (unit, news) = (plan.id, core::mem::take(&mut body.news));
            if news & news::JUMPED != 0 {
                self.events.push(Event::Jumped { unit });
            }
            if let Presence::InLink(exit, _) = body.presence
                && news & news::ENTERED_LINK != 0
            {
                self.events.push(Event::EnteredLink { unit, exit: self.space.frame.place(exit) });
            }
            if news & news::COVERED != 0 {
                self.rescue.covered.push_back(unit);
            }
            if news & news::LINK_SHUT != 0 {
                on_shut_link(body);
            }
            match (&plan.task, body.progress) {
                (Task::None | Task::Stand | Task::Hold | Task::Follow(..), _) => {}
                (_, Progress::Arrived) => self.conclude(place, None),
                (_, Progress::Stuck) => self.conclude(place, Some(Hindrance::Stuck)),
                _ => {}
            }
        }
        Ok(())
    }
}
