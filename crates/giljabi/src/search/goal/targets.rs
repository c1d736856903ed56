//! The cells at which a search may end.

use alloc::vec::Vec;

use super::disc::Disc;
use super::lines::Lines;
use super::point_set::{BLOCK, Bitmap, PointSet};
use crate::geom::{Frame, Point, Pos};
use crate::map::View;
use crate::search::algorithm::Estimate;
use crate::search::heuristic::Heuristic;
use crate::search::lazy::Lazy;

#[derive(Clone, Debug, Default)]
struct Index {
    set: PointSet,
    by_row: Lines,
    by_column: Lines,
}

impl Index {
    fn clear(&mut self) {
        self.set.clear();
        self.by_row.clear();
        self.by_column.clear();
    }

    /// Returns whether the point is new.
    fn insert(&mut self, point: Point) -> bool {
        self.by_row.insert(point.v, point.u);
        self.by_column.insert(point.u, point.v);
        self.set.insert(point)
    }
}

/// A list of cells, or a disc.
#[derive(Clone, Debug, Default)]
pub(crate) struct Targets {
    /// Each cell once. The regions say that all of them can be reached.
    cells: Vec<Pos>,
    /// Up to date only if there are several cells, so that one goal costs nothing to set up.
    index: Lazy<Index>,
    pub(crate) disc: Option<Disc>,
    /// Only the index's set holds the targets, and some may be blocked or cut off.
    is_unscreened: bool,
    /// The corners of a lattice box that holds every target.
    pub(crate) corners: [Point; 2],
    pub(crate) heuristic: Heuristic,
    /// The target that seems the closest to `origin`, with its quadrance.
    likeliest: (u64, Pos),
    origin: Pos,
}

impl Targets {
    /// The corners of a box that holds every point, and of one that holds none.
    const EVERYWHERE: [Point; 2] = [Point { u: i32::MIN, v: i32::MIN }, Point { u: i32::MAX, v: i32::MAX }];
    const NOWHERE: [Point; 2] = [Self::EVERYWHERE[1], Self::EVERYWHERE[0]];

    /// No targets yet, for a search that starts at `origin`.
    #[inline]
    pub(crate) fn reset(&mut self, view: View<'_>, origin: Pos, estimate: Estimate) {
        self.origin = origin;
        self.heuristic.reset(view, estimate);
        self.clear();
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.cells.clear();
        self.heuristic.clear();
        self.is_unscreened = false;
        (self.disc, self.corners, self.likeliest.0) = (None, Self::NOWHERE, u64::MAX);
    }

    /// Adds a cell that ends the search and can be reached.
    #[inline]
    pub(crate) fn insert(&mut self, frame: &Frame, pos: Pos) {
        let point = frame.point(pos);
        let is_new = match self.cells[..] {
            [] => true,
            [only] if only == pos => false,
            [only] => {
                let index = self.index.get_mut();
                index.clear();
                index.insert(frame.point(only));
                index.insert(point)
            }
            _ => self.index.get_mut().insert(point),
        };
        if !is_new {
            return;
        }
        self.cells.push(pos);
        let [min, max] = self.corners;
        self.corners = [
            Point { u: min.u.min(point.u), v: min.v.min(point.v) },
            Point { u: max.u.max(point.u), v: max.v.max(point.v) },
        ];
        self.heuristic.add_goal(frame, pos, 0);
        self.likeliest =
            self.likeliest.min((frame.quadrance(frame.gap(self.origin, frame.extent(pos))), pos));
    }

    /// Adds cells as cheaply as possible, for a short search that goes one cell at a time and has no heuristic. It
    /// cannot be mixed with `insert`.
    pub(crate) fn extend_unscreened(&mut self, frame: &Frame, cells: &[Pos]) {
        let set = &mut self.index.get_mut().set;
        if !core::mem::replace(&mut self.is_unscreened, true) {
            set.clear();
            self.corners = Self::EVERYWHERE;
            self.heuristic.add_goal(frame, self.origin, u64::MAX);
        }
        for &pos in cells {
            set.insert(frame.point(pos));
        }
    }

