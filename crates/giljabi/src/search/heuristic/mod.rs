//! Heuristics: lower bounds on the cost from a cell to the goal. Landmarks are in `blocks`, which alone uses them.

mod distance;
mod links;

use distance::Boxes;
pub(crate) use distance::ToCell;
pub(crate) use links::cost_to_nearest_link;
use links::{FEW_LINKS, Fold, LinkBound};

use super::algorithm::Estimate;
use crate::cost::SIDE;
use crate::geom::{Extent, Frame, Metric, Pos, floors_apart};
use crate::map::View;

/// Links are sought at least this many cells from a query's ends, so that a short search can ignore those beyond.
const LEAST_LINK_RADIUS: u64 = 32;

/// The general heuristic, for any goal on any map: the distance on foot or through a link, whichever is less.
#[derive(Clone, Debug, Default)]
pub(crate) struct Heuristic {
    goals: Boxes,
    /// On a map with floors: the same goals as if they were all on floor 0, and their lowest and highest floor.
    flat_goals: Boxes,
    goal_floors: [u16; 2],
    /// The goals themselves, while each has a box of its own.
    first_goals: [Pos; Boxes::MOST],
    /// How much nearer than its box a goal may be.
    slack: u64,
    links: Option<LinkBound>,
    fold: Option<Fold>,
    /// No path from the start that takes a link costs less.
    least_through_link: u64,
    /// `None` measures straight lines.
    metric: Option<Metric>,
    cheapest: u64,
}

impl Heuristic {
    pub(crate) fn reset(&mut self, view: View<'_>, estimate: Estimate) {
        (self.metric, self.cheapest) = (estimate.metric(view), view.layer.cheapest.into());
    }

    /// Forgets the goals and the links.
    pub(crate) fn clear(&mut self) {
        self.goals.clear();
        self.flat_goals.clear();
        self.goal_floors = [u16::MAX, 0];
        (self.slack, self.links, self.fold, self.least_through_link) = (0, None, None, u64::MAX);
    }

    /// Adds the goals that lie within a walk of `slack` from `pos`.
    pub(crate) fn add_goal(&mut self, frame: &Frame, pos: Pos, slack: u64) {
        self.first_goals[self.goals.cell_count() % Boxes::MOST] = pos;
        self.goals.add(frame.extent(pos));
        if frame.has_floors() {
            let ([lowest, highest], floor) = (self.goal_floors, frame.floor_of(pos));
            self.flat_goals.add(frame.flat_extent(pos));
            self.goal_floors = [lowest.min(floor), highest.max(floor)];
        }
        self.slack = self.slack.max(slack);
    }

    /// Takes the map's links into account, so that the estimate stays a lower bound. All goals have been added. Returns
    /// the work done.
    pub(crate) fn allow_for_links(&mut self, view: View<'_>, start: Pos) -> u64 {
        let (frame, mut bound) = (view.frame, LinkBound { beyond_entry: u64::MAX, ..LinkBound::default() });
        if view.links.len() <= FEW_LINKS {
            // A blocked link counts too, so that the bound still holds if an edit opens it.
            for link in view.links.iter() {
                bound.entries.add(frame.extent(link.near));
                bound.beyond_entry =
                    bound.beyond_entry.min(link.cost.saturating_add(self.on_foot(frame, link.far)));
            }
            self.least_through_link = self.through_link(frame, &bound, start);
        } else {
            let slack = self.slack.saturating_mul(self.cheapest);
            let enough =
                self.on_foot(frame, start).saturating_mul(2).max(LEAST_LINK_RADIUS * SIDE * self.cheapest);
            let from_exit =
                |&goal: &Pos| cost_to_nearest_link(view, goal, true, enough.saturating_add(slack));
            let goals = self.first_goals.get(..self.goals.cell_count()).unwrap_or_default();
            bound.beyond_entry = goals.iter().map(from_exit).min().unwrap_or(0).saturating_sub(slack);
            self.least_through_link =
                cost_to_nearest_link(view, start, false, enough).saturating_add(bound.beyond_entry);
            self.fold = Fold::new(view).filter(|_| self.metric.is_some() && bound.beyond_entry < enough);
        }
        if frame.has_floors() {
            self.fold = Fold::new(view).filter(|_| self.metric.is_some() && self.slack != u64::MAX);
        }
        self.links = Some(bound);
        if view.links.len() <= FEW_LINKS { view.links.len() as u64 } else { 4 }
    }

