//! Asking the region ids, before any search, which cells the path can end at.

use super::plan::Plan;
use crate::budget::Budget;
use crate::geom::Pos;
use crate::map::View;
use crate::search::goal::{Disc, RingScan, Targets, Visitor};
use crate::search::outcome::Outcome;

#[derive(Clone, Debug, Default)]
enum Stage {
    /// Each cell to pass must be reachable from the one before.
    #[default]
    Stops,
    /// Which of the goals, from this one on, can be reached?
    Goals { next: usize, any_open: bool },
    /// Can any cell of the disc?
    Disc { scan: RingScan, disc: Disc },
}

pub(super) enum Verdict {
    /// The targets are set.
    Search,
    /// No goal can be reached, and the query asks for the nearest cell.
    StandIn,
    Fail(Outcome),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Screening {
    stage: Stage,
    stops_screened: usize,
    /// The length of the shortest walk through the stops across open ground.
    walk_to_last_stop: u64,
}

impl Screening {
    /// `targets` is to be kept for the screening, which fills it.
    pub(super) fn reset(&mut self, view: View<'_>, plan: &Plan, targets: &mut Targets) {
        let origin = plan.stops.last().copied().unwrap_or(plan.setting.departure.start);
        targets.reset(view, origin, plan.options.estimate);
        (self.stage, self.stops_screened, self.walk_to_last_stop) = (Stage::Stops, 0, 0);
    }

    /// Once the targets are set, whether the distances alone show that every path costs more than the limit.
    pub(super) fn is_too_far(&self, view: View<'_>, plan: &Plan, targets: &Targets) -> bool {
        // A link may be a short cut, and avoided cells may move the nearest cell toward the start.
        if !plan.is_limited() || !view.links.is_empty() || plan.options.or_nearest && plan.may_be_cut_off() {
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
        let mut reach = plan.reach(view, self.stops_screened);
        loop {
            let failure = match &mut self.stage {
                Stage::Stops if reach.is_empty() => return Some(Verdict::Fail(Outcome::StartBlocked)),
                Stage::Stops => {
                    if let Some(&stop) = plan.stops.get(self.stops_screened) {
                        budget.take_unit().then_some(())?;
                        if !reach.admits(stop) {
                            return Some(Verdict::Fail(no_path(is_open(stop))));
                        }
                        let from = plan.departure(view, self.stops_screened).start;
                        let walk = view.metric().length(frame.gap(from, frame.extent(stop)));
                        self.walk_to_last_stop = self.walk_to_last_stop.saturating_add(walk);
                        self.stops_screened += 1;
                        reach = plan.reach(view, self.stops_screened);
                    } else {
                        self.stage = match plan.radius {
                            Some(radius) => Stage::Disc {
                                scan: RingScan::new(frame, plan.goals[0], view.footprint()),
                                disc: Disc::new(view, plan.goals[0], radius),
                            },
                            None => Stage::Goals { next: 0, any_open: false },
                        };
                    }
                    continue;
                }
                Stage::Goals { next, any_open } => {
                    while let Some(&goal) = plan.goals.get(*next) {
                        budget.take_unit().then_some(())?;
                        *any_open |= is_open(goal) && plan.avoid.may_end_at(goal);
                        if reach.admits_end(goal) {
                            targets.insert(frame, goal);
                        }
                        *next += 1;
                    }
                    no_path(*any_open || plan.goals.is_empty())
                }
                Stage::Disc { scan, disc } => {
                    scan.advance(view, &reach, &mut AnyInDisc { view, disc: *disc, targets }, budget)
                        .then_some(())?;
                    Outcome::Unreachable
                }
            };
            return Some(if !targets.is_empty() {
                Verdict::Search
            } else if plan.options.or_nearest {
                Verdict::StandIn
            } else {
                Verdict::Fail(failure)
            });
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
