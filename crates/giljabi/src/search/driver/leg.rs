//! Getting from one start to one set of targets, by running each method that the strategy names.

use super::best_first::BestFirst;
use super::plan::Plan;
use super::strategy::{Expander, Method, Strategy};
use crate::budget::Budget;
use crate::cost::SIDE;
use crate::error::{Error, Result};
use crate::geom::{Cell, Dir, Point, Pos};
use crate::map::View;
use crate::search::classic::{Bidirectional, Wall};
use crate::search::engine::{Frontier, NO_NODE, Node, NodeId, Progress, VIA_START};
use crate::search::event::Observer;
use crate::search::expand::{General, Until};
use crate::search::goal::Targets;
use crate::search::hub_labels::Lookup;
use crate::search::line::{Attempt, Line};
use crate::search::unit::{Departure, Keys};

#[derive(Clone, Copy, Debug)]
enum Stage {
    /// Fitting the heuristic to the links, from this one on.
    Links {
        next: usize,
    },
    /// Checking that the lines through the points, from this one on, are clear and all of one price. They are the
    /// straight line to the goal, or the path of an outdated bake.
    Check {
        next: usize,
        line: Line,
        price: u16,
    },
    Lookup,
    BestFirst {
        expander: Expander,
        is_seeded: bool,
    },
    /// Seeding the backward search with the targets, from this one on.
    SeedBackward {
        next: usize,
    },
    Bidirectional,
    Wall,
}

