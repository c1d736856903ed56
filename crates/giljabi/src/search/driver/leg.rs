//! Getting from one start to one set of targets, by running each method that the strategy names.

use super::best_first::BestFirst;
use super::plan::Plan;
use super::strategy::{Expander, Method, Strategy};
use crate::budget::Budget;
use crate::cost::SIDE;
use crate::error::{Error, Result};
use crate::geom::{Dir, Place, Point, Pos, Window};
use crate::map::View;
use crate::search::blocks::{BlockPath, Descent, Ending, Scale};
use crate::search::classic::{Bidirectional, Wall};
use crate::search::engine::{Frontier, NO_NODE, Node, NodeId, Progress, Spread, VIA_HOP, VIA_START};
use crate::search::event::Observer;
use crate::search::expand::{General, Until};
use crate::search::goal::Targets;
use crate::search::hub_labels::Lookup;
use crate::search::lazy::Lazy;
use crate::search::line::{Attempt, Line};
use crate::search::unit::{Departure, Keys};

#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    #[default]
    Choose,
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
    /// The method cannot go on after an edit.
    Abandoned,
    Blocks(Scale),
    /// Checking that the path of JPS, which ends at `end`, enters only the cheapest terrain and crosses no edge. `line` leads to `next`'s
    /// child.
    Verify {
        end: NodeId,
        next: NodeId,
        line: Line,
    },
}

impl Stage {
    fn check(price: u16) -> Self {
        Self::Check { next: 0, line: Line::default(), price }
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
    /// No target can be reached.
    Unreachable,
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
    bidirectional: Lazy<Bidirectional>,
    wall: Lazy<Wall>,
    blocks: Lazy<BlockPath>,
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
        let in_blocks = self.blocks.get().map_or(0, |blocks| blocks.search.expanded);
        let backward = self.bidirectional.get().map_or(0, |search| search.backward.expanded);
        self.frontier.expanded + backward + in_blocks
    }

    pub(super) fn reset_count(&mut self) {
        self.frontier.expanded = 0;
        self.bidirectional.change_if_made(|search| search.backward.expanded = 0);
        self.blocks.change_if_made(|blocks| blocks.search.expanded = 0);
    }

    pub(super) fn points(&self) -> &[Point] {
        self.lookup.path()
    }

    /// Which way the unit faces at the end of the leg, where that carries over to the next.
    pub(super) fn last_facing(&self) -> Option<Dir> {
        self.wall.get()?.facing
    }

    /// The bake is no longer the one that the search has read.
    pub(super) fn forget_bake(&mut self) {
        match self.stage {
            Stage::Lookup => self.stage = Stage::Abandoned,
            Stage::Blocks(_) => self.blocks.get_mut().forget_landmarks(),
            _ => {}
        }
    }

    /// Returns whether the method can go on over an edited map.
    pub(super) fn prepare_for_edits(&mut self, does_heuristic_hold: bool) -> bool {
        if let Stage::Lookup = self.stage {
            self.stage = Stage::Abandoned;
        }
        match self.stage {
            Stage::Blocks(_) => true,
            Stage::Wall => false,
            _ => does_heuristic_hold,
        }
    }

    /// Returns whether the leg stays exact although the moves in `window` have changed.
    pub(super) fn absorbs(&mut self, view: View<'_>, window: Window, is_easier: bool) -> bool {
        /// Past this it is quicker to assume the worst.
        const MOST_LOOK_UPS: usize = 256;
        match self.stage {
            Stage::Choose | Stage::Abandoned | Stage::BestFirst { is_seeded: false, .. } => true,
            Stage::Blocks(_) => self.blocks.get_mut().absorbs(view, window, is_easier),
            Stage::BestFirst { .. } if self.keys == Keys::Positions && view.links.is_empty() => {
                let is_new = |pos: Pos| self.frontier.best_at(pos.into(), Spread::Patches).is_none();
                window.area() <= MOST_LOOK_UPS && window.positions().all(is_new)
            }
            _ => false,
        }
    }

    /// Whether the chain that was found takes a move that an edit has removed or made dearer.
    pub(super) fn is_cut(&self) -> bool {
        matches!(self.stage, Stage::Blocks(_)) && self.blocks.get().is_some_and(|blocks| blocks.is_cut())
    }

