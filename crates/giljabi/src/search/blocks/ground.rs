//! The map as one search sees it, cell by cell.

use crate::geom::{DirSet, Pos};
use crate::map::View;
use crate::overlay::Mark;
use crate::search::unit::Avoid;

#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub(crate) view: View<'a>,
    pub(super) avoid: Option<&'a Avoid>,
}

impl<'a> Ground<'a> {
    /// The map alone.
    pub(crate) fn bare(view: View<'a>) -> Self {
        Self { view, avoid: None }
    }

    #[inline]
    pub(crate) fn new(view: View<'a>, avoid: &'a Avoid) -> Self {
        Self { view, avoid: Some(avoid).filter(|avoid| !avoid.is_empty()) }
    }

    /// Whether the unit can stand at `pos`, if it is already there.
    #[inline(always)]
    pub(crate) fn is_open(self, pos: Pos) -> bool {
        self.view.is_open(pos) && !self.avoid.is_some_and(|avoid| avoid.is_wall(pos))
    }

    /// Whether it can also come there and stay.
    #[inline]
    pub(crate) fn can_end_at(self, pos: Pos) -> bool {
        self.view.is_open(pos) && self.avoid.is_none_or(|avoid| !avoid.blocks(pos) && avoid.may_end_at(pos))
    }

    /// The steps from `pos` that walls and edges allow.
    #[inline(always)]
    pub(super) fn steps(self, pos: Pos) -> DirSet {
        self.avoid.map_or_else(|| self.view.steps(pos), |avoid| avoid.steps(self.view, pos))
    }

    /// The directions of the neighbours from which such a step leads to `pos`.
    #[inline(always)]
    pub(crate) fn steps_into(self, pos: Pos) -> DirSet {
        self.avoid.map_or_else(|| self.view.steps_into(pos), |avoid| avoid.steps_into(self.view, pos))
    }

    #[inline(always)]
    pub(crate) fn mark(self, pos: Pos) -> Mark {
        self.avoid.map_or_else(Mark::default, |avoid| avoid.mark(pos))
    }

    /// What the overlay adds to a move, or `None` if it forbids it.
    #[inline(always)]
    pub(crate) fn toll(self, from: Pos, to: Pos) -> Option<u64> {
        self.avoid.map_or(Some(0), |avoid| avoid.toll(from, to))
    }

    /// Whether a step's cost depends only on its length and on the terrain that it enters.
    #[inline(always)]
    pub(crate) fn is_terrain_only(self) -> bool {
        !self.view.has_edges() && self.avoid.is_none_or(|avoid| avoid.marks().is_none())
    }
}
