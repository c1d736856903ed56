//! A lower bound on the cost of any path that takes a link.

use super::distance::Boxes;
use crate::geom::Extent;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LinkBound {
    pub(super) entries: Boxes,
    /// The least that is still to pay at any entry.
    pub(super) beyond_entry: u64,
}

impl LinkBound {
    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.beyond_entry = u64::MAX;
    }

    pub(super) fn add(&mut self, entry: Extent, beyond: u64) {
        self.entries.add(entry);
        self.beyond_entry = self.beyond_entry.min(beyond);
    }
}
