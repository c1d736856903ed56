//! The eight symmetries.
//!
//! Every symmetry maps the two rows and two columns nearest to the middle onto each other. So of the eight ways to turn
//! the queens on those lines, only one need be searched. Queens near the middle also attack the most squares, which
//! leaves a smaller tree than starting from the edges does.

use alloc::vec::Vec;

use super::Tally;
use crate::backtrack::queens::board::Lines;

type Square = [u32; 2];

/// The queens on the four lines.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cross {
    size: u32,
    /// The columns of the queens in the upper and the lower row, then the rows of those in the left and the right
    /// column. A queen where two lines meet is here twice.
    along: [u32; 4],
}

/// The crosses that one share of the work counts.
pub(super) fn share(size: u32, part: u32, parts: u32) -> Vec<Cross> {
    let mut crosses = Vec::new();
    for upper in 0..size.div_ceil(2) {
        // Some symmetry brings any of the four first, so in the least cross none is nearer an edge.
        let others = || upper..size - upper;
        for (lower, left) in others().flat_map(|lower| others().map(move |left| (lower, left))) {
            let row = others().map(|right| Cross { size, along: [upper, lower, left, right] });
            crosses.extend(row.filter(|cross| size > 1 && cross.is_legal() && cross.is_least()));
        }
    }
    // Dealt from the largest down, and back and forth, the shares come out even.
    crosses.sort_by_cached_key(|cross| core::cmp::Reverse(cross.weight()));
    let (parts, place) = (u64::from(parts), u64::from(part - 1));
    let is_ours = |index: u64| [place, 2 * parts - 1 - place].contains(&(index % (2 * parts)));
    let mut ours: Vec<_> = (0u64..).zip(crosses).filter(|&(index, _)| is_ours(index)).collect();
    // With large and small mixed, the work done so far foretells the time left.
    ours.sort_unstable_by_key(|&(index, _)| index.reverse_bits());
    ours.into_iter().map(|(_, cross)| cross).collect()
}

impl Cross {
    fn queens(self) -> [Square; 4] {
        let ([upper, lower, left, right], near) = (self.along, self.size / 2 - 1);
        let far = self.size - 1 - near;
        [[near, upper], [far, lower], [left, near], [right, far]]
    }

    pub(super) fn lines(self) -> Lines {
        self.queens().into_iter().fold(Lines::default(), Lines::with)
    }

    fn is_legal(self) -> bool {
        let (queens, mut held) = (self.queens(), Lines::default());
        (0..4).all(|index| {
            let fits = held.is_safe(queens[index]) || queens[..index].contains(&queens[index]);
            held = held.with(queens[index]);
            fits
        })
    }

    /// A quarter turn clockwise.
    fn turned(self) -> Self {
        let ([upper, lower, left, right], last) = (self.along, self.size - 1);
        Self { along: [last - left, last - right, lower, upper], ..self }
    }

    fn transposed(self) -> Self {
        let [upper, lower, left, right] = self.along;
        Self { along: [left, right, upper, lower], ..self }
    }

    fn is_least(self) -> bool {
        let mut turns = core::iter::successors(Some(self), |cross| Some(cross.turned())).take(4);
        turns.all(|cross| self <= cross && self <= cross.transposed())
    }

    /// A guess at the size of its tree: the product of the safe squares in each empty row.
    fn weight(self) -> u128 {
        let held = self.lines();
        let rows = (0..self.size).filter(|row| held.rows >> row & 1 == 0);
        rows.map(|row| u128::from((!held.attacks(row) << (32 - self.size)).count_ones())).product()
    }

    /// What this cross and its images add to the count, if it has so many completions.
    ///
    /// No reflection maps two or more queens onto themselves, but a turn may. Then it also maps the completions onto
    /// each other, and Burnside's lemma gives the number of classes from those that each turn leaves as they are.
    pub(super) fn tally(self, completions: u64) -> Tally {
        let unmoved = |quarters| symmetric_completions(self.size, self.lines(), quarters);
        let (turns, unmoved) = if self.turned() == self {
            (4, unmoved(2) + 2 * unmoved(1))
        } else if self.turned().turned() == self {
            (2, unmoved(2))
        } else {
            (1, 0)
        };
        Tally { solutions: completions * (8 / turns), distinct: (completions + unmoved) / turns }
    }
}

/// Counts the completions that look the same after so many quarter turns, as the queens in `held` do.
fn symmetric_completions(size: u32, held: Lines, quarters: usize) -> u64 {
    let row = held.rows.trailing_ones();
    if row == size {
        return 1;
    }
    let with_images = |square: Square| {
        let images = core::iter::successors(Some(square), |&[row, column]| Some([column, size - 1 - row]));
        let others = images.step_by(quarters).skip(1).take_while(|&image| image != square);
        let mut queens = core::iter::once(square).chain(others);
        queens.try_fold(held, |held, queen| held.is_safe(queen).then(|| held.with(queen)))
    };
    let boards = (0..size).filter_map(|column| with_images([row, column]));
    boards.map(|held| symmetric_completions(size, held, quarters)).sum()
}
