//! One row of a table.

use alloc::vec::Vec;
use core::fmt::{self, Display};

/// A rule that says when a machine changes to which state, and which action it takes. `S` is the type of a
/// state, `C` of a condition and `A` of an action.
///
/// A rule matches if the machine is in the rule's `from` state, has been there long enough, and every
/// condition has the value that the rule needs. If the rule's next state is the current state, there are two
/// cases:
///
/// - A rule from that same state fires as usual: it gives its action and resets the time in the state. Use
///   this with [`after`](Self::after) to repeat an action at an interval.
/// - A rule [from any state](Self::from_any) keeps the machine in its state. Later rules are not tried, there
///   is no transition or action, and the time in the state is not reset.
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
    /// Creates a rule from one state to another. Until you add conditions, it always matches in that state.
    pub fn new(from: S, to: S) -> Self {
        Self { from: Some(from), ..Self::from_any(to) }
    }

    /// Creates a rule that applies in every state.
    pub fn from_any(to: S) -> Self {
        let (required, forbidden) = (Vec::new(), Vec::new());
        Self { from: None, to, required, forbidden, least_ticks: 0, priority: 0, action: None }
    }

    /// Adds a condition that must be true.
    #[must_use]
    pub fn when(mut self, condition: C) -> Self {
        self.required.push(condition);
        self
    }

    /// Adds a condition that must be false.
    #[must_use]
    pub fn unless(mut self, condition: C) -> Self {
        self.forbidden.push(condition);
        self
    }

    /// Makes the rule match only after the machine has been in its state for at least this many ticks.
    #[must_use]
    pub fn after(self, ticks: u32) -> Self {
        Self { least_ticks: ticks, ..self }
    }

    /// Sets the rule's priority. The default is 0. Rules of a higher priority are tried first, and rules of
    /// equal priority are tried in the order in which they were given.
    #[must_use]
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Sets what the unit should do when the rule fires.
    #[must_use]
    pub fn action(self, action: A) -> Self {
        Self { action: Some(action), ..self }
    }

    /// Returns the state in which the rule applies, or `None` if it applies in every state.
    pub fn from(&self) -> Option<&S> {
        self.from.as_ref()
    }

    /// The next state.
    pub fn to(&self) -> &S {
        &self.to
    }

    /// Returns the conditions that must be true.
    pub fn required(&self) -> &[C] {
        &self.required
    }

    /// Returns the conditions that must be false.
    pub fn forbidden(&self) -> &[C] {
        &self.forbidden
    }

    /// Returns the number of ticks that was set with [`after`](Self::after).
    pub fn least_ticks(&self) -> u32 {
        self.least_ticks
    }

    /// Returns the rule's [priority](Self::priority).
    pub fn rank(&self) -> i32 {
        self.priority
    }

    /// Returns the rule's [action](Self::action), or `None` if it has no action.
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