impl Stage {
    fn check(price: u16) -> Self {
        Self::Check { next: 0, line: Line::default(), price }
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
    /// The method has found no path within the limit.
    TooFar,
    /// A flood from the targets has shown that avoided cells cut them off.
    CutOff,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Leg {
    method: Method,
    stage: Stage,
    departure: Departure,
    limit: u64,
    pub(super) frontier: Frontier,
    /// What the frontier's keys are.
    pub(super) keys: Keys,
    lookup: Lookup,
    bidirectional: Bidirectional,
    wall: Wall,
}

impl Leg {
    pub(super) fn begin(&mut self, departure: &Departure, limit: u64) {
        (self.stage, self.departure, self.keys) = (Stage::default(), *departure, Keys::Positions);
        self.limit = limit;
    }

    /// Begins again from the same place, for new targets.
    pub(super) fn restart(&mut self) {
        (self.stage, self.keys) = (Stage::default(), Keys::Positions);
    }

    pub(super) fn expanded(&self) -> u64 {
        self.frontier.expanded + self.bidirectional.backward.expanded
    }

    pub(super) fn reset_count(&mut self) {
        (self.frontier.expanded, self.bidirectional.backward.expanded) = (0, 0);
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
        observer: &mut impl Observer<Cell>,
    ) -> Result<End> {
        let departure = self.departure;
        let mut links = None;
        while let Stage::Links { next } = self.stage {
            let Some(link) = links.get_or_insert_with(|| view.links.iter().skip(next)).next() else {
                let strategy = Strategy { view, plan, departure: &departure, targets, limit: self.limit };
                if strategy.is_too_far() {
                    return Ok(End::TooFar);
                }
                self.begin_method(strategy, strategy.first(), observer);
                break;
            };
            if !budget.take_unit() {
                return Ok(End::Pending);
            }
            if view.is_open(link.near) && view.is_open(link.far) {
                targets.heuristic.add_link(view.frame, link);
            }
            self.stage = Stage::Links { next: next + 1 };
        }
        let strategy = Strategy { view, plan, departure: &departure, targets, limit: self.limit };
        loop {
            match self.run_method(strategy, budget, observer) {
                Err(Error::Overflow) if self.limit != u64::MAX => return Ok(End::TooFar),
                Ok(End::Exhausted) if self.limit != u64::MAX && self.has_met_limit(strategy) => {
                    return Ok(End::TooFar);
                }
                Ok(End::Exhausted) if !self.method.is_complete() => {
                    self.begin_method(strategy, strategy.after(self.method), observer);
                }
                end => return end,
            }
        }
    }

    /// Whether the limit may be why the method has failed, so that no other method need try.
    fn has_met_limit(&self, strategy: Strategy<'_>) -> bool {
        match self.method {
            _ if !strategy.plan.is_exact() => true,
            Method::HubLabels { .. } => {
                strategy.labels().is_some_and(|source| self.lookup.is_too_far(source.labels))
            }
            Method::Bidirectional => self.bidirectional.is_past_limit(&self.frontier),
            method => method.is_complete() && self.frontier.floor() != u64::MAX,
        }
    }

    fn begin_method(&mut self, strategy: Strategy<'_>, method: Method, observer: &mut impl Observer<Cell>) {
        let Strategy { view, plan, departure, targets, limit } = strategy;
        let start = view.frame.point(departure.start);
        self.method = method;
        self.stage = match method {
            Method::StraightLine => {
                let path = self.lookup.path_mut();
                path.begin(start);
                path.line_to(view.layer.rule, view.frame.point(targets.likeliest()));
                Stage::check(view.layer.cheapest)
            }
            Method::HubLabels { skips_line } => {
                self.lookup.begin(start, skips_line, limit);
                Stage::Lookup
            }
            Method::BestFirst(expander) => Stage::BestFirst { expander, is_seeded: false },
            Method::Bidirectional => {
                let (space, step) =
                    (plan.general(view, Until::Exhausted), SIDE * u64::from(view.layer.cheapest));
                space.seed(&mut self.frontier, departure, observer);
                self.bidirectional.reset();
                self.bidirectional.limit(limit);
                self.bidirectional.backward.prepare(&space, departure.start.into(), step);
                Stage::SeedBackward { next: 0 }
            }
            Method::WallFollowing => {
                self.wall.begin(plan.general(view, Until::Exhausted), departure, targets, &mut self.frontier);
                Stage::Wall
            }
        };
    }

    /// [`End::Exhausted`] means that the method has failed.
    fn run_method(
        &mut self,
        strategy: Strategy<'_>,
        budget: &mut Budget,
        observer: &mut impl Observer<Cell>,
    ) -> Result<End> {
        let Strategy { view, plan, targets, .. } = strategy;
        loop {
            let progress = match self.stage {
                Stage::Links { .. } => Progress::Pending,
                Stage::Check { price, .. } => match self.check(view, plan, budget) {
                    Attempt::Pending => Progress::Pending,
                    Attempt::Succeeded => return Ok(End::Lines(price)),
                    Attempt::Failed => Progress::Exhausted,
                },
                Stage::Lookup => {
                    let Some(source) = strategy.labels() else { return Ok(End::Exhausted) };
                    match self.lookup.advance(source, targets, budget) {
                        Attempt::Pending => Progress::Pending,
                        Attempt::Failed => Progress::Exhausted,
                        Attempt::Succeeded if source.is_current => {
                            return Ok(End::Lines(source.labels.price));
                        }
                        // The map has only become harder, so if this path is untouched none can beat it.
                        Attempt::Succeeded => {
                            self.stage = Stage::check(source.labels.price);
                            continue;
                        }
                    }
                }
                Stage::BestFirst { expander, is_seeded } => {
                    self.stage = Stage::BestFirst { expander, is_seeded: true };
                    let Self { frontier, keys, .. } = self;
                    BestFirst { strategy, frontier, keys, is_seeded, budget }.run(expander, observer)?
                }
                Stage::SeedBackward { next } => {
                    let Some(&goal) = targets.cells().get(next) else {
                        self.stage = Stage::Bidirectional;
                        continue;
                    };
                    if !budget.take_unit() {
                        return Ok(End::Pending);
                    }
                    let seed = Node::new(goal.into(), 0, NO_NODE, VIA_START);
                    self.bidirectional.backward.open(&plan.general(view, Until::Exhausted), seed, observer);
                    self.stage = Stage::SeedBackward { next: next + 1 };
                    continue;
                }
                Stage::Bidirectional => {
                    let forward = plan.general(view, Until::Exhausted);
                    let spaces = [&forward, &General { backward: true, ..forward }];
                    self.bidirectional.advance(&mut self.frontier, spaces, budget, observer)?
                }
                Stage::Wall => {
                    let space = General { limit: self.limit, ..plan.general(view, Until::Exhausted) };
                    self.wall.advance(space, targets, &mut self.frontier, budget, observer)?
                }
            };
            return Ok(match progress {
                Progress::Pending => End::Pending,
                Progress::Reached(end) => End::Chain(end),
                Progress::Exhausted => End::Exhausted,
            });
        }
    }

    fn check(&mut self, view: View<'_>, plan: &Plan, budget: &mut Budget) -> Attempt {
        let Stage::Check { next, line, price } = &mut self.stage else { return Attempt::Failed };
        let (price, is_one_price) = (u64::from(*price), view.layer.uniform && view.layer.cheapest == *price);
        let allows = |from: Pos, dir: Dir, to: Pos| {
            plan.avoid.steps(view, from).contains(dir) && (is_one_price || view.price(to) == price)
        };
        let is_baked = matches!(self.method, Method::HubLabels { .. });
        let boards = view.layer.boards.as_ref().filter(|_| is_baked && is_one_price && plan.avoid.is_empty());
        loop {
            match (line.walk(view.frame, boards, budget, allows), self.lookup.path().get(*next..*next + 2)) {
                (Attempt::Succeeded, Some(&[from, to])) => {
                    (*line, *next) = (Line::new(from, to, to), *next + 1);
                }
                (attempt, _) => return attempt,
            }
        }
    }
}
