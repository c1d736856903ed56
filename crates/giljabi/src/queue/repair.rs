//! Walking a path that was found on an older map, move by move, and finding the gaps that edits have made in it.

use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::budget::Budget;
use crate::cost::Cost;
use crate::error::Result;
use crate::field::Field;
use crate::geom::{Place, Pos};
use crate::map::{Map, View};
use crate::path::{Cursor, Path, Reached};
use crate::search::{Outcome, Query, Trail};

pub(super) enum Progress {
    Pending,
    Done {
        outcome: Outcome,
        is_repaired: bool,
    },
    /// It needs a detour between these cells.
    Gap {
        from: Place,
        to: Place,
    },
    /// The request must search again.
    Failed,
}

/// Cells that are still to be walked.
#[derive(Clone)]
enum Source {
    Path(Cursor),
    /// The ways of a field, from this position on.
    Field(Arc<Field>, Pos),
    /// The last cell comes first.
    Cells(Vec<Pos>),
}

impl Source {
    fn next(&mut self, view: View<'_>) -> Option<Pos> {
        match self {
            Self::Path(cursor) => cursor.advance().map(|_| view.frame.pos_unchecked(cursor.place())),
            Self::Field(field, at) => {
                field.flow.follow(*at).map(|(next, _)| next).inspect(|&next| *at = next)
            }
            Self::Cells(cells) => cells.pop(),
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Repair {
    /// The part that has been checked.
    trail: Trail,
    /// The last source comes first.
    sources: Vec<Source>,
    /// The cell that could not be entered. Cells are skipped until one can be reached.
    blocked: Option<Pos>,
    /// Where the path must end.
    end: Pos,
    is_nearest: bool,
    reached: Reached,
    /// The cost and the ends of the turns of a path over several turns. They hold only while no move of it changes.
    turns: Option<(Cost, Vec<Place>)>,
    /// How many goals of a path to the nearest cell are known to be still out of reach.
    goals_checked: usize,
    /// The path is known to be the cheapest.
    is_exact: bool,
}

impl Repair {
    pub(super) fn clear(&mut self) {
        self.sources.clear();
        (self.blocked, self.goals_checked) = (None, 0);
    }

    /// `outcome` has a path.
    pub(super) fn begin_with_path(&mut self, query: &Query, map: &Map, outcome: Outcome) -> Result<()> {
        self.clear();
        (self.is_nearest, self.is_exact) = (matches!(outcome, Outcome::Nearest(_)), false);
        let Some(path) = outcome.into_path() else { return Ok(()) };
        self.end = map.frame.pos(path.end_place())?;
        (self.reached, self.turns) =
            (path.reached, query.has_turns().then(|| (path.cost, path.turn_ends.clone())));
        self.trail.begin(query, map, path.covered)?;
        self.sources.push(Source::Path(path.into_cursor()));
        Ok(())
    }

    /// `field` leads to the query's one goal.
    pub(super) fn begin_with_field(&mut self, query: &Query, map: &Map, field: Arc<Field>) -> Result<()> {
        self.clear();
        (self.is_nearest, self.is_exact) = (false, field.is_current(map));
        self.end = map.frame.pos(query.goal_cells()[0])?;
        (self.reached, self.turns) = (Reached::Goal(0), None);
        self.trail.begin(query, map, 0)?;
        if field.flow.frame == map.frame {
            self.sources.push(Source::Field(field, self.trail.end()));
        }
        Ok(())
    }

    pub(super) fn add_detour(&mut self, path: Path) {
        self.sources.push(Source::Path(path.into_cursor()));
    }

    pub(super) fn advance(&mut self, query: &Query, map: &Map, budget: &mut Budget) -> Result<Progress> {
        let Some((view, has_changed)) = self.trail.catch_up(map, budget) else { return Ok(Progress::Failed) };
        self.is_exact &= !has_changed;
        while budget.take_unit() {
            if self.trail.is_broken() {
                // What lies past the break is walked again.
                let cells = self.trail.take_back_some();
                budget.spend(cells.len() as u64 / 4);
                self.sources.extend(self.blocked.take().map(|pos| Source::Cells(alloc::vec![pos])));
                self.sources.push(Source::Cells(cells));
            } else if let Some(pos) = self.blocked.take() {
                if let Some(progress) = self.skip(query, view, pos) {
                    return Ok(progress);
                }
            } else if let Some(pos) = self.next(view) {
                self.blocked = (!self.trail.step_to(view, pos)).then_some(pos);
            } else if self.trail.end() != self.end {
                return Ok(Progress::Failed);
            } else if let Some(&goal) = self.next_goal(query) {
                if map.reachable(query.class_id(), query.last_stop(), goal) == Ok(true) {
                    return Ok(Progress::Failed);
                }
                self.goals_checked += 1;
            } else if let Some(path) = self.trail.finish(budget)? {
                return Ok(self.conclude(query, path));
            }
        }
        Ok(Progress::Pending)
    }

    fn next(&mut self, view: View<'_>) -> Option<Pos> {
        loop {
            match self.sources.last_mut()?.next(view) {
                None => drop(self.sources.pop()),
                next => return next,
            }
        }
    }

    /// Asks for a detour to `pos`, or else goes on to the next cell. Neither the end nor a stop may be skipped.
    fn skip(&mut self, query: &Query, view: View<'_>, pos: Pos) -> Option<Progress> {
        let (from, to) = (view.frame.place(self.trail.end()), view.frame.place(pos));
        if self.turns.is_some() {
            return Some(Progress::Failed);
        }
        if self.trail.can_reach(view, pos) {
            return Some(Progress::Gap { from, to });
        }
        self.blocked = self.next(view).filter(|_| !query.stops().contains(&to));
        self.blocked.is_none().then_some(Progress::Failed)
    }

    /// Avoided cells may be what cuts a goal off, and then the regions cannot tell whether it has come in reach.
    fn next_goal<'a>(&self, query: &'a Query) -> Option<&'a Place> {
        query.goal_cells().get(self.goals_checked).filter(|_| self.is_nearest && !query.avoids())
    }

    fn conclude(&mut self, query: &Query, path: Path) -> Progress {
        let (cost, turn_ends) = self.turns.take().unwrap_or((path.cost, Vec::new()));
        if !query.can_afford(&path) || cost != path.cost {
            return Progress::Failed;
        }
        let path = Path { reached: self.reached, turn_ends, ..path };
        let outcome = if self.is_nearest { Outcome::Nearest(path) } else { Outcome::Found(path) };
        Progress::Done { outcome, is_repaired: !self.is_exact }
    }
}
