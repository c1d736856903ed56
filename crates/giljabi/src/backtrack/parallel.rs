//! Subtrees on several threads.

use alloc::{vec, vec::Vec};
use core::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::search::apply_if_promising;
use super::{Counts, Puzzle, Search, Step};
use crate::budget::Budget;

/// The tree is cut where it is this wide, whatever the number of threads, or at the latest at this depth.
const SUBTREES: usize = 512;
const DEEPEST_CUT: usize = 64;

/// The work between two looks at what the other threads have found.
const SLICE: u64 = 4096;

/// Searches a puzzle's subtrees in parallel, on the current rayon pool. The results are the same as those of
/// a [`Search`], provided that [`Puzzle::undo`] restores everything that [`Puzzle::apply`] changed.
///
/// ```
/// use giljabi::backtrack::{Parallel, Search, queens::Queens};
///
/// let queens = Queens::new(8)?;
/// assert_eq!(Parallel::new(queens.clone()).count().solutions, 92);
/// assert_eq!(Parallel::new(queens.clone()).first(), Search::new(queens).next());
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Parallel<P: Puzzle> {
    puzzle: P,
    /// The choices that lead to each subtree, in the order of a search.
    stems: Vec<Vec<P::Choice>>,
    /// The nodes above the subtrees.
    above: Counts,
}

impl<P> Parallel<P>
where
    P: Puzzle<Choice: Send + Sync> + Clone + Sync,
{
    /// Creates a parallel search, and splits the top of the puzzle's tree into subtrees.
    pub fn new(puzzle: P) -> Self {
        let mut whole = Self { puzzle, stems: vec![Vec::new()], above: Counts::default() };
        for _ in 0..DEEPEST_CUT {
            if whole.stems.len() >= SUBTREES || !whole.deepen() {
                break;
            }
        }
        whole
    }

    /// Counts the solutions and the nodes.
    pub fn count(&self) -> Counts {
        let counts = self.in_each(|_, mut search| {
            while search.step(&mut Budget::unlimited()) == Step::Found {}
            search.counts()
        });
        counts.into_iter().fold(self.above, |sum, counts| sum + counts)
    }

    /// Returns every solution, in the order in which a [`Search`] finds them.
    pub fn all(&self) -> Vec<Vec<P::Choice>> {
        let found = self.in_each(|index, search| {
            search.map(|rest| self.stems[index].iter().cloned().chain(rest).collect()).collect::<Vec<_>>()
        });
        found.into_iter().flatten().collect()
    }

    /// Returns the first solution, or `None` if there is no solution.
    pub fn first(&self) -> Option<Vec<P::Choice>> {
        let earliest = AtomicUsize::new(usize::MAX);
        let found = self.in_each(|index, mut search| {
            while index < earliest.load(Ordering::Relaxed) {
                match search.step(&mut Budget::work(SLICE)) {
                    Step::Pending => {}
                    Step::Done => break,
                    Step::Found => {
                        earliest.fetch_min(index, Ordering::Relaxed);
                        return Some(self.solution(index, &search));
                    }
                }
            }
            None
        });
        found.into_iter().flatten().next()
    }

    /// Returns the cheapest solution and its cost, or `None` if there is no solution. If several are equally
    /// cheap, it returns the first. The threads share the best cost so far, and use it to prune.
    pub fn best(&self) -> Option<(Vec<P::Choice>, i64)> {
        let record: Mutex<Option<(i64, usize)>> = Mutex::new(None);
        let record = || record.lock().unwrap_or_else(PoisonError::into_inner);
        let found = self.in_each(|index, search| {
            let (mut search, mut best) = (search.improving(), None);
            loop {
                // A tie beats a record that a later subtree holds.
                let ceiling = record().and_then(|(cost, holder)| cost.checked_add((index < holder).into()));
                ceiling.into_iter().for_each(|ceiling| search.lower_ceiling(ceiling));
                match search.step(&mut Budget::work(SLICE)) {
                    Step::Pending => {}
                    Step::Done => return best,
                    Step::Found => {
                        let cost = search.puzzle().least_cost();
                        best = Some((self.solution(index, &search), cost));
                        let mut record = record();
                        *record = record.iter().copied().chain([(cost, index)]).min();
                    }
                }
            }
        });
        found.into_iter().flatten().min_by_key(|&(_, cost)| cost)
    }

    /// The result of `job` on each subtree, in order. They are also begun in order, so that the first solution and
    /// a good bound come as early as on one thread.
    fn in_each<R: Send>(&self, job: impl Fn(usize, Search<P>) -> R + Sync) -> Vec<R> {
        let stems = self.stems.iter().enumerate().par_bridge();
        let mut results: Vec<_> =
            stems.map(|(index, stem)| (index, job(index, Search::new(self.after(stem))))).collect();
        results.sort_unstable_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    fn solution(&self, index: usize, search: &Search<P>) -> Vec<P::Choice> {
        self.stems[index].iter().chain(search.path()).cloned().collect()
    }

    fn after(&self, stem: &[P::Choice]) -> P {
        let mut puzzle = self.puzzle.clone();
        stem.iter().for_each(|choice| puzzle.apply(choice));
        puzzle
    }

    /// Puts each subtree's children in its place, and returns whether any was not a leaf.
    fn deepen(&mut self) -> bool {
        let visited = self.above.visited;
        for stem in core::mem::take(&mut self.stems) {
            let mut puzzle = self.after(&stem);
            if puzzle.is_hopeless() || puzzle.is_complete() {
                self.stems.push(stem);
                continue;
            }
            self.above.visited += 1;
            let mut choices = Vec::new();
            puzzle.choices(|choice| choices.push(choice));
            for choice in choices {
                if apply_if_promising(&mut puzzle, &choice, None) {
                    puzzle.undo(&choice);
                    self.stems.push(stem.iter().cloned().chain([choice]).collect());
                } else {
                    self.above.pruned += 1;
                }
            }
        }
        self.above.visited > visited
    }
}
