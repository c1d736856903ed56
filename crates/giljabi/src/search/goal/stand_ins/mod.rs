//! The cells that stand in for goals that cannot be reached: the closest ones that the regions admit.
//!
//! Avoided cells may cut those off too. So this can go on to the next closest, as often as it is asked.

mod candidates;
mod sweep;

use candidates::Candidates;
use sweep::Sweep;

use super::goal_tree::QUADRANCE_A_FLOOR;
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
    /// Looking round each goal in turn: on its own floor, and then on the others, the nearest first.
    Scan {
        scan: RingScan,
        goal: usize,
        floor: u16,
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
                Stage::Begin => {
                    self.stage = Stage::Scan {
                        scan: scan_round(goals[0]),
                        goal: 0,
                        floor: view.frame.floor_of(goals[0]),
                        work: 0,
                    }
                }
                Stage::Scan { scan, goal, floor, work } => {
                    let (before, own_floor) = (budget.spent(), view.frame.floor_of(goals[*goal]));
                    let handicap = |floor: u16| u64::from(floor.abs_diff(own_floor)) * QUADRANCE_A_FLOOR;
                    let mut look =
                        Look { ground, candidates: &mut self.candidates, handicap: handicap(*floor) };
                    let has_ended = scan.advance(view, reach, &mut look, budget);
                    *work += budget.spent() - before;
                    if !has_ended {
                        return false;
                    }
                    let order = |floor: &u16| (handicap(*floor), *floor);
                    let next =
                        (0..view.frame.floors).filter(|next| order(next) > order(floor)).min_by_key(order);
                    if let Some(next) = next.filter(|&next| handicap(next) <= self.candidates.bound()) {
                        (*scan, *floor) = (scan_round(view.frame.on_floor(goals[*goal], next)), next);
                        continue;
                    }
                    *goal += 1;
                    let allowance = SCAN_WORK_A_GOAL * goals.len() as u64 + Sweep::least_work(view.frame);
                    match goals.get(*goal) {
                        None => self.stage = Stage::Take { quadrance: None },
                        Some(&next) if *work <= allowance => {
                            (*scan, *floor) = (scan_round(next), view.frame.floor_of(next));
                        }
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

/// A scan of one floor for candidates.
struct Look<'a> {
    ground: Ground<'a>,
    candidates: &'a mut Candidates,
    /// What the floor adds to each quadrance.
    handicap: u64,
}

impl Visitor for Look<'_> {
    #[inline]
    fn wants(&self, gap: [u64; 2]) -> bool {
        self.ground.view.frame.quadrance(gap) + self.handicap <= self.candidates.bound()
    }

    fn found(&mut self, pos: Pos, gap: [u64; 2]) {
        if !self.ground.is_sealed(pos) {
            self.candidates.add(self.ground.view.frame.quadrance(gap) + self.handicap, pos);
        }
    }
}
