//! Every way in which a game can go.

use core::cmp::Ordering;
use core::fmt;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Game, Player};
use crate::backtrack::{Event, Puzzle, Search, Step};
use crate::budget::{Budget, Status};

/// Plays every possible game from a position, and counts the results. Every sequence of moves must come to an
/// end.
///
/// ```
/// use giljabi::backtrack::{Census, Player, TicTacToe};
/// use giljabi::{Budget, Status};
///
/// let mut census = Census::new("XOX OO. .X.".parse::<TicTacToe>()?);
/// assert_eq!(census.step(&mut Budget::unlimited()), Status::Done);
/// assert_eq!((census.games(), census.wins(Player::Second)), (6, 2));
/// # Ok::<(), giljabi::Error>(())
/// ```
pub struct Census<G: Game> {
    search: Search<Playout<G>>,
    positions: IndexSet<G::Key, FxBuildHasher>,
    wins: [u64; 2],
}

/// A game as a puzzle whose solutions are its ends.
struct Playout<G>(G);

impl<G: Game> Puzzle for Playout<G> {
    type Choice = G::Move;

    fn choices(&self, offer: impl FnMut(G::Move)) {
        self.0.moves(offer);
    }

    fn apply(&mut self, choice: &G::Move) {
        self.0.play(choice);
    }

    fn undo(&mut self, choice: &G::Move) {
        self.0.undo(choice);
    }

    fn is_complete(&self) -> bool {
        let mut is_over = true;
        self.0.moves(|_| is_over = false);
        is_over
    }
}

impl<G: Game> Census<G> {
    /// Creates a census that starts from the game's current position.
    pub fn new(game: G) -> Self {
        Self {
            positions: [game.key()].into_iter().collect(),
            search: Search::new(Playout(game)),
            wins: [0; 2],
        }
    }

    /// Continues until every game has been played or the budget is spent.
    pub fn step(&mut self, budget: &mut Budget) -> Status {
        loop {
            let step = self.search.step_observed(budget, |event, Playout(game)| match event {
                Event::Place(_) => _ = self.positions.insert(game.key()),
                Event::Solution => match game.score().cmp(&0) {
                    Ordering::Greater => self.wins[Player::First as usize] += 1,
                    Ordering::Less => self.wins[Player::Second as usize] += 1,
                    Ordering::Equal => {}
                },
                Event::Prune(_) | Event::StepBack(_) => {}
            });
            match step {
                Step::Found => {}
                Step::Pending => return Status::Pending,
                Step::Done => return Status::Done,
            }
        }
    }

    /// Returns the number of games that have been played to their end so far.
    pub fn games(&self) -> u64 {
        self.search.counts().solutions
    }

    /// Returns the number of games that `player` has won so far. A final score above 0 is a win for
    /// [`Player::First`], and a score below 0 is a win for [`Player::Second`].
    pub fn wins(&self, player: Player) -> u64 {
        self.wins[player as usize]
    }

    /// Returns the number of nodes visited so far, including the root.
    pub fn nodes(&self) -> u64 {
        self.search.counts().visited
    }

    /// Returns the key of each distinct position so far, in the order in which they were first reached.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = &G::Key> {
        self.positions.iter()
    }
}

impl<G: Game> fmt::Debug for Census<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Census")
            .field("games", &self.games())
            .field("nodes", &self.nodes())
            .finish_non_exhaustive()
    }
}
