//! Counting the solutions without listing them.
//!
//! The work is cut into [`Cross`]es, one for each eight that the symmetries map onto each other. The rows that a cross
//! leaves are searched by [`sweep`], many boards at a time.

mod cross;
mod sweep;
mod vectors;
#[cfg(all(feature = "std", target_arch = "x86_64"))]
mod x86;

use alloc::vec::Vec;
use core::ops::Add;

#[cfg(feature = "rayon")]
use rayon::prelude::*;

use cross::Cross;
use sweep::Kernel;
pub use vectors::Vectors;

use super::board::Lines;
use super::check_size;
use crate::error::{Error, Result};

/// A board with more empty rows than this is split, so that progress is reported many times a second.
const MAX_ROWS_AT_ONCE: u32 = 14;

/// A count of solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The number of all solutions.
    pub solutions: u64,
    /// The number of solutions when rotations and reflections count as the same solution.
    pub distinct: u64,
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { solutions: self.solutions + other.solutions, distinct: self.distinct + other.distinct }
    }
}

/// Counts the N-queens solutions for one size of board. With the `rayon` feature, it uses the current thread
/// pool.
///
/// ```
/// use giljabi::backtrack::queens::Counter;
///
/// let [first, second] = [Counter::new(8)?.part(1, 2)?, Counter::new(8)?.part(2, 2)?];
/// let whole = first.count() + second.count();
/// assert_eq!((whole.solutions, whole.distinct), (92, 12));
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Counter {
    size: u32,
    part: u32,
    parts: u32,
    kernel: Kernel,
    rows_at_once: u32,
}

impl Counter {
    /// The largest board. The count for the next size would not fit in 64 bits.
    pub const MAX_SIZE: u32 = 28;

    /// Creates a counter for a board of `size` by `size` squares. It uses the widest vector instructions that
    /// the processor has.
    ///
    /// # Errors
    /// The size is 0 or above [`Counter::MAX_SIZE`].
    pub fn new(size: u32) -> Result<Self> {
        check_size("count", size, Self::MAX_SIZE)?;
        let kernel = Vectors::ALL.iter().rev().find_map(|vectors| vectors.kernel()).unwrap_or(sweep::advance);
        Ok(Self { size, part: 1, parts: 1, kernel, rows_at_once: MAX_ROWS_AT_ONCE })
    }

    /// Splits the count into `parts` parts, numbered from 1, and counts only `part`. The tallies of all the
    /// parts add up to the total.
    ///
    /// A part's tally is the same on every machine, with any vector instructions and any number of threads.
    /// Count all the parts with the same release of this crate, because the split may change.
    ///
    /// # Errors
    /// `part` is not from 1 to `parts`.
    pub fn part(self, part: u32, parts: u32) -> Result<Self> {
        if (1..=parts).contains(&part) {
            Ok(Self { part, parts, ..self })
        } else {
            Err(Error::NoSuchPart { part, parts })
        }
    }

    /// Sets which vector instructions to use. This affects only speed.
    ///
    /// # Errors
    /// The instructions are not [available](Vectors::is_available).
    pub fn vectors(self, vectors: Vectors) -> Result<Self> {
        let refusal = Error::Unsupported { what: vectors.name(), because: "this processor or this build" };
        Ok(Self { kernel: vectors.kernel().ok_or(refusal)?, ..self })
    }

    /// Counts the solutions.
    pub fn count(&self) -> Tally {
        self.count_observed(|_| {})
    }

    /// Counts the solutions and reports progress. Whenever a piece of the work is finished, it calls
    /// `observer` with that piece's fraction of the whole. The fractions add up to 1. `observer` may be
    /// called from any thread.
    pub fn count_observed(&self, observer: impl Fn(f64) + Sync) -> Tally {
        let crosses = cross::share(self.size, self.part, self.parts);
        if crosses.is_empty() {
            observer(1.0);
            // One queen alone makes no cross.
            let alone = u64::from(self.size == 1 && self.part == 1);
            return Tally { solutions: alone, distinct: alone };
        }
        let fraction = 1.0 / crosses.len() as f64;
        sum(&crosses, |cross: &Cross| cross.tally(self.completions(cross.lines(), fraction, &observer)))
    }

    fn completions(&self, held: Lines, fraction: f64, observer: &(impl Fn(f64) + Sync)) -> u64 {
        let (row, mut boards) = (held.rows.trailing_ones(), Vec::new());
        if self.size - held.rows.count_ones() > self.rows_at_once {
            let squares = (0..self.size).map(|column| [row, column]);
            boards.extend(squares.filter(|&square| held.is_safe(square)).map(|square| held.with(square)));
        }
        if boards.is_empty() {
            let count = sweep::completions(self.size, held, self.kernel);
            observer(fraction);
            return count;
        }
        sum(&boards, |&board| self.completions(board, fraction / boards.len() as f64, observer))
    }
}

fn sum<T: Sync, Sum: Add<Output = Sum> + Default + Send>(
    items: &[T],
    job: impl Fn(&T) -> Sum + Sync + Send,
) -> Sum {
    #[cfg(feature = "rayon")]
    return items.par_iter().with_max_len(1).map(job).reduce(Sum::default, Add::add);
    #[cfg(not(feature = "rayon"))]
    items.iter().map(job).fold(Sum::default(), Add::add)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backtrack::queens::Queens;
    use crate::backtrack::{Puzzle, Search};

    /// No whole count in a test reaches the highest bits.
    #[test]
    fn every_kernel_agrees_with_the_engine_on_the_widest_board() {
        let (mut board, mut held) = (Queens::new(Counter::MAX_SIZE).unwrap(), Lines::default());
        for row in 0..13 {
            board.apply(&(2 * row + 1));
            held = held.with([row, 2 * row + 1]);
        }
        let expected = Search::new(board).count() as u64;
        assert!(expected > 0);
        for kernel in Vectors::ALL.iter().filter_map(|vectors| vectors.kernel()) {
            assert_eq!(sweep::completions(Counter::MAX_SIZE, held, kernel), expected);
        }
    }

    /// Otherwise only boards that take seconds are split.
    #[test]
    fn splitting_a_board_keeps_its_count_and_its_fractions() {
        let done = std::sync::Mutex::new(0.0);
        let counter = Counter { rows_at_once: 4, ..Counter::new(11).unwrap() };
        let tally = counter.count_observed(|fraction| *done.lock().unwrap() += fraction);
        assert_eq!(tally, Tally { solutions: 2680, distinct: 341 });
        assert!((*done.lock().unwrap() - 1.0).abs() < 1e-9);
    }
}
