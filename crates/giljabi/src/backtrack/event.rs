//! What a search tells an observer, and what it counts.

/// One moment of a [`Search`](super::Search) or a [`Minimax`](super::Minimax). The observer gets the puzzle or the
/// game with it, as the event leaves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<Choice> {
    /// The choice was applied, and the search is a level deeper.
    Place(Choice),
    /// The choice was cut off, with all that lies below it. It is not applied.
    Prune(Choice),
    /// The choice was undone, and the search is a level higher.
    StepBack(Choice),
    /// The choices now applied are a solution, or end the game.
    Solution,
}

/// How much of its tree a search has seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// The root, and a node for each [`Event::Place`].
    pub visited: u64,
    /// The branches that were cut off, which are not among the visited.
    pub pruned: u64,
    /// The solutions found, or the ends of the game reached.
    pub solutions: u64,
}

impl core::ops::Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            visited: self.visited + other.visited,
            pruned: self.pruned + other.pruned,
            solutions: self.solutions + other.solutions,
        }
    }
}