    /// If so, only `contains` and `in_box` know the targets.
    pub(crate) fn is_unscreened(&self) -> bool {
        self.is_unscreened
    }

    /// `inside` is a cell of the disc that can be reached.
    pub(crate) fn set_disc(&mut self, view: View<'_>, disc: Disc, inside: Pos) {
        let (middle, slack) = disc.middle_and_slack(view);
        self.heuristic.add_goal(view.frame, middle, slack);
        self.corners = if view.frame.wraps() { Self::EVERYWHERE } else { disc.corners(view.frame) };
        (self.likeliest, self.disc) = ((0, inside), Some(disc));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.cells.is_empty() && self.disc.is_none() && !self.is_unscreened
    }

    /// The one cell that can end the search, if there is just one.
    pub(crate) fn single(&self) -> Option<Pos> {
        (self.cells.len() == 1).then_some(self.likeliest())
    }

    pub(crate) fn likeliest(&self) -> Pos {
        self.likeliest.1
    }

    pub(crate) fn is_disc(&self) -> bool {
        self.disc.is_some()
    }

    /// Whether each target has been screened by itself. If not, some may be cells at which a path must not end.
    #[inline]
    pub(crate) fn is_listed(&self) -> bool {
        !self.cells.is_empty()
    }

    /// The list, which is empty if the target is a disc.
    pub(crate) fn cells(&self) -> &[Pos] {
        &self.cells
    }

    /// For a list of several cells, where they lie along the rows and along the columns.
    #[inline]
    pub(crate) fn lines(&self) -> Option<[&Lines; 2]> {
        self.index.get().filter(|_| self.cells.len() > 1).map(|index| [&index.by_row, &index.by_column])
    }

    /// No walk from the origin to a target is shorter, whichever heuristic the query has chosen.
    pub(crate) fn least_walk(&self, view: View<'_>) -> u64 {
        let frame = view.frame;
        let gap_to = |pos: Pos| frame.gap(self.origin, frame.extent(pos));
        if let Some(disc) = self.disc {
            let (middle, slack) = disc.middle_and_slack(view);
            return view.metric().length(gap_to(middle)).saturating_sub(slack);
        }
        match self.single() {
            Some(only) => view.metric().length(gap_to(only)),
            None if view.layer.class.has_unit_diagonals => {
                frame.straight_length(gap_to(self.likeliest())) / 3 * 2
            }
            None => frame.straight_length(gap_to(self.likeliest())),
        }
    }

    #[inline]
    pub(crate) fn contains(&self, frame: &Frame, pos: Pos) -> bool {
        let point = frame.point(pos);
        self.may_meet(point, point)
            && match self.disc {
                Some(disc) => disc.contains(frame, pos),
                None => {
                    self.cells.len() == 1 || self.index.get().is_some_and(|index| index.set.contains(point))
                }
            }
    }

    /// The targets in the inclusive lattice box of 16×16 from `min` to `max`, which may reach past the map. They may
    /// be blocked. A list is quickest to ask if `min` is a multiple of 16 on both axes.
    #[inline]
    pub(crate) fn in_box(&self, frame: &Frame, min: Point, max: Point) -> impl Iterator<Item = Pos> {
        debug_assert_eq!([max.u - min.u, max.v - min.v], [BLOCK - 1; 2]);
        let mut bitmap = if self.may_meet(min, max) { self.bitmap(frame, min, max) } else { None };
        let mut row = 0;
        core::iter::from_fn(move || {
            let bitmap = bitmap.as_mut()?;
            while *bitmap.get(row)? == 0 {
                row += 1;
            }
            let column = bitmap[row].trailing_zeros();
            bitmap[row] &= bitmap[row] - 1;
            Some(frame.pos_of(Point { u: min.u + column as i32, v: min.v + row as i32 }))
        })
    }

