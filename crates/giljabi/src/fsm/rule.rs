//! One row of a table.

use alloc::vec::Vec;
use core::fmt::{self, Display};

/// When a machine goes to which state, and what it does on the way. `S` is a state, `C` a condition and `A` an action.
///
/// A rule matches if the machine is in its state, has been there long enough, and all its conditions are as it asks.
/// Where its next state is the present one:
///
/// - A rule from that very state fires like any other: it gives its action and restarts the clock. With
///   [`after`](Self::after), that repeats an action at an interval.
/// - A rule [from any state](Self::from_any) holds the machine where it is. Later rules are not tried, there is no
///   transition or action, and the clock runs on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rule<S, C, A = ()> {
    from: Option<S>,
    to: S,
    required: Vec<C>,
    forbidden: Vec<C>,
    least_ticks: u32,
    priority: i32,
    action: Option<A>,
}

impl<S, C, A> Rule<S, C, A> {
    /// A rule from one state to another, which always matches until it is given conditions.
    pub fn new(from: S, to: S) -> Self {
        Self { from: Some(from), ..Self::from_any(to) }
    }

    /// A rule from every state.
    pub fn from_any(to: S) -> Self {
        let (required, forbidden) = (Vec::new(), Vec::new());
        Self { from: None, to, required, forbidden, least_ticks: 0, priority: 0, action: None }
    }

    /// Adds a condition that must hold.
    #[must_use]
    pub fn when(mut self, condition: C) -> Self {
        self.required.push(condition);
        self
    }

    /// Adds a condition that must not hold.
    #[must_use]
    pub fn unless(mut self, condition: C) -> Self {
        self.forbidden.push(condition);
        self
    }

    /// Waits until the machine has been in its state for at least this long.
    #[must_use]
    pub fn after(self, ticks: u32) -> Self {
        Self { least_ticks: ticks, ..self }
    }

    /// Rules of a higher priority are tried first, and those of the same in their order. The default is 0.
    #[must_use]
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Sets what the unit should do when the rule fires.
    #[must_use]
    pub fn action(self, action: A) -> Self {
        Self { action: Some(action), ..self }
    }

    /// The state in which it applies, or `None` for any.
    pub fn from(&self) -> Option<&S> {
        self.from.as_ref()
    }

    /// The next state.
    pub fn to(&self) -> &S {
        &self.to
    }

    /// The conditions that must hold.
    pub fn required(&self) -> &[C] {
        &self.required
    }

    /// The conditions that must not hold.
    pub fn forbidden(&self) -> &[C] {
        &self.forbidden
    }

    /// The least time in the state.
    pub fn least_ticks(&self) -> u32 {
        self.least_ticks
    }

    /// Its [priority](Self::priority).
    pub fn rank(&self) -> i32 {
        self.priority
    }

    /// Its [action](Self::action), if it has one.
    pub fn action_taken(&self) -> Option<&A> {
        self.action.as_ref()
    }

    /// Each condition with the answer that the rule needs, in the order in which they are asked.
    pub(super) fn facts(&self) -> impl Iterator<Item = (&C, bool)> {
        let required = self.required.iter().map(|condition| (condition, true));
        required.chain(self.forbidden.iter().map(|condition| (condition, false)))
    }
}

/// Writes `lead` and then facts as in `armed and not hurt`, or nothing if there are none.
pub(super) fn write_facts(
    out: &mut impl fmt::Write,
    lead: &str,
    facts: impl Iterator<Item = (impl Display, bool)>,
) -> fmt::Result {
    facts.enumerate().try_for_each(|(number, (condition, holds))| {
        write!(
            out,
            "{}{}{condition}",
            if number == 0 { lead } else { " and " },
            if holds { "" } else { "not " }
        )
    })
}

/// A time in words.
pub(super) struct Ticks(pub(super) u32);

impl Display for Ticks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} tick{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}
