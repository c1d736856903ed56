//! Getting from one departure to one set of targets, by trying the ways that the plan allows, quickest first.

use super::algorithm::Algorithm;
use super::best_first::{BestFirst, jump_boards};
use super::bidirectional::Waves;
use super::departure::Departure;
use super::event::Watch;
use super::frontier::{Frontier, NO_NODE, Node, NodeId, Progress, VIA_START};
use super::jump::NEAR_GOAL;
use super::line::Line;
use super::lookup::{Lookup, Source};
use super::plan::Plan;
use super::targets::Targets;
use super::trace::Keys;
use super::walker::{Until, Walker};
use super::wall::Wall;
use crate::budget::Budget;
use crate::cost::SIDE;
use crate::error::Result;
use crate::geom::{Cell, Dir, Point, Pos};
use crate::index::PathIndex;
use crate::map::{Freshness, View};

#[derive(Clone, Copy, Debug)]
enum Stage {
    /// Fitting the estimate to the links, from this one on.
    Links {
        next: usize,
    },
    /// Checking that the lines through the points, from this one on, are clear and all of one price. They are
    /// the straight line to the goal, or with `baked` the path of an outdated bake.
    Check {
        next: usize,
        line: Line,
        price: u16,
        baked: bool,
    },
    Lookup,
    BestFirst {
        near: bool,
        seeded: bool,
    },
    /// Seeding the backward wave with the targets, from this one on.
    SeedWaves {
        next: usize,
    },
    Waves,
    Wall,
}

impl Stage {
    const SEARCH: Self = Self::BestFirst { near: false, seeded: false };

    fn check(price: u16, baked: bool) -> Self {
        Self::Check { next: 0, line: Line::default(), price, baked }
    }
}

impl Default for Stage {
    fn default() -> Self {
        Self::Links { next: 0 }
    }
}

pub(super) enum End {
    Pending,
    /// The path is the chain of the frontier's nodes that ends here.
    Chain(NodeId),
    /// The path is the lines through the points, over cells of this price.
    Lines(u16),
    /// The frontier holds every cell that can be reached.
    Exhausted,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Leg {
    stage: Stage,
    departure: Departure,
    pub(super) frontier: Frontier,
    /// What the frontier's keys are.
    pub(super) keys: Keys,
    lookup: Lookup,
    waves: Waves,
    wall: Wall,
}

impl Leg {
    pub(super) fn begin(&mut self, departure: &Departure) {
        (self.stage, self.departure, self.keys) = (Stage::default(), *departure, Keys::Positions);
    }

    pub(super) fn expanded(&self) -> u64 {
        self.frontier.expanded + self.waves.backward.expanded
    }

    pub(super) fn reset_count(&mut self) {
        (self.frontier.expanded, self.waves.backward.expanded) = (0, 0);
    }

    pub(super) fn points(&self) -> &[Point] {
        self.lookup.path()
    }

    /// Which way the unit faces at the end of the leg, where that carries over to the next.
    pub(super) fn last_facing(&self) -> Option<Dir> {
        self.wall.facing
    }

    pub(super) fn advance(
        &mut self,
        view: View<'_>,
        plan: &Plan,
        targets: &mut Targets,
        budget: &mut Budget,
        watch: &mut impl Watch<Cell>,
    ) -> Result<End> {
        loop {
            let progress = match self.stage {
                Stage::Links { next } => {
                    let Some(hop) = view.links.outward.0.get(next) else {
                        self.stage = self.first_attempt(view, plan, targets, watch);
                        continue;
                    };
                    if !budget.take_unit() {
                        return Ok(End::Pending);
                    }
                    if view.is_open(hop.near) && view.is_open(hop.far) {
                        targets.allow_for(view.frame, hop.near, hop.far, hop.cost);
                    }
                    self.stage = Stage::Links { next: next + 1 };
                    continue;
                }
                Stage::Check { price, baked, .. } => match self.check(view, plan, budget) {
                    None => Progress::Pending,
                    Some(true) => return Ok(End::Lines(price)),
                    Some(false) if baked => Progress::Exhausted,
                    Some(false) => {
                        self.stage = self.second_attempt(view, plan, targets, true);
                        continue;
                    }
                },
                Stage::Lookup => {
                    let Some(source) = label_source(view, plan) else {
                        return Ok(End::Exhausted);
                    };
                    match self.lookup.advance(source, targets, budget) {
                        None => Progress::Pending,
                        Some(false) => Progress::Exhausted,
                        Some(true) if source.is_current => return Ok(End::Lines(source.labels.price)),
                        // The map has only become harder, so if this path is untouched none can beat it.
                        Some(true) => {
                            self.stage = Stage::check(source.labels.price, true);
                            continue;
                        }
                    }
                }
                Stage::BestFirst { near, seeded } => {
                    self.stage = Stage::BestFirst { near, seeded: true };
                    let Self { departure, frontier, keys, .. } = self;
                    let search = BestFirst { view, plan, targets, departure, frontier, keys, seeded, budget };
                    match if near { search.near(watch) } else { search.run(watch) }? {
                        Progress::Exhausted if !near => return Ok(End::Exhausted),
                        progress => progress,
                    }
                }
                Stage::SeedWaves { next } => {
                    let Some(goal) = targets.cell(view.frame, next) else {
                        self.stage = Stage::Waves;
                        continue;
                    };
                    if !budget.take_unit() {
                        return Ok(End::Pending);
                    }
                    if view.is_open(goal) && !plan.avoid.blocks(goal) {
                        let seed = Node::new(goal.into(), 0, NO_NODE, VIA_START);
                        self.waves.backward.open(&plan.walker(view, Until::Exhausted), seed, watch);
                    }
                    self.stage = Stage::SeedWaves { next: next + 1 };
                    continue;
                }
                Stage::Waves => {
                    let forward = plan.walker(view, Until::Exhausted);
                    let spaces = [&forward, &Walker { backward: true, ..forward }];
                    self.waves.advance(&mut self.frontier, spaces, budget, watch)?
                }
                Stage::Wall => {
                    let walker = plan.walker(view, Until::Exhausted);
                    self.wall.advance(walker, targets, &mut self.frontier, budget, watch)?
                }
            };
            match progress {
                Progress::Pending => return Ok(End::Pending),
                Progress::Reached(end) => return Ok(End::Chain(end)),
                // Whatever else has failed, a full search has the last word.
                Progress::Exhausted => self.stage = Stage::SEARCH,
            }
        }
    }

