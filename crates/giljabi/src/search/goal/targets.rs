//! The cells at which a search may end.

use alloc::vec::Vec;

use super::disc::Disc;
use crate::geom::{Frame, Point, Pos};
use crate::map::View;
use crate::search::algorithm::Estimate;
use crate::search::heuristic::Heuristic;

#[derive(Clone, Debug, Default)]
pub(crate) struct Targets {
    /// The cells' lattice points in order, as (v, u) and as (u, v), so that a scan finds the first on its line.
    pub(crate) by_row: Vec<(i32, i32)>,
    pub(crate) by_column: Vec<(i32, i32)>,
    pub(crate) disc: Option<Disc>,
    /// It measures only to the targets that can be reached.
    pub(crate) heuristic: Heuristic,
    /// How many targets are known to be reachable.
    reachable: usize,
    /// The reachable target that seems the closest to `origin`, with its distance.
    likeliest: (u64, Pos),
    origin: Pos,
}

impl Targets {
    /// No targets yet, for a search that starts at `origin`.
    pub(crate) fn reset(&mut self, view: View<'_>, origin: Pos, estimate: Estimate) {
        self.origin = origin;
        self.heuristic.reset(view, estimate);
        self.clear();
    }

    pub(crate) fn clear(&mut self) {
        self.by_row.clear();
        self.by_column.clear();
        self.heuristic.clear();
        (self.disc, self.reachable, self.likeliest.0) = (None, 0, u64::MAX);
    }

    /// Adds cells that end the search, but are not yet known to be reachable.
    pub(crate) fn extend(&mut self, frame: &Frame, cells: &[Pos]) {
        let points = cells.iter().map(|&pos| frame.point(pos));
        self.by_row.extend(points.clone().map(|point| (point.v, point.u)));
        self.by_column.extend(points.map(|point| (point.u, point.v)));
        self.by_row.sort_unstable();
        self.by_column.sort_unstable();
    }

    /// Adds a cell that ends the search and can be reached.
    pub(crate) fn insert(&mut self, frame: &Frame, pos: Pos) {
        let Point { u, v } = frame.point(pos);
        if let Err(place) = self.by_row.binary_search(&(v, u)) {
            self.by_row.insert(place, (v, u));
            self.by_column.insert(self.by_column.partition_point(|&other| other < (u, v)), (u, v));
            self.mark_reachable(frame, pos);
        }
    }

    pub(crate) fn mark_reachable(&mut self, frame: &Frame, pos: Pos) {
        self.reachable += 1;
        self.heuristic.add_goal(frame, pos, 0);
        self.likeliest =
            self.likeliest.min((frame.quadrance(frame.gap(self.origin, frame.extent(pos))), pos));
    }

    /// `inside` is a cell of the disc that can be reached.
    pub(crate) fn set_disc(&mut self, view: View<'_>, disc: Disc, inside: Pos) {
        self.reachable += 1;
        self.heuristic.add_goal(view.frame, disc.centre, disc.longest_walk(view.layer.rule));
        (self.likeliest, self.disc) = ((0, inside), Some(disc));
    }

    pub(crate) fn any_reachable(&self) -> bool {
        self.reachable > 0
    }

    /// The one cell that can end the search, if there is just one.
    pub(crate) fn single(&self) -> Option<Pos> {
        (self.reachable == 1 && self.disc.is_none()).then_some(self.likeliest())
    }

    pub(crate) fn likeliest(&self) -> Pos {
        self.likeliest.1
    }

    pub(crate) fn is_disc(&self) -> bool {
        self.disc.is_some()
    }

    /// One of the cells, reachable or not, unless the target is a disc.
    pub(crate) fn cell(&self, frame: &Frame, index: usize) -> Option<Pos> {
        self.by_row.get(index).map(|&(v, u)| frame.pos_of(Point { u, v }))
    }

    #[inline]
    pub(crate) fn contains(&self, frame: &Frame, pos: Pos) -> bool {
        match self.disc {
            Some(disc) => disc.spans(frame, frame.gap(pos, frame.extent(disc.centre))),
            None => {
                let point = frame.point(pos);
                self.by_row.binary_search(&(point.v, point.u)).is_ok()
            }
        }
    }
}
