//! The flow fields that units share: one for each side that hunts, and one for each goal of many scattered units.
//!
//! A field covers the whole map, so it costs far more than one route. A goal gets one only after the searches for it
//! have cost about as much. That way, no group pays more than about twice the cheaper of the two.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::Charts;
use super::routes::Request;
use super::search::Effort;
use crate::budget::{Budget, Status};
use crate::crowd::motion::Presence;
use crate::crowd::{Agent, Crowd};
use crate::field::{Field, Flow};
use crate::geom::{Place, Pos};
use crate::map::{ClassId, Map};
use crate::stored::stored;

/// In seconds, how often a hunt learns where the enemies are, and how often a field is renewed while the map changes.
const TIME_BETWEEN_HUNTS: f32 = 2.0;
const TIME_BETWEEN_RENEWALS: f32 = 1.0;
/// In seconds, how long the field of a goal is kept after its last unit has left it.
const TIME_TO_FORGET: f32 = 5.0;
/// The most goals whose searches are counted at once.
const MOST_GOALS: usize = 32;
/// A goal gets a field after this many searches, if they have taken this much work for each cell of the map.
const LEAST_SEARCHES: u32 = 4;
const FIELD_WORK_A_CELL: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    /// Towards the enemies of a side.
    Hunt(u8),
    Goal(Pos),
}

stored!(enum Purpose { 0 => Hunt(side), 1 => Goal(cell) });

#[derive(Clone, Debug)]
struct Shared {
    purpose: Purpose,
    class: ClassId,
    chart: u8,
    flow: Option<Box<Flow>>,
    /// Of the map that the flow is for.
    stamp: u64,
    /// The steps in which it was last started and last used.
    started_at: u64,
    used_at: u64,
    /// The searches that were made for its goal, and their work.
    searches: u32,
    work: u64,
}

stored!(struct Shared { purpose, class, chart, flow, stamp, started_at, used_at, searches, work });

impl Shared {
    fn new(purpose: Purpose, class: ClassId, chart: u8) -> Self {
        Self { purpose, class, chart, flow: None, stamp: 0, started_at: 0, used_at: 0, searches: 0, work: 0 }
    }

    fn is_worth_a_field(&self, map: &Map) -> bool {
        matches!(self.purpose, Purpose::Hunt(_))
            || self.searches >= LEAST_SEARCHES
                && self.work >= FIELD_WORK_A_CELL * map.frame.cell_count() as u64
    }
}

#[derive(Clone, Default)]
pub(crate) struct Flows {
    /// A number stays the same as long as a unit uses it.
    shared: Vec<Shared>,
    /// The number of the one that is being built, and its goals.
    building: Option<u32>,
    goals: Vec<Place>,
    effort: Effort,
    field: Box<Field>,
}

stored!(struct Flows { shared, building, goals, effort; field });

impl Flows {
    #[inline]
    pub(crate) fn flow(&self, number: u32) -> Option<&Flow> {
        self.shared.get(number as usize)?.flow.as_deref()
    }

    #[inline]
    pub(crate) fn note_use(&mut self, number: u32, now: u64) {
        if let Some(shared) = self.shared.get_mut(number as usize) {
            shared.used_at = now;
        }
    }

    /// The number of the flow for a unit that hunts.
    pub(crate) fn hunt(&mut self, agent: &Agent, chart: u8) -> u32 {
        let purpose = Purpose::Hunt(agent.side);
        let number = self.find(purpose, agent.class, None).unwrap_or_else(|| {
            self.shared.push(Shared::new(purpose, agent.class, chart));
            self.shared.len() - 1
        });
        number as u32
    }

    fn find(&self, purpose: Purpose, class: ClassId, chart: Option<u8>) -> Option<usize> {
        let is_it = |it: &Shared| {
            (it.purpose, it.class) == (purpose, class) && chart.is_none_or(|chart| chart == it.chart)
        };
        self.shared.iter().position(is_it)
    }

    /// The number of the flow to a goal, if that is worth one, and the stamp of its map. That is 0 until it is built.
    pub(super) fn use_for_goal(
        &mut self,
        request: &Request,
        goal: Pos,
        map: &Map,
        now: u64,
    ) -> Option<(u32, u64)> {
        let number = self.find(Purpose::Goal(goal), request.class, Some(request.chart))?;
        let shared = Some(&mut self.shared[number]).filter(|shared| shared.is_worth_a_field(map))?;
        shared.used_at = now;
        Some((number as u32, shared.stamp))
    }

