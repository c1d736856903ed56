//! A unit that finds its way across a map that it has not seen.

mod plan;
#[cfg(test)]
mod tests;

use super::{Fog, Visibility};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::geom::Cell;
use crate::geom::DirSet;
use crate::geom::Place;
use crate::map::{ClassId, Map};
use crate::path::Cursor;
use crate::search::{Finder, Outcome, Query, Range, Survey};
use crate::work_count::count_work;
use plan::{Plan, Review};

/// The result of one step of an [`Explorer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub enum Step {
    /// The explorer has moved by one cell, or through one link.
    Moved,
    /// The explorer is on the goal.
    Found,
    /// The explorer knows that no path leads from its cell to the goal.
    Unreachable,
    /// The explorer cannot stand on its current cell.
    StartBlocked,
    /// The explorer has seen that it cannot stand on the goal.
    GoalBlocked,
}

crate::names::named!(Step, "state of an explorer", {
    Moved => "moved",
    Found => "found",
    Unreachable => "unreachable",
    StartBlocked => "start_blocked",
    GoalBlocked => "goal_blocked",
});

/// A unit that walks to a goal using only what a [`Fog`] knows. It looks around at each step. It follows its
/// planned path until that path turns out to be blocked or more expensive than expected, and then plans
/// again. Far from the goal it may only plan a detour, if the path then costs at most an eighth more than the
/// cheapest one.
///
/// If a path exists, the explorer always arrives, unless the fog forgets cells or a one-way link takes it to
/// a dead end. If the goal turns out to be cut off on a map that has links, the explorer looks for a link in
/// the unseen cells before it gives up.
///
/// ```
/// use giljabi::Map;
/// use giljabi::sense::{Explorer, Fog, Step};
/// let real: Map = "...#.\n.###.\n.....".parse()?;
/// let mut fog = Fog::new(&real);
/// let mut explorer = Explorer::new((0, 0), (4, 0)).radius(1);
/// while explorer.step(&real, &mut fog)? == Step::Moved {}
/// assert_eq!(explorer.position(), (4, 0));
/// assert!(explorer.replans() > 0);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Explorer {
    position: Place,
    goal: Place,
    class: ClassId,
    radius: Option<u32>,
    plan: Option<Plan>,
    plans: u64,
    finder: Finder,
    range: Range,
}

impl Explorer {
    /// Creates an explorer of the default class. Only walls limit how far it sees.
    pub fn new(start: impl Into<Place>, goal: impl Into<Place>) -> Self {
        Self {
            position: start.into(),
            goal: goal.into(),
            class: ClassId::DEFAULT,
            radius: None,
            plan: None,
            plans: 0,
            finder: Finder::new(),
            range: Range::new(),
        }
    }

    /// Sets the explorer's class. A large explorer sees from every cell that it covers.
    pub fn class(mut self, class: ClassId) -> Self {
        self.class = class;
        self
    }

    /// Sets how far the explorer sees. The radius must be at least 1.
    pub fn radius(mut self, radius: u32) -> Self {
        self.radius = Some(radius);
        self
    }

    /// Returns the explorer's cell.
    pub fn position(&self) -> Cell {
        self.position.cell
    }

    /// Returns the same cell, with its floor.
    pub fn place(&self) -> Place {
        self.position
    }

    /// Returns the path that the explorer is following, or `None` if it has no plan.
    pub fn plan(&self) -> Option<&Cursor> {
        self.plan.as_ref().map(|plan| &plan.cursor)
    }

    /// Returns how many times the explorer has planned again after its first plan.
    pub fn replans(&self) -> u64 {
        self.plans.saturating_sub(1)
    }

    /// Looks around, plans a path if necessary, and makes one move. This does not [tick](Fog::tick) the fog,
    /// because other units may share it.
    ///
    /// # Errors
    /// The start or the goal is outside the map, the class is unknown, the radius is 0, or [`Fog::look`] fails.
    pub fn step(&mut self, real: &Map, fog: &mut Fog) -> Result<Step> {
        let (view, frame) = (real.view(self.class)?, &real.frame);
        frame.pos(self.goal)?;
        if self.radius == Some(0) {
            return Err(Error::OutOfRange { what: "an explorer's sight", value: 0.0, range: "at least 1" });
        }
        let here = frame.pos(self.position)?;
        for eye in view.cells_under(here) {
            fog.look_from(real, eye, self.radius.into())?;
        }
        if !view.is_open(here) {
            return Ok(Step::StartBlocked);
        }
        while self.position != self.goal {
            let plan = match self.mended_plan(fog)? {
                Some(plan) => plan,
                None => match self.search(real, fog)? {
                    Outcome::Found(path) => Plan::new(path, fog.map())?,
                    Outcome::GoalBlocked => return Ok(Step::GoalBlocked),
                    _ => return Ok(Step::Unreachable),
                },
            };
            let plan = self.plan.insert(plan);
            let next = plan.cursor.remaining_places().next().ok_or(Error::InvalidPath)?;
            // The far end of a link is out of sight until the unit tries it.
            if fog.learn(real, view.cells_under(frame.pos(next)?))? {
                continue;
            }
            if view.has_move(here, frame.pos(next)?) {
                plan.advance();
                self.position = next;
                return Ok(Step::Moved);
            }
            // An edge has hidden what blocks the step, and the unit feels for it.
            let neighbours = view
                .cells_under(here)
                .flat_map(|cell| DirSet::ALL.filter_map(move |dir| frame.step(cell, dir)));
            fog.learn(real, neighbours)?.then_some(()).ok_or(Error::InvalidPath)?;
        }
        Ok(Step::Found)
    }

    /// Takes the plan, with a detour if it needs one. `None` if it takes a whole search to go on.
    fn mended_plan(&mut self, fog: &Fog) -> Result<Option<Plan>> {
        let Some(mut plan) = self.plan.take() else { return Ok(None) };
        match plan.review(fog) {
            Review::Good => Ok(Some(plan)),
            Review::NeedsSearch => Ok(None),
            Review::NeedsDetour(left) => {
                let plan = plan.with_detour(left, fog.map(), |query| self.find(fog, query))?;
                self.plans += u64::from(plan.is_some());
                Ok(plan)
            }
        }
    }

    fn find(&mut self, fog: &Fog, query: &Query) -> Result<Outcome> {
        let outcome = self.finder.find(fog.map(), query);
        count_work(self.finder.work() as usize);
        outcome
    }

    fn search(&mut self, real: &Map, fog: &Fog) -> Result<Outcome> {
        self.plans += 1;
        let outcome = self.find(fog, &Query::new(self.position, self.goal).class(self.class))?;
        if outcome != Outcome::Unreachable || real.links().len() == 0 {
            return Ok(outcome);
        }
        self.range.start(fog.map(), &Survey::new(self.position).class(self.class))?;
        let is_unseen = |cell| fog.visibility(cell) == Visibility::Unseen;
        self.range.step_until_place(fog.map(), &mut Budget::unlimited(), is_unseen)
    }
}
