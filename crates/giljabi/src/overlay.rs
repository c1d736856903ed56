//! Extra costs and obstacles that a game lays over a map for some searches, without editing the map.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::cost::Cost;
use crate::geom::{Cell, Place};

/// The side of a page. Its cells fit in the bits of one word.
const SIDE: i32 = 8;
const CELLS: usize = (SIDE * SIDE) as usize;

/// What an overlay says of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(crate) struct Mark {
    pub(crate) extra: Cost,
    pub(crate) is_occupied: bool,
    pub(crate) is_pass_only: bool,
    pub(crate) ends_move: bool,
}

impl Mark {
    /// What a unit that covers both cells meets.
    pub(crate) fn with(self, other: Self) -> Self {
        Self {
            extra: self.extra.max(other.extra),
            is_occupied: self.is_occupied | other.is_occupied,
            is_pass_only: self.is_pass_only | other.is_pass_only,
            ends_move: self.ends_move | other.ends_move,
        }
    }

    #[inline]
    pub(crate) fn is_obstacle(self) -> bool {
        self.is_occupied | self.is_pass_only | self.ends_move
    }
}

#[derive(Clone, PartialEq, Eq)]
struct Page {
    /// A bit for each cell that has a mark. It is never zero.
    marked: u64,
    marks: [Mark; CELLS],
}

#[derive(Clone, Default, PartialEq, Eq)]
struct Pages {
    /// By the page's first cell. No result depends on their order.
    pages: IndexMap<Place, Arc<Page>, FxBuildHasher>,
    obstacles: usize,
}

/// Extra costs and obstacles that apply only to the searches that you give them to, such as danger, traffic or other
/// units.
///
/// An overlay belongs to no map, so changing it repairs no index, and cells outside the map do no harm. A clone shares
/// its memory with the original. A search keeps the overlay as it was when you gave it to the query.
///
/// A large unit pays the highest extra cost under it, and meets every obstacle under it. The cells that a unit covers
/// at the start are no obstacles to it. So one overlay can hold all units, including the one that moves.
///
/// ```
/// use giljabi::{Map, Overlay, Query};
/// let map = Map::new(3, 2)?;
/// let mut danger = Overlay::new();
/// danger.add_cost((1, 0), 10);
/// let outcome = map.find(&Query::new((0, 0), (2, 0)).overlay(&danger))?;
/// assert_eq!(outcome.path().unwrap().waypoints(), [(0, 0), (1, 1), (2, 0)]);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "Vec<(Place, Mark)>", into = "Vec<(Place, Mark)>"))]
#[doc(alias = "influence", alias = "danger")]
pub struct Overlay(Option<Arc<Pages>>);

impl Overlay {
    /// Creates an overlay that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes each move that enters `cell` cost this much more. A second call for the cell adds to the first.
    ///
    /// Whole numbers keep every search fast. See the manual's page on rules for fractions.
    pub fn add_cost(&mut self, cell: impl Into<Place>, cost: impl Into<Cost>) {
        let cost = cost.into();
        self.change(cell.into(), |mark| mark.extra = mark.extra.checked_add(cost).unwrap_or(Cost::MAX));
    }

    /// Forbids entering `cell`, for example because an enemy stands there. Unlike a wall, it does not block the diagonal
    /// steps that pass its corners.
    pub fn occupy(&mut self, cell: impl Into<Place>) {
        self.change(cell.into(), |mark| mark.is_occupied = true);
    }

    /// Lets a unit pass through `cell` but not stop there, for example because a friend stands there.
    pub fn pass_only(&mut self, cell: impl Into<Place>) {
        self.change(cell.into(), |mark| mark.is_pass_only = true);
    }

    /// Makes entering `cell` end the move, as an enemy's zone of control does. A path can end there but not go on. With
    /// [`Query::per_turn`](crate::Query::per_turn), it goes on in the next turn.
    #[doc(alias = "zone of control")]
    pub fn end_move(&mut self, cell: impl Into<Place>) {
        self.change(cell.into(), |mark| mark.ends_move = true);
    }

    /// Removes the extra cost and the obstacles of `cell`.
    pub fn remove(&mut self, cell: impl Into<Place>) {
        self.change(cell.into(), |mark| *mark = Mark::default());
    }

    /// Removes everything.
    pub fn clear(&mut self) {
        self.0 = None;
    }

    /// Returns the extra cost of entering `cell`.
    pub fn cost(&self, cell: impl Into<Place>) -> Cost {
        self.mark(cell.into()).extra
    }

