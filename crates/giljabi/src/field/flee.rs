//! Turning a finished field into the goals of its flee field.

use super::Field;
use crate::budget::Budget;
use crate::cost::{Cost, SIDE};
use crate::error::{Error, Result};
use crate::geom::Pos;
use crate::map::View;
use crate::overlay::Overlay;

const CELLS_A_UNIT: usize = 2;
const CELLS_AT_ONCE: usize = 256;
const FACTOR_ONE: u128 = 1_000_000;

#[derive(Clone, Debug)]
pub(super) struct Flee {
    /// In millionths, so that a factor which a user types as a decimal is exact.
    factor: u128,
    /// With the goals still occupied, so that nobody runs through them.
    overlay: Overlay,
    /// The field toward the goals is complete.
    pub(super) has_distances: bool,
    /// It reads every cell twice: first for the farthest, and then for the new goals.
    cells_read: usize,
    farthest: u64,
}

impl Flee {
    pub(super) fn new(factor: f32, overlay: &Overlay) -> Result<Self> {
        if !(0.0..=super::FieldQuery::MAX_FLEE).contains(&factor) {
            return Err(Error::OutOfRange {
                what: "the factor for fleeing",
                value: factor,
                range: "from 0 to 100",
            });
        }
        let factor = (f64::from(factor) * FACTOR_ONE as f64 + 0.5) as u128;
        Ok(Self { factor, overlay: overlay.clone(), has_distances: false, cells_read: 0, farthest: 0 })
    }
}

impl Field {
    /// Makes a goal of each cell that has been reached. Returns whether it has ended, and the field is ready to spread.
    pub(super) fn turn_to_flee(&mut self, view: View<'_>, budget: &mut Budget) -> bool {
        let Some(mut flee) = self.flee.take() else { return true };
        let (cells, columns) = (view.frame.cell_count(), view.frame.columns as usize);
        if !core::mem::replace(&mut flee.has_distances, true) {
            self.goals.clear();
        }
        while flee.cells_read < 2 * cells && !budget.is_spent() {
            let batch = flee.cells_read..(flee.cells_read + CELLS_AT_ONCE).min(2 * cells);
            for read in batch.clone() {
                let pos = Pos { x: (read % cells % columns) as i32, y: (read % cells / columns) as i32 };
                let Some(cost) = self.cost_at(pos) else { continue };
                flee.farthest = flee.farthest.max(cost);
                if read >= cells {
                    let start = u128::from(flee.farthest - cost) * flee.factor / FACTOR_ONE;
                    self.goals.push((pos, start.min(Cost::MAX.0.into()) as u64));
                }
            }
            flee.cells_read = batch.end;
            budget.spend(batch.len().div_ceil(CELLS_A_UNIT) as u64);
        }
        if flee.cells_read < 2 * cells {
            self.flee = Some(flee);
            return false;
        }
        self.avoid.set_overlay(view, &flee.overlay);
        (self.uses_blocks, self.are_goals_equal) = (false, false);
        self.costs.clear();
        self.flow.ways.clear();
        self.flow.exits.clear();
        self.wavefront.reset(u64::from(view.layer.cheapest) * SIDE);
        true
    }
}
