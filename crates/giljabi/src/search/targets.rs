//! The cells at which a search may end, and the estimate of the cost to them.

use alloc::vec::Vec;

use super::algorithm::Estimate;
use crate::cost::{DIAGONAL, SIDE};
use crate::geom::{Dir, Extent, Frame, Metric, Point, Pos, Shape};
use crate::map::{Rule, View};

/// A few boxes that together hold a set of cells: one a cell while they are few, then one for them all.
#[derive(Clone, Copy, Debug, Default)]
struct Guides {
    boxes: [Extent; 8],
    cells: usize,
}

impl Guides {
    fn add(&mut self, extent: Extent) {
        match self.boxes.get_mut(self.cells) {
            Some(free) => *free = extent,
            None => self.boxes[0] = self.boxes.into_iter().fold(extent, Extent::union),
        }
        self.cells += 1;
    }

    /// No walk from `pos` to one of the cells is shorter.
    #[inline]
    fn distance(&self, frame: &Frame, gauge: Option<Metric>, pos: Pos) -> u64 {
        let to = |&extent: &Extent| {
            let gap = frame.gap(pos, extent);
            gauge.map_or_else(|| frame.straight_length(gap), |metric| metric.length(gap))
        };
        let others = self.boxes.get(1..self.cells).unwrap_or_default();
        others.iter().map(to).fold(to(&self.boxes[0]), u64::min)
    }
}

/// The cells within a radius of a centre.
#[derive(Clone, Copy, Debug)]
pub(super) struct Disc {
    pub(super) centre: Pos,
    radius: u64,
}

impl Disc {
    pub(super) fn new(centre: Pos, radius: u32) -> Self {
        // No map is wider than this, and its square still fits.
        Self { centre, radius: radius.min(1 << 29).into() }
    }

    /// Whether a cell this far from the centre is inside.
    #[inline]
    pub(super) fn spans(&self, frame: &Frame, gap: [u64; 2]) -> bool {
        match frame.shape {
            Shape::Hex => Metric::new(Shape::Hex, false).length(gap) <= self.radius * SIDE,
            _ => frame.quadrance(gap) <= 4 * self.radius * self.radius,
        }
    }