    fn first_attempt(
        &mut self,
        view: View<'_>,
        plan: &Plan,
        targets: &Targets,
        watch: &mut impl Watch<Cell>,
    ) -> Stage {
        let (start, walker) = (self.departure.start, plan.walker(view, Until::Exhausted));
        match plan.options.algorithm {
            Algorithm::Wall => {
                self.wall.begin(walker, &self.departure, targets, &mut self.frontier);
                Stage::Wall
            }
            _ if plan.minds_facing() => Stage::SEARCH,
            Algorithm::Auto if self.departure.covered == 0 => {
                let (from, to) = (view.frame.point(start), view.frame.point(targets.likeliest()));
                let line = Line::new(from, view.layer.rule.elbow(from, to), to);
                let length = line.length(view.frame);
                // Only then is a clear line the cheapest way; a link or a wrapped edge may give a cheaper.
                let is_least =
                    length.saturating_mul(view.layer.cheapest.into()) == targets.estimate(view.frame, start);
                if targets.single().is_none() || !is_least {
                    return self.second_attempt(view, plan, targets, false);
                }
                if label_source(view, plan).is_some_and(|source| line.ends_behind_a_wall(source.boards)) {
                    return self.second_attempt(view, plan, targets, true);
                }
                let path = self.lookup.path_mut();
                path.begin(from);
                path.line_to(view.layer.rule, to);
                Stage::check(view.layer.cheapest, false)
            }
            Algorithm::Bidirectional if !targets.is_disc() => {
                walker.seed(&mut self.frontier, &self.departure, watch);
                self.waves.reset();
                self.waves.backward.prepare(&walker, start.into(), SIDE * u64::from(view.layer.cheapest));
                Stage::SeedWaves { next: 0 }
            }
            _ => Stage::SEARCH,
        }
    }

    /// What `Auto` does when the straight line does not serve.
    fn second_attempt(&mut self, view: View<'_>, plan: &Plan, targets: &Targets, line_failed: bool) -> Stage {
        let start = self.departure.start;
        if let Some(Source { is_current, .. }) = label_source(view, plan)
            && !targets.is_disc()
            && targets.cell(view.frame, Lookup::MOST_GOALS).is_none()
        {
            // A goal that cannot be reached has had no line tried.
            let is_only_goal = targets.cell(view.frame, 1).is_none();
            self.lookup.begin(view.frame.point(start), line_failed && is_current && is_only_goal);
            return Stage::Lookup;
        }
        let is_near =
            targets.estimate(view.frame, start) <= NEAR_GOAL * SIDE * u64::from(view.layer.cheapest);
        Stage::BestFirst { near: line_failed && is_near && jump_boards(view, plan).is_some(), seeded: false }
    }

    /// `None` if the budget ran out.
    fn check(&mut self, view: View<'_>, plan: &Plan, budget: &mut Budget) -> Option<bool> {
        let Stage::Check { next, line, price, baked } = &mut self.stage else { return Some(false) };
        let (price, is_one_price) = (u64::from(*price), view.layer.uniform && view.layer.cheapest == *price);
        let allows = |from: Pos, dir: Dir, to: Pos| {
            plan.avoid.steps(view, from).contains(dir) && (is_one_price || view.price(to) == price)
        };
        let boards = view.layer.boards.as_ref().filter(|_| *baked && is_one_price && plan.avoid.is_empty());
        while line.is_clear(view.frame, boards, budget, allows)? {
            let Some(&[from, to]) = self.lookup.path().get(*next..*next + 2) else { return Some(true) };
            (*line, *next) = (Line::new(from, to, to), *next + 1);
        }
        Some(false)
    }
}

/// The hub labels that the plan may use.
fn label_source<'a>(view: View<'a>, plan: &Plan) -> Option<Source<'a>> {
    let (PathIndex::Labels(labels), freshness) = plan.index(view)? else { return None };
    let is_current = freshness == Freshness::Whole && plan.avoid.is_empty();
    Some(Source { view, boards: view.layer.boards.as_ref()?, labels, is_current })
}
