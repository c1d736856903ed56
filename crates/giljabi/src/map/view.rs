//! What a search may know of a map.

use super::Map;
use super::areas::AreaId;
use super::boards::Boards;
use super::class::Rule;
use super::edges::StepPrice;
use super::layer::Layer;
use super::links::{Hop, Links};
use super::tiles::Terrain;
use crate::cost::SIDE;
use crate::geom::Shape;
use crate::geom::{Dir, DirSet, Footprint, Frame, Metric, Pos, Window};

/// A map as one class sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View<'a> {
    pub(crate) map: &'a Map,
    pub(crate) frame: &'a Frame,
    pub(crate) layer: &'a Layer,
    pub(crate) links: &'a Links,
    pub(super) ground: &'a [Terrain],
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn is_open(&self, pos: Pos) -> bool {
        self.layer.open.get(self.frame.index(pos))
    }

    /// The legal steps from `pos`, whether or not it is open itself.
    #[inline]
    pub(crate) fn steps(&self, pos: Pos) -> DirSet {
        self.layer.steps(self.frame.index(pos))
    }

    /// The directions of the neighbours from which a legal step leads to the open cell `pos`.
    #[inline]
    pub(crate) fn steps_into(&self, pos: Pos) -> DirSet {
        let dirs = self.layer.rule.steps(self.layer.open_neighbours(self.frame.index(pos)));
        let Some(table) = &self.layer.step_table else { return dirs };
        let is_open = |&dir: &Dir| {
            self.frame.step(pos, dir).is_some_and(|from| !table.closures(self.frame, pos, dir, from)[1])
        };
        dirs.filter(is_open).collect()
    }

    #[inline]
    pub(crate) fn step_length(&self, dir: Dir) -> u64 {
        if dir.is_diagonal() { self.layer.diagonal } else { SIDE }
    }

    /// The price of the step from `from` to the open cell `to`, for each length, and what an edge adds to it.
    #[inline]
    pub(crate) fn step_price(&self, from: Pos, dir: Dir, to: Pos) -> (u64, u64) {
        let Some(table) = &self.layer.step_table else { return (self.price(to), 0) };
        let StepPrice { fixed, extra } = table.price(self.frame.index(from), dir);
        (if fixed > 0 { fixed.into() } else { self.price(to) }, extra)
    }

    #[inline]
    pub(crate) fn step_cost(&self, from: Pos, dir: Dir, to: Pos) -> u64 {
        let (price, extra) = self.step_price(from, dir, to);
        (price * self.step_length(dir)).saturating_add(extra)
    }

    /// The same for a unit that leaves a blocked start. It pays the cheapest price for each blocked cell.
    pub(crate) fn step_cost_through_walls(&self, from: Pos, dir: Dir, to: Pos) -> u64 {
        if self.is_open(to) {
            self.step_cost(from, dir, to)
        } else {
            u64::from(self.layer.cheapest) * self.step_length(dir)
        }
    }

    /// Whether a step costs just its length times `price`.
    #[inline]
    pub(crate) fn is_at_price(&self, from: Pos, dir: Dir, to: Pos, price: u16) -> bool {
        self.step_price(from, dir, to) == (price.into(), 0)
    }

    /// Whether some edge closes a step or changes its cost.
    #[inline]
    pub(crate) fn has_edges(&self) -> bool {
        self.layer.step_table.is_some()
    }

    /// The steps from `pos` that edges close, whatever the walls allow.
    #[inline]
    pub(crate) fn closed_steps(&self, pos: Pos) -> DirSet {
        self.layer.step_table.as_ref().map_or(DirSet(0), |table| table.closed(self.frame.index(pos)))
    }

    /// Whether an edge closes some step from `pos`, or changes its cost.
    pub(crate) fn is_at_an_edge(&self, pos: Pos) -> bool {
        let index = self.frame.index(pos);
        self.layer.step_table.as_ref().is_some_and(|table| table.closed(index).0 | table.priced(index).0 != 0)
    }

    /// Whether some of the class's steps are √2 long.
    #[inline]
    pub(crate) fn has_long_diagonals(&self) -> bool {
        self.layer.rule.has_diagonals() && self.layer.diagonal != SIDE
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
        self.links
            .at(pos, inward)
            .iter()
            .filter(|hop| hop.classes.contains(self.layer.id) && self.is_open(hop.far))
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
        steps.map(|dir| self.step_cost(from, dir, to)).chain(links.map(|hop| hop.cost)).min()
    }

    /// The boards of a map that is one plane with nothing on it but walls, or else what keeps it from being one.
    pub(crate) fn plane_boards(&self) -> Result<&'a Boards, &'static str> {
        match &self.layer.boards {
            None if self.frame.shape == Shape::Hex => Err("hexagons"),
            None if self.frame.wraps() => Err("wrap"),
            None => Err("diagonals that cost 1"),
            _ if self.frame.has_floors() => Err("floors"),
            _ if self.has_edges() => Err("edges"),
            Some(boards) => Ok(boards),
        }
    }

    /// Tells the attached bake, if there is one, from any other.
    #[inline]
    pub(crate) fn bake_print(&self) -> Option<u64> {
        self.layer.attachment.as_ref().map(|attachment| attachment.print)
    }

    /// The length of the shortest walk across open ground.
    pub(crate) fn metric(&self) -> Metric {
        Metric::with_steps(self.frame.shape, self.layer.rule != Rule::Four, SIDE, self.layer.diagonal)
    }

    #[inline]
    pub(crate) fn area(&self, pos: Pos) -> AreaId {
        self.layer.areas.id(self.frame, pos)
    }
}
