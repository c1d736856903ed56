//! One way of reaching one place.

use super::node_table::Key;

pub(crate) type NodeId = u32;

/// Node 0 stands for none. It is dearer than any other, so an unvisited place needs no test of its own.
pub(crate) const NO_NODE: NodeId = 0;

/// How a node was entered: the index of a direction, or one of the constants below.
pub(crate) type Via = u8;
/// From nowhere, so that every direction lies ahead.
pub(crate) const VIA_START: Via = 8;
/// Added to either, for a move that does not follow a line.
pub(crate) const VIA_HOP: Via = 16;

/// One way of reaching a place. A better way is a new node, so a chain of parents never changes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub(crate) key: Key,
    pub(crate) g: u64,
    /// The steps or turns so far, in a search that counts them.
    pub(crate) rank: u32,
    pub(crate) parent: NodeId,
    /// The next node in the same bucket of the queue.
    pub(crate) next: NodeId,
    pub(crate) via: Via,
    pub(crate) closed: bool,
    pub(crate) superseded: bool,
}

impl Node {
    #[inline(always)]
    pub(crate) fn new(key: Key, g: u64, parent: NodeId, via: Via) -> Self {
        Self { key, g, rank: 0, parent, next: NO_NODE, via, closed: false, superseded: false }
    }
}
