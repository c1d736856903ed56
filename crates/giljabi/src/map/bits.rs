//! A bit array that can be read a word at a time from any offset.

use alloc::{vec, vec::Vec};

#[derive(Clone, Debug)]
pub(crate) struct Bits(Vec<u8>);

/// [`Bits::word`], from the array's bytes.
#[inline(always)]
pub(crate) fn word(bytes: &[u8], bit: usize) -> u64 {
    let mut word = [0; 8];
    word.copy_from_slice(&bytes[bit / 8..bit / 8 + 8]);
    u64::from_le_bytes(word) >> (bit % 8)
}

impl Bits {
    /// How many bits of a [`Bits::word`] are certain to be valid.
    pub(crate) const WORD: usize = 57;

    pub(crate) fn new(len: usize) -> Self {
        // The spare bytes let a word be read at the last bit.
        Self(vec![0; len / 8 + 9])
    }

    #[inline]
    pub(crate) fn get(&self, bit: usize) -> bool {
        self.0[bit / 8] >> (bit % 8) & 1 != 0
    }

    #[inline]
    pub(crate) fn toggle(&mut self, bit: usize) {
        self.0[bit / 8] ^= 1 << (bit % 8);
    }

    #[inline]
    pub(crate) fn set(&mut self, bit: usize) {
        self.0[bit / 8] |= 1 << (bit % 8);
    }

    /// The bits from `bit` on, lowest first; those past the valid ones are zero.
    #[inline]
    pub(crate) fn word(&self, bit: usize) -> u64 {
        word(&self.0, bit)
    }

    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Overwrites the 32 bits from `bit`, a multiple of 8.
    #[inline]
    pub(crate) fn set_u32(&mut self, bit: usize, value: u32) {
        self.0[bit / 8..bit / 8 + 4].copy_from_slice(&value.to_le_bytes());
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.0.capacity()
    }
}
