//! Where the targets lie along the rows, or along the columns, for the scans of jump search.
//!
//! Sorted lists would do the same, but a sort cannot pause, and this takes one target at a time.

use crate::search::engine::{Key, Spread, Table};

const WORD: i32 = u32::BITS as i32;
/// The filter tells 1,024 lines apart. On a wider map, a false match costs only a look-up or a node.
const FILTER_WORDS: i32 = 32;

/// It is cleared before its first use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lines {
    /// For each line and each word along it, a bit for each target.
    words: Table,
    /// A bit for each line that holds a target. Lines that are far apart share one.
    filter: [u32; FILTER_WORDS as usize],
}

impl Lines {
    pub(super) fn clear(&mut self) {
        self.words.clear();
        self.filter.fill(0);
    }

    #[inline]
    pub(super) fn insert(&mut self, line: i32, along: i32) {
        *self.words.entry(word_key(line, along), Spread::Scattered) |= bit(along);
        self.filter[filter_index(line)] |= bit(line);
    }

    /// How many lines from `line`, in the direction of `sign`, the next that may hold a target is, if within `reach`.
    #[inline]
    pub(crate) fn next_line(&self, line: i32, sign: i32, reach: i32) -> Option<i32> {
        steps_to_bit(line, sign, reach, |line| self.filter[filter_index(line)])
    }

    #[inline]
    pub(crate) fn may_hold(&self, line: i32) -> bool {
        self.filter[filter_index(line)] & bit(line) != 0
    }

    /// How many steps from `along`, in the direction of `sign`, the next target on `line` is, if within `reach`.
    pub(crate) fn next_on_line(&self, line: i32, along: i32, sign: i32, reach: i32) -> Option<i32> {
        steps_to_bit(along, sign, reach, |along| self.words.get(word_key(line, along), Spread::Scattered))
    }
}

#[inline]
fn steps_to_bit(from: i32, sign: i32, reach: i32, word_at: impl Fn(i32) -> u32) -> Option<i32> {
    let mut steps = 1;
    while steps <= reach {
        let place = from + sign * steps;
        let (word, bit) = (word_at(place), place.rem_euclid(WORD));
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
fn word_key(line: i32, along: i32) -> Key {
    Key::new(along >> WORD.ilog2(), line)
}

#[inline]
fn filter_index(line: i32) -> usize {
    (line >> WORD.ilog2()).rem_euclid(FILTER_WORDS) as usize
}

#[inline]
fn bit(place: i32) -> u32 {
    1 << place.rem_euclid(WORD)
}
