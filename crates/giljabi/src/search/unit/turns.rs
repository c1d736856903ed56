//! Time in a search over several turns, in which the points that a turn leaves unspent are lost.

/// The points of one turn, in raw fixed point.
///
/// A time is one number: `points + 1` for each turn that has ended, and then the points spent in the present one. So a
/// lower time has fewer turns or more points left, and a move never takes less time than it costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PerTurn(pub(crate) u64);

impl PerTurn {
    /// How many turns have ended.
    #[inline]
    pub(crate) fn turn(self, time: u64) -> u64 {
        time / (self.0 + 1)
    }

    #[inline]
    pub(crate) fn spent(self, time: u64) -> u64 {
        time % (self.0 + 1)
    }

    /// The time after a move that is made in the present turn, if the points suffice.
    #[inline]
    pub(crate) fn now(self, time: u64, cost: u64) -> Option<u64> {
        (cost <= self.0 - self.spent(time)).then(|| time.saturating_add(cost))
    }

    /// The same for a move that waits for the next turn.
    #[inline]
    pub(crate) fn next(self, time: u64, cost: u64) -> Option<u64> {
        (cost <= self.0).then(|| (time - self.spent(time)).saturating_add(self.0 + 1).saturating_add(cost))
    }
}
