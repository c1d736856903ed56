//! The cells that stand in for goals that cannot be reached: the closest ones that the regions admit.
//!
//! Avoided cells may cut those off too. So this can go on to the next closest, as often as it is asked.

mod candidates;
mod sweep;

use candidates::Candidates;
use sweep::Sweep;

use super::point_set::PointSet;
use super::ring_scan::{RingScan, Visitor};
use super::targets::Targets;
use crate::budget::Budget;
use crate::geom::Pos;
use crate::map::View;
use crate::search::unit::Reach;

/// A scan round a goal takes less than this if a reachable cell is within a chunk or two. Scans that take more read
/// the same chunks again and again, and then one sweep of the map is quicker.
const SCAN_WORK_A_GOAL: u64 = 256;

/// The goals, and where the unit may stand.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub(crate) view: View<'a>,
    pub(crate) goals: &'a [Pos],
    pub(crate) reach: &'a Reach<'a>,
    /// Cells that avoided cells are known to cut off.
    pub(crate) sealed: Option<&'a PointSet>,
}

impl Ground<'_> {
    fn is_sealed(&self, pos: Pos) -> bool {
        self.sealed.is_some_and(|sealed| sealed.contains(self.view.frame.point(pos)))
    }
}

#[derive(Clone, Debug, Default)]
enum Stage {
    /// Making targets of the closest candidates. The first of them sets the quadrance.
    Take {
        quadrance: Option<u64>,
    },
    #[default]
    Begin,
    /// Looking round each goal in turn.
    Scan {
        scan: RingScan,
        goal: usize,
        work: u64,
    },
    Sweep,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct StandIns {
    stage: Stage,
    candidates: Candidates,
    sweep: Sweep,
}

impl StandIns {
    pub(crate) fn reset(&mut self) {
        self.stage = Stage::Begin;
        self.candidates.reset();
    }

    /// Adds to the empty `targets` all the cells that tie for the least distance. Returns whether it has ended.
    pub(crate) fn advance(&mut self, ground: Ground<'_>, targets: &mut Targets, budget: &mut Budget) -> bool {
        let Ground { view, goals, reach, .. } = ground;
        let scan_round = |goal: Pos| RingScan::new(view.frame, goal, view.footprint());
        loop {
            match &mut self.stage {
                Stage::Begin => self.stage = Stage::Scan { scan: scan_round(goals[0]), goal: 0, work: 0 },
                Stage::Scan { scan, goal, work } => {
                    let before = budget.spent();
                    let has_ended = scan.advance(view, reach, &mut (ground, &mut self.candidates), budget);
                    *work += budget.spent() - before;
                    if !has_ended {
                        return false;
                    }
                    *goal += 1;
                    let allowance = SCAN_WORK_A_GOAL * goals.len() as u64 + Sweep::least_work(view.frame);
                    match goals.get(*goal) {
                        None => self.stage = Stage::Take { quadrance: None },
                        Some(&next) if *work <= allowance => *scan = scan_round(next),
                        Some(_) => {
                            self.sweep.reset();
                            self.stage = Stage::Sweep;
                        }
                    }
                }
                Stage::Sweep => {
                    if self.sweep.advance(ground, &mut self.candidates, budget).is_none() {
                        return false;
                    }
                    self.stage = Stage::Take { quadrance: None };
                }
                Stage::Take { quadrance } => {
                    while let Some((next, pos)) = self.candidates.closest_within(*quadrance) {
                        if !budget.take_unit() {
                            return false;
                        }
                        self.candidates.remove_closest();
                        if !ground.is_sealed(pos) {
                            targets.insert(view.frame, pos);
                            *quadrance = Some(next);
                        }
                    }
                    if quadrance.take().is_some() || !self.candidates.widen() {
                        return true;
                    }
                    self.stage = Stage::Begin;
                }
            }
        }
    }
}

impl Visitor for (Ground<'_>, &mut Candidates) {
    #[inline]
    fn wants(&self, gap: [u64; 2]) -> bool {
        let (ground, candidates) = self;
        ground.view.frame.quadrance(gap) <= candidates.bound()
    }

    fn found(&mut self, pos: Pos, gap: [u64; 2]) {
        let (ground, candidates) = self;
        if !ground.is_sealed(pos) {
            candidates.add(ground.view.frame.quadrance(gap), pos);
        }
    }
}
