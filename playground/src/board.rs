//! A map to search.

use giljabi::{Budget, Class, Event, EventKind, Finder, Map, Outcome, Query, Terrain, Tiles};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::grid::layout_named;
use crate::{Replay, Result, cell_of};

/// About 200 MB. A search by turns, which reaches each cell from every side, could otherwise fill a page's memory.
const MOST_EVENTS: usize = 4_000_000;
/// The work between looks at that limit.
const SLICE: u64 = 50_000;

/// A map with one kind of unit.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Board {
    map: Map,
    finder: Finder,
}

#[wasm_bindgen]
impl Board {
    /// A map whose `terrain` is each cell's cost, or 0 for a wall.
    #[wasm_bindgen(constructor)]
    pub fn new(
        width: u32,
        height: u32,
        terrain: &[u8],
        layout: &str,
        moves: &str,
        size: u8,
    ) -> Result<Board> {
        let tiles = Tiles::new(width, height, terrain.iter().copied().map(Terrain::new).collect())?;
        let class = Class::new().moves(moves.parse()?).size(size);
        let map = Map::builder(tiles).layout(layout_named(layout)?.0).class(class).build()?;
        Ok(Self { map, finder: Finder::new() })
    }

    /// Runs a search to its end, and records its events.
    pub fn record(&mut self, start: u32, goal: u32, algorithm: &str, estimate: &str) -> Result<Replay> {
        let [start, goal] = [start, goal].map(|index| cell_of(index, self.map.width()));
        let query = Query::new(start, goal).algorithm(algorithm.parse()?).estimate(estimate.parse()?);
        self.finder.start(&self.map, &query)?;
        let mut events = Vec::new();
        while events.len() <= MOST_EVENTS {
            // A replay takes an expanded cell to be closed, which spares a third of the events.
            let observer = |event: Event| events.extend((event.kind != EventKind::Closed).then_some(event));
            match self.finder.step_observed(&self.map, &mut Budget::work(SLICE), observer)? {
                Outcome::Pending => {}
                outcome => return Ok(Replay::new(&self.map, query, events, outcome)),
            }
        }
        Err(JsError::new(&format!(
            "this search has more than {MOST_EVENTS} events, the most that are recorded"
        )))
    }

    /// Runs a recorded search again with nobody watching, for the page to time.
    pub fn repeat(&mut self, replay: &Replay, times: u32) -> Result<()> {
        Ok((0..times).try_for_each(|_| self.finder.find(&self.map, replay.query()).map(drop))?)
    }
}
