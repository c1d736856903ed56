//! What each unit keeps, and the record of a change.

use core::fmt::{self, Display};

use super::Rule;
use super::rule::{Ticks, write_facts};

/// The state machine of one unit: its current state in a [`Table`](super::Table), and the time that it has
/// spent in that state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Machine<S> {
    state: S,
    ticks: u32,
}

impl<S> Machine<S> {
    /// Creates a machine that has been in `state` for `ticks` ticks.
    pub const fn new(state: S, ticks: u32) -> Self {
        Self { state, ticks }
    }

    /// Returns the current state.
    pub const fn state(&self) -> &S {
        &self.state
    }

    /// Returns the number of ticks spent in the current state. The count stops at `u32::MAX`.
    pub const fn ticks(&self) -> u32 {
        self.ticks
    }

    pub(super) fn wait(&mut self, ticks: u32) {
        self.ticks = self.ticks.saturating_add(ticks);
    }
}

/// A rule that has fired. Printing it gives an explanation, with rules numbered from 1:
/// `rule 2: chase -> idle after 30 ticks, because not enemy_seen; do sheathe`.
///
/// To explain it later, keep its [`index`](Self::index) and [`before`](Self::before), and pass them to
/// [`Table::transition`](super::Table::transition).
#[derive(Debug, PartialEq, Eq)]
pub struct Transition<'a, S, C, A> {
    pub(super) index: usize,
    pub(super) rule: &'a Rule<S, C, A>,
    pub(super) before: Machine<S>,
}

impl<'a, S, C, A> Transition<'a, S, C, A> {
    /// Returns the rule's index in [`Table::rules`](super::Table::rules), counted from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Returns the rule. Its conditions are the reasons why it fired.
    pub fn rule(&self) -> &'a Rule<S, C, A> {
        self.rule
    }

    /// The rule's action, if it has one.
    pub fn action(&self) -> Option<&'a A> {
        self.rule.action_taken()
    }

    /// Returns the state that the machine left, and the total time that it spent there.
    pub fn before(&self) -> &Machine<S> {
        &self.before
    }
}

// Deriving these would ask the same of conditions and actions, which are only borrowed.
impl<S: Clone, C, A> Clone for Transition<'_, S, C, A> {
    fn clone(&self) -> Self {
        Self { before: self.before.clone(), ..*self }
    }
}

impl<S: Copy, C, A> Copy for Transition<'_, S, C, A> {}

impl<S: Display, C: Display, A: Display> Display for Transition<'_, S, C, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { index, rule, before } = self;
        write!(f, "rule {}: {} -> {} after {}", index + 1, before.state, rule.to(), Ticks(before.ticks))?;
        if rule.least_ticks() > 0 {
            write!(f, " (at least {})", rule.least_ticks())?;
        }
        write_facts(f, ", because ", rule.facts())?;
        rule.action_taken().map_or(Ok(()), |action| write!(f, "; do {action}"))
    }
}
