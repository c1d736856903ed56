//! Answering the units that wait in a queue.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::charts::Chart;
use super::destination::Destination;
use super::routes::{Found, Request, joining_distance};
use super::search::{Effort, Search};
use super::{Charts, Need, QUICK, SLOW};
use crate::budget::Budget;
use crate::crowd::geometry::{Ground, Space, Spot};
use crate::crowd::motion::{Ending, Presence, Route, Target, Way, kind};
use crate::crowd::{Crowd, Hindrance, Progress, Task};
use crate::error::Result;
use crate::search::Outcome;

/// A bit of [`Plan::queues`](crate::crowd::plan::Plan::queues): what the unit now needs is left to the slow queue.
pub(super) const DEFERRED: u8 = 1 << 2;
/// A search that takes more work than this moves to the slow queue.
const QUICK_WORK: u64 = 4096;
const WORK_TO_ANSWER: u64 = 8;
const CELLS_A_WORK: u64 = 4;
/// In seconds, the least time for which a unit keeps its route while the map changes. It keeps it for one more step for
/// each so much work that the route took, so that renewing routes takes little of the budget.
const TIME_TO_KEEP: f32 = 0.5;
const WORK_A_STEP_KEPT: u64 = 2048;
/// In cells: a unit takes a clear line that is this short, whatever it costs and whatever links there are.
const SHORT_LINE: f32 = 1.5;
/// A unit that has taken this many detours in a row takes its way as sealed. The cells do not show every gap that is too
/// narrow. The row ends when it has not needed one for this many seconds.
const MOST_DETOURS: u8 = 8;
const TIME_TO_END_DETOURS: f32 = 8.0;
/// So does a unit that has made no headway towards a free cell of its goal for this many seconds.
const TIME_PENNED_IN: f32 = 3.0;
/// In cells, how near to a goal that is full a unit must be to stop, after each time that it has come up against the units
/// that fill it. Until then it goes round them, so the crowd grows round and not in branches.
const NEAR_ENOUGH: [f32; 7] = [1.5, 2.0, 2.5, 3.0, 4.0, 6.0, 9.0];

impl Crowd {
    /// Works on one queue until `budget` is spent or the queue is empty.
    pub(super) fn serve(&mut self, queue: usize, charts: &Charts<'_>, budget: &mut Budget) {
        while !budget.is_spent() {
            if self.navigator.searchers[queue].search.is_some() {
                self.search(queue, charts, budget);
                continue;
            }
            let Some(unit) = self.navigator.queues[queue].pop_front() else { return };
            budget.spend(1);
            let Ok(place) = self.roster.place(unit) else { continue };
            let space = self.space;
            let request = self.request(place, charts, &space);
            let unanswered =
                request.filter(|(request, ground)| !self.answer(place, request, ground, charts, budget));
            match unanswered {
                Some((request, ground)) if queue == QUICK && self.is_known_to_be_slow(&request, &ground) => {
                    self.defer(place);
                }
                Some((request, ground)) => self.start_search(queue, place, request, &ground, budget),
                None => self.leave_queue(queue, place),
            }
        }
    }

    fn leave_queue(&mut self, queue: usize, place: usize) {
        self.plans[place].queues &= !(1 << queue | if queue == SLOW { DEFERRED } else { 0 });
    }