    /// Returns whether the overlay changes nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub(crate) fn has_obstacles(&self) -> bool {
        self.0.as_ref().is_some_and(|pages| pages.obstacles > 0)
    }

    #[inline]
    pub(crate) fn mark(&self, place: Place) -> Mark {
        let (first, index) = locate(place);
        self.page(first).map_or_else(Mark::default, |page| page.marks[index])
    }

    /// Calls `visit` for each marked cell in the inclusive box from `min` to `max`, on the floor of `min`.
    #[inline]
    pub(crate) fn for_each_within(&self, min: Place, max: Cell, mut visit: impl FnMut(Place, Mark)) {
        const FIRST_COLUMN: u64 = u64::MAX / 0xff;
        let starts =
            |min: i32, max: i32| (min.div_euclid(SIDE)..max.div_euclid(SIDE) + 1).map(|page| page * SIDE);
        // The bits of the lines of a page that are inside, where a line has `width` bits.
        let inside = |first: i32, min: i32, max: i32, width: i32| {
            let (low, high) = (min.max(first) - first, max.min(first + (SIDE - 1)) - first);
            u64::MAX << (low * width) & u64::MAX >> (64 - (high + 1) * width)
        };
        for y in starts(min.cell.y, max.y) {
            for x in starts(min.cell.x, max.x) {
                let first = Place::new([x, y], min.floor);
                let Some(page) = self.page(first) else { continue };
                let columns = inside(x, min.cell.x, max.x, 1) * FIRST_COLUMN;
                let cells = page.marked & columns & inside(y, min.cell.y, max.y, SIDE);
                ones(cells).for_each(|index| visit(place_in(first, index), page.marks[index]));
            }
        }
    }

    /// Every marked cell, in order.
    pub(crate) fn marks(&self) -> Vec<(Place, Mark)> {
        let pages = self.0.iter().flat_map(|pages| &pages.pages);
        let marks = pages.flat_map(|(&first, page)| {
            ones(page.marked).map(move |index| (place_in(first, index), page.marks[index]))
        });
        let mut marks: Vec<_> = marks.collect();
        marks.sort_unstable_by_key(|&(place, _)| place);
        marks
    }

    pub(crate) fn change(&mut self, place: Place, change: impl FnOnce(&mut Mark)) {
        let old = self.mark(place);
        let mut new = old;
        change(&mut new);
        if new == old {
            return;
        }
        let ((first, index), pages) = (locate(place), Arc::make_mut(self.0.get_or_insert_default()));
        pages.obstacles = pages.obstacles + usize::from(new.is_obstacle()) - usize::from(old.is_obstacle());
        let blank = || Arc::new(Page { marked: 0, marks: [Mark::default(); CELLS] });
        let page = Arc::make_mut(pages.pages.entry(first).or_insert_with(blank));
        page.marks[index] = new;
        page.marked = page.marked & !(1 << index) | u64::from(new != Mark::default()) << index;
        if page.marked == 0 {
            pages.pages.swap_remove(&first);
        }
        self.0.take_if(|pages| pages.pages.is_empty());
    }

    #[inline]
    fn page(&self, first: Place) -> Option<&Page> {
        self.0.as_ref()?.pages.get(&first).map(Arc::as_ref)
    }
}

/// The first cell of a cell's page, and the cell's index in it.
#[inline]
fn locate(Place { floor, cell: Cell { x, y } }: Place) -> (Place, usize) {
    let (column, row) = (x.rem_euclid(SIDE), y.rem_euclid(SIDE));
    (Place::new([x - column, y - row], floor), (row * SIDE + column) as usize)
}

#[inline]
fn place_in(first: Place, index: usize) -> Place {
    Place::new([first.cell.x + index as i32 % SIDE, first.cell.y + index as i32 / SIDE], first.floor)
}

#[inline]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(index)
    })
}

impl Hash for Overlay {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ref().map(|pages| (pages.pages.len(), pages.obstacles)).hash(state);
    }
}

impl fmt::Debug for Overlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.marks()).finish()
    }
}

impl From<Vec<(Place, Mark)>> for Overlay {
    fn from(marks: Vec<(Place, Mark)>) -> Self {
        let mut overlay = Self::new();
        marks.into_iter().for_each(|(place, new)| overlay.change(place, |mark| *mark = new));
        overlay
    }
}

impl From<Overlay> for Vec<(Place, Mark)> {
    fn from(overlay: Overlay) -> Self {
        overlay.marks()
    }
}
