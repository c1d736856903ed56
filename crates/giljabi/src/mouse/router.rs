//! Routes on a chart.

use alloc::collections::BinaryHeap;
use alloc::{vec, vec::Vec};
use core::cmp::Reverse;

use super::Heading;
use super::chart::{Chart, Through};

/// Moves, with the first to be made last.
pub(super) type Route = Vec<Heading>;

/// What makes one route from the start better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Merit {
    MovesThenTurns,
    TurnsThenMoves,
}

/// Three counts in the order of their importance. Each is below [`Maze::MAX_CELLS`](super::Maze::MAX_CELLS).
type Score = u64;
const COUNTS: [Score; 3] = [1 << 42, 1 << 21, 1];
const UNREACHED: Score = Score::MAX;

/// The memory of a search, cleared in time proportional to what the last one reached. A place is a cell or, where
/// turns count, a cell and the axis along which it was entered.
#[derive(Clone, Debug)]
pub(super) struct Router {
    scores: Vec<Score>,
    /// The move that entered each place, and whether it was a turn.
    entries: Vec<(Heading, bool)>,
    reached: Vec<u32>,
}

impl Router {
    pub(super) fn new(chart: &Chart) -> Self {
        let places = 2 * chart.maze.cell_count();
        Self {
            scores: vec![UNREACHED; places],
            entries: vec![(Heading::North, false); places],
            reached: Vec::new(),
        }
    }

    /// The fewest moves to a wanted cell, and of those routes one with the fewest unknown sides. It goes straight on
    /// where it has the choice.
    pub(super) fn nearest(
        &mut self,
        chart: &Chart,
        (from, facing): (usize, Heading),
        through: Through,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Option<Route> {
        let [a_move, a_doubt, _] = COUNTS;
        self.clear();
        self.improve(from, 0, (facing, false));
        let (mut next, mut best) = (0, None::<usize>);
        while let Some(&cell) = self.reached.get(next) {
            let cell = cell as usize;
            let score = self.scores[cell];
            next += 1;
            match best {
                Some(best) if score / a_move > self.scores[best] / a_move => break,
                Some(best) if score >= self.scores[best] => {}
                _ if is_wanted(cell) => best = Some(cell),
                _ => {
                    for side in self.entries[cell].0.by_ease() {
                        if let Some(beyond) = chart.pass(cell, side, through) {
                            let doubt = if chart.knows(cell, side) { 0 } else { a_doubt };
                            self.improve(beyond, score + a_move + doubt, (side, false));
                        }
                    }
                }
            }
        }
        let (mut cell, mut route) = (best?, Route::new());
        while cell != from {
            let (side, _) = self.entries[cell];
            route.push(side);
            cell = chart.maze.beside(cell, side.back());
        }
        Some(route)
    }

    /// The best route from the start to a goal, and of those one with the fewest unknown sides. Lining up for the
    /// first move is no turn.
    pub(super) fn best(&mut self, chart: &Chart, through: Through, merit: Merit) -> Option<Route> {
        let [first, second, a_doubt] = COUNTS;
        let (a_move, a_turn) = if merit == Merit::MovesThenTurns { (first, second) } else { (second, first) };
        let (start, mut open) = (chart.maze.start_index(), BinaryHeap::new());
        self.clear();
        for place in [2 * start, 2 * start + 1] {
            self.improve(place, 0, (Heading::North, false));
            open.push(Reverse((0, place)));
        }
        let mut place = loop {
            let Reverse((score, place)) = open.pop()?;
            let cell = place / 2;
            if score > self.scores[place] {
                continue;
            }
            if chart.maze.is_goal(cell) {
                break place;
            }
            for &side in Heading::ALL {
                let Some(beyond) = chart.pass(cell, side, through) else { continue };
                let axis = side as usize % 2;
                let is_turn = axis != place % 2;
                let extras = Score::from(is_turn) * a_turn + Score::from(!chart.knows(cell, side)) * a_doubt;
                let (place, score) = (2 * beyond + axis, score + a_move + extras);
                if self.improve(place, score, (side, is_turn)) {
                    open.push(Reverse((score, place)));
                }
            }
        };
        let mut route = Route::new();
        while place / 2 != start {
            let (side, is_turn) = self.entries[place];
            route.push(side);
            place = 2 * chart.maze.beside(place / 2, side.back()) + ((place % 2) ^ usize::from(is_turn));
        }
        Some(route)
    }

    fn clear(&mut self) {
        self.reached.drain(..).for_each(|place| self.scores[place as usize] = UNREACHED);
    }

    #[inline]
    fn improve(&mut self, place: usize, score: Score, entry: (Heading, bool)) -> bool {
        let old = self.scores[place];
        if old == UNREACHED {
            self.reached.push(place as u32);
        }
        if score < old {
            (self.scores[place], self.entries[place]) = (score, entry);
        }
        score < old
    }
}

/// The cells that are not known to be cut off from the goals, nearest first, each with its fewest moves to one.
pub(super) fn flood(chart: &Chart) -> Vec<(usize, u32)> {
    let mut is_wet: Vec<bool> = (0..chart.maze.cell_count()).map(|cell| chart.maze.is_goal(cell)).collect();
    let mut cells: Vec<_> = (0..is_wet.len()).filter(|&cell| is_wet[cell]).map(|cell| (cell, 0)).collect();
    let mut next = 0;
    while let Some(&(cell, moves)) = cells.get(next) {
        next += 1;
        for beyond in Heading::ALL.iter().filter_map(|&side| chart.pass(cell, side, Through::Hoped)) {
            if !core::mem::replace(&mut is_wet[beyond], true) {
                cells.push((beyond, moves + 1));
            }
        }
    }
    cells
}
