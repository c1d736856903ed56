//! What a search may know of a map.

use super::areas::AreaId;
use super::class::Rule;
use super::layer::Layer;
use super::tiles::Terrain;
use crate::geom::{DirSet, Frame, Metric, Pos};

/// A map as one class sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View<'a> {
    pub(crate) frame: &'a Frame,
    pub(crate) layer: &'a Layer,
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

    /// The length of the shortest walk across open ground.
    pub(crate) fn metric(&self) -> Metric {
        Metric::new(self.frame.shape, self.layer.rule != Rule::Four)
    }

    #[inline]
    pub(crate) fn area(&self, pos: Pos) -> AreaId {
        self.layer.areas.id(self.frame, pos)
    }
}
