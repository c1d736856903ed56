//! Regions and obstacles, which the map can report without a search.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::areas::AreaId;
use super::{ClassId, Map};
use crate::error::Result;
use crate::geom::{Borders, Cell, Place};

/// The region that an open cell belongs to, or the obstacle that a blocked cell belongs to.
///
/// A region is a set of all the cells that a unit can walk between, both ways, without using a link. An obstacle is a set
/// of connected blocked cells. A blocked cell connects to eight neighbours, or to four under
/// [`Moves::EightSqueeze`](crate::Moves::EightSqueeze), or to six on hexagons.
///
/// Two values are equal if they are the same area. Compare only values from the same class and map, with no
/// edit between them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Area {
    id: AreaId,
    open: bool,
    borders: Borders,
}

impl Area {
    /// Returns `true` for a region and `false` for an obstacle.
    pub fn is_open(self) -> bool {
        self.open
    }

    /// Returns the borders of the map that the area touches.
    pub fn borders(self) -> Borders {
        self.borders
    }
}

// The id is left out: it depends on past edits, and nothing that users can see may.
impl core::fmt::Debug for Area {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Area")
            .field("open", &self.open)
            .field("borders", &self.borders)
            .finish_non_exhaustive()
    }
}

/// The size and position of a region or an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AreaSummary {
    first: Place,
    cells: u32,
    borders: Borders,
}

impl AreaSummary {
    /// Returns the area's first cell: the leftmost cell of its top row.
    pub fn first_cell(self) -> Cell {
        self.first.cell
    }

    /// Returns the floor that the area is on.
    pub fn floor(self) -> u16 {
        self.first.floor
    }

    /// Returns the number of cells in the area.
    pub fn cell_count(self) -> u32 {
        self.cells
    }

    /// Returns the borders of the map that the area touches.
    pub fn borders(self) -> Borders {
        self.borders
    }
}

impl Map {
    /// Returns whether a unit of `class` has a path between two cells. This needs only a few memory reads,
    /// and no search.
    ///
    /// # Errors
    /// A cell is outside the map, or the class is unknown.
    pub fn reachable(&self, class: ClassId, from: impl Into<Place>, to: impl Into<Place>) -> Result<bool> {
        let view = self.view(class)?;
        let (from, to) = (self.frame.pos(from)?, self.frame.pos(to)?);
        Ok(view.is_open(from) && view.layer.crossings.leads(view.area(from), view.area(to)))
    }

    /// Returns the region or obstacle that a cell belongs to for units of `class`.
    ///
    /// # Errors
    /// The cell is outside the map, or the class is unknown.
    pub fn area(&self, class: ClassId, cell: impl Into<Place>) -> Result<Area> {
        let (view, pos) = (self.view(class)?, self.frame.pos(cell)?);
        Ok(Area {
            id: view.area(pos),
            open: view.is_open(pos),
            borders: view.layer.areas.borders(&self.frame, pos),
        })
    }

    /// Returns every region, ordered by floor and then row by row, by its first cell. This reads the whole map.
    ///
    /// # Errors
    /// The class is unknown.
    pub fn regions(&self, class: ClassId) -> Result<Vec<AreaSummary>> {
        self.summaries(class, true)
    }

    /// Returns every obstacle, ordered by floor and then row by row, by its first cell. This reads the whole map.
    ///
    /// # Errors
    /// The class is unknown.
    pub fn obstacles(&self, class: ClassId) -> Result<Vec<AreaSummary>> {
        self.summaries(class, false)
    }

    fn summaries(&self, class: ClassId, open: bool) -> Result<Vec<AreaSummary>> {
        let view = self.view(class)?;
        let mut summaries = Vec::new();
        let mut places = BTreeMap::new();
        let mut last = None;
        for cell in self.frame.places() {
            let pos = self.frame.pos_unchecked(cell);
            if view.is_open(pos) != open {
                continue;
            }
            let id = view.area(pos);
            let place = match last {
                Some((last_id, place)) if last_id == id => place,
                _ => *places.entry(id).or_insert_with(|| {
                    let borders = view.layer.areas.borders(&self.frame, pos);
                    summaries.push(AreaSummary { first: cell, cells: 0, borders });
                    summaries.len() - 1
                }),
            };
            summaries[place].cells += 1;
            last = Some((id, place));
        }
        Ok(summaries)
    }
}
