//! The search of the empty rows, with no branch that depends on one board.
//!
//! A recursive search loses most of its time to mispredicted branches. Here each row has a pile of boards that wait to
//! place a queen in it. A kernel takes a batch from the top of a pile and gives each board its next queen. It puts back
//! those that have more squares to try, and adds the new boards that can go on to the next row's pile.

use alloc::{vec, vec::Vec};

use crate::backtrack::queens::board::Lines;

const BATCH: usize = 128;

/// The boards in the widest vector.
pub(super) const MAX_LANES: usize = 16;

/// A pile takes a batch only while it holds less than one. Kernels write a whole vector past its top.
const ROOM: usize = 2 * BATCH + MAX_LANES;

/// Boards that wait at one row, field by field. Each field has a bit a column.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Pile {
    /// The columns that are taken, the squares of this row that are attacked from the upper left and from the upper
    /// right, and its safe squares that are still untried, of which there is at least one.
    pub(super) fields: [[u32; ROOM]; 4],
    pub(super) len: usize,
}

pub(super) const UNTRIED: usize = 3;

/// The next empty row.
#[derive(Clone, Copy)]
pub(super) struct Row {
    /// How far it lies below the one before.
    pub(super) gap: u32,
    /// Its squares that the queens placed beforehand leave safe.
    pub(super) open: u32,
}

/// Gives the next queen to each board of the first pile from the index on.
pub(super) type Kernel = fn(&mut Pile, usize, &mut Pile, Row);

/// In how many ways the board can be filled.
pub(super) fn completions(size: u32, held: Lines, kernel: Kernel) -> u64 {
    let mut above = 0;
    let rows: Vec<_> = (0..size)
        .filter(|row| held.rows >> row & 1 == 0)
        .map(|row| Row {
            gap: row - core::mem::replace(&mut above, row),
            open: !held.attacks(row) & u32::MAX >> (32 - size),
        })
        .collect();
    let Some(first) = rows.first() else { return 1 };
    let mut piles = vec![Pile { fields: [[0; ROOM]; 4], len: 0 }; rows.len()];
    piles[0].fields[UNTRIED][0] = first.open;
    piles[0].len = (first.open != 0).into();
    (0..rows.len()).map(|done| drain(&mut piles[done..], &rows[done..], 1, kernel)).sum()
}

/// Works on the first pile until it has fewer than `least` boards, and returns the solutions that came of it.
fn drain(piles: &mut [Pile], rows: &[Row], least: usize, kernel: Kernel) -> u64 {
    let Some((pile, below)) = piles.split_first_mut() else { return 0 };
    if below.is_empty() {
        // One column is left, so a board with a safe square has one solution.
        return core::mem::take(&mut pile.len) as u64;
    }
    let mut solutions = 0;
    while pile.len >= least {
        let from = pile.len.saturating_sub(BATCH);
        kernel(pile, from, &mut below[0], rows[1]);
        if below[0].len >= BATCH {
            solutions += drain(below, &rows[1..], BATCH, kernel);
        }
    }
    solutions
}

/// The portable [`Kernel`], and the twin of the others.
pub(super) fn advance(pile: &mut Pile, from: usize, below: &mut Pile, row: Row) {
    // The remainders change nothing, and spare the checks of bounds.
    let put = |pile: &mut Pile, top: &mut usize, board: [u32; 4]| {
        for (field, value) in pile.fields.iter_mut().zip(board) {
            field[*top % (2 * BATCH)] = value;
        }
        *top += usize::from(board[UNTRIED] != 0);
    };
    let (mut kept, mut added) = (from, below.len);
    for index in from..pile.len.min(2 * BATCH) {
        let [columns, left, right, untried] = [0, 1, 2, 3].map(|field| pile.fields[field][index]);
        let rest = untried & untried.wrapping_sub(1);
        put(pile, &mut kept, [columns, left, right, rest]);
        let queen = untried ^ rest;
        let (columns, left, right) = (columns | queen, (left | queen) << row.gap, (right | queen) >> row.gap);
        put(below, &mut added, [columns, left, right, row.open & !(columns | left | right)]);
    }
    (pile.len, below.len) = (kept, added);
}