    #[inline]
    fn may_meet(&self, min: Point, max: Point) -> bool {
        let [first, last] = self.corners;
        (min.u <= last.u) & (first.u <= max.u) & (min.v <= last.v) & (first.v <= max.v)
    }

    /// The targets in a box that meets `corners`.
    fn bitmap(&self, frame: &Frame, min: Point, max: Point) -> Option<Bitmap> {
        let mut bitmap = Bitmap::default();
        match (self.disc, self.single()) {
            (None, None) => return self.index.get()?.set.window(min),
            (None, Some(only)) => {
                let point = frame.point(only);
                bitmap[(point.v - min.v) as usize] = 1 << (point.u - min.u);
            }
            (Some(disc), _) if disc.may_meet(frame, min, max) => {
                for (v, word) in (min.v..).zip(&mut bitmap) {
                    for column in 0..BLOCK {
                        let pos = frame.pos_of(Point { u: min.u + column, v });
                        *word |= u16::from(frame.holds(pos) && disc.contains(frame, pos)) << column;
                    }
                }
            }
            (Some(_), _) => return None,
        }
        Some(bitmap)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ClassId, Layout, Map, Stagger, Terrain, Tiles, Wrap};

    fn assert_boxes_hold_the_targets(targets: &Targets, frame: &Frame) {
        let mut found = 0;
        // Every fourth corner is a multiple of 16.
        for (u, v) in (-64..80).step_by(12).flat_map(|u| (-64..80).step_by(12).map(move |v| (u + 4, v + 4))) {
            let points = (v..v + BLOCK).flat_map(|v| (u..u + BLOCK).map(move |u| Point { u, v }));
            let is_target = |&pos: &Pos| {
                frame.whole().contains(pos)
                    && targets.disc.map_or(targets.cells.contains(&pos), |disc| disc.contains(frame, pos))
            };
            let expected: Vec<Pos> = points.map(|point| frame.pos_of(point)).filter(is_target).collect();
            let max = Point { u: u + BLOCK - 1, v: v + BLOCK - 1 };
            assert_eq!(targets.in_box(frame, Point { u, v }, max).collect::<Vec<_>>(), expected);
            found += expected.len();
        }
        assert!(found > 0);
    }

    #[test]
    fn a_box_gives_the_targets_inside_it() {
        let layouts =
            [Layout::Square, Layout::Staggered(Stagger::EvenRows), Layout::Hex(Stagger::OddColumns)];
        for (layout, wrap) in
            layouts.into_iter().flat_map(|layout| [(layout, Wrap::None), (layout, Wrap::Both)])
        {
            let tiles = Tiles::new(40, 40, alloc::vec![Terrain::OPEN; 1600]).unwrap();
            let map = Map::builder(tiles).layout(layout).wrap(wrap).build().unwrap();
            let (view, mut targets) = (map.view(ClassId::DEFAULT).unwrap(), Targets::default());
            for count in [1, 2, 90] {
                targets.reset(view, Pos::default(), Estimate::Auto);
                (1..=count).for_each(|n| targets.insert(view.frame, Pos { x: n * 7 % 40, y: n * n % 37 }));
                assert_boxes_hold_the_targets(&targets, view.frame);
            }
            for (radius, size) in [(0, 1), (9, 1), (5, 4)] {
                let size = if matches!(layout, Layout::Hex(_)) { 1 } else { size };
                let centre = Pos { x: 2, y: 33 };
                let mut map = map.clone();
                let class = map.add_class(crate::Class::new().size(size)).unwrap();
                let sized = map.view(class).unwrap();
                targets.clear();
                targets.set_disc(view, Disc::new(sized, centre, radius), centre);
                assert_boxes_hold_the_targets(&targets, view.frame);
            }
        }
    }
}
