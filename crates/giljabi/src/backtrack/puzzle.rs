//! What a user tells the engine.

/// A partial solution that grows by one choice at a time. The [module](super) has an example.
pub trait Puzzle {
    /// One way to extend the partial solution.
    type Choice: Clone;

    /// Calls `offer` with each choice that could come next, in the order in which to try them. If you always
    /// use the same order, a search gives the same result on every machine.
    fn choices(&self, offer: impl FnMut(Self::Choice));

    /// Extends the partial solution with `choice`.
    fn apply(&mut self, choice: &Self::Choice);

    /// Undoes `choice`, which is the latest choice that is still applied.
    fn undo(&mut self, choice: &Self::Choice);

    /// Returns whether the solution is complete. If it is, the search goes no deeper.
    ///
    /// The solution counts only if [`Puzzle::allows`] accepted each of its choices, and
    /// [`Puzzle::is_hopeless`] was `false` at every step.
    fn is_complete(&self) -> bool;

    /// Returns whether the search should try `choice`. Pruning here saves the calls of [`Puzzle::apply`] and
    /// [`Puzzle::undo`].
    fn allows(&self, choice: &Self::Choice) -> bool {
        let _ = choice;
        true
    }

    /// Returns whether it is impossible to complete the partial solution. The search calls this at the start
    /// and after each choice, so you only need to check what the latest choice changed.
    fn is_hopeless(&self) -> bool {
        false
    }

    /// Returns the cost of a complete solution, for [`Search::best`](super::Search::best). For a partial
    /// solution, it returns a lower bound: no way to complete it may cost less.
    ///
    /// The closer the bound is to the real cost, the more the search can prune. To maximise a value, return
    /// its negative.
    #[doc(alias = "bound")]
    fn least_cost(&self) -> i64 {
        0
    }
}
