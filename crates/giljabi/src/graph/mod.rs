//! Graphs that are not grids: users' own, and road networks.

mod landmarks;
mod point_tree;
mod radix_heap;
mod roads;

use alloc::vec::Vec;
use core::hash::Hash;

pub(crate) use landmarks::{Distances, Landmarks, Network};
pub(crate) use radix_heap::RadixHeap;
pub use roads::{Road, Roads};

use crate::cost::Cost;
use crate::error::Result;

/// Anything that a [`GraphFinder`](crate::GraphFinder) can search: a waypoint net, a tech tree, the states of a
/// puzzle. Nodes are made as the search comes to them, so the graph may be endless.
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

    /// Calls `edge` with each node that `from` leads to, and the cost. Keep to one order, and a search gives the
    /// same answer on every machine.
    fn edges(&self, from: &Self::Node, edge: impl FnMut(Self::Node, Cost));

    /// Calls `edge` with each node that leads to `to`, and the cost.
    fn edges_into(&self, to: &Self::Node, edge: impl FnMut(Self::Node, Cost)) {
        let _ = (to, edge);
    }

    /// A guess at the cost between two nodes. A* is exact if it is never too high.
    fn estimate(&self, from: &Self::Node, to: &Self::Node) -> Cost {
        let _ = (from, to);
        Cost::ZERO
    }

    /// Refuses a start or a goal that is not in the graph.
    ///
    /// # Errors
    /// [`Error::UnknownNode`](crate::Error::UnknownNode), unless another says better why not.
    fn check(&self, node: &Self::Node) -> Result<()> {
        let _ = node;
        Ok(())
    }

    /// For speed alone: what an edge usually costs, which lets the search use a faster queue.
    fn usual_cost(&self) -> Cost {
        Cost::ZERO
    }

    /// For speed alone: if the nodes are numbered from 0 with few gaps, the ways to a node's number and back, which save hashing.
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
