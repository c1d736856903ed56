//! The choice of algorithm. Nothing else in the driver makes it.
//!
//! A leg starts with [`Strategy::first`]. A quick method may fail, and then [`Strategy::after`] names the next one.
//! For `Auto` the order is:
//!
//! 1. the straight line, if it would be the cheapest path;
//! 2. the hub labels of a bake;
//! 3. JPS with short scans, if the goal is near;
//! 4. a full search: JPS where costs are uniform, and A* elsewhere.

use super::plan::Plan;
use crate::cost::SIDE;
use crate::error::{Error, Result};
use crate::geom::{Metric, Pos, Shape};
use crate::index::{CellLandmarks, PathIndex};
use crate::map::{Freshness, View};
use crate::search::algorithm::Algorithm;
use crate::search::engine::Order;
use crate::search::expand::jps::NEAR_GOAL;
use crate::search::goal::Targets;
use crate::search::hub_labels::{Lookup, Source};
use crate::search::line::Line;
use crate::search::unit::Departure;

/// A way to find a leg.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Method {
    /// Walk the straight line. It fails if the line is not clear.
    #[default]
    StraightLine,
    /// Read the hub labels. It fails if an edit has cut the path that they give.
    HubLabels {
        /// The straight line is known to be blocked on the baked map, so the look-up need not try it.
        skips_line: bool,
    },
    BestFirst(Expander),
    Bidirectional,
    WallFollowing,
}

/// How the best-first loop expands a node.
#[derive(Clone, Copy, Debug)]
pub(super) enum Expander {
    /// JPS that looks only for a short path. It fails if there is none.
    NearJps,
    Jps,
    /// A* in its quick form. If it `prunes`, an observer does not see the textbook's A*.
    AStar {
        metric: Metric,
        prunes: bool,
    },
    /// One cell at a time, with every rule and in any order.
    General,
}

impl Method {
    /// Whether a failure means that there is no path.
    pub(super) fn is_complete(self) -> bool {
        matches!(self, Self::BestFirst(Expander::Jps | Expander::AStar { .. } | Expander::General))
    }
}

/// All that the choice depends on.
#[derive(Clone, Copy)]
pub(super) struct Strategy<'a> {
    pub(super) view: View<'a>,
    pub(super) plan: &'a Plan,
    pub(super) departure: &'a Departure,
    pub(super) targets: &'a Targets,
    /// The most that this leg may cost. `u64::MAX` if there is no limit.
    pub(super) limit: u64,
}

impl<'a> Strategy<'a> {
    pub(super) fn first(self) -> Method {
        match self.plan.options.algorithm {
            Algorithm::Wall => Method::WallFollowing,
            _ if self.plan.minds_facing() => self.full_search(),
            Algorithm::Bidirectional if !self.targets.is_disc() => Method::Bidirectional,
            Algorithm::Auto if self.departure.covered == 0 => self.quickest(),
            _ => self.full_search(),
        }
    }

    /// What to try when a method that is not [complete](Method::is_complete) has failed.
    pub(super) fn after(self, failed: Method) -> Method {
        let Method::StraightLine = failed else { return self.full_search() };
        if let Some(source) = self.labels_for_targets() {
            Method::HubLabels { skips_line: source.is_current }
        } else if self.can_jump() && self.estimate() <= NEAR_GOAL * SIDE * u64::from(self.view.layer.cheapest)
        {
            Method::BestFirst(Expander::NearJps)
        } else {
            self.full_search()
        }
    }

    fn quickest(self) -> Method {
        match self.targets.single().and_then(|goal| self.cheapest_line(goal)) {
            Some(line) if self.labels().is_some_and(|source| line.ends_behind_a_wall(source.boards)) => {
                self.after(Method::StraightLine)
            }
            Some(_) => Method::StraightLine,
            None if self.labels_for_targets().is_some() => Method::HubLabels { skips_line: false },
            None => self.full_search(),
        }
    }

