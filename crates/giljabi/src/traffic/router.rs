//! Finding the units' routes, one after another, under a budget.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::ground::{SIDE_WEIGHT, each_under};
use super::grounds::Grounds;
use super::route::Route;
use super::watch::MAX_FRESH_STARTS;
use super::window::offset;
use super::{Hindrance, Traffic, UnitId};
use crate::budget::Budget;
use crate::error::Result;
use crate::geom::Pos;
use crate::map::Map;
use crate::overlay::Overlay;
use crate::search::{Finder, Outcome, Query};
use crate::stored::stored;

/// The work that it takes to set a search up.
const WORK_TO_START: u64 = 16;

/// The cells of a map that one unit of work copies, for each class.
const CELLS_COPIED_FOR_ONE: usize = 16;

/// The units that one unit of work looks at.
const UNITS_READ_FOR_ONE: usize = 8;

/// A unit that looks for a free cell of its goal knows where others will stop within this many cells.
const FREE_END_REACH: i32 = 24;

/// Each unit in a queue is taken to cost those behind it this many steps: one to get through, and one for a unit that
/// comes the other way.
const STEPS_FOR_EACH_IN_A_QUEUE: u64 = 2;

/// The kind of route that a unit wants. If it asks for two, it gets the later one in this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Request {
    /// To a cell of its goal on which no other unit has stopped, or will stop.
    FreeEnd,
    /// Round the queue that it stands in, if that is quicker than to wait.
    RoundQueue,
    RoundObstacles,
    /// The cheapest, whatever other units do. If there is none, the unit gives up.
    Plain,
}

stored!(enum Request { 0 => FreeEnd, 1 => RoundQueue, 2 => RoundObstacles, 3 => Plain });

/// A search that has begun. From this alone it can be brought back to where it was.
#[derive(Clone)]
pub(super) struct Search {
    pub(super) unit: UnitId,
    start: Pos,
    /// The cells that the route may not enter or, for [`Request::FreeEnd`], may not end on.
    avoid: Vec<Pos>,
    overlay: Overlay,
    /// The most that the route may cost, in side steps of cost 1.
    limit: Option<u32>,
    /// Identifies the map that it began on.
    stamp: u64,
    spent: u64,
    was_interrupted: bool,
    /// The map, if edits have interrupted the search twice. They might otherwise never let it finish.
    copy: Option<Box<Map>>,
}

stored!(struct Search { unit, start, avoid, overlay, limit, stamp, spent, was_interrupted, copy });

#[derive(Clone, Default)]
pub(super) struct Router {
    /// A unit that has no request when its turn comes is skipped.
    pub(super) queue: VecDeque<UnitId>,
    pub(super) search: Option<Search>,
    /// Whether the finder holds `search`. After loading it does not.
    is_warm: bool,
    finder: Box<Finder>,
    cells: Vec<Pos>,
}

stored!(struct Router { queue, search; is_warm, finder, cells });

impl Traffic {
    /// Asks for a new route for a unit. A search for it that has begun goes on, unless the new request is greater.
    pub(super) fn request(&mut self, place: usize, request: Request) {
        let unit = &mut self.units[place];
        let was_searching =
            Some(request) > unit.request && self.router.search.take_if(|s| s.unit == unit.id).is_some();
        if unit.request.is_none() || was_searching {
            self.router.queue.push_back(unit.id);
        }
        unit.request = unit.request.max(Some(request));
    }

    /// Drops the search for a unit, if it has begun. If the unit is only waiting in the queue, it keeps its place.
    pub(super) fn drop_search(&mut self, place: usize) {
        let unit = &mut self.units[place];
        if self.router.search.take_if(|search| search.unit == unit.id).is_some() {
            unit.request = None;
        }
    }

    /// Searches until the budget or the requests run out.
    pub(super) fn find_routes(&mut self, map: &Map, grounds: &Grounds<'_>, budget: &mut Budget) {
        while !budget.is_spent() {
            let Some(mut search) =
                self.router.search.take().or_else(|| self.next_search(map, grounds, budget))
            else {
                return;
            };
            let Ok(place) = self.roster.place(search.unit) else { continue };
            match self.continue_search(map, place, &mut search, budget) {
                Ok(Outcome::Pending) => self.router.search = Some(search),
                outcome => self.take_route(map, grounds, place, outcome.ok(), search.stamp),
            }
        }
    }

