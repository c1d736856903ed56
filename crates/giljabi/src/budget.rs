//! Limits on how much work a call may do before it returns.

/// A limit on work. You can pass one budget to several resumable calls, and they share it.
///
/// Each small operation counts as a fixed amount of work: for example, taking a node from the open list,
/// computing the cost of a neighbour, scanning one machine word of cells, or extracting a waypoint. Work is
/// counted and not timed, so a search pauses at the same point on every machine.
///
/// ```
/// use giljabi::{Budget, Finder, Map, Outcome, Query};
/// let map = Map::new(500, 500)?;
/// let mut finder = Finder::new();
/// finder.start(&map, &Query::new((0, 0), (499, 300)))?;
/// let mut frame = Budget::work(100);
/// assert_eq!(finder.step(&map, &mut frame)?, Outcome::Pending);
/// assert!(frame.is_spent() && frame.spent() <= 100 + Budget::MAX_OVERRUN);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    spent: u64,
    /// Work goes on unchecked while `spent` is below this.
    limit: u64,
    #[cfg(feature = "std")]
    deadline: Option<std::time::Instant>,
}

impl Budget {
    /// The most work by which a call can exceed its budget, on any map. A call can exceed it because it
    /// always finishes the operation that it has begun.
    pub const MAX_OVERRUN: u64 = 256;

    /// Reading the clock costs as much as several units, so it is read once in this many.
    #[cfg(feature = "std")]
    const UNITS_PER_CLOCK_READ: u64 = 512;

    /// Creates a budget that allows the given amount of work.
    pub const fn work(units: u64) -> Self {
        Self {
            spent: 0,
            limit: units,
            #[cfg(feature = "std")]
            deadline: None,
        }
    }

    /// Creates a budget that never runs out.
    pub const fn unlimited() -> Self {
        Self::work(u64::MAX)
    }

    /// Creates a budget that runs out when `duration` of real time has passed, counted from now.
    ///
    /// **Do not use this in a lockstep game.** The result is the same on every machine, but the frame in
    /// which it arrives is not.
    #[cfg(feature = "std")]
    pub fn time(duration: core::time::Duration) -> Self {
        match std::time::Instant::now().checked_add(duration) {
            None => Self::unlimited(),
            deadline => Self { deadline, ..Self::work(Self::UNITS_PER_CLOCK_READ) },
        }
    }

    /// Returns the work spent so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Returns whether the budget has run out.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.spent >= self.limit
    }

    /// Records the given amount of work as spent, so that your own jobs can share the frame's budget.
    #[inline]
    pub fn spend(&mut self, units: u64) {
        self.spent = self.spent.saturating_add(units);
        #[cfg(feature = "std")]
        if self.is_spent() {
            self.extend_until_deadline();
        }
    }

    /// Spends one unit and returns true, unless none is left.
    #[inline]
    pub(crate) fn take_unit(&mut self) -> bool {
        let available = !self.is_spent();
        if available {
            self.spend(1);
        }
        available
    }

    /// Whether it is a budget of time.
    pub(crate) fn is_timed(&self) -> bool {
        #[cfg(feature = "std")]
        return self.deadline.is_some();
        #[cfg(not(feature = "std"))]
        false
    }

    /// Runs a job with half of what is left, and spends what the job has spent.
    pub(crate) fn with_half(&mut self, job: impl FnOnce(&mut Self)) {
        let mut half = Self::work(self.left().div_ceil(2));
        #[cfg(feature = "std")]
        if let Some(deadline) = self.deadline.filter(|_| !self.is_spent()) {
            half = Self::time(deadline.saturating_duration_since(std::time::Instant::now()) / 2);
        }
        job(&mut half);
        self.spend(half.spent);
    }

    /// The units that can be spent before the next check of the clock, or the end.
    pub(crate) fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    #[cfg(feature = "std")]
    #[cold]
    fn extend_until_deadline(&mut self) {
        if self.deadline.is_some_and(|deadline| std::time::Instant::now() < deadline) {
            self.limit = self.spent.saturating_add(Self::UNITS_PER_CLOCK_READ);
        }
    }
}

/// The state of a resumable job after a step. Jobs whose result is not a path return this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub enum Status {
    /// The job is complete.
    Done,
    /// The budget ran out. Call `step` again to continue.
    Pending,
    /// The map has changed since the job started. Start the job again.
    MapChanged,
}

crate::names::named!(Status, "status", {
    Done => "done",
    Pending => "pending",
    MapChanged => "map_changed",
});
