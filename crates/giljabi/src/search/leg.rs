//! Searching from one departure to one set of targets, by the algorithm that the plan names.

use super::algorithm::Algorithm;
use super::bidirectional::Waves;
use super::departure::Departure;
use super::event::Watch;
use super::frontier::{Frontier, NO_NODE, Node, Progress, Space, VIA_START};
use super::grid::{Grid, ToCell};
use super::jump::{AnyTarget, Jump, NEAR_GOAL, NEAR_PATH, OneCell};
use super::line::Line;
use super::order::Order;
use super::plan::Plan;
use super::table::Key;
use super::targets::Targets;
use super::trace::Keys;
use super::walker::{Until, Walker, seed};
use super::wall::Wall;
use crate::budget::Budget;
use crate::cost::{Cost, SIDE};
use crate::error::Result;
use crate::geom::{Cell, Dir, Pos};
use crate::map::View;
use crate::map::boards::Boards;

#[derive(Clone, Debug)]
enum Stage {
    /// Fitting the estimate to the links, from this one on.
    Links {
        next: usize,
    },
    Line {
        line: Line,
        cost: u64,
    },
    /// Jump search for a short path alone.
    Near {
        seeded: bool,
    },
    BestFirst {
        seeded: bool,
    },
    /// Seeding the backward wave with the targets, from this one on.
    SeedWaves {
        next: usize,
    },
    Waves,
    Wall,
}

