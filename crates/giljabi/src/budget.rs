//! How much a call may do before it hands the frame back.

/// An allowance of work, shared by as many resumable calls as you pass it to.
///
/// A unit is one small, bounded piece of work: a node taken from the queue, a neighbour priced, a word of
/// cells scanned, a waypoint extracted. Units are counted, not timed, so a search pauses at the same point on
/// every machine.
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
    /// The most units by which a call can pass its budget, on any map: it finishes the piece of work that it
    /// has begun.
    pub const MAX_OVERRUN: u64 = 256;

    /// Reading the clock costs as much as several units, so it is read once in this many.
    #[cfg(feature = "std")]
    const UNITS_PER_CLOCK_READ: u64 = 512;

    /// An allowance of `units` of work.
    pub const fn work(units: u64) -> Self {
        Self {
            spent: 0,
            limit: units,
            #[cfg(feature = "std")]
            deadline: None,
        }
    }

    /// An allowance that never runs out.
    pub const fn unlimited() -> Self {
        Self::work(u64::MAX)
    }

    /// An allowance of wall-clock time from now.
    ///
    /// **Unfit for lockstep games**: the answer is the same, but the frame in which it arrives differs from
    /// machine to machine.
    #[cfg(feature = "std")]
    pub fn time(duration: core::time::Duration) -> Self {
        match std::time::Instant::now().checked_add(duration) {
            None => Self::unlimited(),
            deadline => Self { deadline, ..Self::work(Self::UNITS_PER_CLOCK_READ) },
        }
    }

    /// The units used so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Whether nothing is left.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.spent >= self.limit
    }

    /// Counts `units` of work, so that your own jobs can share the frame's allowance.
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

/// Where a resumable job that has no path for an answer stands after a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub enum Status {
    /// It is complete.
    Done,
    /// The budget ran out. Step again.
    Pending,
    /// The map is not as it was when the job started. Start again.
    MapChanged,
}