    pub(super) fn advance(
        &mut self,
        view: View<'_>,
        plan: &Plan,
        targets: &mut Targets,
        budget: &mut Budget,
        observer: &mut impl Observer<Place>,
    ) -> Result<End> {
        let departure = self.departure;
        let is_new = matches!(self.stage, Stage::Choose);
        if is_new && !view.links.is_empty() {
            if budget.is_spent() {
                return Ok(End::Pending);
            }
            budget.spend(targets.heuristic.allow_for_links(view, self.departure.start));
        }
        let strategy = Strategy { view, plan, departure: &departure, targets, limit: self.limit };
        if is_new {
            if strategy.is_too_far() {
                return Ok(End::TooFar);
            }
            self.begin_method(strategy, strategy.first(), observer);
        }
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
            _ if matches!(self.stage, Stage::Abandoned) => false,
            Method::HubLabels { .. } => {
                strategy.labels().is_some_and(|source| self.lookup.is_too_far(source.labels))
            }
            Method::Bidirectional => {
                self.bidirectional.get().is_some_and(|search| search.is_past_limit(&self.frontier))
            }
            Method::BestFirst(Expander::Jps) if !matches!(self.stage, Stage::Verify { .. }) => {
                self.frontier.floor() != u64::MAX
            }
            method => method.is_complete() && self.frontier.floor() != u64::MAX,
        }
    }

    fn begin_method(&mut self, strategy: Strategy<'_>, method: Method, observer: &mut impl Observer<Place>) {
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
            Method::Blocks(scale) => {
                self.blocks.get_mut().begin(strategy.request(scale), scale);
                Stage::Blocks(scale)
            }
            Method::Bidirectional => {
                let (space, step) =
                    (plan.general(view, Until::Exhausted), SIDE * u64::from(view.layer.cheapest));
                space.seed(&mut self.frontier, departure, observer);
                let search = self.bidirectional.get_mut();
                search.reset();
                search.limit(limit);
                search.backward.prepare(&space, departure.start.into(), step);
                Stage::SeedBackward { next: 0 }
            }
            Method::WallFollowing => {
                self.wall.get_mut().begin(
                    plan.general(view, Until::Exhausted),
                    departure,
                    targets,
                    &mut self.frontier,
                );
                Stage::Wall
            }
        };
    }

    /// [`End::Exhausted`] means that the method has failed.
    fn run_method(
        &mut self,
        strategy: Strategy<'_>,
        budget: &mut Budget,
        observer: &mut impl Observer<Place>,
    ) -> Result<End> {
        let Strategy { view, plan, targets, .. } = strategy;
        loop {
            let progress = match self.stage {
                Stage::Choose => Progress::Pending,
                Stage::Abandoned => Progress::Exhausted,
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
                    match (BestFirst { strategy, frontier, keys, is_seeded, budget })
                        .run(expander, observer)?
                    {
                        Progress::Reached(end) if self.keys == Keys::Points && !view.layer.uniform => {
                            self.stage = Stage::Verify { end, next: end, line: Line::default() };
                            continue;
                        }
                        progress => progress,
                    }
                }
                Stage::Verify { end, .. } => match self.verify(view, budget) {
                    Attempt::Pending => Progress::Pending,
                    Attempt::Succeeded => Progress::Reached(end),
                    Attempt::Failed => Progress::Exhausted,
                },
                Stage::Blocks(scale) => {
                    let blocks = self.blocks.get_mut();
                    self.keys = Keys::Points;
                    match blocks.advance(strategy.request(scale), &mut self.frontier, budget, observer) {
                        Ending::Pending => Progress::Pending,
                        Ending::Found => Progress::Reached(Descent::END),
                        Ending::TooFar => return Ok(End::TooFar),
                        Ending::Exhausted if !plan.options.or_nearest => return Ok(End::Unreachable),
                        Ending::Exhausted | Ending::Unfit => Progress::Exhausted,
                    }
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
                    self.bidirectional.get_mut().backward.open(
                        &plan.general(view, Until::Exhausted),
                        seed,
                        observer,
                    );
                    self.stage = Stage::SeedBackward { next: next + 1 };
                    continue;
                }
                Stage::Bidirectional => {
                    let forward = plan.general(view, Until::Exhausted);
                    let spaces = [&forward, &General { backward: true, ..forward }];
                    self.bidirectional.get_mut().advance(&mut self.frontier, spaces, budget, observer)?
                }
                Stage::Wall => {
                    let space = General { limit: self.limit, ..plan.general(view, Until::Exhausted) };
                    self.wall.get_mut().advance(space, targets, &mut self.frontier, budget, observer)?
                }
            };
            return Ok(match progress {
                Progress::Pending => End::Pending,
                Progress::Reached(end) => End::Chain(end),
                Progress::Exhausted => End::Exhausted,
            });
        }
    }

    fn verify(&mut self, view: View<'_>, budget: &mut Budget) -> Attempt {
        let Stage::Verify { next, line, .. } = &mut self.stage else { return Attempt::Failed };
        let is_cheapest = |from: Pos, dir: Dir, to: Pos| {
            view.is_at_price(from, dir, to, view.layer.cheapest) && !view.closed_steps(from).contains(dir)
        };
        loop {
            let (attempt, node) =
                (line.walk(view.frame, None, budget, is_cheapest), self.frontier.nodes[*next as usize]);
            if attempt != Attempt::Succeeded || node.parent == NO_NODE {
                return attempt;
            }
            let (from, to) = (self.frontier.nodes[node.parent as usize].key.point(), node.key.point());
            if node.via & VIA_HOP == 0 {
                *line = Line::new(from, view.layer.rule.elbow(from, to), to);
            }
            *next = node.parent;
        }
    }

    fn check(&mut self, view: View<'_>, plan: &Plan, budget: &mut Budget) -> Attempt {
        let Stage::Check { next, line, price } = &mut self.stage else { return Attempt::Failed };
        let (price, is_one_price) = (*price, view.layer.uniform && view.layer.cheapest == *price);
        let allows = |from: Pos, dir: Dir, to: Pos| {
            plan.avoid.steps(view, from).contains(dir)
                && (is_one_price || view.is_at_price(from, dir, to, price))
                && plan.avoid.is_free(from, to)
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
