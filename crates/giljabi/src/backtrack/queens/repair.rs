//! Filling a board by chance: deal out the empty columns, then swap queens until none is attacked. The idea is Sosič
//! and Gu's.

use alloc::vec::Vec;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::RngCore;

use super::complete::Remainder;

/// How many columns are tried for a row before it takes an attacked one.
const DEALS: u32 = 64;

/// A swap that adds one attack is kept once in this many tries for each queen.
const PATIENCE: usize = 2;

/// A queen is named by its place among the empty rows.
pub(super) struct Repair<'a> {
    board: &'a Remainder<'a>,
    columns: Vec<u32>,
    /// How many queens stand on each diagonal, the given ones included.
    load: Vec<u32>,
    /// Of any two queens that attack each other, one is here.
    suspects: Vec<usize>,
    is_suspect: Vec<bool>,
    random: Pcg32,
}

impl<'a> Repair<'a> {
    pub(super) fn new(board: &'a Remainder<'a>) -> Self {
        let count = board.rows.len();
        let mut this = Self {
            board,
            columns: board.columns.clone(),
            load: board.held.iter().map(|&is_held| is_held.into()).collect(),
            suspects: Vec::new(),
            is_suspect: alloc::vec![false; count],
            random: Pcg32::new(0, 0),
        };
        for queen in 0..count {
            for _ in 0..DEALS {
                let other = queen + this.below(count - queen);
                this.columns.swap(queen, other);
                if this.load_at(queen) == 0 {
                    break;
                }
            }
            if this.put(queen) > 0 {
                this.suspect(queen);
            }
        }
        this
    }

    /// Tries so many swaps, and returns the column for each empty row if no queen is attacked.
    pub(super) fn run(&mut self, swaps: u64) -> Option<&[u32]> {
        for _ in 0..swaps {
            if self.suspects.is_empty() {
                return Some(&self.columns);
            }
            let place = self.below(self.suspects.len());
            let (queen, other) = (self.suspects[place], self.below(self.columns.len()));
            if self.load_at(queen) == 2 {
                self.is_suspect[self.suspects.swap_remove(place)] = false;
            } else if queen != other {
                self.try_swap(queen, other);
            }
        }
        None
    }

    fn try_swap(&mut self, queen: usize, other: usize) {
        let harm = self.swap(queen, other);
        // A slightly worse board, now and then, is the way out of a dead end.
        if harm <= 0 || harm == 1 && self.below(PATIENCE * self.columns.len()) == 0 {
            self.suspect(other);
        } else {
            self.swap(queen, other);
        }
    }

    /// Returns how many more pairs attack each other afterwards.
    fn swap(&mut self, queen: usize, other: usize) -> i64 {
        let before = self.lift(queen) + self.lift(other);
        self.columns.swap(queen, other);
        i64::from(self.put(queen) + self.put(other)) - i64::from(before)
    }

    /// Returns how many queens it attacks.
    fn put(&mut self, queen: usize) -> u32 {
        let attacks = self.load_at(queen);
        self.diagonals(queen).into_iter().for_each(|diagonal| self.load[diagonal] += 1);
        attacks
    }

    /// Returns how many queens it attacked.
    fn lift(&mut self, queen: usize) -> u32 {
        self.diagonals(queen).into_iter().for_each(|diagonal| self.load[diagonal] -= 1);
        self.load_at(queen)
    }

    fn load_at(&self, queen: usize) -> u32 {
        self.diagonals(queen).iter().map(|&diagonal| self.load[diagonal]).sum()
    }

    fn diagonals(&self, queen: usize) -> [usize; 2] {
        self.board.diagonals(self.board.rows[queen], self.columns[queen])
    }

    fn suspect(&mut self, queen: usize) {
        if !core::mem::replace(&mut self.is_suspect[queen], true) {
            self.suspects.push(queen);
        }
    }

    fn below(&mut self, limit: usize) -> usize {
        ((u64::from(self.random.next_u32()) * limit as u64) >> 32) as usize
    }
}
