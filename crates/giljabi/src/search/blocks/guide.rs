//! The heuristic of block search, worked out for the 16 cells of a side at once.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u32x16};

use super::landmarks::LandmarkBound;
use super::scale::Scale;
use super::tile::UNREACHED;
use crate::geom::block::{Block, Side, WIDTH};
use crate::geom::{Extent, Frame, Metric, Pos, floors_apart};
use crate::map::View;
use crate::search::heuristic::Heuristic;

/// A side spans less than this in plane coordinates. An axis that repeats sooner tells nothing, and is left out.
const SHORTEST_PERIOD: u32 = 2 * WIDTH as u32;

/// With no heuristic, it makes block search Dijkstra's algorithm.
#[derive(Clone, Copy, Default)]
pub(crate) struct Guide<'a> {
    pub(crate) distance: Option<&'a DistanceBound>,
    pub(crate) landmarks: Option<LandmarkBound<'a>>,
}

impl Guide<'_> {
    /// For each cell of a side, a distance that no path from there to the goal is shorter than.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn along<S: Simd>(&self, simd: S, block: Block, side: Side) -> u32x16<S> {
        let mut bound = u32x16::splat(simd, 0);
        if let Some(distance) = self.distance {
            bound = distance.along(simd, block, side);
        }
        if let Some(landmarks) = &self.landmarks {
            bound = bound.max(landmarks.along(simd, block, side));
        }
        bound
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn prefetch(&self, block: Block) {
        if let Some(landmarks) = &self.landmarks {
            landmarks.prefetch(block);
        }
    }

    /// The same for any one cell. Landmarks know only the sides.
    pub(super) fn at(&self, frame: &Frame, pos: Pos) -> u32 {
        let Some(distance) = self.distance else { return 0 };
        let [x, y] = frame.plane(pos);
        fearless_simd::dispatch!(super::simd_level(), simd => {
            distance.bound(simd, Line { first: [x, y], step: [0; 2] }).as_array()[0]
        })
    }
}

/// The number of each lane.
const LANES: [i32; WIDTH] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Sixteen cells in a row, in plane coordinates.
#[derive(Clone, Copy)]
struct Line {
    first: [i32; 2],
    step: [i32; 2],
}

/// A [`Heuristic`] in the whole numbers of one scale.
#[derive(Clone, Debug, Default)]
pub(crate) struct DistanceBound {
    on_foot: Term,
    through_link: Option<Term>,
    folded: Option<Term>,
    floors: Floors,
    boxes: Vec<Extent>,
    /// In plane coordinates: lattice point (0, 0), and the steps along u and along v.
    origin: [i32; 2],
    steps: [[i32; 2]; 2],
    /// It holds only as long as the map has no more cheap cells than it had.
    pub(super) counts_cheap_cells: bool,
}

/// What the folded term must know of a map with floors.
#[derive(Clone, Copy, Debug, Default)]
struct Floors {
    /// Zero if there is one floor.
    stride: i32,
    /// The lowest and the highest floor of a goal.
    goals: [u16; 2],
    /// The least distance of going up or down by one.
    rate: u32,
}

/// The distance to the nearest of some boxes.
#[derive(Clone, Debug, Default)]
struct Term {
    /// Which of the bound's boxes.
    boxes: core::ops::Range<usize>,
    /// After how far each axis repeats. Zero for never.
    periods: [u32; 2],
    /// For the longer gap, the gap across and the gap down, as in a [`Metric`].
    weights: [u32; 3],
    /// Longer gaps count as this, so that the sum fits.
    longest_gap: u32,
    less: u32,
    more: u32,
}

