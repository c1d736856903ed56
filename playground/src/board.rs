//! A map to search.

use giljabi::{Budget, Class, Finder, Map, Query, Terrain, Tiles};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::grid::layout_named;
use crate::{Replay, Result, cell_of};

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
        let outcome =
            self.finder.step_observed(&self.map, &mut Budget::unlimited(), |event| events.push(event))?;
        Ok(Replay::new(&self.map, query, events, outcome))
    }

    /// Runs a recorded search again with nobody watching, for the page to time.
    pub fn repeat(&mut self, replay: &Replay, times: u32) -> Result<()> {
        Ok((0..times).try_for_each(|_| self.finder.find(&self.map, replay.query()).map(drop))?)
    }
}
