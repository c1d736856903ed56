//! The rules together, and stepping a machine by them.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{Machine, Rule, Transition};
use crate::Result;
use crate::error::check_count;

/// As many as a `u8` numbers.
pub(super) const MAX_CONDITIONS: usize = 256;

/// What is known of each condition, by its number.
pub(super) type Answers = [Option<bool>; MAX_CONDITIONS];

/// A rule with its states and conditions numbered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Row {
    pub(super) index: usize,
    pub(super) from: Option<usize>,
    pub(super) to: usize,
    pub(super) facts: Vec<(u8, bool)>,
}

/// An initial state and a list of [`Rule`]s, shared by all the units that behave in the same way. `S` is the
/// type of a state, `C` of a condition and `A` of an action.
///
/// If no rule has an action, write the table's type and leave out `A`:
///
/// ```
/// use giljabi::fsm::{Rule, Table};
/// let door: Table<&str, &str> = Table::new("shut", [Rule::new("shut", "open").when("pushed")])?;
/// assert_eq!(door.states(), ["shut", "open"]);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "FSM", alias = "StateMachine")]
pub struct Table<S, C, A = ()> {
    states: Vec<S>,
    rules: Vec<Rule<S, C, A>>,
    /// In the order in which they are tried.
    pub(super) rows: Vec<Row>,
}

impl<S, C, A> Table<S, C, A> {
    /// The most rules in a table.
    pub const MAX_RULES: usize = 4096;
    /// The most states in a table.
    pub const MAX_STATES: usize = 4096;

    /// The state in which a machine starts.
    pub fn initial(&self) -> &S {
        &self.states[0]
    }

    /// Returns each state once: first the initial state, then the states that appear in rules, and then any
    /// others from [`Self::declare`].
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The rules, in the order in which they were given.
    pub fn rules(&self) -> &[Rule<S, C, A>] {
        &self.rules
    }

    /// Rebuilds a transition from its [`index`](Transition::index) and [`before`](Transition::before), so
    /// that you can explain it later. Returns `None` if there is no rule with that index.
    pub fn transition(&self, index: usize, before: Machine<S>) -> Option<Transition<'_, S, C, A>> {
        Some(Transition { index, rule: self.rules.get(index)?, before })
    }
}

impl<S: Clone + PartialEq, C, A> Table<S, C, A> {
    /// Creates a table whose machines start in `initial`.
    ///
    /// # Errors
    /// There are more than 4,096 rules, 4,096 states or 256 different conditions.
    pub fn new(initial: S, rules: impl IntoIterator<Item = Rule<S, C, A>>) -> Result<Self>
    where
        C: PartialEq,
    {
        let rules: Vec<_> = rules.into_iter().collect();
        check_count("rules", rules.len(), Self::MAX_RULES)?;
        let (mut states, mut conditions) = (alloc::vec![initial], Vec::new());
        let mut rows = Vec::with_capacity(rules.len());
        for (index, rule) in rules.iter().enumerate() {
            let mut state = |state| number(&mut states, state, "states", Self::MAX_STATES);
            let (from, to) = (rule.from().map(&mut state).transpose()?, state(rule.to())?);
            let facts = rule.facts().map(|(condition, holds)| {
                Ok((number(&mut conditions, &condition, "conditions", MAX_CONDITIONS)? as u8, holds))
            });
            rows.push(Row { index, from, to, facts: facts.collect::<Result<_>>()? });
        }
        rows.sort_by_key(|row| Reverse(rules[row.index].rank()));
        Ok(Self { states, rules, rows })
    }

    /// Adds states that may not appear in any rule, so that [`Self::check`] and the diagrams include them.
    ///
    /// # Errors
    /// There would be more than 4,096 states.
    pub fn declare(mut self, states: impl IntoIterator<Item = S>) -> Result<Self> {
        for state in states {
            number(&mut self.states, &state, "states", Self::MAX_STATES)?;
        }
        Ok(self)
    }

    /// Returns a new machine in the initial state.
    pub fn start(&self) -> Machine<S> {
        Machine::new(self.initial().clone(), 0)
    }

    /// Adds `elapsed` ticks to the machine's time in its state, and fires the first rule that matches. Rules
    /// are tried by priority, and then in the order in which they were given.
    ///
    /// If no rule matches, the state does not change and the result is `None`. [`Rule`] explains what happens
    /// if a rule's next state is the current state.
    ///
    /// `holds` returns whether a condition is true. It is called only for the conditions that are needed, and
    /// at most once for each. No memory is allocated, unless cloning a state allocates.
    pub fn step(
        &self,
        machine: &mut Machine<S>,
        elapsed: u32,
        mut holds: impl FnMut(&C) -> bool,
    ) -> Option<Transition<'_, S, C, A>> {
        machine.wait(elapsed);
        let state = self.states.iter().position(|state| state == machine.state());
        let mut answers: Answers = [None; _];
        let row = self.rows.iter().filter(|row| row.from.is_none() || row.from == state).find(|row| {
            let rule = &self.rules[row.index];
            machine.ticks() >= rule.least_ticks()
                && row.facts.iter().zip(rule.facts()).all(|(&(number, wanted), (condition, _))| {
                    *answers[usize::from(number)].get_or_insert_with(|| holds(condition)) == wanted
                })
        })?;
        if row.from.is_none() && Some(row.to) == state {
            return None;
        }
        let rule = &self.rules[row.index];
        let before = core::mem::replace(machine, Machine::new(rule.to().clone(), 0));
        Some(Transition { index: row.index, rule, before })
    }
}

/// The place of `item` in `known`, to which it is added if it is new.
fn number<T: Clone + PartialEq>(
    known: &mut Vec<T>,
    item: &T,
    what: &'static str,
    limit: usize,
) -> Result<usize> {
    if let Some(place) = known.iter().position(|other| other == item) {
        return Ok(place);
    }
    check_count(what, known.len() + 1, limit)?;
    known.push(item.clone());
    Ok(known.len() - 1)
}
