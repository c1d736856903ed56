//! Extra costs and obstacles that a game lays over a map for some searches, without editing the map.

mod page;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

pub(crate) use self::page::{Mark, PAGE_SIDE, Page};
use crate::cost::Cost;
use crate::geom::{Cell, Place};

const SIDE: i32 = PAGE_SIDE as i32;

#[derive(Clone, Default, PartialEq, Eq)]
struct Pages {
    /// By the page's first cell. No result depends on their order.
    pages: IndexMap<Place, Arc<Page>, FxBuildHasher>,
    obstacles: usize,
    /// How many cells have a mark that is more than a whole cost.
    listed: usize,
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
#[doc(alias = "influence", alias = "danger")]
pub struct Overlay(Option<Arc<Pages>>);

impl Overlay {
    /// Creates an overlay that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes each move that enters `cell` cost this much more. A second call for the cell adds to the first.
    ///
    /// Use whole numbers if you can. With a fraction, a search may have to go one cell at a time, which is much slower.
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
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub(crate) fn has_obstacles(&self) -> bool {
        self.0.as_ref().is_some_and(|pages| pages.obstacles > 0)
    }

    #[inline]
    pub(crate) fn has_only_whole_costs(&self) -> bool {
        self.0.as_ref().is_none_or(|pages| pages.listed == 0)
    }

    #[inline]
    pub(crate) fn mark(&self, place: Place) -> Mark {
        let (first, index) = locate(place);
        self.page(first).map_or_else(Mark::default, |page| page.get(index))
    }

    /// Calls `visit` for each marked cell in the inclusive box from `min` to `max`, on the floor of `min`. It may leave out
    /// the pages' whole costs.
    #[inline]
    pub(crate) fn for_each_within(
        &self,
        min: Place,
        max: Cell,
        skips_whole_costs: bool,
        mut visit: impl FnMut(Place, Mark),
    ) {
        let starts =
            |min: i32, max: i32| (min.div_euclid(SIDE)..max.div_euclid(SIDE) + 1).map(|page| page * SIDE);
        for y in starts(min.cell.y, max.y) {
            for x in starts(min.cell.x, max.x) {
                let first = Place::new([x, y], min.floor);
                let Some(page) = self.page(first) else { continue };
                let mut visit = |(index, mark): (u8, Mark)| {
                    let place = place_in(first, index);
                    if (min.cell.x..=max.x).contains(&place.cell.x)
                        && (min.cell.y..=max.y).contains(&place.cell.y)
                    {
                        visit(place, mark);
                    }
                };
                page.listed().for_each(&mut visit);
                if !skips_whole_costs {
                    page.unlisted().for_each(visit);
                }
            }
        }
    }

    /// Every marked cell, in order.
    pub(crate) fn marks(&self) -> Vec<(Place, Mark)> {
        let mut marks = Vec::new();
        for (&first, page) in self.0.iter().flat_map(|pages| &pages.pages) {
            marks.extend(
                page.listed().chain(page.unlisted()).map(|(index, mark)| (place_in(first, index), mark)),
            );
        }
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
        pages.listed =
            pages.listed + usize::from(new.whole_cost().is_none()) - usize::from(old.whole_cost().is_none());
        let page = Arc::make_mut(pages.pages.entry(first).or_default());
        page.set(index, new);
        if page.is_empty() {
            pages.pages.swap_remove(&first);
        }
        self.0.take_if(|pages| pages.pages.is_empty());
    }

    /// `first` is a multiple of [`PAGE_SIDE`] on both axes.
    #[inline]
    pub(crate) fn page(&self, first: Place) -> Option<&Page> {
        self.0.as_ref()?.pages.get(&first).map(Arc::as_ref)
    }
}

/// The first cell of a cell's page, and the cell's index in it.
#[inline]
fn locate(Place { floor, cell: Cell { x, y } }: Place) -> (Place, u8) {
    let (column, row) = (x.rem_euclid(SIDE), y.rem_euclid(SIDE));
    (Place::new([x - column, y - row], floor), (row * SIDE + column) as u8)
}

#[inline]
fn place_in(first: Place, index: u8) -> Place {
    Place::new([first.cell.x + i32::from(index) % SIDE, first.cell.y + i32::from(index) / SIDE], first.floor)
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

#[cfg(feature = "serde")]
impl serde::Serialize for Overlay {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.marks().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Overlay {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut overlay = Self::new();
        for (place, new) in Vec::<(Place, Mark)>::deserialize(deserializer)? {
            overlay.change(place, |mark| *mark = new);
        }
        Ok(overlay)
    }
}
