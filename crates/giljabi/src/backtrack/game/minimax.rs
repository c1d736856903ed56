//! Minimax with alpha-beta and a table of seen positions, as one loop with its own stack.

use alloc::vec::Vec;
use core::fmt;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Game, Player};
use crate::backtrack::{Counts, Event};
use crate::budget::{Budget, Status};

/// Beyond every score.
const INFINITY: i64 = 1 << 32;

/// Finds the value of a position when both players play perfectly, and every move that achieves that value.
///
/// The result is the same with or without pruning and the transposition table, and however the work is
/// divided between calls. [`Game`] has an example of a game.
///
/// ```
/// use giljabi::backtrack::{Minimax, TicTacToe};
/// use giljabi::{Budget, Status};
///
/// let mut minimax = Minimax::new("X.. ... ...".parse::<TicTacToe>()?);
/// while minimax.step(&mut Budget::work(100)) == Status::Pending {}
/// assert_eq!((minimax.value(), minimax.best_moves()), (Some(0), &[4][..]));
/// # Ok::<(), giljabi::Error>(())
/// ```
#[doc(alias = "alpha-beta", alias = "negamax")]
pub struct Minimax<G: Game> {
    game: G,
    /// The moves at each node from the root to the current one, end to end.
    offered: Vec<G::Move>,
    nodes: Vec<Node>,
    /// What is known of the value of each position, with so many moves left to look ahead.
    table: IndexMap<(G::Key, Option<u32>), Span, FxBuildHasher>,
    table_limit: usize,
    depth: Option<u32>,
    prunes: bool,
    best_moves: Vec<G::Move>,
    value: Option<i32>,
    counts: Counts,
}

/// A range of scores, ends included.
#[derive(Clone, Copy)]
struct Span {
    low: i64,
    high: i64,
}

const ANY: Span = Span { low: -INFINITY, high: INFINITY };

#[derive(Clone, Copy)]
struct Node {
    /// Its first move and its next, as places in `offered`.
    first: usize,
    next: usize,
    maximises: bool,
    /// Alpha and beta on arrival. A value at or past either end is only a bound.
    window: Span,
    best: i64,
}

impl Node {
    /// What is left of the window. `slack` keeps a tie with the best so far inside it.
    fn narrowed(&self, slack: i64) -> Span {
        let Span { low, high } = self.window;
        if self.maximises {
            Span { low: low.max(self.best - slack), high }
        } else {
            Span { low, high: high.min(self.best + slack) }
        }
    }
}

impl<G: Game> Minimax<G> {
    /// Creates a search to the end of the game, with a transposition table of up to 2²⁰ positions.
    pub fn new(game: G) -> Self {
        Self {
            game,
            offered: Vec::new(),
            nodes: Vec::new(),
            table: IndexMap::default(),
            table_limit: 1 << 20,
            depth: None,
            prunes: true,
            best_moves: Vec::new(),
            value: None,
            counts: Counts::default(),
        }
    }

    /// Limits the search to this many moves ahead, and uses [`Game::score`] to evaluate the positions there.
    /// A game in which positions can repeat needs this limit.
    #[must_use]
    pub fn depth(self, moves: u32) -> Self {
        Self { depth: Some(moves), ..self }
    }

    /// Turns alpha-beta pruning on or off. It is on by default.
    #[must_use]
    pub fn pruning(self, prunes: bool) -> Self {
        Self { prunes, ..self }
    }

    /// Sets the most positions that the transposition table holds. 0 turns the table off.
    #[must_use]
    pub fn table(self, positions: usize) -> Self {
        Self { table_limit: positions, ..self }
    }

    /// Runs the whole search in one call, and returns [`Minimax::value`] and [`Minimax::best_moves`].
    pub fn solve(mut self) -> (i32, Vec<G::Move>) {
        loop {
            if let (_, Some(value)) = (self.step(&mut Budget::unlimited()), self.value) {
                return (value, self.best_moves);
            }
        }
    }

    /// Continues until the value is known or the budget is spent. Trying a move takes 1 work, and so does
    /// undoing one.
    pub fn step(&mut self, budget: &mut Budget) -> Status {
        self.step_observed(budget, |_, _| {})
    }

