//! What units that walk to a goal need to know of it.

use super::Disc;
use super::kind::{Goal, GoalKind, Part};
use super::listing::check_parts;
use crate::error::{Error, Result, check_count};
use crate::geom::{Frame, Place, Pos};
use crate::map::View;

impl Goal {
    /// Its cell, if it is one plain cell.
    pub(crate) fn single_cell(&self) -> Option<Place> {
        if let GoalKind::Cell(cell) = self.0 { Some(cell) } else { None }
    }

    /// A cell to head for before a search has found the nearest part of the goal, if one is likely to be near it.
    pub(crate) fn landmark(&self) -> Option<Place> {
        /// In cells, the width of the widest list that counts as one place.
        const COMPACT: u32 = 16;
        if let GoalKind::Parts(parts) = &self.0 {
            return (parts.len() == 1).then(|| parts[0].1.anchor());
        }
        let (first, places) = (self.cells().first()?.cell, self.cells());
        let is_near =
            |Place { cell, .. }: &Place| cell.x.abs_diff(first.x).max(cell.y.abs_diff(first.y)) <= COMPACT;
        places.iter().all(is_near).then(|| places[places.len() / 2])
    }

    /// Fails as starting a search for it would.
    pub(crate) fn check_on(&self, frame: &Frame) -> Result<()> {
        if let GoalKind::Parts(parts) = &self.0 {
            return check_parts(frame, parts);
        }
        check_count("goals", self.cells().len(), Self::MAX_CELLS)?;
        self.cells().first().ok_or(Error::NoGoal)?;
        self.cells().iter().try_for_each(|&cell| frame.pos(cell).map(drop))
    }

    /// Whether an edit of the map can change which cells it has.
    pub(crate) fn depends_on_the_map(&self) -> bool {
        matches!(&self.0, GoalKind::Parts(parts) if parts.iter().any(|(_, part)| part.depends_on_the_map()))
    }

    /// Whether a path to this checked goal may end at `pos`. It takes time in proportion to the goal's list.
    pub(crate) fn contains(&self, view: View<'_>, pos: Pos) -> bool {
        let frame = view.frame;
        match &self.0 {
            GoalKind::Cell(_) | GoalKind::Any(_) => self.cells().contains(&frame.place(pos)),
            &GoalKind::Within { radius, centre } => {
                Disc::new(view, frame.pos_unchecked(centre), radius).contains(frame, pos)
            }
            GoalKind::Parts(parts) => parts.iter().any(|&(_, part)| Part::contains(part, view, pos)),
        }
    }
}