impl DistanceBound {
    /// `start` is where the search starts.
    pub(crate) fn reset(&mut self, view: View<'_>, heuristic: &Heuristic, scale: Scale, start: Pos) {
        let frame = view.frame;
        let plane = |u, v| frame.plane(frame.pos_of(crate::geom::Point { u, v }));
        self.origin = plane(0, 0);
        self.steps = [plane(1, 0), plane(0, 1)].map(|to| [to[0] - self.origin[0], to[1] - self.origin[1]]);
        self.boxes.clear();
        self.boxes.extend(heuristic.goal_boxes());
        let goals = 0..self.boxes.len();
        let term = |boxes, periods, price: u64| {
            let metric = Metric::with_steps(
                frame.shape,
                view.layer.rule.has_diagonals(),
                scale.side.into(),
                scale.diagonal.into(),
            );
            let weights =
                metric.weights().map(|weight| ((weight * price) >> 16).min(u64::from(UNREACHED / 3)) as u32);
            let less = scale.above(heuristic.slack().saturating_mul(price.div_ceil(1 << 16)))
                * u32::from(heuristic.slack() > 0);
            let longest_gap = UNREACHED / weights.iter().sum::<u32>().max(1);
            Term { boxes, periods, weights, longest_gap, less, more: 0 }
        };
        let (price, saving) = view.layer.prices.best_rate(heuristic.length_on_foot(frame, start));
        self.counts_cheap_cells = price > view.layer.cheapest;
        self.on_foot = term(goals.clone(), frame.periods(), u64::from(price) << 16);
        self.on_foot.less = self.on_foot.less.saturating_add(saving.saturating_mul(scale.diagonal));
        self.through_link = heuristic.link_bound().map(|(entries, beyond)| {
            self.boxes.extend(entries);
            let entries =
                term(goals.end..self.boxes.len(), frame.periods(), u64::from(view.layer.cheapest) << 16);
            Term { less: 0, more: scale.floor(beyond).saturating_sub(scale.floor(beyond) >> 24), ..entries }
        });
        self.folded = heuristic.fold().map(|fold| {
            let first = self.boxes.len();
            self.boxes.extend(heuristic.folded_boxes());
            self.floors = Floors {
                stride: frame.stride,
                goals: heuristic.goal_floors(),
                rate: scale.floor(fold.floor_rate),
            };
            term(first..self.boxes.len(), fold.periods, fold.rate >> 16)
        });
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn along<S: Simd>(&self, simd: S, block: Block, side: Side) -> u32x16<S> {
        let (point, [along_u, along_v]) = (block.point(side.place(0)), self.steps);
        let first = [0, 1].map(|axis| self.origin[axis] + point.u * along_u[axis] + point.v * along_v[axis]);
        self.bound(simd, Line { first, step: if side.is_column() { along_v } else { along_u } })
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn bound<S: Simd>(&self, simd: S, line: Line) -> u32x16<S> {
        if let Some(folded) = self.folded.as_ref().filter(|_| self.floors.stride > 0) {
            let bound = self.across_floors(simd, folded, line);
            // If an entry may be anywhere, the other terms are no more than a constant.
            let most = self.through_link.as_ref().filter(|term| term.boxes.is_empty()).map(|term| term.more);
            return match most {
                Some(most) if bound.simd_ge(most).all_true() => bound,
                _ => bound.max(self.on_foot_or_through_link(simd, line)),
            };
        }
        let bound = self.on_foot_or_through_link(simd, line);
        match &self.folded {
            Some(folded) => bound.max(folded.distance(simd, &self.boxes, line)),
            None => bound,
        }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn on_foot_or_through_link<S: Simd>(&self, simd: S, line: Line) -> u32x16<S> {
        let mut bound = self.on_foot.distance(simd, &self.boxes, line);
        if let Some(through_link) = &self.through_link {
            bound = bound.min(through_link.distance(simd, &self.boxes, line));
        }
        bound
    }

    /// A line runs downward, and is too short to reach more than two floors.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn across_floors<S: Simd>(&self, simd: S, folded: &Term, line: Line) -> u32x16<S> {
        let (Floors { stride, goals, rate }, [x, y]) = (self.floors, line.first);
        let mut bound = u32x16::splat(simd, 0);
        for floor in y.max(0) / stride..(y + (WIDTH as i32 - 1) * line.step[1]).max(0) / stride + 1 {
            let flat = Line { first: [x, y - floor * stride], ..line };
            let stairs = rate.saturating_mul(floors_apart(goals, floor as u16).into()).min(UNREACHED);
            let is_on_floor = (i32x16::load_array(simd, LANES) * line.step[1] + flat.first[1]).simd_ge(0);
            bound =
                is_on_floor.select((folded.distance(simd, &self.boxes, flat) + stairs).min(UNREACHED), bound);
        }
        bound
    }
}

impl Term {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn distance<S: Simd>(&self, simd: S, boxes: &[Extent], line: Line) -> u32x16<S> {
        let mut least = u32x16::splat(simd, if self.boxes.is_empty() { 0 } else { UNREACHED });
        for extent in &boxes[self.boxes.clone()] {
            let (across, down) = (self.gap(simd, extent, line, 0), self.gap(simd, extent, line, 1));
            least = least
                .min(across.max(down) * self.weights[0] + across * self.weights[1] + down * self.weights[2]);
        }
        (least.max(self.less) - self.less + self.more).min(UNREACHED)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn gap<S: Simd>(&self, simd: S, extent: &Extent, line: Line, axis: usize) -> u32x16<S> {
        let offsets = i32x16::load_array(simd, LANES) * line.step[axis];
        let (past_min, width) = (line.first[axis] - extent.min[axis], extent.max[axis] - extent.min[axis]);
        let gap = match self.periods[axis] {
            0 => (offsets + (past_min - width)).max(i32x16::splat(simd, -past_min) - offsets),
            1..SHORTEST_PERIOD => i32x16::splat(simd, 0),
            period => {
                // Each lane's place in its period. An unsigned difference that has wrapped round is never the smaller.
                let mut place = (offsets + past_min.rem_euclid(period as i32)).cast_unsigned();
                place = place.min(place + period);
                let place = place.min(place - period).cast_signed();
                (place - width).min(i32x16::splat(simd, period as i32) - place)
            }
        };
        gap.max(0).cast_unsigned().min(self.longest_gap)
    }
}