    /// Counts a search for a goal.
    pub(super) fn note_search(&mut self, request: &Request, goal: Pos, work: u64, now: u64) {
        let new = Shared::new(Purpose::Goal(goal), request.class, request.chart);
        let number = self.find(new.purpose, new.class, Some(new.chart)).or_else(|| {
            let goals = (0..).zip(&self.shared).filter(|(_, it)| matches!(it.purpose, Purpose::Goal(_)));
            if goals.clone().count() < MOST_GOALS {
                self.shared.push(new);
                return Some(self.shared.len() - 1);
            }
            let unused = goals.filter(|&(number, it)| {
                self.building != Some(number) && (it.used_at < now || it.searches < LEAST_SEARCHES)
            });
            let number =
                unused.min_by_key(|(_, it)| (it.searches.min(LEAST_SEARCHES), it.used_at))?.0 as usize;
            self.shared[number] = new;
            Some(number)
        });
        if let Some(shared) = number.map(|number| &mut self.shared[number]) {
            (shared.searches, shared.work) =
                (shared.searches.saturating_add(1), shared.work.saturating_add(work));
            shared.used_at = now;
        }
    }
}

impl Crowd {
    pub(super) fn build_flows(&mut self, charts: &Charts<'_>, budget: &mut Budget) {
        if self.navigator.flows.building.is_none() {
            self.start_flow(charts, budget);
        }
        let Flows { shared, building, goals, effort, field } = &mut self.navigator.flows;
        let Some(shared) = building.and_then(|number| shared.get_mut(number as usize)) else {
            *building = None;
            return;
        };
        let (map, class) = (charts.of(shared.chart).map, shared.class);
        let start = |field: &mut Field, map: &Map| field.start(map, class, &*goals);
        let step = |field: &mut Field, map: &Map, budget: &mut Budget| {
            Ok((field.step(map, budget)? != Status::Pending).then_some(()))
        };
        let Some((result, stamp)) = effort.run(&mut **field, (map, class), budget, start, step) else {
            return;
        };
        (*building, *effort, shared.stamp) = (None, Effort::default(), stamp);
        goals.clear();
        match result {
            Ok(()) => {
                shared.flow.get_or_insert_with(|| Box::new(Flow::new(map.frame))).copy_from(&field.flow);
            }
            Err(_) => (shared.flow, shared.searches) = (None, 0),
        }
    }

    /// Chooses the flow that has waited longest for renewal, and forgets those that nobody uses.
    fn start_flow(&mut self, charts: &Charts<'_>, budget: &mut Budget) {
        let [hunting, renewal, forgetting] =
            [TIME_BETWEEN_HUNTS, TIME_BETWEEN_RENEWALS, TIME_TO_FORGET].map(|time| self.steps_in(time));
        let (flows, now) = (&mut self.navigator.flows, self.now);
        for shared in &mut flows.shared {
            match shared.purpose {
                Purpose::Hunt(side) => shared.chart = charts.of(side).key,
                _ if now.saturating_sub(shared.used_at) > forgetting => {
                    *shared = Shared::new(shared.purpose, shared.class, shared.chart);
                }
                _ => {}
            }
        }
        let is_due = |shared: &Shared| {
            let (chart, age) = (charts.of(shared.chart), now.saturating_sub(shared.started_at));
            let is_old = matches!(shared.purpose, Purpose::Hunt(_)) && age >= hunting;
            let is_outdated = shared.stamp != chart.stamp && (shared.stamp == 0 || age >= renewal);
            shared.used_at == now && shared.is_worth_a_field(chart.map) && (is_old || is_outdated)
        };
        let due = (0..).zip(&mut flows.shared).filter(|(_, shared)| is_due(shared));
        let Some((number, shared)) = due.min_by_key(|(_, shared)| shared.started_at) else { return };
        (flows.building, shared.started_at) = (Some(number), now);
        let frame = &self.space.frame;
        flows.goals.clear();
        match shared.purpose {
            Purpose::Goal(cell) => flows.goals.push(frame.place(cell)),
            Purpose::Hunt(side) => {
                let others = self.bodies.iter().filter(|body| body.presence != Presence::Away);
                let enemies = others.filter(|body| !self.solver.alliances.is_allied(side, body.agent.side));
                flows.goals.reserve(self.bodies.len());
                flows.goals.extend(enemies.map(|body| frame.place(body.spot.cell)));
                budget.spend(self.bodies.len() as u64 / 4);
            }
        }
    }
}
