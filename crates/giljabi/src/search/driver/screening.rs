//! Asking the region ids, before any search, which cells the path can end at.

use super::plan::Plan;
use crate::budget::Budget;
use crate::geom::{Frame, Pos};
use crate::map::View;
use crate::search::goal::{Disc, RingScan, Targets, Visitor};
use crate::search::outcome::Outcome;
use crate::search::unit::Departure;

#[derive(Clone, Debug)]
enum Stage {
    /// Each cell to pass, from this one on, must be reachable from the one before.
    Stops { next: usize },
    /// Which of the goals, from this one on, can be reached?
    Goals { next: usize, any_open: bool },
    /// Can any cell of the disc?
    Disc { scan: RingScan, disc: Disc },
    /// Looking round each goal in turn for the closest cells that can.
    Nearest { scan: RingScan, goal: usize, closest: u64 },
}

pub(super) enum Verdict {
    /// The targets are set. With `nearest` they stand in for goals that cannot be reached.
    Search {
        nearest: bool,
    },
    Fail(Outcome),
}

#[derive(Clone, Debug)]
pub(super) struct Screening {
    stage: Stage,
    /// From the start, or from the last stop that has been screened.
    departure: Departure,
    /// The length of the shortest walk through the stops across open ground.
    walk_to_last_stop: u64,
}

impl Screening {
    /// `targets` is to be kept for the screening, which fills it.
    pub(super) fn new(view: View<'_>, plan: &Plan, targets: &mut Targets) -> Self {
        let departure = plan.setting.departure;
        targets.reset(view, plan.stops.last().copied().unwrap_or(departure.start), plan.options.estimate);
        Self { stage: Stage::Stops { next: 0 }, departure, walk_to_last_stop: 0 }
    }

    /// Once the targets are set, whether the distances alone show that every path costs more than the limit.
    pub(super) fn is_too_far(&self, view: View<'_>, plan: &Plan, targets: &Targets) -> bool {
        // A link may be a short cut, and avoided cells may move the nearest cell toward the start.
        if !plan.is_limited() || !view.links.is_empty() || plan.options.or_nearest && !plan.avoid.is_empty() {
            return false;
        }
        let walk = self.walk_to_last_stop.saturating_add(targets.least_walk(view));
        walk.saturating_mul(view.layer.cheapest.into()) > plan.limit()
    }

    /// `None` if the budget ran out.
    pub(super) fn advance(
        &mut self,
        view: View<'_>,
        plan: &Plan,
        targets: &mut Targets,
        budget: &mut Budget,
    ) -> Option<Verdict> {
        let frame = view.frame;
        let is_open = |pos: Pos| view.is_open(pos) && !plan.avoid.blocks(pos);
        let no_path = |open: bool| if open { Outcome::Unreachable } else { Outcome::GoalBlocked };
        let mut reach = self.departure.reach(view, &plan.avoid);
        loop {
            let failure = match &mut self.stage {
                Stage::Stops { .. } if reach.is_empty() => return Some(Verdict::Fail(Outcome::StartBlocked)),
                Stage::Stops { next } => {
                    if let Some(&stop) = plan.stops.get(*next) {
                        budget.take_unit().then_some(())?;
                        if !reach.admits(stop) {
                            return Some(Verdict::Fail(no_path(is_open(stop))));
                        }
                        *next += 1;
                        let walk = view.metric().length(frame.gap(self.departure.start, frame.extent(stop)));
                        self.walk_to_last_stop = self.walk_to_last_stop.saturating_add(walk);
                        self.departure = Departure::new(view, stop, None, false);
                        reach = self.departure.reach(view, &plan.avoid);
                    } else {
                        let centre = plan.goals[0];
                        self.stage = match plan.radius {
                            Some(radius) => Stage::Disc {
                                scan: RingScan::new(frame, centre, view.footprint()),
                                disc: Disc::new(centre, radius, view.footprint()),
                            },
                            None => Stage::Goals { next: 0, any_open: false },
                        };
                    }
                    continue;
                }
                Stage::Goals { next, any_open } => {
                    while let Some(&goal) = plan.goals.get(*next) {
                        budget.take_unit().then_some(())?;
                        *any_open |= is_open(goal);
                        if reach.admits(goal) {
                            targets.insert(frame, goal);
                        }
                        *next += 1;
                    }
                    no_path(*any_open)
                }
                Stage::Disc { scan, disc } => {
                    scan.advance(view, &reach, &mut AnyInDisc { view, disc: *disc, targets }, budget)
                        .then_some(())?;
                    Outcome::Unreachable
                }
                Stage::Nearest { scan, goal, closest } => {
                    scan.advance(view, &reach, &mut Closest { frame, closest, targets }, budget)
                        .then_some(())?;
                    *goal += 1;
                    let Some(&next) = plan.goals.get(*goal) else {
                        return Some(Verdict::Search { nearest: true });
                    };
                    *scan = RingScan::new(frame, next, view.footprint());
                    continue;
                }
            };
            if !targets.is_empty() {
                return Some(Verdict::Search { nearest: false });
            }
            if !plan.options.or_nearest {
                return Some(Verdict::Fail(failure));
            }
            self.stage = Stage::Nearest {
                scan: RingScan::new(frame, plan.goals[0], view.footprint()),
                goal: 0,
                closest: u64::MAX,
            };
        }
    }
}

/// Makes a disc the target as soon as one cell of it proves reachable.
struct AnyInDisc<'a> {
    view: View<'a>,
    disc: Disc,
    targets: &'a mut Targets,
}

impl Visitor for AnyInDisc<'_> {
    fn wants(&self, gap: [u64; 2]) -> bool {
        self.targets.is_empty() && self.disc.spans(self.view.frame, gap)
    }

    fn found(&mut self, pos: Pos, _: [u64; 2]) {
        self.targets.set_disc(self.view, self.disc, pos);
    }
}

/// Keeps as targets all the cells that tie for the least distance.
struct Closest<'a> {
    frame: &'a Frame,
    closest: &'a mut u64,
    targets: &'a mut Targets,
}

impl Visitor for Closest<'_> {
    fn wants(&self, gap: [u64; 2]) -> bool {
        self.frame.quadrance(gap) <= *self.closest
    }

    fn found(&mut self, pos: Pos, gap: [u64; 2]) {
        let quadrance = self.frame.quadrance(gap);
        if quadrance < core::mem::replace(self.closest, quadrance) {
            self.targets.clear();
        }
        self.targets.insert(self.frame, pos);
    }
}
