//! Extra costs and obstacles for a search.

use giljabi::Cost;
use wasm_bindgen::prelude::*;

use crate::common::Result;
use crate::values::{place, places};

#[wasm_bindgen]
#[derive(Clone, Default)]
pub struct Overlay(pub(crate) giljabi::Overlay);

#[wasm_bindgen]
impl Overlay {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// A copy that shares this one's memory, for a search to consume.
    pub fn share(&self) -> Self {
        self.clone()
    }

    pub fn add_cost(&mut self, cells: &[i32], cost: f64) -> Result<()> {
        let cost = Cost::from_f64(cost)?;
        places(cells).for_each(|cell| self.0.add_cost(cell, cost));
        Ok(())
    }

    pub fn occupy(&mut self, cells: &[i32]) {
        places(cells).for_each(|cell| self.0.occupy(cell));
    }

    pub fn pass_only(&mut self, cells: &[i32]) {
        places(cells).for_each(|cell| self.0.pass_only(cell));
    }

    pub fn end_move(&mut self, cells: &[i32]) {
        places(cells).for_each(|cell| self.0.end_move(cell));
    }

    pub fn remove(&mut self, cells: &[i32]) {
        places(cells).for_each(|cell| self.0.remove(cell));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn cost(&self, cell: &[i32]) -> f64 {
        self.0.cost(place(cell)).to_f64()
    }
}