    /// Works like [`Minimax::step`], and also calls `observer` with each event. If the transposition table
    /// already has the result for a position, there are no events for that position's moves.
    pub fn step_observed(
        &mut self,
        budget: &mut Budget,
        mut observer: impl FnMut(Event<&G::Move>, &G),
    ) -> Status {
        if self.counts.visited == 0 {
            self.arrive(ANY, &mut observer);
        }
        while let Some(&node) = self.nodes.last() {
            if !budget.take_unit() {
                return Status::Pending;
            }
            let Some(choice) = self.offered.get(node.next) else {
                self.leave(node, &mut observer);
                continue;
            };
            let level = self.nodes.len() - 1;
            self.nodes[level].next += 1;
            let window = if self.prunes { node.narrowed((level == 0).into()) } else { ANY };
            if window.low >= window.high {
                self.counts.pruned += 1;
                observer(Event::Prune(choice), &self.game);
            } else {
                self.game.play(choice);
                observer(Event::Place(choice), &self.game);
                self.arrive(window, &mut observer);
            }
        }
        Status::Done
    }

    /// Returns the score that results if both players play perfectly, or `None` until the search is done.
    pub fn value(&self) -> Option<i32> {
        self.value
    }

    /// Returns every move that achieves the value, in the order in which the game offered them. Until the
    /// search is done, these are the best of the moves that have been fully searched.
    pub fn best_moves(&self) -> &[G::Move] {
        &self.best_moves
    }

    /// Returns how much of the tree the search has explored so far.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// How far to look ahead from a position whose node is not on the stack.
    fn moves_left(&self) -> Option<u32> {
        self.depth.map(|depth| depth.saturating_sub(self.nodes.len() as u32))
    }

    /// Pushes a node for the position. If its value is plain already, the node has that and no moves.
    fn arrive(&mut self, window: Span, observer: &mut impl FnMut(Event<&G::Move>, &G)) {
        self.counts.visited += 1;
        let (first, maximises) = (self.offered.len(), self.game.player() == Player::First);
        let settled =
            if self.moves_left() == Some(0) { Some(self.game.score().into()) } else { self.recall(window) };
        let best = settled.unwrap_or_else(|| {
            self.game.moves(|choice| self.offered.push(choice));
            if self.offered.len() > first {
                return if maximises { -INFINITY } else { INFINITY };
            }
            self.counts.solutions += 1;
            observer(Event::Solution, &self.game);
            self.game.score().into()
        });
        self.nodes.push(Node { first, next: first, maximises, window, best });
    }

    /// Pops the node, and hands its value to its parent.
    fn leave(&mut self, node: Node, observer: &mut impl FnMut(Event<&G::Move>, &G)) {
        self.nodes.pop();
        if node.next > node.first {
            self.remember(node);
        }
        self.offered.truncate(node.first);
        let is_root_move = self.nodes.len() == 1;
        let Some(parent) = self.nodes.last_mut() else {
            self.value = Some(node.best as i32);
            return;
        };
        let choice = &self.offered[parent.next - 1];
        self.game.undo(choice);
        observer(Event::StepBack(choice), &self.game);
        if if parent.maximises { node.best > parent.best } else { node.best < parent.best } {
            parent.best = node.best;
            if is_root_move {
                self.best_moves.clear();
            }
        }
        if is_root_move && node.best == parent.best {
            self.best_moves.push(choice.clone());
        }
    }

    /// The position's value, or a bound that lies outside the window, if the table has one.
    fn recall(&self, window: Span) -> Option<i64> {
        if self.table.is_empty() {
            return None;
        }
        let known = self.table.get(&(self.game.key(), self.moves_left()))?;
        if known.low == known.high || known.low >= window.high {
            Some(known.low)
        } else {
            (known.high <= window.low).then_some(known.high)
        }
    }

    fn remember(&mut self, Node { window, best, .. }: Node) {
        if self.table.len() < self.table_limit {
            let known = self.table.entry((self.game.key(), self.moves_left())).or_insert(ANY);
            if best > window.low {
                known.low = known.low.max(best);
            }
            if best < window.high {
                known.high = known.high.min(best);
            }
        }
    }
}

impl<G: Game> fmt::Debug for Minimax<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Minimax")
            .field("value", &self.value)
            .field("counts", &self.counts)
            .finish_non_exhaustive()
    }
}
