//! An exhaustive search that always fills the row or column with the fewest safe squares.

use alloc::{vec, vec::Vec};

use super::complete::Remainder;
use crate::backtrack::Puzzle;

/// Its memory grows with the square of the empty rows, and with more than this it would never finish anyway.
const MAX_ROWS: usize = 2048;

/// Added to the count of a line that has its queen, so that it is never the tightest.
const FILLED: u16 = 1 << 15;

/// A square, as places among the empty rows and the empty columns.
type Square = [u16; 2];

pub(super) struct Tightest<'a> {
    board: &'a Remainder<'a>,
    /// For each column of the board, its place among the empty ones.
    places: Vec<Option<u16>>,
    is_safe: Vec<bool>,
    /// The safe squares in each empty row, then in each empty column.
    counts: Vec<u16>,
    /// The squares that the queens have struck out, and where each queen's begin.
    struck: Vec<Square>,
    marks: Vec<usize>,
}

impl<'a> Tightest<'a> {
    pub(super) fn new(board: &'a Remainder<'a>) -> Option<Self> {
        let side = Some(board.rows.len()).filter(|&side| side <= MAX_ROWS)?;
        let mut this = Self {
            board,
            places: vec![None; board.size as usize],
            is_safe: vec![false; side * side],
            counts: vec![0; 2 * side],
            struck: Vec::new(),
            marks: Vec::new(),
        };
        for (x, &column) in (0..).zip(&board.columns) {
            this.places[column as usize] = Some(x);
            for (y, _) in (0..).zip(&board.rows).filter(|&(_, &row)| board.is_open(row, column)) {
                this.restore([y, x]);
            }
        }
        Some(this)
    }

    pub(super) fn on_board(&self, [y, x]: Square) -> [u32; 2] {
        [self.board.rows[usize::from(y)], self.board.columns[usize::from(x)]]
    }

    fn side(&self) -> usize {
        self.board.rows.len()
    }

    fn index(&self, [y, x]: Square) -> usize {
        usize::from(y) * self.side() + usize::from(x)
    }

    fn lines(&self, [y, x]: Square) -> [usize; 2] {
        [y.into(), self.side() + usize::from(x)]
    }

    fn strike(&mut self, square: Square) {
        let index = self.index(square);
        if core::mem::take(&mut self.is_safe[index]) {
            self.lines(square).into_iter().for_each(|line| self.counts[line] -= 1);
            self.struck.push(square);
        }
    }

    fn restore(&mut self, square: Square) {
        let index = self.index(square);
        self.is_safe[index] = true;
        self.lines(square).into_iter().for_each(|line| self.counts[line] += 1);
    }
}

impl Puzzle for Tightest<'_> {
    type Choice = Square;

    fn choices(&self, offer: impl FnMut(Square)) {
        let Some((line, _)) = (0..).zip(&self.counts).min_by_key(|&(_, count)| count) else { return };
        let side = self.side() as u16;
        let squares = (0..side).map(|along| if line < side { [line, along] } else { [along, line - side] });
        squares.filter(|&square| self.is_safe[self.index(square)]).for_each(offer);
    }

    fn apply(&mut self, &square: &Square) {
        let [y, x] = square;
        self.marks.push(self.struck.len());
        let [row, column] = self.on_board(square);
        for (other, &other_row) in (0..).zip(&self.board.rows) {
            self.strike([y, other]);
            if self.counts[usize::from(other)] < FILLED {
                self.strike([other, x]);
                let gap = row.abs_diff(other_row);
                for aslant in [column.wrapping_sub(gap), column + gap] {
                    if let Some(&Some(place)) = self.places.get(aslant as usize) {
                        self.strike([other, place]);
                    }
                }
            }
        }
        self.lines(square).into_iter().for_each(|line| self.counts[line] += FILLED);
    }

    fn undo(&mut self, &square: &Square) {
        self.lines(square).into_iter().for_each(|line| self.counts[line] -= FILLED);
        let mark = self.marks.pop().unwrap_or(0);
        for index in mark..self.struck.len() {
            self.restore(self.struck[index]);
        }
        self.struck.truncate(mark);
    }

    fn is_complete(&self) -> bool {
        self.marks.len() == self.side()
    }
}
