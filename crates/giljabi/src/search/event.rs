//! What a search tells an observer.

use crate::cost::Cost;
use crate::geom::{Cell, Place};

/// What happened to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// The node was reached for the first time, or more cheaply than before.
    Opened,
    /// The search is about to open the successors of the node.
    Expanded,
    /// The search has finished with the node: its successors are open, or it is the goal.
    Closed,
}

/// One moment of a search, as [`Finder::step_observed`](crate::Finder::step_observed) reports it.
///
/// A path along a straight line or from a bake needs no search, and so gives no events. To watch a search, name an
/// algorithm in the query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event<Node = Cell> {
    /// What happened.
    pub kind: EventKind,
    /// The node to which it happened.
    pub node: Node,
    /// The node from which this one was reached. The start has none.
    pub parent: Option<Node>,
    /// The cost from the start.
    pub g: Cost,
    /// The heuristic's estimate of the cost from the node to the goal.
    pub h: Cost,
    /// The floor of `node`. It is 0 on a map with one floor, and on a graph.
    pub floor: u16,
    /// The floor of `parent`, or 0 if there is no parent.
    pub parent_floor: u16,
}

impl<Node> Event<Node> {
    pub(crate) fn map<Other>(self, convert: impl Fn(Node) -> Other) -> Event<Other> {
        let Self { kind, node, parent, g, h, floor, parent_floor } = self;
        Event { kind, node: convert(node), parent: parent.map(convert), g, h, floor, parent_floor }
    }
}

impl Event<Place> {
    /// The event as users see it.
    pub(crate) fn with_cells(self) -> Event {
        let parent_floor = self.parent.map_or(0, |parent| parent.floor);
        Event { floor: self.node.floor, parent_floor, ..self.map(|place| place.cell) }
    }
}

/// Receives a search's events. With `()` they are never even built.
pub(crate) trait Observer<Node> {
    const IS_WATCHING: bool = true;

    fn see(&mut self, event: impl FnOnce() -> Event<Node>);
}

impl<Node> Observer<Node> for () {
    const IS_WATCHING: bool = false;

    #[inline(always)]
    fn see(&mut self, _: impl FnOnce() -> Event<Node>) {}
}

impl<Node> Observer<Node> for &mut dyn FnMut(Event<Node>) {
    fn see(&mut self, event: impl FnOnce() -> Event<Node>) {
        self(event());
    }
}