    fn next_search(&mut self, map: &Map, grounds: &Grounds<'_>, budget: &mut Budget) -> Option<Search> {
        let (place, request) = loop {
            let place = self.roster.place(self.router.queue.pop_front()?);
            if let Some(found) = place.ok().and_then(|place| Some((place, self.units[place].request?))) {
                break found;
            }
        };
        let (unit, frame, mut avoid) = (&self.units[place], self.frame(), Vec::new());
        let (ground, mut limit) = (grounds.of(&unit.agent), None);
        match request {
            Request::Plain => {}
            Request::RoundQueue => {
                avoid.extend(unit.guide.door_ahead(ground, unit.at));
                let wait = STEPS_FOR_EACH_IN_A_QUEUE
                    * u64::from(self.queue_length(place))
                    * u64::from(ground.side_weight(unit.at));
                let most = unit.guide.remaining(frame, unit.at).unwrap_or(0).saturating_add(wait)
                    / u64::from(SIDE_WEIGHT);
                limit = Some(most.try_into().unwrap_or(u32::MAX));
            }
            Request::RoundObstacles => {
                for other in
                    self.units.iter().filter(|other| other.is_obstacle_to(unit.agent.side, &self.manners))
                {
                    each_under(frame, other.at, other.size, |cell| avoid.push(cell));
                }
                avoid.truncate(Query::MAX_AVOIDED);
            }
            Request::FreeEnd => {
                let is_near =
                    |end: Pos| offset(frame, unit.at, end).iter().all(|gap| gap.abs() <= FREE_END_REACH);
                for other in self.units.iter().filter(|other| other.id != unit.id) {
                    let end = if other.is_fixed() { other.at } else { other.guide.end() };
                    if is_near(end) {
                        each_under(frame, end, other.size, |cell| avoid.push(cell));
                    }
                }
            }
        }
        let reads_all_units = matches!(request, Request::FreeEnd | Request::RoundObstacles);
        budget.spend(
            WORK_TO_START + u64::from(reads_all_units) * (self.units.len() / UNITS_READ_FOR_ONE) as u64,
        );
        self.router.is_warm = false;
        let stamp = search_stamp(map, self, place);
        Some(Search {
            unit: unit.id,
            start: unit.at,
            avoid,
            overlay: self.overlays[usize::from(unit.agent.side)].clone(),
            limit,
            stamp,
            spent: 0,
            was_interrupted: false,
            copy: None,
        })
    }

    fn continue_search(
        &mut self,
        live: &Map,
        place: usize,
        search: &mut Search,
        budget: &mut Budget,
    ) -> Result<Outcome> {
        let stamp = search_stamp(live, self, place);
        let (unit, router) = (&self.units[place], &mut self.router);
        if search.copy.is_none() && search.stamp != stamp {
            if core::mem::replace(&mut search.was_interrupted, true) {
                budget
                    .spend((live.frame.cell_count() * live.class_ids().len() / CELLS_COPIED_FOR_ONE) as u64);
                search.copy = Some(Box::new(live.clone()));
            }
            (search.start, search.stamp, search.spent, router.is_warm) = (unit.at, stamp, 0, false);
        }
        let map = search.copy.as_deref().unwrap_or(live);
        if !core::mem::replace(&mut router.is_warm, true) {
            let name = |pos| map.frame.place(pos);
            let goal = unit.order.clone().unwrap_or_else(|| name(unit.guide.end()).into());
            let query = Query::new(name(search.start), goal).class(unit.agent.class).leave_blocked_start();
            let query = search.limit.into_iter().fold(query, Query::max_cost);
            let (avoided, mut overlay) = (search.avoid.iter().copied().map(name), search.overlay.clone());
            let query = if unit.request == Some(Request::FreeEnd) {
                avoided.for_each(|cell| overlay.pass_only(cell));
                query
            } else {
                query.avoid(avoided)
            };
            router.finder.start(map, &query.overlay(&overlay))?;
            // After loading, this repeats the work that was done before saving.
            if search.spent > 0 {
                match router.finder.step(map, &mut Budget::work(search.spent))? {
                    Outcome::Pending => {}
                    outcome => return Ok(outcome),
                }
            }
        }
        let before = budget.spent();
        let outcome = router.finder.step(map, budget);
        search.spent = search.spent.saturating_add(budget.spent() - before);
        outcome
    }

    /// `outcome` is of the map with this `stamp`. It is `None` if the cost of the path overflows.
    fn take_route(
        &mut self,
        map: &Map,
        grounds: &Grounds<'_>,
        place: usize,
        outcome: Option<Outcome>,
        stamp: u64,
    ) {
        let is_current = stamp == search_stamp(map, self, place);
        let unit = &mut self.units[place];
        let (ground, request) = (grounds.of(&unit.agent), unit.request.take());
        let route = outcome.as_ref().and_then(Outcome::path).and_then(|path| {
            self.router.cells.clear();
            self.router.cells.extend(path.places().map(|place| map.frame.pos_unchecked(place)));
            Route::along(ground, &self.router.cells)
        });
        let Some(route) = route else {
            match outcome {
                // It counts, so that a unit whose goal is full does not search at every step.
                _ if request == Some(Request::FreeEnd) => {
                    unit.watch.fresh_starts = unit.watch.fresh_starts.saturating_add(1);
                }
                _ if request != Some(Request::Plain) => {}
                _ if !is_current => self.request(place, Request::Plain),
                Some(Outcome::GoalBlocked) => self.give_up(place, Hindrance::GoalBlocked),
                // A path that cannot be walked leads through several blocked cells.
                Some(Outcome::StartBlocked | Outcome::Found(_)) => self.give_up(place, Hindrance::Buried),
                _ => self.give_up(place, Hindrance::Unreachable),
            }
            return;
        };
        if unit.order.is_some() {
            if !core::mem::replace(&mut unit.is_routed, true) {
                (unit.trip, unit.watch.record) = (route.weight.try_into().unwrap_or(u32::MAX), route.weight);
            } else if unit.watch.fresh_starts < MAX_FRESH_STARTS {
                (unit.watch.fresh_starts, unit.watch.record) = (unit.watch.fresh_starts + 1, route.weight);
            }
        }
        unit.guide.follow(route, self.stamp);
        self.leave_jam(place);
    }
}

/// A bake changes the work that a search takes, so a search must start again if one is attached or dropped.
fn search_stamp(map: &Map, traffic: &Traffic, place: usize) -> u64 {
    let bake = map.view(traffic.units[place].agent.class).ok().and_then(|view| view.bake_print());
    map.fingerprint.with(bake.unwrap_or(0))
}
