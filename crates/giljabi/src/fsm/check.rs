//! Finds the parts of a table that can never come into play.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt::{self, Display};

use super::Table;
use super::table::{Answers, Row};

/// How many facts a check may look at. Whether rules cover another is as hard as satisfiability, so a contrived
/// table could take for ever.
const WORK: u64 = 100_000_000;

/// A likely mistake that [`Table::check`] found. A `rule` is an index into [`Table::rules`], counted from 0.
/// When a flaw is printed, rules are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw<S> {
    /// No sequence of rules leads from the initial state to this state.
    #[non_exhaustive]
    Unreachable {
        /// The state.
        state: S,
    },
    /// The rule never fires, because whenever it matches, a rule that is tried before it matches too.
    #[non_exhaustive]
    Shadowed {
        /// The rule.
        rule: usize,
        /// The earlier rules that together cover all its cases.
        by: Vec<usize>,
    },
    /// The rule never fires, because it needs the same condition to be both true and false.
    #[non_exhaustive]
    Contradictory {
        /// The rule.
        rule: usize,
    },
}

impl<S: Display> Display for Flaw<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreachable { state } => write!(f, "the state {state} is never reached"),
            Self::Shadowed { rule, by } => {
                write!(f, "rule {} never fires: ", rule + 1)?;
                for (place, other) in by.iter().enumerate() {
                    write!(f, "{} {}", if place == 0 { "rule" } else { " or" }, other + 1)?;
                }
                f.write_str(" always comes first")
            }
            Self::Contradictory { rule } => {
                write!(f, "rule {} never fires: it needs a condition both to hold and not to hold", rule + 1)
            }
        }
    }
}

impl<S: Clone, C, A> Table<S, C, A> {
    /// Returns the rules that can never fire, followed by the states that can never be reached.
    ///
    /// Every reported flaw is real, but some flaws can be missed. The check treats conditions as independent,
    /// so it cannot find a flaw that depends on their meaning. It also stops after about a hundred million
    /// steps, which only an artificial table needs.
    pub fn check(&self) -> Vec<Flaw<S>> {
        let mut prover = Prover { answers: [None; _], work: WORK };
        let is_possible: Vec<bool> = self.rows.iter().map(|row| prover.suppose(row)).collect();
        // For each row, the rules that shadow it, until a state is found in which they don't.
        let mut shadows = vec![Some(BTreeSet::new()); self.rows.len()];
        let mut exits = vec![Vec::new(); self.states().len()];
        let wait = |row: &Row| self.rules()[row.index].least_ticks();

        for (state, exits) in exits.iter_mut().enumerate() {
            let mut earlier: Vec<&Row> = Vec::new();
            for (place, row) in self.rows.iter().enumerate() {
                if !is_possible[place] || row.from.is_some_and(|from| from != state) {
                    continue;
                }
                // A rule has the fewest rivals at the moment when its own wait ends.
                let rivals = earlier.iter().copied().filter(|rival| wait(rival) <= wait(row));
                let mut by = Vec::new();
                if prover.spend(earlier.len())
                    && prover.suppose(row)
                    && prover.covers(rivals.collect(), &mut by)
                {
                    shadows[place].iter_mut().for_each(|shadow| shadow.extend(&by));
                } else {
                    shadows[place] = None;
                    exits.push(row.to as u16);
                    earlier.push(row);
                }
            }
        }

        let mut flaws = vec![None; self.rows.len()];
        for ((row, is_possible), shadow) in self.rows.iter().zip(is_possible).zip(shadows) {
            let rule = row.index;
            flaws[rule] = if is_possible {
                shadow.map(|by| Flaw::Shadowed { rule, by: by.into_iter().collect() })
            } else {
                Some(Flaw::Contradictory { rule })
            };
        }
        let unreached = self.states().iter().zip(reached(&exits)).filter(|&(_, is_reached)| !is_reached);
        let unreached = unreached.map(|(state, _)| Flaw::Unreachable { state: state.clone() });
        flaws.into_iter().flatten().chain(unreached).collect()
    }
}

/// Which states the first leads to.
fn reached(exits: &[Vec<u16>]) -> Vec<bool> {
    let mut is_reached = vec![false; exits.len()];
    let mut open = vec![0];
    while let Some(state) = open.pop() {
        if !core::mem::replace(&mut is_reached[state], true) {
            open.extend(exits[state].iter().map(|&next| usize::from(next)));
        }
    }
    is_reached
}

struct Prover {
    answers: Answers,
    work: u64,
}

impl Prover {
    /// Whether there was that much work left.
    fn spend(&mut self, work: usize) -> bool {
        self.work = self.work.saturating_sub(work as u64);
        self.work > 0
    }

    /// Takes the row's facts, and no others, as given. Returns whether they agree with each other.
    fn suppose(&mut self, row: &Row) -> bool {
        self.spend(row.facts.len());
        self.answers = [None; _];
        row.facts
            .iter()
            .all(|&(number, holds)| *self.answers[usize::from(number)].get_or_insert(holds) == holds)
    }

    /// Whether one of `rivals` is proved to match however the open conditions fall. Adds those that it used to `by`.
    fn covers(&mut self, mut rivals: Vec<&Row>, by: &mut Vec<usize>) -> bool {
        if !self.spend(rivals.iter().map(|rival| 1 + rival.facts.len()).sum()) {
            return false;
        }
        let answer = |number: u8| self.answers[usize::from(number)];
        rivals.retain(|rival| rival.facts.iter().all(|&(number, holds)| answer(number) != Some(!holds)));
        let is_open = |fact: &&(u8, bool)| answer(fact.0).is_none();
        let Some(closest) = rivals.iter().min_by_key(|rival| rival.facts.iter().filter(is_open).count())
        else {
            return false;
        };
        let Some(&(number, holds)) = closest.facts.iter().find(is_open) else {
            by.push(closest.index);
            return true;
        };
        // Defying the closest rival first is the quickest way to a case that none takes.
        let is_covered = [!holds, holds].into_iter().all(|answer| {
            self.answers[usize::from(number)] = Some(answer);
            self.covers(rivals.clone(), by)
        });
        self.answers[usize::from(number)] = None;
        is_covered
    }
}