    /// What a unit needs a route for, if it still needs one. A unit that can get none gives up here.
    fn request<'a>(
        &mut self,
        place: usize,
        charts: &Charts<'a>,
        space: &'a Space,
    ) -> Option<(Request, Ground<'a>)> {
        let (body, plan) = (&self.bodies[place], &self.plans[place]);
        let (chart, class) = (charts.of(body.agent.side), body.agent.class);
        let ground = Ground::new(chart.map, space, class).ok()?;
        if plan.need == Need::Nothing || plan.is_new || body.presence != Presence::OnMap {
            return None;
        }
        if !ground.view.is_open(body.spot.cell) {
            // Its side believes that it is in a wall, until it has looked round.
            self.note_answer(place, 0, 0);
            return None;
        }
        match self.destination(place, &ground) {
            Ok(destination) => {
                let is_detour = plan.need == Need::Detour;
                Some((Request { class, chart: chart.key, start: body.spot, destination, is_detour }, ground))
            }
            Err(why) => {
                self.conclude(place, Some(why));
                None
            }
        }
    }

    /// Answers a request if that takes no search.
    fn answer(
        &mut self,
        place: usize,
        request: &Request,
        ground: &Ground<'_>,
        charts: &Charts<'_>,
        budget: &mut Budget,
    ) -> bool {
        let chart = charts.of(request.chart);
        budget.spend(WORK_TO_ANSWER);
        if request.is_detour && self.has_detoured_enough(place) {
            self.find_no_detour(place, chart.stamp);
            return true;
        }
        self.go_straight(place, request, ground, chart.stamp, budget)
            || self.join_route(place, request, ground, chart.stamp, budget)
            || self.join_flow(place, request, ground, chart)
    }

    fn go_straight(
        &mut self,
        place: usize,
        request: &Request,
        ground: &Ground<'_>,
        stamp: u64,
        budget: &mut Budget,
    ) -> bool {
        let (Destination::Spot(goal), false) = (&request.destination, request.is_detour) else {
            return false;
        };
        let Some(target) = self.target(place, ground, &request.destination, goal.cell) else { return false };
        let way = self.space.between(request.start, target.spot);
        let short_of = if let Ending::Approach(distance) = target.ending { distance } else { 0.0 };
        let length = (way.length() - short_of).max(0.0);
        let clearance = ground.grazing(self.bodies[place].agent.radius);
        let line = ground.line(request.start, way.clamp_length_max(length), clearance, &[]);
        budget.spend(line.map_or_else(|distance| distance, |_| length) as u64 / CELLS_A_WORK);
        let least = length * f32::from(ground.view.layer.cheapest) * 1.001;
        let is_best =
            line.is_ok_and(|cost| length <= SHORT_LINE || cost <= least && ground.view.links.is_empty());
        if is_best {
            self.set_way(place, Some(target), Way::Straight, stamp, 0);
            self.bodies[place].aim_straight(way.length());
        }
        is_best
    }

    fn join_route(
        &mut self,
        place: usize,
        request: &Request,
        ground: &Ground<'_>,
        stamp: u64,
        budget: &mut Budget,
    ) -> bool {
        for number in 0..self.navigator.routes.0.len() {
            let found = &mut self.navigator.routes.0[number];
            // Standing units may have moved, so a detour is good only for a short time.
            let is_fresh = self.now < found.expires || found.stamp == stamp && !found.request.is_detour;
            let length = found.route.cells.len();
            if !is_fresh || !found.request.leads_like(request, ground, length as f32) {
                continue;
            }
            if found.open_on != stamp {
                budget.spend(length as u64 / CELLS_A_WORK);
                if !found.is_open(ground) {
                    found.expires = 0;
                    continue;
                }
                found.open_on = stamp;
            }
            if self.try_route(place, number, request, ground, false, budget) {
                return true;
            }
        }
        false
    }

    fn try_route(
        &mut self,
        place: usize,
        number: usize,
        request: &Request,
        ground: &Ground<'_>,
        is_own: bool,
        budget: &mut Budget,
    ) -> bool {
        let found = &self.navigator.routes.0[number];
        let (entry, cells) = found.entry(request, ground, is_own);
        budget.spend(cells / CELLS_A_WORK);
        let Some(entry) = entry else { return false };
        let Some(target) = self.target(place, ground, &request.destination, found.route.end()) else {
            return false;
        };
        let (way, stamp, expires) =
            (Way::Route(found.route.clone(), entry as u32), found.stamp, found.expires);
        self.set_way(place, Some(target), way, stamp, expires);
        if request.is_detour {
            let (delay, plan) = (&mut self.bodies[place].delay, &mut self.plans[place]);
            plan.detours = plan.detours.saturating_add(u8::from(delay.obstacles & kind::SOLID != 0));
            (delay.obstructed, delay.obstacles, delay.turn, delay.is_sealed) = (0.0, 0, 0.0, false);
        }
        true
    }

    fn join_flow(&mut self, place: usize, request: &Request, ground: &Ground<'_>, chart: Chart<'_>) -> bool {
        let (Destination::Spot(goal), false) = (&request.destination, request.is_detour) else {
            return false;
        };
        let Some((number, stamp)) =
            self.navigator.flows.use_for_goal(request, goal.cell, chart.map, self.now)
        else {
            return false;
        };
        let body = &self.bodies[place];
        // A flow of an older map may be what has led it astray.
        if stamp != 0 && stamp != chart.stamp && body.progress == Progress::Blocked {
            return false;
        }
        if stamp == 0 && body.progress == Progress::Moving && matches!(body.way, Way::Route(..)) {
            // It keeps its old route, and asks again.
            self.note_answer(place, 0, 0);
            return true;
        }
        let Some(target) = self.target(place, ground, &request.destination, goal.cell) else { return false };
        self.set_way(place, Some(target), Way::Shared(number), chart.stamp, 0);
        true
    }

    fn set_way(&mut self, place: usize, target: Option<Target>, way: Way, stamp: u64, expires: u64) {
        self.bodies[place].set_out(target, way);
        self.note_answer(place, stamp, expires);
    }

    fn note_answer(&mut self, place: usize, stamp: u64, expires: u64) {
        let due =
            if expires > self.now { expires } else { self.now.saturating_add(self.steps_in(TIME_TO_KEEP)) };
        let plan = &mut self.plans[place];
        (plan.need, plan.stamp, plan.due, plan.answered_at) = (Need::Nothing, stamp, due, self.now);
        plan.outside = None;
        plan.leader_cell = self.bodies[place].target.map_or(plan.leader_cell, |target| target.spot.cell);
    }

    /// Whether a search that has just proved to be long is likely to serve this request too.
    fn is_known_to_be_slow(&self, request: &Request, ground: &Ground<'_>) -> bool {
        let is_alike = |slow: &Request| {
            let cells = slow.span(&self.space);
            slow.leads_like(request, ground, cells)
                && self.space.between(slow.start, request.start).length() <= joining_distance(cells)
        };
        self.navigator.last_deferred.iter().any(is_alike)
    }

    fn defer(&mut self, place: usize) {
        let plan = &mut self.plans[place];
        if plan.queues & 1 << SLOW == 0 {
            self.navigator.queues[SLOW].push_back(plan.id);
        }
        plan.queues = 1 << SLOW | DEFERRED;
    }

    fn start_search(
        &mut self,
        queue: usize,
        place: usize,
        request: Request,
        ground: &Ground<'_>,
        budget: &mut Budget,
    ) {
        let (mut avoided, work) =
            if request.is_detour { self.blocked_cells(place, ground) } else { (Vec::new(), 0) };
        budget.spend(work);
        if let Destination::Spot(goal) = request.destination {
            // A unit that stands on its goal does not cut the goal off.
            let is_goal = |cell: u32| {
                ground.view.cells_under(goal.cell).any(|goal| self.space.frame.index(goal) as u32 == cell)
            };
            avoided.retain(|&cell| !is_goal(cell));
        }
        let search = Search { unit: self.plans[place].id, request, avoided, effort: Effort::default() };
        self.navigator.searchers[queue].search = Some(search);
    }

    /// Gives a slice to the search of one queue, and hands out its route if it ends.
    fn search(&mut self, queue: usize, charts: &Charts<'_>, budget: &mut Budget) {
        let space = self.space;
        let Some(search) = &self.navigator.searchers[queue].search else { return };
        let (unit, asked) = (search.unit, search.request.clone());
        // The unit may have got another order. The search goes on if its route will still be of use.
        let place = self.roster.place(unit).ok();
        let wanted = place.and_then(|place| Some((place, self.request(place, charts, &space)?)));
        let is_useful = |(_, (request, ground)): &(usize, (Request, Ground<'_>))| {
            asked.leads_like(request, ground, asked.span(&space))
        };
        let Some((place, (request, ground))) = wanted.filter(is_useful) else {
            self.navigator.searchers[queue].search = None;
            place.into_iter().for_each(|place| self.leave_queue(queue, place));
            return budget.spend(1);
        };

        let (searcher, chart) = (&mut self.navigator.searchers[queue], charts.of(asked.chart));
        let ended = searcher.work(chart.map, budget);
        let is_long = queue == QUICK
            && searcher.search.as_ref().is_some_and(|search| search.effort.spent >= QUICK_WORK);
        let Some(search) = searcher.search.take_if(|_| ended.is_some() || is_long) else { return };
        match ended {
            Some((outcome, stamp)) => {
                self.leave_queue(queue, place);
                self.hand_out(place, search, outcome, stamp, (&request, &ground), chart, budget);
            }
            None => {
                self.navigator.last_deferred = Some(asked);
                self.defer(place);
            }
        }
    }

    #[expect(clippy::too_many_arguments, reason = "it ends a search, whose parts these are")]
    fn hand_out(
        &mut self,
        place: usize,
        Search { request: asked, avoided, effort, .. }: Search,
        outcome: Result<Outcome>,
        stamp: u64,
        (request, ground): (&Request, &Ground<'_>),
        chart: Chart<'_>,
        budget: &mut Budget,
    ) {
        let path = match outcome {
            Ok(Outcome::Found(path) | Outcome::Nearest(path)) => path,
            _ if asked.is_detour => return self.find_no_detour(place, chart.stamp),
            // It asks again.
            _ if stamp != chart.stamp || asked.destination != request.destination => return,
            Ok(Outcome::StartBlocked) => return,
            _ if matches!(self.plans[place].task, Task::Follow(..)) => {
                return self.note_answer(place, stamp, 0);
            }
            Ok(Outcome::GoalBlocked) => return self.conclude(place, Some(Hindrance::GoalBlocked)),
            _ => return self.conclude(place, Some(Hindrance::Unreachable)),
        };
        if let (Destination::Spot(goal), false) = (&asked.destination, asked.is_detour) {
            self.navigator.flows.note_search(&asked, goal.cell, effort.spent, self.now);
        }
        let expires = self.now.saturating_add(self.steps_in(TIME_TO_KEEP) + effort.spent / WORK_A_STEP_KEPT);
        let route = Arc::new(Route::new(&path, avoided));
        self.navigator.routes.add(Found { route, request: asked, stamp, open_on: stamp, expires });
        let body = &self.bodies[place];
        let keeps_old_route = matches!(body.way, Way::Route(..))
            && body.progress == Progress::Moving
            && body.delay.obstructed == 0.0;
        if !self.try_route(place, 0, request, ground, true, budget) && !keeps_old_route {
            // It has walked out of sight of the route. It waits for the next one, so that this cannot happen again.
            let body = &mut self.bodies[place];
            body.set_out(body.target, Way::None);
        }
    }

    fn has_detoured_enough(&mut self, place: usize) -> bool {
        let is_new_row =
            self.now.saturating_sub(self.plans[place].answered_at) > self.steps_in(TIME_TO_END_DETOURS);
        let plan = &mut self.plans[place];
        plan.detours = if is_new_row { 0 } else { plan.detours };
        let delay = &self.bodies[place].delay;
        let is_penned =
            matches!(plan.task, Task::Reach(_)) && (delay.seconds >= TIME_PENNED_IN || delay.is_dithering());
        (plan.detours >= MOST_DETOURS || is_penned) && delay.obstructed > 0.0
    }

    /// Has a unit press on, as standing units have sealed every way. If they are its mates, its goal is full.
    fn find_no_detour(&mut self, place: usize, stamp: u64) {
        self.note_answer(place, stamp, 0);
        let body = &mut self.bodies[place];
        let plan = &mut self.plans[place];
        let has_way = body.progress == Progress::Moving && !matches!(body.way, Way::Unplanned);
        if body.delay.held_by() & kind::MATE != 0 && matches!(plan.task, Task::Reach(_)) && has_way {
            let distance =
                body.target.map_or(0.0, |target| self.space.between(body.spot, target.spot).length());
            let is_near = distance <= NEAR_ENOUGH.get(usize::from(plan.detours)).copied().unwrap_or(f32::MAX);
            let is_beside_them = body.delay.obstacles & (kind::MATE | kind::SOLID) != 0;
            let patience = if is_beside_them { TIME_PENNED_IN } else { 2.0 * TIME_PENNED_IN };
            if is_beside_them && is_near || body.delay.seconds >= patience || body.delay.is_dithering() {
                self.settle(place);
            } else {
                body.delay.obstructed = self.solver.time_step;
                plan.detours = plan.detours.saturating_add(is_beside_them.into());
            }
        } else if body.delay.obstructed > 0.0 && has_way {
            body.delay.is_sealed = true;
        } else {
            // The units that it remembers may have gone, so it plans as if they had.
            body.set_out(body.target, Way::Unplanned);
            self.plans[place].need = Need::Route;
        }
    }
}

impl Request {
    /// The straight distance from its start to its goal.
    fn span(&self, space: &Space) -> f32 {
        let goal: Spot = match self.destination {
            Destination::Spot(goal) | Destination::Nearest(goal) => goal,
            Destination::Area(_) => return f32::MAX,
        };
        space.between(self.start, goal).length()
    }
}
