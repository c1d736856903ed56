//! A flood backward from the targets, to learn whether avoided cells have cut them off from the start.

use alloc::collections::VecDeque;
use core::ops::RangeInclusive;

use super::plan::Plan;
use crate::budget::Budget;
use crate::geom::{DirSet, Frame, Pos, Window};
use crate::map::View;
use crate::search::goal::{Disc, PointSet, RingScan, Targets, Visitor};
use crate::search::unit::{Departure, Reach};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finding {
    Connected,
    CutOff,
}

#[derive(Clone, Debug, Default)]
enum Stage {
    #[default]
    Begin,
    /// Adding the targets, from this one on.
    Seed {
        next: usize,
    },
    SeedDisc {
        scan: RingScan,
        disc: Disc,
    },
    Spread,
    Ended(Finding),
}

/// It checks the stretches of a path one after another. Stretch `n` ends at stop `n`, and the last ends at the targets.
#[derive(Clone, Debug, Default)]
pub(super) struct Flood {
    stage: Stage,
    stretch: usize,
    last_stretch: usize,
    wave: Wave,
}

#[derive(Clone, Debug, Default)]
struct Wave {
    seen: PointSet,
    queue: VecDeque<Pos>,
    /// Where the stretch starts.
    departure: Departure,
    has_met_start: bool,
}

impl Flood {
    pub(super) fn reset(&mut self, stretches: RangeInclusive<usize>) {
        (self.stage, self.stretch, self.last_stretch) = (Stage::Begin, *stretches.start(), *stretches.end());
    }

    /// After the targets have proved cut off, goes on with new ones. What was sealed stays sealed.
    pub(super) fn retarget(&mut self) {
        self.stage = Stage::Seed { next: 0 };
    }

    /// Begins the stretch again if moves in `window` may now lead into what it has flooded.
    pub(super) fn note_easier(&mut self, view: View<'_>, window: Window) {
        /// Past this it is quicker to assume the worst.
        const MOST_LOOK_UPS: usize = 256;
        let is_seen = |pos: Pos| self.wave.seen.contains(view.frame.point(pos));
        if !matches!(self.stage, Stage::Begin | Stage::Ended(Finding::Connected))
            && (!view.links.is_empty() || window.area() > MOST_LOOK_UPS || window.positions().any(is_seen))
        {
            self.stage = Stage::Begin;
        }
    }

    pub(super) fn finding(&self) -> Option<Finding> {
        if let Stage::Ended(finding) = self.stage { Some(finding) } else { None }
    }

    /// If the goal is cut off, every cell that leads to a target so far. The unit can reach none of them.
    pub(super) fn sealed(&self, plan: &Plan) -> Option<&PointSet> {
        (self.finding() == Some(Finding::CutOff) && self.stretch == plan.stops.len())
            .then_some(&self.wave.seen)
    }

    /// Goes on until it has a finding or the budget is spent.
    pub(super) fn advance(&mut self, view: View<'_>, plan: &Plan, targets: &Targets, budget: &mut Budget) {
        let frame = view.frame;
        let mut reach = plan.reach(view, self.stretch);
        while !budget.is_spent() {
            let stop = plan.stops.get(self.stretch);
            match &mut self.stage {
                Stage::Ended(_) => return,
                Stage::Begin => {
                    self.wave.reset(plan.departure(view, self.stretch));
                    reach = plan.reach(view, self.stretch);
                    self.stage = match targets.disc.filter(|_| stop.is_none()) {
                        Some(disc) => {
                            Stage::SeedDisc { scan: RingScan::new(frame, disc.centre, disc.footprint), disc }
                        }
                        None => Stage::Seed { next: 0 },
                    };
                }
                Stage::Seed { next } => {
                    match stop.map_or(targets.cells(), core::slice::from_ref).get(*next) {
                        Some(&seed) => {
                            self.wave.add(frame, seed);
                            *next += 1;
                            budget.spend(1);
                        }
                        None => self.stage = Stage::Spread,
                    }
                }
                Stage::SeedDisc { scan, disc } => {
                    if scan.advance(
                        view,
                        &reach,
                        &mut InDisc { frame, disc: *disc, wave: &mut self.wave },
                        budget,
                    ) {
                        self.stage = Stage::Spread;
                    }
                }
                Stage::Spread if self.wave.has_met_start => {
                    self.stretch += 1;
                    let is_last = self.stretch > self.last_stretch;
                    self.stage = if is_last { Stage::Ended(Finding::Connected) } else { Stage::Begin };
                }
                Stage::Spread => match self.wave.queue.pop_front() {
                    Some(pos) => budget.spend(self.wave.spread(view, plan, &reach, pos)),
                    None => self.stage = Stage::Ended(Finding::CutOff),
                },
            }
        }
    }
}

impl Wave {
    fn reset(&mut self, departure: Departure) {
        self.seen.clear();
        self.queue.clear();
        (self.departure, self.has_met_start) = (departure, false);
    }

    #[inline]
    fn add(&mut self, frame: &Frame, pos: Pos) {
        if self.seen.insert(frame.point(pos)) {
            self.queue.push_back(pos);
            self.has_met_start |= self.departure.exits().iter().any(|exit| exit.pos == pos);
        }
    }

    /// Adds the cells from which one move leads to `pos`, and returns the work done.
    fn spread(&mut self, view: View<'_>, plan: &Plan, reach: &Reach<'_>, pos: Pos) -> u64 {
        // The other steps connect nothing that these do not, unless they pass an occupied cell.
        let has_marks = plan.avoid.has_marked_obstacles();
        let joins = if has_marks { DirSet::ALL } else { view.layer.rule.joins(true) };
        let dirs = DirSet(plan.avoid.steps_into(view, pos).0 & joins.0);
        let may_come_from =
            |from: Pos| reach.admits(from) && (plan.setting.per_turn.is_some() || plan.avoid.may_leave(from));
        let mut moves = 0;
        for from in dirs.filter_map(|dir| view.frame.step(pos, dir)) {
            if !(has_marks || view.has_edges()) || may_come_from(from) {
                self.add(view.frame, from);
            }
            moves += 1;
        }
        if !view.links.is_empty() {
            for hop in view.hops(pos, true) {
                // A one-way link may come from a large region that the unit cannot reach in any case.
                if may_come_from(hop.far) {
                    self.add(view.frame, hop.far);
                }
                moves += 1;
            }
        }
        1 + moves / 2
    }
}

/// Adds the cells of a disc to a wave.
struct InDisc<'a> {
    frame: &'a Frame,
    disc: Disc,
    wave: &'a mut Wave,
}

impl Visitor for InDisc<'_> {
    fn wants(&self, gap: [u64; 2]) -> bool {
        self.disc.spans(self.frame, gap)
    }

    fn found(&mut self, pos: Pos, _: [u64; 2]) {
        self.wave.add(self.frame, pos);
    }
}
