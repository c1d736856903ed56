//! Heuristics: lower bounds on the cost from a cell to the goal.

mod distance;
mod landmarks;
mod links;

use distance::Boxes;
pub(crate) use distance::ToCell;
pub(crate) use landmarks::WithLandmarks;
use links::LinkBound;

use super::algorithm::Estimate;
use crate::geom::{Frame, Metric, Pos};
use crate::map::{Hop, View};

/// The general heuristic, for any goal on any map: the distance on foot or through a link, whichever is less.
#[derive(Clone, Debug, Default)]
pub(crate) struct Heuristic {
    goals: Boxes,
    /// How much nearer than its box a goal may be.
    slack: u64,
    links: LinkBound,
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
        self.links.clear();
        self.slack = 0;
    }

    /// Adds the goals that lie within a walk of `slack` from `pos`.
    pub(crate) fn add_goal(&mut self, frame: &Frame, pos: Pos, slack: u64) {
        self.goals.add(frame.extent(pos));
        self.slack = self.slack.max(slack);
    }

    /// Takes a link into account, so that the estimate stays a lower bound. All goals have been added.
    pub(crate) fn add_link(&mut self, frame: &Frame, link: &Hop) {
        self.links.add(frame.extent(link.near), link.cost.saturating_add(self.on_foot(frame, link.far)));
    }

    #[inline]
    pub(crate) fn estimate(&self, frame: &Frame, pos: Pos) -> u64 {
        let on_foot = self.on_foot(frame, pos);
        if on_foot <= self.links.beyond_entry {
            return on_foot;
        }
        let to_entry = self.links.entries.distance(frame, self.metric, pos).saturating_mul(self.cheapest);
        on_foot.min(to_entry.saturating_add(self.links.beyond_entry))
    }

    #[inline]
    fn on_foot(&self, frame: &Frame, pos: Pos) -> u64 {
        self.goals.distance(frame, self.metric, pos).saturating_sub(self.slack).saturating_mul(self.cheapest)
    }
}
