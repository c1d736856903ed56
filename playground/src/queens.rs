//! The search for N queens, at any of its steps.

use giljabi::Budget;
use giljabi::backtrack::queens::Queens;
use giljabi::backtrack::{Event, Search, Step};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Result;

/// A whole search. A step tries one square, or takes one queen back.
#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct QueensRun {
    empty: Queens,
    /// How many queens stand after each number of steps, from none to all.
    pub depths: Vec<u8>,
    /// The steps that complete a solution.
    pub finds: Vec<u32>,
    /// The columns of the solutions, end to end.
    pub solutions: Vec<u32>,
}

/// The board after a step.
#[wasm_bindgen(getter_with_clone)]
#[derive(Debug, Default)]
pub struct QueensView {
    /// The column of each queen, from the top row down.
    pub columns: Vec<u32>,
    /// For each square, 1 if no queen stands on it or attacks it.
    pub safe: Vec<u8>,
    /// `place`, `prune`, `back`, `solution`, or before the first step nothing.
    pub event: String,
    /// The column that the step was about.
    pub column: u32,
    /// How many queens have been placed.
    pub placed: u32,
    /// How many squares have been passed over.
    pub pruned: u32,
}

#[wasm_bindgen]
impl QueensRun {
    /// Searches the whole of a board of this size.
    #[wasm_bindgen(constructor)]
    pub fn new(size: u32) -> Result<QueensRun> {
        let empty = Queens::new(size)?;
        let mut search = Search::new(empty.clone());
        let (mut depths, mut finds, mut solutions) = (vec![0], Vec::new(), Vec::new());
        let mut observer = |event: Event<&u32>, board: &Queens| {
            if event == Event::Solution {
                finds.push(depths.len() as u32 - 1);
                solutions.extend(board.columns());
            } else {
                depths.push(board.columns().len() as u8);
            }
        };
        while search.step_observed(&mut Budget::unlimited(), &mut observer) == Step::Found {}
        Ok(Self { empty, depths, finds, solutions })
    }

    /// Searches afresh for this many steps.
    pub fn view(&self, steps: u32) -> QueensView {
        let (mut search, budget) = (Search::new(self.empty.clone()), &mut Budget::work(steps.into()));
        let mut last = ("", 0);
        let mut observer = |event: Event<&u32>, _: &Queens| {
            last = match event {
                Event::Place(&column) => ("place", column),
                Event::Prune(&column) => ("prune", column),
                Event::StepBack(&column) => ("back", column),
                _ => ("solution", last.1),
            };
        };
        while search.step_observed(budget, &mut observer) == Step::Found {}
        let (board, size, counts) = (search.puzzle(), self.empty.size(), search.counts());
        QueensView {
            columns: board.columns().into(),
            safe: (0..size * size).map(|square| board.is_safe(square / size, square % size).into()).collect(),
            event: last.0.into(),
            column: last.1,
            placed: counts.visited as u32 - 1,
            pruned: counts.pruned as u32,
        }
    }
}
