//! The search driver, for any [`Graph`].

mod space;

use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use space::{ANY, CHEAPEST, DIJKSTRA, GraphSpace};

use super::algorithm::Algorithm;
use super::classic::Bidirectional;
use super::engine::{
    BATCH_WIDENING, Frontier, Key, NO_NODE, Node, NodeId, Order, Progress, Space, VIA_START,
};
use super::event::{Event, Observer};
use super::outcome::Outcome;
use crate::budget::Budget;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::graph::{Graph, Route};

/// Searches a [`Graph`] in the way that a [`Finder`](crate::Finder) searches a map: in one call or in slices. It keeps
/// its memory for the next search.
///
/// It runs every [`Algorithm`] except `Jump`, `Turns` and `Wall`, which need a grid. A graph has no blocks, so
/// `Blocks` runs A*. The graph must not change
/// between slices. A slice can exceed its budget by the number of edges of one node.
#[derive(Clone)]
pub struct GraphFinder<N> {
    search: Option<Search<N>>,
    /// The nodes in the order in which they were met, unless the graph numbers them itself.
    names: IndexSet<N, FxBuildHasher>,
    frontier: Frontier,
    waves: Bidirectional,
}

#[derive(Clone)]
struct Search<N> {
    ends: [N; 2],
    algorithm: Algorithm,
    stage: Stage<N>,
}

#[derive(Clone)]
enum Stage<N> {
    Seed,
    Spread,
    /// Reading the chain of nodes back from this one.
    Trace(NodeId, Route<N>),
}

impl<N: Clone + Eq + core::hash::Hash> GraphFinder<N> {
    /// Creates a finder. It allocates nothing yet.
    pub fn new() -> Self {
        Self {
            search: None,
            names: IndexSet::default(),
            frontier: Frontier::default(),
            waves: Bidirectional::default(),
        }
    }

    /// Searches in one call. This is [`GraphFinder::start`] followed by [`GraphFinder::step`] with no limit.
    ///
    /// # Errors
    /// The same as for those two methods.
    pub fn find(
        &mut self,
        graph: &impl Graph<Node = N>,
        from: N,
        to: N,
        algorithm: Algorithm,
    ) -> Result<Outcome<Route<N>>> {
        self.start(graph, from, to, algorithm)?;
        self.step(graph, &mut Budget::unlimited())
    }

    /// Starts a search, and drops any unfinished one.
    ///
    /// # Errors
    /// The graph refuses the start or the goal, or the algorithm does not apply to it.
    pub fn start<G: Graph<Node = N>>(
        &mut self,
        graph: &G,
        from: N,
        to: N,
        algorithm: Algorithm,
    ) -> Result<()> {
        (self.search, self.frontier.expanded, self.waves.backward.expanded) = (None, 0, 0);
        graph.check(&from)?;
        graph.check(&to)?;
        let because = match algorithm {
            Algorithm::Jump | Algorithm::Turns | Algorithm::Wall => "a graph that is not a grid",
            Algorithm::Bidirectional if !G::REVERSIBLE => "a graph that is not reversible",
            _ => {
                self.names.clear();
                self.search = Some(Search { ends: [from, to], algorithm, stage: Stage::Seed });
                return Ok(());
            }
        };
        Err(Error::Unsupported { what: algorithm.name(), because })
    }

    /// Continues the search until it ends or `budget` is spent. The outcome is `Found`, `Unreachable` or `Pending`.
    ///
    /// # Errors
    /// The route would cost more than [`Cost::MAX`], or no search has been started.
    pub fn step(&mut self, graph: &impl Graph<Node = N>, budget: &mut Budget) -> Result<Outcome<Route<N>>> {
        self.advance(graph, budget, &mut ())
    }

    /// Works like [`GraphFinder::step`], and calls `observer` whenever a node is opened, expanded or closed.
    ///
    /// # Errors
    /// The same as for [`GraphFinder::step`].
    pub fn step_observed(
        &mut self,
        graph: &impl Graph<Node = N>,
        budget: &mut Budget,
        mut observer: impl FnMut(Event<N>),
    ) -> Result<Outcome<Route<N>>> {
        self.advance(graph, budget, &mut (&mut observer as &mut dyn FnMut(Event<N>)))
    }

