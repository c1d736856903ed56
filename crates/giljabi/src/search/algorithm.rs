//! The ways to search that a query can choose from.

use super::engine::Order;
use crate::cost::SIDE;
use crate::geom::Metric;
use crate::map::{Rule, View};

/// How to search. Every algorithm moves only as the rules allow, finds a path whenever there is one, and reports the
/// true cost of that path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Algorithm {
    /// Finds a cheapest path in the fastest way that applies. It tries the straight line, and then the class's
    /// [`Bake`](crate::Bake). After that it uses jump point search if costs are uniform, and block search if they are not.
    #[default]
    Auto,
    /// Finds a cheapest path with A*, one cell at a time.
    AStar,
    /// Finds a cheapest path with jump point search (JPS). It is refused on a map with uneven costs, hexagons, links
    /// or wrap. With cells to avoid or a cost for turning, it goes one cell at a time.
    #[doc(alias = "JPS")]
    Jump,
    /// Finds a cheapest path with Dijkstra's algorithm, which spreads evenly from the start.
    Dijkstra,
    /// Finds a cheapest path by searching from both ends, until no cheaper meeting is possible. With a cost for
    /// turning, or for [`Goal::within`](crate::Goal::within), it searches only from the start.
    Bidirectional,
    /// Finds a path with the fewest steps, by breadth-first search. Among such paths it takes the cheapest.
    #[doc(alias = "BFS")]
    BreadthFirst,
    /// Finds some path by depth-first search. The path is often very long.
    #[doc(alias = "DFS")]
    DepthFirst,
    /// Finds some path by always continuing from the cell that seems nearest to the goal.
    Greedy,
    /// Finds a path with the fewest changes of direction. Among such paths it takes the cheapest.
    Turns,
    /// Finds some path by walking toward the goal and following the walls that are in the way. It then shortens the
    /// path round their corners. It ignores costs, and is refused on a map with links or wrap.
    Wall,
    /// Finds a cheapest path with block search, which runs A* over blocks of 16×16 cells and relaxes each block with
    /// vector instructions. It works on every map. With a cost for turning, it goes one cell at a time.
    Blocks,
}

crate::names::named!(Algorithm, "algorithm", {
    Auto => "auto",
    AStar => "astar",
    Jump => "jump",
    Dijkstra => "dijkstra",
    Bidirectional => "bidirectional",
    BreadthFirst => "bfs",
    DepthFirst => "dfs",
    Greedy => "greedy",
    Turns => "turns",
    Wall => "wall",
    Blocks => "blocks",
});

impl Algorithm {
    pub(super) fn order(self) -> Order {
        match self {
            Self::BreadthFirst => Order::FewestSteps,
            Self::DepthFirst => Order::Deepest,
            Self::Greedy => Order::Greedy,
            Self::Turns => Order::FewestTurns,
            _ => Order::Cheapest,
        }
    }

    pub(super) fn uses_estimate(self) -> bool {
        matches!(self, Self::Auto | Self::AStar | Self::Jump | Self::Greedy | Self::Wall | Self::Blocks)
    }
}

/// The heuristic of A*: how it estimates the cost from a cell to the goal. Each choice is a distance, multiplied by
/// the cost of the cheapest terrain on the map.
///
/// A* is exact if the estimate is never too high. A closer estimate makes it faster. On hexagons the octile,
/// city-block and square distances all equal the number of steps. Every choice takes links and wrap into account.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Estimate {
    /// The closest estimate that is exact under the class's move rule.
    #[default]
    Auto,
    /// The length of a walk by straight and diagonal steps. It is always exact.
    Octile,
    /// The length of the straight line. It is always exact.
    #[doc(alias = "Euclidean")]
    StraightLine,
    /// The length of a walk by straight steps only. It is exact under [`Moves::Four`](crate::Moves::Four) and on
    /// hexagons. Where diagonals are allowed, the path may cost up to √2 times the least cost.
    #[doc(alias = "Manhattan")]
    CityBlock,
    /// The number of steps, where a diagonal counts as one step. It is always exact.
    #[doc(alias = "Chebyshev")]
    Square,
    /// Zero, which turns A* into Dijkstra's algorithm. It is always exact.
    None,
}

crate::names::named!(Estimate, "estimate", {
    Auto => "auto",
    Octile => "octile",
    StraightLine => "straight-line",
    CityBlock => "city-block",
    Square => "square",
    None => "none",
});

impl Estimate {
    /// `None` for straight lines, which no [`Metric`] measures.
    pub(super) fn metric(self, view: View<'_>) -> Option<Metric> {
        match self {
            Self::Auto => Some(view.metric()),
            Self::Octile => Some(Metric::with_steps(view.frame.shape, true, SIDE, view.layer.diagonal)),
            // A diagonal that costs 1 is shorter than its straight line.
            Self::StraightLine => {
                view.layer.class.has_unit_diagonals.then(|| Metric::steps(view.frame.shape))
            }
            Self::CityBlock => Some(Metric::new(view.frame.shape, false)),
            Self::Square => Some(Metric::steps(view.frame.shape)),
            Self::None => Some(Metric::default()),
        }
    }

    pub(super) fn is_exact(self, rule: Rule) -> bool {
        self != Self::CityBlock || matches!(rule, Rule::Four | Rule::Hex)
    }
}