    #[inline]
    pub(crate) fn estimate(&self, frame: &Frame, pos: Pos) -> u64 {
        self.lowered_by_links(frame, pos, self.on_foot(frame, pos))
    }

    /// The estimate, for a caller that has worked out the one on foot in a quicker way.
    #[inline]
    pub(crate) fn lowered_by_links(&self, frame: &Frame, pos: Pos, on_foot: u64) -> u64 {
        match &self.links {
            Some(links) if on_foot > links.beyond_entry => {
                on_foot.min(self.through_link(frame, links, pos)).max(self.folded(frame, pos))
            }
            _ => on_foot,
        }
    }

    /// The estimate from the start, for which more is known of the links.
    pub(crate) fn estimate_from_start(&self, frame: &Frame, start: Pos) -> u64 {
        let on_foot = self.on_foot(frame, start);
        if on_foot <= self.least_through_link {
            on_foot
        } else {
            self.least_through_link.max(self.folded(frame, start))
        }
    }

    pub(crate) fn least_through_link(&self) -> u64 {
        self.least_through_link
    }

    #[inline]
    pub(crate) fn on_foot(&self, frame: &Frame, pos: Pos) -> u64 {
        self.length_on_foot(frame, pos).saturating_mul(self.cheapest)
    }

    #[inline]
    pub(crate) fn length_on_foot(&self, frame: &Frame, pos: Pos) -> u64 {
        self.goals.distance(frame, self.metric, pos).saturating_sub(self.slack)
    }

    #[inline]
    fn through_link(&self, frame: &Frame, links: &LinkBound, pos: Pos) -> u64 {
        let to_entry =
            if links.entries.cell_count() == 0 { 0 } else { links.entries.distance(frame, self.metric, pos) };
        to_entry.saturating_mul(self.cheapest).saturating_add(links.beyond_entry)
    }

    #[inline]
    fn folded(&self, frame: &Frame, pos: Pos) -> u64 {
        let Some((fold, metric)) = self.fold.zip(self.metric) else { return 0 };
        let length =
            self.folded_boxes().map(|extent| fold.length(frame, metric, pos, extent)).min().unwrap_or(0);
        let across = (u128::from(length.saturating_sub(self.slack)) * u128::from(fold.rate)) >> 32;
        let up_or_down =
            u128::from(floors_apart(self.goal_floors(), frame.floor_of(pos))) * u128::from(fold.floor_rate);
        u64::try_from(across + up_or_down).unwrap_or(u64::MAX)
    }

    // Block search works the same terms out for 16 cells at once.

    pub(crate) fn goal_boxes(&self) -> impl Iterator<Item = Extent> {
        self.goals.iter()
    }

    pub(crate) fn slack(&self) -> u64 {
        self.slack
    }

    /// The boxes of the entries, or none if they may be anywhere, and the least that is still to pay at one.
    pub(crate) fn link_bound(&self) -> Option<(impl Iterator<Item = Extent>, u64)> {
        self.links.as_ref().map(|links| (links.entries.iter(), links.beyond_entry))
    }

    pub(crate) fn fold(&self) -> Option<Fold> {
        self.fold
    }

    /// The boxes of the goals for the [`Fold`].
    pub(crate) fn folded_boxes(&self) -> impl Iterator<Item = Extent> {
        if self.flat_goals.cell_count() > 0 { self.flat_goals.iter() } else { self.goals.iter() }
    }

    pub(crate) fn goal_floors(&self) -> [u16; 2] {
        if self.flat_goals.cell_count() > 0 { self.goal_floors } else { [0; 2] }
    }
}