impl Default for Stage {
    fn default() -> Self {
        Self::Links { next: 0 }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Leg {
    stage: Stage,
    pub(super) departure: Departure,
    pub(super) frontier: Frontier,
    /// What the frontier's keys are.
    pub(super) keys: Keys,
    waves: Waves,
    wall: Wall,
}

impl Leg {
    pub(super) fn begin(&mut self, departure: Departure) {
        (self.stage, self.departure, self.keys) = (Stage::default(), departure, Keys::Positions);
    }

    pub(super) fn expanded(&self) -> u64 {
        self.frontier.expanded + self.waves.backward.expanded
    }

    pub(super) fn reset_count(&mut self) {
        (self.frontier.expanded, self.waves.backward.expanded) = (0, 0);
    }

    /// Which way the unit faces at the end of the leg, where that carries over to the next.
    pub(super) fn last_facing(&self) -> Option<Dir> {
        self.wall.facing
    }

    /// If it is exhausted, the frontier holds every cell that can be reached.
    pub(super) fn advance(
        &mut self,
        view: View<'_>,
        plan: &Plan,
        targets: &mut Targets,
        budget: &mut Budget,
        watch: &mut impl Watch<Cell>,
    ) -> Result<Progress> {
        loop {
            let progress = match &mut self.stage {
                Stage::Links { next } => {
                    while let Some(hop) = view.links.outward.0.get(*next) {
                        if !budget.take_unit() {
                            return Ok(Progress::Pending);
                        }
                        if view.is_open(hop.near) && view.is_open(hop.far) {
                            targets.allow_for(view.frame, hop.near, hop.far, hop.cost);
                        }
                        *next += 1;
                    }
                    self.stage = self.first_attempt(view, plan, targets, watch);
                    continue;
                }
                Stage::Line { line, cost } => {
                    let cheapest = u64::from(view.layer.cheapest);
                    let allows = |from: Pos, dir: Dir, to: Pos| {
                        plan.avoid.steps(view, from).contains(dir)
                            && (view.layer.uniform || view.price(to) == cheapest)
                    };
                    match line.is_clear(view.frame, budget, allows) {
                        None => Progress::Pending,
                        Some(false) => {
                            self.stage = Self::after_line(view, plan, *cost);
                            continue;
                        }
                        Some(true) => {
                            self.frontier.clear();
                            let start = self.frontier.record(Node::new(
                                self.departure.start.into(),
                                0,
                                NO_NODE,
                                VIA_START,
                            ));
                            Progress::Reached(self.frontier.record(Node::new(
                                targets.likeliest().into(),
                                *cost,
                                start,
                                VIA_START,
                            )))
                        }
                    }
                }
                Stage::Near { seeded } => {
                    let seeded = core::mem::replace(seeded, true);
                    self.near(view, targets, seeded, budget, watch)?
                }
                Stage::BestFirst { seeded } => {
                    let seeded = core::mem::replace(seeded, true);
                    return self.best_first(view, plan, targets, seeded, budget, watch);
                }
                Stage::SeedWaves { next } => {
                    let backward = Walker { backward: true, ..walker(view, plan, Until::Exhausted) };
                    while let Some(goal) = targets.cell(view.frame, *next) {
                        if !budget.take_unit() {
                            return Ok(Progress::Pending);
                        }
                        if view.is_open(goal) && !plan.avoid.blocks(goal) {
                            self.waves.backward.open(
                                &backward,
                                Node::new(goal.into(), 0, NO_NODE, VIA_START),
                                watch,
                            );
                        }
                        *next += 1;
                    }
                    self.stage = Stage::Waves;
                    continue;
                }
                Stage::Waves => {
                    let forward = walker(view, plan, Until::Exhausted);
                    self.waves.advance(
                        &mut self.frontier,
                        [&forward, &Walker { backward: true, ..forward }],
                        budget,
                        watch,
                    )?
                }
                Stage::Wall => self.wall.advance(
                    walker(view, plan, Until::Exhausted),
                    targets,
                    &mut self.frontier,
                    budget,
                    watch,
                )?,
            };
            // The path is not short, or cells to avoid have defeated the waves or the wall follower.
            match progress {
                Progress::Exhausted => self.stage = Stage::BestFirst { seeded: false },
                progress => return Ok(progress),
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
        let start = self.departure.start;
        match (plan.options.algorithm, targets.single()) {
            (Algorithm::Wall, _) => {
                self.wall.begin(
                    walker(view, plan, Until::Exhausted),
                    &self.departure,
                    targets,
                    &mut self.frontier,
                );
                return Stage::Wall;
            }
            _ if plan.minds_facing() => {}
            (Algorithm::Auto, Some(goal)) if self.departure.covered == 0 => {
                let (from, to) = (view.frame.point(start), view.frame.point(goal));
                let line = Line::new(from, view.layer.rule.elbow(from, to), to);
                let cost = line.length(view.frame).saturating_mul(view.layer.cheapest.into());
                // Only then is a clear line the cheapest way; a link or a wrapped edge may give a cheaper.
                if cost == targets.estimate(view.frame, start) && cost <= Cost::MAX.0 {
                    return Stage::Line { line, cost };
                }
            }
            (Algorithm::Bidirectional, _) if !targets.is_disc() => {
                let space = walker(view, plan, Until::Exhausted);
                space.seed(&mut self.frontier, &self.departure, watch);
                self.waves.reset();
                self.waves.backward.prepare(&space, start.into(), SIDE * u64::from(view.layer.cheapest));
                return Stage::SeedWaves { next: 0 };
            }
            _ => {}
        }
        Stage::BestFirst { seeded: false }
    }

    fn after_line(view: View<'_>, plan: &Plan, line_cost: u64) -> Stage {
        let is_near = line_cost <= NEAR_GOAL * SIDE * u64::from(view.layer.cheapest);
        if is_near && jump_boards(view, plan).is_some() {
            Stage::Near { seeded: false }
        } else {
            Stage::BestFirst { seeded: false }
        }
    }

    fn near(
        &mut self,
        view: View<'_>,
        targets: &Targets,
        seeded: bool,
        budget: &mut Budget,
        watch: &mut impl Watch<Cell>,
    ) -> Result<Progress> {
        let Some(boards) = &view.layer.boards else { return Ok(Progress::Exhausted) };
        let space = Jump::new(
            view,
            boards,
            OneCell::<true>::new(view, boards, view.frame.point(targets.likeliest())),
        );
        self.keys = Keys::Points;
        if !seeded {
            self.seed(&space, view, watch);
            self.frontier.limit(NEAR_PATH * SIDE * u64::from(view.layer.cheapest));
        }
        self.search(&space, view, true, budget, watch)
    }

    fn best_first(
        &mut self,
        view: View<'_>,
        plan: &Plan,
        targets: &Targets,
        seeded: bool,
        budget: &mut Budget,
        watch: &mut impl Watch<Cell>,
    ) -> Result<Progress> {
        let (frame, is_plain) = (view.frame, plan.is_plain(view) && plan.order() == Order::Cheapest);
        if let Some(boards) = jump_boards(view, plan) {
            self.keys = Keys::Points;
            return match targets.single() {
                Some(goal) => self.search(
                    &Jump::new(view, boards, OneCell::<false>::new(view, boards, frame.point(goal))),
                    view,
                    seeded,
                    budget,
                    watch,
                ),
                None => self.search(
                    &Jump::new(view, boards, AnyTarget { frame, targets }),
                    view,
                    seeded,
                    budget,
                    watch,
                ),
            };
        }
        if is_plain
            && !frame.wraps()
            && let (Some(goal), Some(metric)) = (targets.single(), plan.options.estimate.gauge(view))
        {
            return self.search(
                &Grid::new(view, ToCell::new(view, goal, metric)),
                view,
                seeded,
                budget,
                watch,
            );
        }
        let space = walker(view, plan, Until::Targets(targets));
        self.keys = space.keys();
        if !seeded {
            space.seed(&mut self.frontier, &self.departure, watch);
        }
        self.frontier.advance(&space, budget, watch)
    }

    #[inline(never)]
    fn search<S: Space<Place = Cell>>(
        &mut self,
        space: &S,
        view: View<'_>,
        seeded: bool,
        budget: &mut Budget,
        watch: &mut impl Watch<Cell>,
    ) -> Result<Progress> {
        if !seeded {
            self.seed(space, view, watch);
        }
        self.frontier.advance(space, budget, watch)
    }

    fn seed<S: Space<Place = Cell>>(&mut self, space: &S, view: View<'_>, watch: &mut impl Watch<Cell>) {
        let key =
            |pos: Pos| if self.keys == Keys::Points { Key::from(view.frame.point(pos)) } else { pos.into() };
        let exits =
            self.departure.exits().iter().map(|exit| Node::new(key(exit.pos), exit.cost, NO_NODE, exit.via));
        seed(space, &mut self.frontier, view, &self.departure, key(self.departure.start), exits, watch);
    }
}

/// The boards, if the plan is to jump.
fn jump_boards<'a>(view: View<'a>, plan: &Plan) -> Option<&'a Boards> {
    let may_jump = matches!(plan.options.algorithm, Algorithm::Auto | Algorithm::Jump);
    view.layer.boards.as_ref().filter(|_| may_jump && view.layer.uniform && plan.is_plain(view))
}

fn walker<'a>(view: View<'a>, plan: &'a Plan, until: Until<'a>) -> Walker<'a> {
    let stops = if plan.minds_facing() { &plan.stops[..] } else { &[] };
    Walker { order: plan.order(), stops, ..Walker::new(view, &plan.avoid, plan.setting.quarter_turn, until) }
}
