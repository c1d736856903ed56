//! The engine: one depth-first loop with its own stack.

use alloc::vec::Vec;
use core::iter::FusedIterator;

use super::{Counts, Event, Puzzle};
use crate::budget::Budget;

/// Why [`Search::step`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub enum Step {
    /// The puzzle is now at a solution. Call `step` again to find the next one.
    Found,
    /// The budget ran out. Call `step` again to continue.
    Pending,
    /// There are no more solutions, and every choice has been undone.
    Done,
}

/// A depth-first search through the choices of a [`Puzzle`].
///
/// As an iterator it yields the choices of each solution, and it searches only when you ask for the next one.
/// Its stack is on the heap, so only memory limits the depth.
///
/// ```
/// use giljabi::Budget;
/// use giljabi::backtrack::{Search, Step, queens::Queens};
///
/// let mut search = Search::new(Queens::new(8)?);
/// while search.step(&mut Budget::work(100)) == Step::Pending {
///     // The rest of the frame goes here.
/// }
/// assert_eq!(search.puzzle().columns(), [0, 4, 7, 5, 2, 6, 1, 3]);
/// assert_eq!(search.count(), 91);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search<P: Puzzle> {
    puzzle: P,
    /// The choices at each node from the root to the current one, end to end.
    offered: Vec<P::Choice>,
    /// The place in `offered` of the current node's next choice.
    next: usize,
    trail: Vec<Fork>,
    counts: Counts,
    prunes: bool,
    /// With pruning off, how many levels the search is into a branch that it would have cut.
    astray: usize,
    improves: bool,
    /// What a solution must cost less than.
    ceiling: Option<i64>,
}

/// A node above the current one, as places in `offered`.
#[derive(Clone, Copy, Debug)]
struct Fork {
    taken: usize,
    end: usize,
}

impl<P: Puzzle> Search<P> {
    /// Creates a search that starts from the puzzle's current state.
    pub fn new(puzzle: P) -> Self {
        Self {
            puzzle,
            offered: Vec::new(),
            next: 0,
            trail: Vec::new(),
            counts: Counts::default(),
            prunes: true,
            astray: 0,
            improves: false,
            ceiling: None,
        }
    }

    /// Turns pruning on or off. It is on by default.
    ///
    /// Without pruning, the search also explores the hopeless branches, which shows how much pruning saves.
    /// The solutions are the same. The puzzle must then be able to apply every choice that it offers, and its
    /// tree must be finite.
    #[must_use]
    pub fn pruning(self, prunes: bool) -> Self {
        Self { prunes, ..self }
    }

    /// Turns on branch and bound: the search finds only solutions that are cheaper than all earlier ones,
    /// according to [`Puzzle::least_cost`]. The last solution is therefore the best. If you stop early, the
    /// latest solution is the best so far.
    #[must_use]
    pub fn improving(self) -> Self {
        Self { improves: true, ..self }
    }

    /// Returns the cheapest solution and its cost, or `None` if there is no solution. It uses branch and
    /// bound. If several solutions are equally cheap, it returns the first.
    pub fn best(self) -> Option<(Vec<P::Choice>, i64)> {
        let mut search = self.improving();
        search.by_ref().last().zip(search.ceiling)
    }

    /// Continues until the next solution is found, the search ends or the budget is spent. Trying a choice
    /// takes 1 work, and so does undoing one.
    pub fn step(&mut self, budget: &mut Budget) -> Step {
        self.step_observed(budget, |_, _| {})
    }

    /// Works like [`Search::step`], and also calls `observer` with each event. A budget of 1 gives one event,
    /// followed by [`Event::Solution`] if that event completed a solution.
    #[inline]
    pub fn step_observed(
        &mut self,
        budget: &mut Budget,
        mut observer: impl FnMut(Event<&P::Choice>, &P),
    ) -> Step {
        if self.counts.visited == 0 && self.begin(&mut observer) {
            return Step::Found;
        }
        loop {
            let allowance = budget.left();
            let mut left = allowance;
            let step = self.walk(&mut left, &mut observer);
            budget.spend(allowance - left);
            // A budget of time is renewed as it is spent.
            if step != Step::Pending || budget.is_spent() {
                return step;
            }
        }
    }

    /// The puzzle, with the choices of [`Search::path`] applied.
    pub fn puzzle(&self) -> &P {
        &self.puzzle
    }

    /// Returns the choices from the root to the current node. After [`Step::Found`], they are a solution.
    pub fn path(&self) -> impl ExactSizeIterator<Item = &P::Choice> + DoubleEndedIterator {
        self.trail.iter().map(|fork| &self.offered[fork.taken])
    }

    /// Returns how much of the tree the search has explored so far.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// From now on, cuts the branches that cannot cost less than `ceiling`.
    pub(super) fn lower_ceiling(&mut self, ceiling: i64) {
        self.ceiling = Some(self.ceiling.map_or(ceiling, |old| old.min(ceiling)));
    }

