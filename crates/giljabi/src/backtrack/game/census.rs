//! Every way in which a game can go.

use core::cmp::Ordering;
use core::fmt;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Game, Player};
use crate::backtrack::{Event, Puzzle, Search, Step};
use crate::budget::{Budget, Status};

/// Plays out every game from a position, and counts. Every line of play must end.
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
    /// A count that starts from the game as it stands.
    pub fn new(game: G) -> Self {
        Self {
            positions: [game.key()].into_iter().collect(),
            search: Search::new(Playout(game)),
            wins: [0; 2],
        }
    }

    /// Goes on until every game is played or the budget is spent.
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

    /// The games played to their end so far.
    pub fn games(&self) -> u64 {
        self.search.counts().solutions
    }

    /// How many of them ended with the score on this player's side of 0.
    pub fn wins(&self, player: Player) -> u64 {
        self.wins[player as usize]
    }

    /// The nodes of the tree so far, with the root.
    pub fn nodes(&self) -> u64 {
        self.search.counts().visited
    }

    /// The key of each position so far, once, in the order in which they were met.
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
