//! What a search tells an observer, and what it counts.

/// One step of a [`Search`](super::Search) or a [`Minimax`](super::Minimax). With each event, the observer
/// also gets the puzzle or the game as it is after the event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<Choice> {
    /// The choice was applied, and the search is one level deeper.
    Place(Choice),
    /// The choice was pruned, together with its whole subtree. It is not applied.
    Prune(Choice),
    /// The choice was undone, and the search is one level higher.
    StepBack(Choice),
    /// The choices that are now applied form a solution, or end the game.
    Solution,
}

/// How much of its tree a search has explored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// The number of nodes visited: the root, and one for each [`Event::Place`].
    pub visited: u64,
    /// The number of branches that were pruned. They are not counted in `visited`.
    pub pruned: u64,
    /// The number of solutions found or, in a game, of final positions reached.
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