    /// No cell inside is a longer walk from the centre.
    fn longest_walk(&self, rule: Rule) -> u64 {
        /// √(4 − 2√2), rounded up: the most that eight directions add to a straight line.
        const OCTILE_DETOUR: u64 = 4_648_839_103;
        self.radius
            * match rule {
                Rule::Hex => SIDE,
                Rule::Four => DIAGONAL,
                _ => OCTILE_DETOUR,
            }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Targets {
    /// The cells' lattice points in order, as (v, u) and as (u, v), so that a scan finds the first on its line.
    by_row: Vec<(i32, i32)>,
    by_column: Vec<(i32, i32)>,
    disc: Option<Disc>,
    /// Only the cells that can be reached steer the estimate.
    guides: Guides,
    /// A target that can be reached, and seems the closest to `origin`, with its distance.
    likeliest: (u64, Pos),
    origin: Pos,
    /// `None` measures straight lines.
    gauge: Option<Metric>,
    /// The entries of the links, and the least that is still to pay at one of them.
    entries: Guides,
    beyond_entry: u64,
    /// How much nearer than its guide a target may be.
    slack: u64,
    cheapest: u64,
}

impl Targets {
    /// No targets yet, for a search that is to set out from `origin`.
    pub(super) fn reset(&mut self, view: View<'_>, origin: Pos, estimate: Estimate) {
        (self.origin, self.gauge, self.cheapest) = (origin, estimate.gauge(view), view.layer.cheapest.into());
        self.clear();
    }

    pub(super) fn clear(&mut self) {
        self.by_row.clear();
        self.by_column.clear();
        (self.disc, self.slack, self.guides.cells) = (None, 0, 0);
        (self.likeliest.0, self.entries.cells, self.beyond_entry) = (u64::MAX, 0, u64::MAX);
    }

    /// Adds cells that end the search, but do not yet guide it.
    pub(super) fn extend(&mut self, frame: &Frame, cells: &[Pos]) {
        let points = cells.iter().map(|&pos| frame.point(pos));
        self.by_row.extend(points.clone().map(|point| (point.v, point.u)));
        self.by_column.extend(points.map(|point| (point.u, point.v)));
        self.by_row.sort_unstable();
        self.by_column.sort_unstable();
    }

    /// Adds a cell that ends the search and guides it.
    pub(super) fn insert(&mut self, frame: &Frame, pos: Pos) {
        let Point { u, v } = frame.point(pos);
        if let Err(place) = self.by_row.binary_search(&(v, u)) {
            self.by_row.insert(place, (v, u));
            self.by_column.insert(self.by_column.partition_point(|&other| other < (u, v)), (u, v));
            self.guide_by(frame, pos);
        }
    }

    pub(super) fn guide_by(&mut self, frame: &Frame, pos: Pos) {
        self.guides.add(frame.extent(pos));
        self.likeliest =
            self.likeliest.min((frame.quadrance(frame.gap(self.origin, frame.extent(pos))), pos));
    }

    /// Takes a link into account, so that the estimate stays a lower bound. The targets are complete.
    pub(super) fn allow_for(&mut self, frame: &Frame, entry: Pos, exit: Pos, cost: u64) {
        self.entries.add(frame.extent(entry));
        self.beyond_entry = self.beyond_entry.min(cost.saturating_add(self.on_foot(frame, exit)));
    }

    /// `inside` is a cell of the disc that can be reached.
    pub(super) fn set_disc(&mut self, view: View<'_>, disc: Disc, inside: Pos) {
        self.guides.add(view.frame.extent(disc.centre));
        self.likeliest = (0, inside);
        self.slack = disc.longest_walk(view.layer.rule);
        self.disc = Some(disc);
    }

    pub(super) fn is_guided(&self) -> bool {
        self.guides.cells > 0
    }

    /// The one cell that can end the search, if there is just one.
    pub(super) fn single(&self) -> Option<Pos> {
        (self.guides.cells == 1 && self.disc.is_none()).then_some(self.likeliest())
    }

    pub(super) fn likeliest(&self) -> Pos {
        self.likeliest.1
    }

    pub(super) fn is_disc(&self) -> bool {
        self.disc.is_some()
    }

    /// One of the cells, reachable or not, unless the target is a disc.
    pub(super) fn cell(&self, frame: &Frame, index: usize) -> Option<Pos> {
        self.by_row.get(index).map(|&(v, u)| frame.pos_of(Point { u, v }))
    }

    #[inline]
    pub(super) fn estimate(&self, frame: &Frame, pos: Pos) -> u64 {
        let on_foot = self.on_foot(frame, pos);
        if on_foot <= self.beyond_entry {
            return on_foot;
        }
        let to_entry = self.entries.distance(frame, self.gauge, pos).saturating_mul(self.cheapest);
        on_foot.min(to_entry.saturating_add(self.beyond_entry))
    }

    #[inline]
    fn on_foot(&self, frame: &Frame, pos: Pos) -> u64 {
        self.guides.distance(frame, self.gauge, pos).saturating_sub(self.slack).saturating_mul(self.cheapest)
    }

    #[inline]
    pub(super) fn contains(&self, frame: &Frame, pos: Pos) -> bool {
        match self.disc {
            Some(disc) => disc.spans(frame, frame.gap(pos, frame.extent(disc.centre))),
            None => {
                let point = frame.point(pos);
                self.by_row.binary_search(&(point.v, point.u)).is_ok()
            }
        }
    }

    /// After how many steps in `dir` a walk first comes to a new row or column that holds a target. For square
    /// lattices with no wrap.
    pub(super) fn steps_to_line(&self, frame: &Frame, from: Point, dir: Dir) -> Option<i64> {
        let (du, dv) = dir.delta();
        let centre = self.disc.map(|disc| (frame.point(disc.centre), disc.radius as i64));
        let along_axis = |cells: &[(i32, i32)], at: i32, sign: i32, of: fn(Point) -> i32| match (centre, sign)
        {
            (_, 0) => None,
            (Some((centre, radius)), _) => {
                let to_centre = i64::from((of(centre) - at) * sign);
                (to_centre + radius > 0).then_some((to_centre - radius).max(1))
            }
            (None, 1) => {
                cells.get(cells.partition_point(|cell| cell.0 <= at)).map(|cell| i64::from(cell.0 - at))
            }
            (None, _) => {
                cells[..cells.partition_point(|cell| cell.0 < at)].last().map(|cell| i64::from(at - cell.0))
            }
        };
        let to_column = along_axis(&self.by_column, from.u, du, |point| point.u);
        to_column.into_iter().chain(along_axis(&self.by_row, from.v, dv, |point| point.v)).min()
    }

    /// How many steps from `from`, which is no target, the first target lies in a straight direction. For
    /// square lattices with no wrap.
    pub(super) fn first_on_ray(&self, frame: &Frame, from: Point, dir: Dir) -> Option<i64> {
        let (du, dv) = dir.delta();
        let split = |point: Point| if du != 0 { (point.v, point.u) } else { (point.u, point.v) };
        let (line, along) = split(from);
        let sign = i64::from(du + dv);
        let steps = if let Some(disc) = self.disc {
            let (centre_line, centre_along) = split(frame.point(disc.centre));
            let aside = u64::from(line.abs_diff(centre_line));
            let half_chord = (disc.radius * disc.radius).checked_sub(aside * aside)?.isqrt() as i64;
            i64::from(centre_along - along) * sign - half_chord
        } else {
            let cells = if du != 0 { &self.by_row } else { &self.by_column };
            let place = cells.partition_point(|&cell| cell < (line, along));
            let &(found_line, found) = cells.get(if sign > 0 { place } else { place.checked_sub(1)? })?;
            if found_line != line {
                return None;
            }
            i64::from(found - along) * sign
        };
        (steps > 0).then_some(steps)
    }
}
