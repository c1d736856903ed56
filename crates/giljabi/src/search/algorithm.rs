//! The ways to search that a query can choose from.

use super::order::Order;
use crate::geom::Metric;
use crate::map::{Rule, View};

/// How to search. Every one moves only as the rules allow, finds a path whenever there is one, and reports that
/// path's true cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Algorithm {
    /// The least cost, by the fastest way that applies: the straight line if it is clear, then the class's
    /// [`Bake`](crate::Bake), then jump search if its costs are uniform, else A*.
    #[default]
    Auto,
    /// The least cost, by A*, one cell at a time.
    AStar,
    /// The least cost, by jump point search. Refused with uneven costs, hexagons, links or wrap. With cells to
    /// avoid or a cost for turning it goes one cell at a time.
    #[doc(alias = "JPS")]
    Jump,
    /// The least cost, by one wave that spreads evenly from the start.
    Dijkstra,
    /// The least cost, by a wave from each end, which stop when no cheaper meeting is possible. With a cost for
    /// turning, or for [`Goal::within`](crate::Goal::within), only the wave from the start runs.
    Bidirectional,
    /// The fewest steps, and of those paths the cheapest: breadth first, the square wave.
    #[doc(alias = "BFS")]
    BreadthFirst,
    /// Some path, often a very long one.
    #[doc(alias = "DFS")]
    DepthFirst,
    /// Some path, by always going on from the cell that seems nearest to the goal.
    Greedy,
    /// The fewest changes of direction, then the least cost.
    Turns,
    /// Some path, by heading for the goal, following walls, and pulling the route tight round their corners. It
    /// pays no heed to costs. Refused with links or wrap.
    Wall,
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
        matches!(self, Self::Auto | Self::AStar | Self::Jump | Self::Greedy | Self::Wall)
    }
}

/// How A* guesses the cost still to come: a distance, times the cost of the cheapest terrain on the map.
///
/// A* is exact if the guess is never too high, and quicker the closer it is. On hexagons the octile, city-block
/// and square distances are all the number of steps. Each allows for links and wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Estimate {
    /// The closest one that is exact under the class's rule.
    #[default]
    Auto,
    /// The walk by sides and diagonals. Always exact.
    Octile,
    /// As the crow flies. Always exact.
    #[doc(alias = "Euclidean")]
    StraightLine,
    /// The walk by sides alone. Exact under [`Moves::Four`](crate::Moves::Four) and on hexagons; with diagonals a
    /// path may cost up to √2 times the least.
    #[doc(alias = "Manhattan")]
    CityBlock,
    /// The number of steps, a diagonal counting as one. Always exact.
    #[doc(alias = "Chebyshev")]
    Square,
    /// Zero, which makes A* Dijkstra's algorithm. Always exact.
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
    pub(super) fn gauge(self, view: View<'_>) -> Option<Metric> {
        match self {
            Self::Auto => Some(view.metric()),
            Self::Octile => Some(Metric::new(view.frame.shape, true)),
            Self::StraightLine => None,
            Self::CityBlock => Some(Metric::new(view.frame.shape, false)),
            Self::Square => Some(Metric::steps(view.frame.shape)),
            Self::None => Some(Metric::default()),
        }
    }

    pub(super) fn is_exact(self, rule: Rule) -> bool {
        self != Self::CityBlock || matches!(rule, Rule::Four | Rule::Hex)
    }
}
