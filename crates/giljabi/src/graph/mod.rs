//! Graphs that are not grids: users' own, and road networks.

mod landmarks;
mod point_tree;
mod radix_heap;
mod roads;

use alloc::vec::Vec;
use core::hash::Hash;

pub(crate) use landmarks::{Landmarks, Network};
pub(crate) use radix_heap::RadixHeap;
pub use roads::{Road, Roads};

use crate::cost::Cost;
use crate::error::Result;

/// A graph that a [`GraphFinder`](crate::GraphFinder) can search, such as a waypoint network, a tech tree or
/// the states of a puzzle. Nodes are created only when the search reaches them, so the graph may be infinite.
///
/// ```
/// use giljabi::{Algorithm, Cost, Graph, GraphFinder};
///
/// /// From any number, add one or double it.
/// struct Numbers;
///
/// impl Graph for Numbers {
///     type Node = u64;
///
///     fn edges(&self, &from: &u64, mut edge: impl FnMut(u64, Cost)) {
///         edge(from + 1, Cost::from(1));
///         edge(from * 2, Cost::from(1));
///     }
/// }
///
/// let outcome = GraphFinder::new().find(&Numbers, 3, 14, Algorithm::Auto)?;
/// assert_eq!(outcome.path().unwrap().nodes(), [3, 6, 7, 14]);
/// # Ok::<(), giljabi::Error>(())
/// ```
pub trait Graph {
    /// A place or a state.
    type Node: Clone + Eq + Hash;

    /// Whether [`Graph::edges_into`] is implemented, which a bidirectional search needs.
    const REVERSIBLE: bool = false;

    /// Calls `edge` with each node that `from` leads to, and the cost of that edge. If you always use the
    /// same order, a search gives the same result on every machine.
    fn edges(&self, from: &Self::Node, edge: impl FnMut(Self::Node, Cost));

    /// Calls `edge` with each node that leads to `to`, and the cost of that edge.
    fn edges_into(&self, to: &Self::Node, edge: impl FnMut(Self::Node, Cost)) {
        let _ = (to, edge);
    }

    /// The heuristic: returns an estimate of the cost between two nodes. A* finds a cheapest path if the
    /// estimate is never too high.
    fn estimate(&self, from: &Self::Node, to: &Self::Node) -> Cost {
        let _ = (from, to);
        Cost::ZERO
    }

    /// Checks that a start or a goal is in the graph.
    ///
    /// # Errors
    /// If the node is not in the graph, return [`Error::UnknownNode`](crate::Error::UnknownNode) or a more
    /// specific error.
    fn check(&self, node: &Self::Node) -> Result<()> {
        let _ = node;
        Ok(())
    }

    /// Returns the typical cost of an edge, which lets the search use a faster open list. This affects only
    /// speed.
    fn usual_cost(&self) -> Cost {
        Cost::ZERO
    }

    /// Two functions that convert a node to its number and back, so that the search needs no hashing. Set
    /// this if the nodes are numbered from 0 with few gaps. It affects only speed.
    #[allow(clippy::type_complexity)]
    const NUMBERING: Option<(fn(&Self::Node) -> u32, fn(u32) -> Self::Node)> = None;
}

/// A path through a [`Graph`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route<Node> {
    pub(crate) nodes: Vec<Node>,
    pub(crate) cost: Cost,
}

impl<Node> Route<Node> {
    /// Every node, from the start to the goal.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The sum of the edges' costs.
    pub fn cost(&self) -> Cost {
        self.cost
    }
}
