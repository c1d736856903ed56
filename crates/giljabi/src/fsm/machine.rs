//! What each unit keeps, and the record of a change.

use core::fmt::{self, Display};

use super::Rule;
use super::rule::{Ticks, write_facts};

/// One unit's place in a [`Table`](super::Table): a state, and the time spent in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Machine<S> {
    state: S,
    ticks: u32,
}

impl<S> Machine<S> {
    /// A machine that has been in `state` for `ticks`.
    pub const fn new(state: S, ticks: u32) -> Self {
        Self { state, ticks }
    }

    /// The present state.
    pub const fn state(&self) -> &S {
        &self.state
    }

    /// The time in that state. It stops at `u32::MAX`.
    pub const fn ticks(&self) -> u32 {
        self.ticks
    }

    pub(super) fn wait(&mut self, ticks: u32) {
        self.ticks = self.ticks.saturating_add(ticks);
    }
}

/// A rule that fired. It prints as its explanation, with rules numbered from 1:
/// `rule 2: chase -> idle after 30 ticks, because not enemy_seen; do sheathe`.
///
/// To explain it later, keep its [`index`](Self::index) and [`before`](Self::before) for
/// [`Table::transition`](super::Table::transition).
#[derive(Debug, PartialEq, Eq)]
pub struct Transition<'a, S, C, A> {
    pub(super) index: usize,
    pub(super) rule: &'a Rule<S, C, A>,
    pub(super) before: Machine<S>,
}

impl<'a, S, C, A> Transition<'a, S, C, A> {
    /// The rule's place in [`Table::rules`](super::Table::rules), from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The rule. Its conditions are the facts on which it fired.
    pub fn rule(&self) -> &'a Rule<S, C, A> {
        self.rule
    }

    /// The rule's action, if it has one.
    pub fn action(&self) -> Option<&'a A> {
        self.rule.action_taken()
    }

    /// The state that was left, and the whole time spent in it.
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
