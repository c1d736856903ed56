//! What a search may know of a map.

use super::areas::AreaId;
use super::class::Rule;
use super::layer::Layer;
use super::links::{Hop, Links};
use super::tiles::Terrain;
use crate::geom::{DirSet, Footprint, Frame, Metric, Pos, Window};

/// A map as one class sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View<'a> {
    pub(crate) frame: &'a Frame,
    pub(crate) layer: &'a Layer,
    pub(crate) links: &'a Links,
    pub(super) ground: &'a [Terrain],
}

impl View<'_> {
    #[inline]
    pub(crate) fn is_open(&self, pos: Pos) -> bool {
        self.layer.open.get(self.frame.index(pos))
    }

    /// The legal steps from `pos`, whether or not it is open itself.
    #[inline]
    pub(crate) fn steps(&self, pos: Pos) -> DirSet {
        self.layer.steps(self.frame.index(pos))
    }

    /// What the open cell `pos` costs for each length of a step into it.
    #[inline]
    pub(crate) fn price(&self, pos: Pos) -> u64 {
        self.layer.costs[self.ground[self.frame.index(pos)].index()].into()
    }

    /// The terrain that a unit pays for at each cell, in storage order.
    #[inline(always)]
    pub(crate) fn ground(&self) -> &[Terrain] {
        self.ground
    }

    /// Whether `pos` and its eight neighbours on a square map are all open, and all of one terrain.
    #[inline(always)]
    pub(crate) fn is_amid_its_kind(&self, pos: Pos) -> bool {
        let (index, columns) = (self.frame.index(pos), self.frame.columns as usize);
        if self.layer.open_neighbours(index) != DirSet::ALL {
            return false;
        }
        let row = |middle: usize| &self.ground[middle - 1..middle + 2];
        let same = [self.ground[index]; 3];
        (row(index - columns) == same) & (row(index) == same) & (row(index + columns) == same)
    }

    #[inline]
    pub(crate) fn footprint(&self) -> Footprint {
        Footprint::new(self.layer.class.size)
    }

    /// The cells of the map that a unit at `pos` covers.
    pub(crate) fn cells_under(&self, pos: Pos) -> impl Iterator<Item = Pos> + Clone {
        self.frame.block(pos, self.layer.class.size, 1).flatten()
    }

    /// The positions at which a unit covers the cell `pos`.
    pub(crate) fn places_covering(&self, pos: Pos) -> impl Iterator<Item = Pos> + Clone {
        self.frame.block(pos, self.layer.class.size, -1).flatten()
    }

    /// Windows that hold both ends of each move that an edit of the cells of `window` can change, or the nearer end of a
    /// link.
    pub(crate) fn moves_changed_by(&self, window: Window) -> impl Iterator<Item = Window> + use<> {
        self.frame.around(window, self.layer.class.size.into())
    }

    /// The links that the class can take from the open cell `pos` or, if `inward`, to it.
    #[inline]
    pub(crate) fn hops(&self, pos: Pos, inward: bool) -> impl Iterator<Item = &Hop> {
        self.links.at(pos, inward).iter().filter(|hop| self.is_open(hop.far))
    }

    /// Whether one legal step, perhaps across a wrapped edge, or one link leads from `from` to `to`.
    pub(crate) fn has_move(&self, from: Pos, to: Pos) -> bool {
        self.steps(from).any(|dir| self.frame.step(from, dir) == Some(to))
            || self.hops(from, false).any(|hop| hop.far == to)
    }

    /// The cost of the cheapest such move, or `None` if there is none.
    pub(crate) fn move_cost(&self, from: Pos, to: Pos) -> Option<u64> {
        let steps = self.steps(from).filter(|&dir| self.frame.step(from, dir) == Some(to));
        let links = self.hops(from, false).filter(|hop| hop.far == to);
        steps.map(|dir| self.price(to) * self.frame.step_length(dir)).chain(links.map(|hop| hop.cost)).min()
    }

    /// Tells the attached bake, if there is one, from any other.
    #[inline]
    pub(crate) fn bake_print(&self) -> Option<u64> {
        self.layer.attachment.as_ref().map(|attachment| attachment.print)
    }

    /// The length of the shortest walk across open ground.
    pub(crate) fn metric(&self) -> Metric {
        Metric::new(self.frame.shape, self.layer.rule != Rule::Four)
    }

    #[inline]
    pub(crate) fn area(&self, pos: Pos) -> AreaId {
        self.layer.areas.id(self.frame, pos)
    }
}
