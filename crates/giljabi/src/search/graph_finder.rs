//! The search driver, for any [`Graph`].

use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::algorithm::Algorithm;
use super::bidirectional::Waves;
use super::event::{Event, Watch};
use super::frontier::{
    BATCH_WIDENING, Frontier, NO_NODE, Node, NodeId, Progress, Space, Successors, VIA_START,
};
use super::order::Order;
use super::outcome::Outcome;
use super::table::{Key, Spread};
use crate::budget::Budget;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::graph::{Graph, Route};

/// Searches a [`Graph`] as a [`Finder`](crate::Finder) does a map: at once or in slices, with reusable memory.
///
/// It runs every [`Algorithm`] but `Jump`, `Turns` and `Wall`, which need a grid. The graph must stay the same
/// from slice to slice. A slice can pass its budget by the number of one node's edges.
#[derive(Clone)]
pub struct GraphFinder<N> {
    search: Option<Search<N>>,
    /// The nodes in the order in which they were met, unless the graph numbers them itself.
    names: IndexSet<N, FxBuildHasher>,
    frontier: Frontier,
    waves: Waves,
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
    /// A finder that has allocated nothing yet.
    pub fn new() -> Self {
        Self {
            search: None,
            names: IndexSet::default(),
            frontier: Frontier::default(),
            waves: Waves::default(),
        }
    }

    /// [`GraphFinder::start`], then [`GraphFinder::step`] with no limit.
    ///
    /// # Errors
    /// As for those two.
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

    /// Begins a search, dropping any that is under way.
    ///
    /// # Errors
    /// The graph refuses an end, or the algorithm does not apply to it.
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

    /// Goes on with the search until it ends or `budget` is spent: found, unreachable or pending.
    ///
    /// # Errors
    /// The route would cost more than [`Cost::MAX`], or no search is under way.
    pub fn step(&mut self, graph: &impl Graph<Node = N>, budget: &mut Budget) -> Result<Outcome<Route<N>>> {
        self.advance(graph, budget, &mut ())
    }

    /// [`GraphFinder::step`], telling `observer` of every node as it is opened, expanded and closed.
    ///
    /// # Errors
    /// As for [`GraphFinder::step`].
    pub fn step_observed(
        &mut self,
        graph: &impl Graph<Node = N>,
        budget: &mut Budget,
        mut observer: impl FnMut(Event<N>),
    ) -> Result<Outcome<Route<N>>> {
        self.advance(graph, budget, &mut (&mut observer as &mut dyn FnMut(Event<N>)))
    }

    /// The nodes that the present or last search has expanded.
    pub fn expanded(&self) -> u64 {
        self.frontier.expanded + self.waves.backward.expanded
    }

    fn advance<G: Graph<Node = N>>(
        &mut self,
        graph: &G,
        budget: &mut Budget,
        watch: &mut impl Watch<N>,
    ) -> Result<Outcome<Route<N>>> {
        let mut search = self.search.take().ok_or(Error::NotStarted)?;
        let (names, algorithm) = (RefCell::new(&mut self.names), search.algorithm);
        let mut space = Over::<G, CHEAPEST> {
            graph,
            names: &names,
            goal: &search.ends[1],
            goal_key: Key::default(),
            algorithm,
            backward: false,
        };
        space.goal_key = space.key(search.ends[1].clone());
        let backward = Over::<G, CHEAPEST> { backward: true, ..space };
        let Over { goal, goal_key, .. } = space;
        let ordered = Over::<G, ANY> { graph, names: &names, goal, goal_key, algorithm, backward: false };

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
                frontier.open(&ordered, Node::new(key, 0, NO_NODE, VIA_START), watch);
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
                    self.waves.advance(&mut self.frontier, [&space, &backward], budget, watch)?
                }
                Algorithm::Dijkstra => {
                    let space = Over::<G, DIJKSTRA> {
                        graph,
                        names: &names,
                        goal,
                        goal_key,
                        algorithm,
                        backward: false,
                    };
                    self.frontier.advance(&space, budget, watch)?
                }
                _ if algorithm.order() == Order::Cheapest => self.frontier.advance(&space, budget, watch)?,
                _ => self.frontier.advance(&ordered, budget, watch)?,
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

const ANY: u8 = 0;
const CHEAPEST: u8 = 1;
const DIJKSTRA: u8 = 2;

/// A graph as a space. `KIND` says which algorithms it serves, which frees their loop of tests for the others.
struct Over<'a, 'n, G: Graph, const KIND: u8> {
    graph: &'a G,
    names: &'a RefCell<&'n mut IndexSet<G::Node, FxBuildHasher>>,
    goal: &'a G::Node,
    goal_key: Key,
    algorithm: Algorithm,
    backward: bool,
}

impl<G: Graph, const KIND: u8> Over<'_, '_, G, KIND> {
    #[inline(always)]
    fn key(&self, node: G::Node) -> Key {
        let number = match G::NUMBERING {
            Some((number_of, _)) => number_of(&node),
            None => self.names.borrow_mut().insert_full(node).0 as u32,
        };
        Key(number.into())
    }

    /// Returns the work done.
    #[inline(always)]
    fn offer(&self, node: G::Node, cost: Cost, successors: &mut impl Successors) -> u64 {
        successors.offer_ranked(self.key(node), cost.0, 1, VIA_START);
        1
    }
}

impl<G: Graph, const KIND: u8> Space for Over<'_, '_, G, KIND> {
    const SPREAD: Spread = Spread::Numbered;
    const BATCHED: bool = KIND == DIJKSTRA;
    type Place = G::Node;

    #[inline(always)]
    fn place(&self, key: Key) -> G::Node {
        let number = key.0 as u32;
        match G::NUMBERING {
            Some((_, node_of)) => node_of(number),
            None => self.names.borrow()[number as usize].clone(),
        }
    }

    #[inline(always)]
    fn order(&self) -> Order {
        if KIND == ANY { self.algorithm.order() } else { Order::Cheapest }
    }

    #[inline(always)]
    fn estimate(&self, key: Key) -> u64 {
        if KIND != DIJKSTRA && self.algorithm.uses_estimate() {
            self.graph.estimate(&self.place(key), self.goal).0
        } else {
            0
        }
    }

    #[inline(always)]
    fn is_goal(&self, key: Key) -> bool {
        key == self.goal_key
    }

    #[inline(always)]
    fn expand(&self, node: Node, successors: &mut impl Successors) -> u64 {
        let (here, mut work) = (self.place(node.key), 0);
        if KIND == CHEAPEST && self.backward {
            self.graph.edges_into(&here, |from, cost| work += self.offer(from, cost, successors));
        } else {
            self.graph.edges(
                &here,
                #[inline(always)]
                |to, cost| work += self.offer(to, cost, successors),
            );
        }
        work
    }
}
