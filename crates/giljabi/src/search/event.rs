//! What a search tells an observer.

use crate::cost::Cost;
use crate::geom::Cell;

/// What happened to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// It was reached for the first time, or more cheaply than before.
    Opened,
    /// Its successors are about to be opened.
    Expanded,
    /// The search is done with it: its successors are open, or it is the goal.
    Closed,
}

/// One moment of a search, as [`Finder::step_observed`](crate::Finder::step_observed) reports it. A straight line and
/// a baked path involve no nodes, so name an algorithm if you want to watch one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event<Node = Cell> {
    /// What happened.
    pub kind: EventKind,
    /// To which node.
    pub node: Node,
    /// The node from which it was reached; none for the start.
    pub parent: Option<Node>,
    /// The cost from the start.
    pub g: Cost,
    /// The estimate of the cost still to come.
    pub h: Cost,
}

impl<Node> Event<Node> {
    pub(crate) fn map<Other>(self, convert: impl Fn(Node) -> Other) -> Event<Other> {
        let Self { kind, node, parent, g, h } = self;
        Event { kind, node: convert(node), parent: parent.map(convert), g, h }
    }
}

/// Receives a search's events. With `()` they are never even built.
pub(crate) trait Watch<Node> {
    fn see(&mut self, event: impl FnOnce() -> Event<Node>);
}

impl<Node> Watch<Node> for () {
    #[inline(always)]
    fn see(&mut self, _: impl FnOnce() -> Event<Node>) {}
}

impl<Node> Watch<Node> for &mut dyn FnMut(Event<Node>) {
    fn see(&mut self, event: impl FnOnce() -> Event<Node>) {
        self(event());
    }
}
