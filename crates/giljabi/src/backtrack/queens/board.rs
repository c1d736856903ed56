//! The textbook search.

use super::check_size;
use crate::backtrack::Puzzle;
use crate::error::Result;

const MAX_SIZE: usize = Queens::MAX_SIZE as usize;

/// The lines that some queens hold on a board of up to 32 by 32, a bit each.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lines {
    pub(super) rows: u32,
    pub(super) columns: u32,
    rising: u64,
    falling: u64,
}

impl Lines {
    #[inline]
    pub(super) fn with(self, [row, column]: [u32; 2]) -> Self {
        Self {
            rows: self.rows | 1 << row,
            columns: self.columns | 1 << column,
            rising: self.rising | 1 << (column + row),
            falling: self.falling | 1 << (column + 31 - row),
        }
    }

    /// The columns of `row` that are attacked from other rows.
    #[inline]
    pub(super) fn attacks(self, row: u32) -> u32 {
        self.columns | (self.rising >> row) as u32 | (self.falling >> (31 - row)) as u32
    }

    #[inline]
    pub(super) fn is_safe(self, [row, column]: [u32; 2]) -> bool {
        (self.rows >> row | self.attacks(row) >> column) & 1 == 0
    }
}

/// An N-queens board that is filled from the top row down. A choice is a column, and the columns are tried
/// from left to right.
///
/// ```
/// use giljabi::backtrack::{Puzzle, queens::Queens};
///
/// let mut board = Queens::new(4)?;
/// board.apply(&1);
/// assert!(board.is_safe(1, 3) && !board.is_safe(1, 2));
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Queens {
    size: u32,
    placed: usize,
    columns: [u32; MAX_SIZE],
    /// What the first so many queens hold.
    held: [Lines; MAX_SIZE + 1],
    /// The attacked columns of the next row, kept because it is asked about once for each.
    attacked: u32,
}

impl Queens {
    /// The largest board. On a larger one, this search takes too long to find even one solution. Use
    /// [`complete`](super::complete) for those.
    pub const MAX_SIZE: u32 = 32;

    /// Creates an empty board of `size` by `size` squares.
    ///
    /// # Errors
    /// The size is 0 or above [`Queens::MAX_SIZE`].
    pub fn new(size: u32) -> Result<Self> {
        check_size("list", size, Self::MAX_SIZE)?;
        Ok(Self { size, placed: 0, columns: [0; _], held: [Lines::default(); _], attacked: 0 })
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// The column of each queen so far, from the top row down.
    pub fn columns(&self) -> &[u32] {
        &self.columns[..self.placed]
    }

    /// Whether the square is on the board, and no queen stands on it or attacks it.
    pub fn is_safe(&self, row: u32, column: u32) -> bool {
        row < self.size && column < self.size && self.held[self.placed].is_safe([row, column])
    }

    #[inline]
    fn go_to_row(&mut self, row: usize) {
        self.placed = row;
        self.attacked = self.held[row].attacks(row as u32 % Self::MAX_SIZE);
    }
}

impl Puzzle for Queens {
    type Choice = u32;

    #[inline]
    fn choices(&self, offer: impl FnMut(u32)) {
        (0..self.size).for_each(offer);
    }

    #[inline]
    fn allows(&self, &column: &u32) -> bool {
        column < self.size && self.attacked >> column & 1 == 0
    }

    /// Places a queen in the next row. This does nothing if the square is outside the board.
    #[inline]
    fn apply(&mut self, &column: &u32) {
        let row = self.placed;
        if column < self.size && !self.is_complete() {
            self.columns[row] = column;
            self.held[row + 1] = self.held[row].with([row as u32, column]);
            self.go_to_row(row + 1);
        }
    }

    #[inline]
    fn undo(&mut self, _: &u32) {
        self.go_to_row(self.placed.saturating_sub(1));
    }

    #[inline]
    fn is_complete(&self) -> bool {
        self.placed == self.size as usize
    }
}
