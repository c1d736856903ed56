//! The choice of algorithm. Nothing else in the driver makes it.
//!
//! A leg starts with [`Strategy::first`]. A quick method may fail, and then [`Strategy::after`] names the next one.
//! For `Auto` the order is:
//!
//! 1. the straight line, if it would be the cheapest path;
//! 2. the hub labels of a bake;
//! 3. JPS with short scans or a short A*, if the goal is near;
//! 4. JPS, if costs are uniform or nearly so, and walls are not finely scattered;
//! 5. block search, first in a fine scale and then in a coarse one;
//! 6. A*, if costs do not fit in either scale, turning has a cost, or the unit has points per turn.

use super::plan::Plan;
use crate::cost::SIDE;
use crate::error::{Error, Result};
use crate::geom::{Metric, Pos, Shape};
use crate::index::labels::Labels;
use crate::map::{Freshness, View};
use crate::search::algorithm::Algorithm;
use crate::search::blocks::{Ground, Landmarks, Request, Scale};
use crate::search::engine::Order;
use crate::search::expand::jps::{NEAR_GOAL, NEAR_PATH};
use crate::search::goal::Targets;
use crate::search::hub_labels::{Lookup, Source};
use crate::search::line::Line;
use crate::search::unit::Departure;

/// JPS is tried on a map where at most one cell in this many is dearer than the rest. With more, its path would
/// usually enter one.
const RARE_DEAR_CELLS: u64 = 256;
/// JPS pays for each corner, and block search for each cell. They are about equal with this many cells for a corner.
const CELLS_A_CORNER: u64 = 5;
/// The same where landmarks spare block search most of its cells.
const CELLS_A_CORNER_WITH_LANDMARKS: u64 = 64;
/// A* finds a goal this many steps away sooner than block search, which relaxes whole blocks.
const NEAR_FOR_A_STAR: u64 = 4;
/// Landmarks cost about one more block to set up, and save blocks only on a path that crosses several.
const FAR_FOR_LANDMARKS: u64 = 24;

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
    /// Block search. It fails if costs do not fit in the scale.
    Blocks(Scale),
    Bidirectional,
    WallFollowing,
}

/// How the best-first loop expands a node.
#[derive(Clone, Copy, Debug)]
pub(super) enum Expander {
    /// JPS that looks only for a short path. It fails if there is none.
    NearJps,
    /// It takes every cell for the cheapest terrain, and fails if its path enters a dearer one.
    Jps,
    /// A* that looks only for a path up to this cost. It fails if there is none.
    NearAStar { limit: u64 },
    /// A* in its quick form. If it `prunes`, an observer does not see the textbook's A*.
    AStar { metric: Metric, prunes: bool },
    /// One cell at a time, with every rule and in any order.
    General,
}