    /// Visits the root, and returns whether it is a solution.
    #[cold]
    fn begin(&mut self, observer: &mut impl FnMut(Event<&P::Choice>, &P)) -> bool {
        self.counts.visited = 1;
        self.astray = is_lost(&self.puzzle, self.ceiling).into();
        (self.astray == 0 || !self.prunes) && self.arrive(observer)
    }

    /// The loop itself, with the units of work that are `left`.
    #[inline(always)]
    fn walk(&mut self, left: &mut u64, observer: &mut impl FnMut(Event<&P::Choice>, &P)) -> Step {
        loop {
            if self.descend(left, observer) {
                if self.arrive(observer) {
                    return Step::Found;
                }
            } else if self.next == self.offered.len() && self.trail.is_empty() {
                return Step::Done;
            } else if *left == 0 {
                return Step::Pending;
            } else {
                *left -= 1;
                self.step_back(observer);
            }
        }
    }

    /// Prunes the node's choices up to one that it takes, and returns whether it came to one.
    #[inline(always)]
    fn descend(&mut self, left: &mut u64, observer: &mut impl FnMut(Event<&P::Choice>, &P)) -> bool {
        let untried = &self.offered[self.next..];
        let affordable = &untried[..(untried.len() as u64).min(*left) as usize];
        let (puzzle, ceiling) = (&mut self.puzzle, self.ceiling);
        let taken = if self.prunes {
            affordable.iter().position(|choice| {
                let is_taken = apply_if_promising(puzzle, choice, ceiling);
                if !is_taken {
                    observer(Event::Prune(choice), puzzle);
                }
                is_taken
            })
        } else {
            affordable.first().map(|choice| {
                let is_refused = self.astray > 0 || !puzzle.allows(choice);
                puzzle.apply(choice);
                self.astray += usize::from(is_refused || is_lost(puzzle, ceiling));
                0
            })
        };
        let pruned = taken.unwrap_or(affordable.len());
        self.counts.pruned += pruned as u64;
        self.next += pruned;
        *left -= pruned as u64;
        if taken.is_some() {
            *left -= 1;
            self.counts.visited += 1;
            self.trail.push(Fork { taken: self.next, end: self.offered.len() });
            self.next = self.offered.len();
            observer(Event::Place(&affordable[pruned]), puzzle);
        }
        taken.is_some()
    }

    /// Lists the choices at a new node, or returns true if it is a solution.
    #[inline(always)]
    fn arrive(&mut self, observer: &mut impl FnMut(Event<&P::Choice>, &P)) -> bool {
        if !self.puzzle.is_complete() {
            self.puzzle.choices(|choice| self.offered.push(choice));
            return false;
        }
        if self.astray > 0 {
            return false;
        }
        if self.improves {
            self.lower_ceiling(self.puzzle.least_cost());
        }
        self.counts.solutions += 1;
        observer(Event::Solution, &self.puzzle);
        true
    }

    #[inline(always)]
    fn step_back(&mut self, observer: &mut impl FnMut(Event<&P::Choice>, &P)) {
        let Some(fork) = self.trail.pop() else { return };
        self.offered.truncate(fork.end);
        self.next = fork.taken + 1;
        self.astray = self.astray.saturating_sub(1);
        self.puzzle.undo(&self.offered[fork.taken]);
        observer(Event::StepBack(&self.offered[fork.taken]), &self.puzzle);
    }
}

#[inline(always)]
fn is_lost(puzzle: &impl Puzzle, ceiling: Option<i64>) -> bool {
    puzzle.is_hopeless() || ceiling.is_some_and(|ceiling| puzzle.least_cost() >= ceiling)
}

/// Applies the choice and returns true, unless it is to be pruned.
#[inline(always)]
pub(super) fn apply_if_promising<P: Puzzle>(
    puzzle: &mut P,
    choice: &P::Choice,
    ceiling: Option<i64>,
) -> bool {
    if !puzzle.allows(choice) {
        return false;
    }
    puzzle.apply(choice);
    let is_lost = is_lost(puzzle, ceiling);
    if is_lost {
        puzzle.undo(choice);
    }
    !is_lost
}

impl<P: Puzzle> Iterator for Search<P> {
    type Item = Vec<P::Choice>;

    fn next(&mut self) -> Option<Self::Item> {
        (self.step(&mut Budget::unlimited()) == Step::Found).then(|| self.path().cloned().collect())
    }

    /// Counts the solutions that are left, without copying them.
    fn count(mut self) -> usize {
        core::iter::from_fn(|| (self.step(&mut Budget::unlimited()) == Step::Found).then_some(())).count()
    }
}

impl<P: Puzzle> FusedIterator for Search<P> {}
