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

    /// Fails as starting a search for it would.
    pub(crate) fn check_on(&self, frame: &Frame) -> Result<()> {
        if let GoalKind::Parts(parts) = &self.0 {
            return check_parts(parts);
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