    fn full_search(self) -> Method {
        let Self { view, plan, targets, .. } = self;
        let is_textbook = self.is_plain()
            && plan.order() == Order::Cheapest
            && !view.frame.wraps()
            && targets.single().is_some();
        Method::BestFirst(match plan.options.estimate.metric(view) {
            _ if self.can_jump() => Expander::Jps,
            Some(metric) if is_textbook => Expander::AStar { metric, prunes: self.is_auto() },
            _ => Expander::General,
        })
    }

    /// The straight line to `goal`, unless a link or a wrapped edge may give a cheaper path.
    fn cheapest_line(self, goal: Pos) -> Option<Line> {
        let View { frame, layer, .. } = self.view;
        let (from, to) = (frame.point(self.departure.start), frame.point(goal));
        let line = Line::new(from, layer.rule.elbow(from, to), to);
        (line.length(frame).saturating_mul(layer.cheapest.into()) == self.estimate()).then_some(line)
    }

    /// Whether the heuristic alone shows that every path costs more than the limit.
    pub(super) fn is_too_far(self) -> bool {
        let estimate = |pos: Pos| self.targets.heuristic.estimate(self.view.frame, pos);
        self.limit != u64::MAX
            && self
                .departure
                .exits()
                .iter()
                .all(|exit| exit.cost.saturating_add(estimate(exit.pos)) > self.limit)
    }

    fn estimate(self) -> u64 {
        self.targets.heuristic.estimate(self.view.frame, self.departure.start)
    }

    fn is_auto(self) -> bool {
        self.plan.options.algorithm == Algorithm::Auto
    }

    /// Whether the query adds nothing to the map's own rules, and the map has no links.
    fn is_plain(self) -> bool {
        self.plan.avoid.is_empty() && self.plan.setting.quarter_turn == 0 && self.view.links.is_empty()
    }

    fn can_jump(self) -> bool {
        let is_wanted = matches!(self.plan.options.algorithm, Algorithm::Auto | Algorithm::Jump);
        is_wanted
            && !self.targets.is_unscreened()
            && self.view.layer.boards.is_some()
            && self.view.layer.uniform
            && self.is_plain()
    }

    /// Only `Auto` uses a bake.
    fn bake(self) -> Option<(&'a PathIndex, Freshness)> {
        self.view.baked().filter(|_| self.is_auto())
    }

    /// The landmarks that may raise a search's heuristic.
    pub(super) fn landmarks(self) -> Option<&'a CellLandmarks> {
        let (PathIndex::Landmarks(landmarks), _) = self.bake()? else { return None };
        Some(landmarks)
    }

    /// The hub labels that the query may read.
    pub(super) fn labels(self) -> Option<Source<'a>> {
        let (PathIndex::Labels(labels), freshness) = self.bake()? else { return None };
        let is_current = freshness == Freshness::Whole && self.plan.avoid.is_empty();
        Some(Source { view: self.view, boards: self.view.layer.boards.as_ref()?, labels, is_current })
    }

    /// The same, if the targets are few enough to look each one up.
    fn labels_for_targets(self) -> Option<Source<'a>> {
        let are_few = (1..=Lookup::MOST_GOALS).contains(&self.targets.cells().len());
        self.labels().filter(|_| are_few)
    }
}

/// Refuses an algorithm that the user has named and that cannot work on this map.
pub(super) fn check_algorithm(view: View<'_>, algorithm: Algorithm) -> Result<()> {
    let obstacles = [
        (!view.links.is_empty(), "links"),
        (view.frame.wraps(), "wrap"),
        (view.frame.shape == Shape::Hex, "hexagons"),
        (!view.layer.uniform, "uneven costs"),
    ];
    let (what, obstacles) = match algorithm {
        Algorithm::Jump => ("jump search", &obstacles[..]),
        Algorithm::Wall => ("wall following", &obstacles[..2]),
        _ => return Ok(()),
    };
    obstacles
        .iter()
        .find(|(applies, _)| *applies)
        .map_or(Ok(()), |&(_, because)| Err(Error::Unsupported { what, because }))
}
