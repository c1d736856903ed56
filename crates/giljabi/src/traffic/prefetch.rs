//! Fetching what a unit will need while the units before it have their turns.
//!
//! Units choose in order of priority, which jumps about in memory and on the map. In a large game nearly every read
//! would then miss the cache. Only the time taken depends on this file.

use super::grid::Grid;
use super::ground::Ground;
use super::mover::Mover;
use super::unit::UnitState;
use super::window::Window;
use crate::cache::prefetch_whole;

/// With fewer units, everything stays in the cache.
const MANY_UNITS: usize = 2048;
/// How many turns early a unit is fetched, and then the cells that it names.
const UNIT_LEAD: usize = 8;
const CELLS_LEAD: usize = 4;

/// Fetches the unit whose turn comes soon. Returns the one that an earlier call fetched, whose cells are now due.
/// `coming(n)` is the place of the unit that is `n` turns away.
#[inline(always)]
pub(super) fn fetch_unit<'a>(
    units: &'a [UnitState],
    movers: &[Mover],
    coming: impl Fn(usize) -> Option<usize>,
) -> Option<&'a UnitState> {
    if units.len() < MANY_UNITS {
        return None;
    }
    if let Some(place) = coming(UNIT_LEAD) {
        prefetch_whole(units.get(place));
        prefetch_whole(movers.get(place));
    }
    units.get(coming(CELLS_LEAD)?)
}

impl UnitState {
    /// Fetches its distances to the cells within `reach`.
    #[inline]
    pub(super) fn fetch_distances(&self, ground: Ground<'_>, reach: i32) {
        self.guide.window().prefetch_round(ground.frame(), self.at, reach);
    }

    /// Fetches the walls and the occupants of the cells within `reach`.
    #[inline]
    pub(super) fn fetch_cells(&self, ground: Ground<'_>, grid: &Grid, reach: i32) {
        let corner = [self.at.x - reach, self.at.y - reach];
        grid.rows(corner, 2 * reach + 1).for_each(|(first, row)| {
            prefetch_whole(Some(row));
            ground.prefetch_steps(first);
        });
    }
}

/// Fetches the cells of a new window, and the units that stand on them.
pub(super) fn fetch_window(window: &Window, ground: Ground<'_>, grid: &Grid, units: &[UnitState]) {
    if units.len() < MANY_UNITS {
        return;
    }
    let (corner, side) = window.square();
    grid.rows(corner, side).for_each(|(first, row)| {
        prefetch_whole(Some(row));
        ground.prefetch_steps(first);
    });
    for (_, row) in grid.rows(corner, side) {
        Grid::occupants(row).for_each(|place| prefetch_whole(units.get(place)));
    }
}
