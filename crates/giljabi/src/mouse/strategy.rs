//! The ways to search a maze: where each goes next, and when it has seen enough.

use alloc::collections::VecDeque;
use alloc::{vec, vec::Vec};

use super::Heading;
use super::chart::{Chart, Through};
use super::router::{Merit, Route, Router};

/// How a [`Mouse`](super::Mouse) searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Follows the wall on its left. It cannot find a goal whose walls are not connected to that wall, and
    /// then reports [`Step::Looping`](super::Step::Looping).
    Left,
    /// Works like `Left`, but follows the wall on its right.
    Right,
    /// Explores depth first, always from the newest branch, until it finds a goal.
    DepthFirst,
    /// Visits cells in order of their distance from the start, so the speed run takes a shortest route.
    BreadthFirst,
    /// Maps every cell that it can reach, so the speed run takes a shortest route.
    Full,
    /// Flood fill: moves towards the goal as if every unknown side were open. It then explores until it has
    /// proved that its route is a shortest one.
    #[default]
    Flood,
    /// Works like `Flood`, but explores until it has proved that its route has the fewest turns. Among such
    /// routes, it takes one with the fewest moves.
    Turns,
}

crate::names::named!(Strategy, "strategy", {
    Left => "left",
    Right => "right",
    DepthFirst => "dfs",
    BreadthFirst => "bfs",
    Full => "full",
    Flood => "flood",
    Turns => "turns",
});

impl Strategy {
    pub(super) fn merit(self) -> Merit {
        if self == Self::Turns { Merit::TurnsThenMoves } else { Merit::MovesThenTurns }
    }
}

/// A search under way. What it has learned is all on the chart, so a new one takes up where the last left off.
#[derive(Clone, Debug)]
pub(super) struct Search {
    strategy: Strategy,
    /// The first move of a wall follower. Each move has one before it, so this is the first to come round again.
    first_move: Option<(usize, Heading)>,
    /// The cells that a depth-first or breadth-first search has yet to go on from, and those that it has.
    branches: VecDeque<usize>,
    is_expanded: Vec<bool>,
}

/// The mouse, as a strategy sees it.
pub(super) struct Situation<'a> {
    pub(super) chart: &'a Chart,
    pub(super) router: &'a mut Router,
    pub(super) pose: (usize, Heading),
    pub(super) has_met_goal: bool,
}

impl Search {
    pub(super) fn new(strategy: Strategy, chart: &Chart) -> Self {
        let has_branches = matches!(strategy, Strategy::DepthFirst | Strategy::BreadthFirst);
        let is_expanded = vec![false; if has_branches { chart.maze.cell_count() } else { 0 }];
        Self { strategy, first_move: None, branches: [chart.maze.start_index()].into(), is_expanded }
    }

    /// Notes a move that was made.
    pub(super) fn moved(&mut self, from: usize, heading: Heading) {
        self.first_move.get_or_insert((from, heading));
    }

    /// At least one move, which holds until a side is learned; or nothing, if the search is over. The cell that the
    /// mouse is in is mapped.
    pub(super) fn next_leg(&mut self, now: &mut Situation<'_>) -> Option<Route> {
        let chart = now.chart;
        match self.strategy {
            Strategy::Left | Strategy::Right | Strategy::DepthFirst if now.has_met_goal => None,
            Strategy::Left => self.follow_wall(now, Heading::left, Heading::right),
            Strategy::Right => self.follow_wall(now, Heading::right, Heading::left),
            Strategy::DepthFirst | Strategy::BreadthFirst => self.next_branch(now),
            Strategy::Full => now.go(|cell| !chart.is_mapped(cell)),
            Strategy::Flood | Strategy::Turns if !now.has_met_goal => now.go(|cell| chart.maze.is_goal(cell)),
            Strategy::Flood | Strategy::Turns => self.prove(now),
        }
    }

    fn follow_wall(
        &self,
        now: &Situation<'_>,
        towards: fn(Heading) -> Heading,
        away: fn(Heading) -> Heading,
    ) -> Option<Route> {
        let (cell, facing) = now.pose;
        let sides = [towards(facing), facing, away(facing), facing.back()];
        let side = sides.into_iter().find(|&side| now.chart.pass(cell, side, Through::Known).is_some())?;
        (self.first_move != Some((cell, side))).then(|| vec![side])
    }

    /// A cell whose sides are all known from next door is expanded without a visit.
    fn next_branch(&mut self, now: &mut Situation<'_>) -> Option<Route> {
        let (chart, is_deep) = (now.chart, self.strategy == Strategy::DepthFirst);
        loop {
            let cell = *self.branches.front()?;
            if chart.maze.is_goal(cell) && now.has_met_goal {
                return None;
            }
            if chart.maze.is_goal(cell) || !chart.is_mapped(cell) {
                return now.router.nearest(chart, now.pose, Through::Known, |other| other == cell);
            }
            self.branches.pop_front();
            if !core::mem::replace(&mut self.is_expanded[cell], true) {
                let beyond = now.pose.1.by_ease().map(|side| chart.pass(cell, side, Through::Known));
                let beyond = beyond.into_iter().flatten().filter(|&cell| !self.is_expanded[cell]);
                if is_deep {
                    beyond.rev().for_each(|cell| self.branches.push_front(cell));
                } else {
                    self.branches.extend(beyond);
                }
            }
        }
    }

    /// Goes to the nearest unknown side of the best route that there could be. If that has none, it is proven.
    fn prove(&self, now: &mut Situation<'_>) -> Option<Route> {
        let (chart, router) = (now.chart, &mut *now.router);
        let mut cell = chart.maze.start_index();
        let hope = match self.strategy {
            Strategy::Turns => router.best(chart, Through::Hoped, Merit::TurnsThenMoves),
            _ => {
                router.nearest(chart, (cell, Heading::North), Through::Hoped, |cell| chart.maze.is_goal(cell))
            }
        };
        let mut doubtful = Vec::new();
        for side in hope?.into_iter().rev() {
            let beyond = chart.maze.beside(cell, side);
            if !chart.knows(cell, side) {
                doubtful.extend([cell, beyond]);
            }
            cell = beyond;
        }
        doubtful.sort_unstable();
        now.go(|cell| !chart.is_mapped(cell) && doubtful.binary_search(&cell).is_ok())
    }
}

impl Situation<'_> {
    pub(super) fn go(&mut self, is_wanted: impl Fn(usize) -> bool) -> Option<Route> {
        self.router.nearest(self.chart, self.pose, Through::Hoped, is_wanted)
    }

    /// The route to the start, if a goal can be reached too.
    pub(super) fn way_home(&mut self, through: Through) -> Option<Route> {
        let maze = &self.chart.maze;
        self.router.nearest(self.chart, self.pose, through, |cell| maze.is_goal(cell))?;
        self.router.nearest(self.chart, self.pose, through, |cell| cell == maze.start_index())
    }
}
