//! What a user tells the engine.

/// A partial answer that grows by one choice at a time. The [module](super) has an example.
pub trait Puzzle {
    /// One way to extend the answer.
    type Choice: Clone;

    /// Calls `offer` with each choice that could come next, in the order in which to try them. Keep to one order,
    /// and a search gives the same answer on every machine.
    fn choices(&self, offer: impl FnMut(Self::Choice));

    /// Extends the answer.
    fn apply(&mut self, choice: &Self::Choice);

    /// Takes back `choice`, which is the latest one still applied.
    fn undo(&mut self, choice: &Self::Choice);

    /// Whether the answer is a solution. It counts only if nothing on the way was refused or hopeless, and the
    /// search goes no deeper.
    fn is_complete(&self) -> bool;

    /// Whether `choice` is worth applying. This prunes before the work of [`Puzzle::apply`] and [`Puzzle::undo`].
    fn allows(&self, choice: &Self::Choice) -> bool {
        let _ = choice;
        true
    }

    /// Whether no solution can grow from the answer. It is asked at the start and after each choice, so it need
    /// look only at what the latest one changed.
    fn is_hopeless(&self) -> bool {
        false
    }

    /// For [`Search::best`](super::Search::best): the cost of a complete answer, and of a partial one a figure
    /// that no solution grown from it can go below. The closer that is, the more is pruned. To maximise, negate.
    #[doc(alias = "bound")]
    fn least_cost(&self) -> i64 {
        0
    }
}