    /// Returns how many nodes the current or last search has expanded.
    pub fn expanded(&self) -> u64 {
        self.frontier.expanded + self.waves.backward.expanded
    }

    fn advance<G: Graph<Node = N>>(
        &mut self,
        graph: &G,
        budget: &mut Budget,
        observer: &mut impl Observer<N>,
    ) -> Result<Outcome<Route<N>>> {
        let mut search = self.search.take().ok_or(Error::NotStarted)?;
        let (names, algorithm) = (RefCell::new(&mut self.names), search.algorithm);
        let mut space = GraphSpace::<G, CHEAPEST> {
            graph,
            names: &names,
            goal: &search.ends[1],
            goal_key: Key::default(),
            algorithm,
            backward: false,
        };
        space.goal_key = space.key(search.ends[1].clone());
        let backward = GraphSpace::<G, CHEAPEST> { backward: true, ..space };
        let GraphSpace { goal, goal_key, .. } = space;
        let ordered =
            GraphSpace::<G, ANY> { graph, names: &names, goal, goal_key, algorithm, backward: false };

        if let Stage::Seed = search.stage {
            // An estimate bunches priorities together, so it calls for narrower buckets.
            let usual = graph.usual_cost().0;
            let step = match algorithm {
                Algorithm::Dijkstra => usual.saturating_mul(BATCH_WIDENING),
                _ if algorithm.uses_estimate() => usual / 2,
                _ => usual.saturating_mul(2),
            };
            let mut seed = |frontier: &mut Frontier, key: Key| {
                frontier.prepare(&ordered, key, step);
                frontier.open(&ordered, Node::new(key, 0, NO_NODE, VIA_START), observer);
            };
            seed(&mut self.frontier, space.key(search.ends[0].clone()));
            if algorithm == Algorithm::Bidirectional {
                self.waves.reset();
                seed(&mut self.waves.backward, space.goal_key);
            }
            search.stage = Stage::Spread;
        }
        if let Stage::Spread = search.stage {
            let progress = match algorithm {
                Algorithm::Bidirectional => {
                    self.waves.advance(&mut self.frontier, [&space, &backward], budget, observer)?
                }
                Algorithm::Dijkstra => {
                    let space = GraphSpace::<G, DIJKSTRA> {
                        graph,
                        names: &names,
                        goal,
                        goal_key,
                        algorithm,
                        backward: false,
                    };
                    self.frontier.advance(&space, budget, observer)?
                }
                _ if algorithm.order() == Order::Cheapest => {
                    self.frontier.advance(&space, budget, observer)?
                }
                _ => self.frontier.advance(&ordered, budget, observer)?,
            };
            match progress {
                Progress::Pending => {}
                Progress::Exhausted => return Ok(Outcome::Unreachable),
                Progress::Reached(end) => {
                    search.stage = Stage::Trace(
                        end,
                        Route { nodes: Vec::new(), cost: Cost(self.frontier.nodes[end as usize].g) },
                    );
                }
            }
        }
        if let Stage::Trace(id, route) = &mut search.stage {
            while *id != NO_NODE && budget.take_unit() {
                let node = &self.frontier.nodes[*id as usize];
                route.nodes.push(space.place(node.key));
                *id = node.parent;
            }
            if *id == NO_NODE {
                route.nodes.reverse();
                return Ok(Outcome::Found(Route {
                    nodes: core::mem::take(&mut route.nodes),
                    cost: route.cost,
                }));
            }
        }
        self.search = Some(search);
        Ok(Outcome::Pending)
    }
}

impl<N: Clone + Eq + core::hash::Hash> Default for GraphFinder<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<N> fmt::Debug for GraphFinder<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GraphFinder").field("expanded", &self.frontier.expanded).finish_non_exhaustive()
    }
}
