//! One solution, round given queens.

use alloc::{vec, vec::Vec};

use super::repair::Repair;
use super::tightest::Tightest;
use super::{Queens, check_size};
use crate::backtrack::{Search, Step};
use crate::budget::Budget;
use crate::error::{Error, Result};

const MAX_SIZE: u32 = 10_000_000;

/// Up to here the textbook search finds its first solution in milliseconds.
const MAX_LISTED: u32 = 20;

/// The work that each method does before the next has its turn.
const TURN: u64 = 1 << 16;

/// What [`complete`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Completion {
    /// The column of the queen in each row.
    Found(Vec<u32>),
    /// These two given queens attack each other. Each is a row and a column.
    Clash([u32; 2], [u32; 2]),
    /// The search has proved that there is no solution.
    Impossible,
    /// The budget ran out before there was a result.
    Undecided,
}

/// Finds a solution that includes the `given` queens, on a board of up to ten million rows. Each given queen
/// is a row and a column. The result is the same on every machine.
///
/// If no queen is given, the budget is not used. For up to 20 rows the result is the first solution of
/// [`Queens`], and for larger boards it comes from a formula.
///
/// Otherwise two methods take turns. A random repair is quick when the board has much free space, and an
/// exhaustive search can prove that there is no solution. The problem is NP-complete, so both can fail on a
/// crowded board of a hundred rows. The function gives up when the budget is spent. It checks the budget only
/// between turns and can exceed it by a lot, so do not call it inside a frame.
///
/// ```
/// use giljabi::Budget;
/// use giljabi::backtrack::queens::{Completion, complete};
///
/// assert_eq!(complete(4, &[[0, 2]], &mut Budget::unlimited())?, Completion::Found(vec![2, 0, 3, 1]));
/// assert_eq!(complete(4, &[[0, 0]], &mut Budget::unlimited())?, Completion::Impossible);
/// # Ok::<(), giljabi::Error>(())
/// ```
///
/// # Errors
/// The size is 0 or too large, or a given queen is off the board.
pub fn complete(size: u32, given: &[[u32; 2]], budget: &mut Budget) -> Result<Completion> {
    check_size("place", size, MAX_SIZE)?;
    if let Some(&[row, column]) = given.iter().find(|&&[row, column]| row >= size || column >= size) {
        return Err(Error::OffBoard { row, column, size });
    }
    Ok(match given {
        [] if size > MAX_LISTED => Completion::Found(staircases(size)),
        [] => Search::new(Queens::new(size)?).next().map_or(Completion::Impossible, Completion::Found),
        _ => match Remainder::new(size, given) {
            Ok(remainder) => remainder.fill(budget),
            Err([first, second]) => Completion::Clash(first, second),
        },
    })
}

/// Two staircases of knight's moves, on the odd columns and then the even ones. Where the size leaves 2 or 3 over
/// when divided by 6 they would share a diagonal, and a few queens change places.
fn staircases(size: u32) -> Vec<u32> {
    let [mut odd, mut even] = [1, 0].map(|first| (first..size).step_by(2).collect::<Vec<_>>());
    match size % 6 {
        2 => {
            even.swap(0, 1);
            even[2..].rotate_left(1);
        }
        3 => {
            odd.rotate_left(1);
            even.rotate_left(2);
        }
        _ => {}
    }
    [odd, even].concat()
}

/// What the given queens leave to be filled.
pub(super) struct Remainder<'a> {
    pub(super) size: u32,
    given: &'a [[u32; 2]],
    pub(super) rows: Vec<u32>,
    pub(super) columns: Vec<u32>,
    /// Whether a given queen holds each of the [`Remainder::diagonals`].
    pub(super) held: Vec<bool>,
}

impl<'a> Remainder<'a> {
    /// Fails with two queens that attack each other.
    fn new(size: u32, given: &'a [[u32; 2]]) -> Result<Self, [[u32; 2]; 2]> {
        let length = size as usize;
        let mut this =
            Self { size, given, rows: Vec::new(), columns: Vec::new(), held: vec![false; 4 * length] };
        let (mut column_in, mut is_taken) = (vec![None; length], vec![false; length]);
        for &queen @ [row, column] in given {
            if column_in[row as usize] == Some(column) {
                continue;
            }
            if column_in[row as usize].is_some() || is_taken[column as usize] || !this.is_open(row, column) {
                let attacks =
                    |&[y, x]: &[u32; 2]| y == row || x == column || y.abs_diff(row) == x.abs_diff(column);
                return Err([given.iter().copied().find(attacks).unwrap_or(queen), queen]);
            }
            (column_in[row as usize], is_taken[column as usize]) = (Some(column), true);
            for diagonal in this.diagonals(row, column) {
                this.held[diagonal] = true;
            }
        }
        this.rows.extend((0..size).filter(|&row| column_in[row as usize].is_none()));
        this.columns.extend((0..size).filter(|&column| !is_taken[column as usize]));
        Ok(this)
    }

    /// The numbers of the two diagonals through a square.
    #[inline]
    pub(super) fn diagonals(&self, row: u32, column: u32) -> [usize; 2] {
        [row + column, 3 * self.size + column - row].map(|diagonal| diagonal as usize)
    }

    /// Whether the square is on no given queen's diagonal.
    pub(super) fn is_open(&self, row: u32, column: u32) -> bool {
        self.diagonals(row, column).iter().all(|&diagonal| !self.held[diagonal])
    }

    fn has_dead_line(&self) -> bool {
        self.rows.iter().any(|&row| !self.columns.iter().any(|&column| self.is_open(row, column)))
            || self.columns.iter().any(|&column| !self.rows.iter().any(|&row| self.is_open(row, column)))
    }

    fn fill(&self, budget: &mut Budget) -> Completion {
        if self.has_dead_line() {
            return Completion::Impossible;
        }
        let mut repair = Repair::new(self);
        let mut exhaustive = Tightest::new(self).map(Search::new);
        // A step of the exhaustive search looks at every empty row, and a step of the repair at two.
        let steps = 8 * TURN / (self.rows.len() as u64 + 8);
        while !budget.is_spent() {
            budget.spend(2 * TURN);
            if let Some(search) = &mut exhaustive {
                match search.step(&mut Budget::work(steps)) {
                    Step::Found => {
                        return self.found(search.path().map(|&square| search.puzzle().on_board(square)));
                    }
                    Step::Done => return Completion::Impossible,
                    Step::Pending => {}
                }
            }
            if let Some(columns) = repair.run(TURN) {
                return self.found(self.rows.iter().zip(columns).map(|(&row, &column)| [row, column]));
            }
        }
        Completion::Undecided
    }

    fn found(&self, added: impl Iterator<Item = [u32; 2]>) -> Completion {
        let mut columns = vec![0; self.size as usize];
        for [row, column] in self.given.iter().copied().chain(added) {
            columns[row as usize] = column;
        }
        Completion::Found(columns)
    }
}