impl Method {
    /// Whether a failure means that there is no path.
    pub(super) fn is_complete(self) -> bool {
        matches!(self, Self::BestFirst(Expander::AStar { .. } | Expander::General))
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
            _ if self.plan.has_poses() => self.full_search(),
            Algorithm::Bidirectional if !self.targets.is_disc() => Method::Bidirectional,
            Algorithm::Auto if self.departure.covered == 0 => self.quickest(),
            _ => self.full_search(),
        }
    }

    /// What to try when a method that is not [complete](Method::is_complete) has failed.
    pub(super) fn after(self, failed: Method) -> Method {
        match failed {
            Method::StraightLine => match self.labels_for_targets() {
                Some(source) => Method::HubLabels { skips_line: source.is_current },
                None => self.near_search(),
            },
            Method::BestFirst(Expander::Jps) if self.is_auto() => Method::Blocks(self.scale()),
            Method::Blocks(scale) => {
                let finer = scale.finer().filter(|_| !self.request(scale).ground.is_terrain_only());
                finer.or(scale.coarser()).map_or_else(|| self.cell_by_cell(), Method::Blocks)
            }
            Method::BestFirst(Expander::Jps) => self.cell_by_cell(),
            _ => self.full_search(),
        }
    }

    fn quickest(self) -> Method {
        match self.targets.single().and_then(|goal| self.cheapest_line(goal)) {
            Some(line) if self.labels().is_some_and(|source| line.ends_behind_a_wall(source.boards)) => {
                self.after(Method::StraightLine)
            }
            Some(_) => Method::StraightLine,
            None if self.labels_for_targets().is_some() => Method::HubLabels { skips_line: false },
            None => self.near_search(),
        }
    }

    fn near_search(self) -> Method {
        let Self { view, targets, .. } = self;
        let (step, walk) = (
            SIDE * u64::from(view.layer.cheapest),
            targets.heuristic.on_foot(view.frame, self.departure.start),
        );
        let has_far_links = |cost: u64| targets.heuristic.least_through_link() >= cost;
        if targets.single().is_some()
            && self.can_jump()
            && walk <= NEAR_GOAL * step
            && has_far_links(NEAR_PATH * step)
        {
            Method::BestFirst(Expander::NearJps)
        } else if walk <= NEAR_FOR_A_STAR * step && !self.can_jump() {
            // Enough for a small detour over the ground that the unit stands on.
            let limit = (walk / u64::from(view.layer.cheapest) + 2 * SIDE) * view.price(self.departure.start);
            Method::BestFirst(Expander::NearAStar { limit })
        } else {
            self.full_search()
        }
    }

    fn full_search(self) -> Method {
        match self.plan.options.algorithm {
            _ if self.plan.has_poses() => self.cell_by_cell(),
            Algorithm::Jump if self.can_jump() => Method::BestFirst(Expander::Jps),
            Algorithm::Auto if self.can_jump() && self.has_few_corners() => Method::BestFirst(Expander::Jps),
            Algorithm::Auto | Algorithm::Blocks => Method::Blocks(self.scale()),
            _ => self.cell_by_cell(),
        }
    }

    fn cell_by_cell(self) -> Method {
        Method::BestFirst(match self.quick_metric() {
            Some(metric) => Expander::AStar { metric, prunes: self.is_auto() },
            None => Expander::General,
        })
    }

    /// The metric, if A* can run in its quick form.
    pub(super) fn quick_metric(self) -> Option<Metric> {
        let Self { view, plan, targets, .. } = self;
        let is_textbook = self.is_plain()
            && plan.order() == Order::Cheapest
            && view.links.is_empty()
            && !view.has_edges()
            && !view.frame.wraps();
        plan.options.estimate.metric(view).filter(|_| is_textbook && targets.single().is_some())
    }

    fn scale(self) -> Scale {
        self.landmarks().map_or_else(|| Scale::for_paths(self.view), |landmarks| landmarks.scale(self.view))
    }

    /// What block search needs in each slice.
    pub(super) fn request(self, scale: Scale) -> Request<'a> {
        let Self { view, plan, departure, targets, limit } = self;
        let ground = Ground::new(view, &plan.avoid);
        let landmarks = self.landmarks().filter(|landmarks| landmarks.scale(view) == scale);
        Request { ground, departure, targets, landmarks, limit }
    }

    /// The straight line to `goal`, unless a link or a wrapped edge may give a cheaper path.
    fn cheapest_line(self, goal: Pos) -> Option<Line> {
        let View { frame, layer, .. } = self.view;
        let (from, to) = (frame.point(self.departure.start), frame.point(goal));
        let line = Line::new(from, layer.rule.elbow(from, to), to);
        (line.length(self.view).saturating_mul(layer.cheapest.into()) == self.estimate()).then_some(line)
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
        self.targets.heuristic.estimate_from_start(self.view.frame, self.departure.start)
    }

    fn is_auto(self) -> bool {
        self.plan.options.algorithm == Algorithm::Auto
    }

    /// Whether the query adds nothing to the map's own rules.
    fn is_plain(self) -> bool {
        self.plan.avoid.is_empty()
            && self.plan.setting.quarter_turn == 0
            && self.plan.setting.per_turn.is_none()
    }

    fn can_jump(self) -> bool {
        let layer = self.view.layer;
        layer.boards.is_some()
            && !self.targets.is_unscreened()
            && self.is_plain()
            && (layer.uniform
                || layer.prices.are_dear_cells_rarer_than(
                    RARE_DEAR_CELLS,
                    layer.step_table.as_ref().map_or(0, |table| table.edge_count),
                ))
    }

    /// Whether JPS is faster than block search.
    fn has_few_corners(self) -> bool {
        let cells_a_corner =
            if self.landmarks().is_some() { CELLS_A_CORNER_WITH_LANDMARKS } else { CELLS_A_CORNER };
        u64::from(self.view.layer.corners) * cells_a_corner <= self.view.layer.prices.passable_cells()
    }

    /// The landmarks, if they can help. Only `Auto` uses a bake.
    fn landmarks(self) -> Option<&'a Landmarks> {
        let (landmarks, _) = self.view.baked::<Landmarks>().filter(|_| self.is_auto())?;
        let is_far = self.targets.heuristic.length_on_foot(self.view.frame, self.departure.start)
            > FAR_FOR_LANDMARKS * SIDE;
        Some(landmarks)
            .filter(|landmarks| is_far && self.targets.single().is_some() && landmarks.is_any_usable())
    }

    /// The hub labels that the query may read.
    pub(super) fn labels(self) -> Option<Source<'a>> {
        let (labels, freshness) = self.view.baked::<Labels>().filter(|_| self.is_auto())?;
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
pub(super) fn check_algorithm(view: View<'_>, plan: &Plan) -> Result<()> {
    if !matches!(plan.options.algorithm, Algorithm::Jump | Algorithm::Wall) {
        return Ok(());
    }
    let is_jump = plan.options.algorithm == Algorithm::Jump;
    let what = if is_jump { "jump search" } else { "wall following" };
    let obstacles = [
        (!view.links.is_empty(), "links"),
        (view.frame.wraps(), "wrap"),
        (view.has_edges(), "edges"),
        (is_jump && view.frame.shape == Shape::Hex, "hexagons"),
        (is_jump && !view.layer.uniform, "uneven costs"),
        (is_jump && view.layer.class.has_unit_diagonals, "diagonals that cost 1"),
        (!is_jump && view.frame.has_floors(), "floors"),
        (!is_jump && plan.avoid.marks().is_some(), "an overlay"),
    ];
    obstacles
        .iter()
        .find(|(applies, _)| *applies)
        .map_or(Ok(()), |&(_, because)| Err(Error::Unsupported { what, because }))
}
