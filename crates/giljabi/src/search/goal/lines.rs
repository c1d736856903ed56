//! Where the targets lie along the rows, or along the columns, for the scans of jump search.
//!
//! Sorted lists would do the same, but a sort cannot pause, and this takes one target at a time.

use crate::search::engine::{Key, Spread, Table};

const WORD: i32 = u32::BITS as i32;
/// No map has this line. Its places stand for the lines that hold a target.
const INDEX_LINE: i32 = i32::MIN;

/// It is cleared before its first use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lines {
    /// For each line and each word along it, a bit for each target.
    words: Table,
}

impl Lines {
    pub(super) fn clear(&mut self) {
        self.words.clear();
    }

    pub(super) fn insert(&mut self, line: i32, along: i32) {
        for (line, along) in [(line, along), (INDEX_LINE, line)] {
            *self.words.entry(Key::new(along.div_euclid(WORD), line), Spread::Scattered) |=
                1 << along.rem_euclid(WORD);
        }
    }

    /// How many lines from `line`, in the direction of `sign`, the next one with a target is, if within `reach`.
    #[inline]
    pub(crate) fn next_line(&self, line: i32, sign: i32, reach: i32) -> Option<i32> {
        self.next_bit(INDEX_LINE, line, sign, reach)
    }

    /// How many steps from `along`, in the direction of `sign`, the next target on `line` is, if within `reach`.
    #[inline]
    pub(crate) fn next_on_line(&self, line: i32, along: i32, sign: i32, reach: i32) -> Option<i32> {
        let has_targets = self.word(INDEX_LINE, line) >> line.rem_euclid(WORD) & 1 != 0;
        if has_targets { self.next_bit(line, along, sign, reach) } else { None }
    }

    fn next_bit(&self, line: i32, from: i32, sign: i32, reach: i32) -> Option<i32> {
        let mut steps = 1;
        while steps <= reach {
            let along = from + sign * steps;
            let (word, bit) = (self.word(line, along), along.rem_euclid(WORD));
            let (clear, rest_of_word) = if sign > 0 {
                ((word >> bit).trailing_zeros() as i32, WORD - bit)
            } else {
                ((word << (WORD - 1 - bit)).leading_zeros() as i32, bit + 1)
            };
            if clear < rest_of_word {
                return Some(steps + clear).filter(|&steps| steps <= reach);
            }
            steps += rest_of_word;
        }
        None
    }

    #[inline]
    fn word(&self, line: i32, along: i32) -> u32 {
        self.words.get(Key::new(along.div_euclid(WORD), line), Spread::Scattered)
    }
}
