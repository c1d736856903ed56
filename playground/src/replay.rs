//! A recorded search, which can be wound to any step.

use giljabi::{Event, EventKind, Map, Outcome, Path, Query};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::index_of;

/// What a search has said of a cell so far.
#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    /// One more than the place of its latest event, or 0.
    latest: u32,
    /// The step that last expanded it, or 0.
    order: u32,
}

/// A search's events. A step is one expansion, with the nodes that it opens.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Replay {
    width: u32,
    query: Query,
    outcome: Outcome,
    events: Vec<Event>,
    /// For each step, the place of its [`EventKind::Expanded`].
    expansions: Vec<usize>,
    visits: Vec<Visit>,
    /// How many of the events and of the steps `visits` has seen.
    played: usize,
    step: u32,
}

/// A cell's numbers in the textbook view.
#[wasm_bindgen]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// The cost from the start.
    pub g: f64,
    /// The estimate of the cost still to come.
    pub h: f64,
    /// The cell from which it was reached.
    pub parent: Option<u32>,
    /// The step that expanded it, from 1.
    pub order: Option<u32>,
}

#[wasm_bindgen]
impl Replay {
    /// The number of steps.
    #[wasm_bindgen(getter)]
    pub fn steps(&self) -> u32 {
        self.expansions.len() as u32
    }

    /// How the search ended, as [`Outcome::name`] puts it.
    #[wasm_bindgen(getter)]
    pub fn outcome(&self) -> String {
        self.outcome.name().into()
    }

    /// What the path costs.
    #[wasm_bindgen(getter)]
    pub fn cost(&self) -> Option<f64> {
        self.outcome.path().map(|path| path.cost().to_f64())
    }

    /// The cells of the path.
    pub fn path(&self) -> Vec<u32> {
        self.outcome.path().into_iter().flat_map(Path::cells).map(|cell| index_of(cell, self.width)).collect()
    }

    /// Winds to the moment when this many steps are done.
    pub fn seek(&mut self, step: u32) {
        let end = self.expansions.get(step as usize).copied().unwrap_or(self.events.len());
        if end < self.played {
            self.visits.fill(Visit::default());
            (self.played, self.step) = (0, 0);
        }
        for event in &self.events[self.played..end] {
            self.played += 1;
            let visit = &mut self.visits[index_of(event.node, self.width) as usize];
            visit.latest = self.played as u32;
            if event.kind == EventKind::Expanded {
                self.step += 1;
                visit.order = self.step;
            }
        }
    }

    /// For each cell, 0 if it is not yet reached, 1 if it is open and 2 if it is closed.
    pub fn marks(&self) -> Vec<u8> {
        let mark = |event: &Event| if event.kind == EventKind::Opened { 1 } else { 2 };
        self.visits.iter().map(|&visit| self.latest(visit).map_or(0, mark)).collect()
    }

    /// A cell's numbers, if it has been reached.
    pub fn note(&self, cell: u32) -> Option<Note> {
        let visit = *self.visits.get(cell as usize)?;
        self.latest(visit).map(|event| Note {
            g: event.g.to_f64(),
            h: event.h.to_f64(),
            parent: event.parent.map(|parent| index_of(parent, self.width)),
            order: (visit.order > 0).then_some(visit.order),
        })
    }

    /// The cell that the last step expanded, its parent, and so on.
    pub fn lineage(&self) -> Vec<u32> {
        let newest = self.step.checked_sub(1).map(|step| self.events[self.expansions[step as usize]].node);
        // A cell can be reached more than once, as by a wall follower, and its parents then form a ring.
        let mut is_listed = vec![false; self.visits.len()];
        std::iter::successors(newest.map(|cell| index_of(cell, self.width)), |&cell| self.note(cell)?.parent)
            .take_while(|&cell| !std::mem::replace(&mut is_listed[cell as usize], true))
            .collect()
    }
}

impl Replay {
    pub(crate) fn new(map: &Map, query: Query, events: Vec<Event>, outcome: Outcome) -> Self {
        let expansions = (0..events.len()).filter(|&at| events[at].kind == EventKind::Expanded).collect();
        let visits = vec![Visit::default(); (map.width() * map.height()) as usize];
        Self { width: map.width(), query, outcome, events, expansions, visits, played: 0, step: 0 }
    }

    pub(crate) fn query(&self) -> &Query {
        &self.query
    }

    fn latest(&self, visit: Visit) -> Option<&Event> {
        visit.latest.checked_sub(1).map(|place| &self.events[place as usize])
    }
}
