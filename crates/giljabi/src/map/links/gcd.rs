//! The greatest common divisor of numbers that come and go.

use alloc::collections::BTreeMap;
use alloc::{vec, vec::Vec};

/// A divisor cannot be taken back out of a result, so each distinct number is a leaf of a binary tree, and each
/// node holds the divisor of its two children. A change works out one path to the root again.
#[derive(Clone, Debug, Default)]
pub(super) struct GcdTree {
    numbers: BTreeMap<u32, Leaf>,
    /// The root is at 1, the children of `n` at `2n` and `2n + 1`, and the leaves fill the second half.
    nodes: Vec<u32>,
    /// These leaves hold 0, which changes no divisor.
    unused: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Leaf {
    place: u32,
    copies: u32,
}

impl GcdTree {
    /// 0 if there are no numbers, or all are 0.
    pub(super) fn get(&self) -> u32 {
        self.nodes.get(1).copied().unwrap_or(0)
    }

    pub(super) fn insert(&mut self, number: u32) {
        if let Some(leaf) = self.numbers.get_mut(&number) {
            leaf.copies += 1;
            return;
        }
        let place = self.unused.pop().unwrap_or_else(|| self.grow());
        self.numbers.insert(number, Leaf { place, copies: 1 });
        self.write(place, number);
    }

    pub(super) fn remove(&mut self, number: u32) {
        debug_assert!(self.numbers.contains_key(&number), "only what was inserted is removed");
        let Some(leaf) = self.numbers.get_mut(&number) else { return };
        leaf.copies -= 1;
        if let Leaf { place, copies: 0 } = *leaf {
            self.numbers.remove(&number);
            self.unused.push(place);
            self.write(place, 0);
        }
    }

    /// Doubles the leaves, and returns one of the new ones.
    fn grow(&mut self) -> u32 {
        let old = core::mem::take(&mut self.nodes);
        let (used, leaves) = (old.len() / 2, old.len().max(1));
        self.nodes = vec![0; 2 * leaves];
        (0..used).for_each(|place| self.write(place as u32, old[used + place]));
        self.unused.extend(used as u32 + 1..leaves as u32);
        used as u32
    }

    fn write(&mut self, place: u32, number: u32) {
        let (mut node, mut value) = (self.nodes.len() / 2 + place as usize, number);
        while core::mem::replace(&mut self.nodes[node], value) != value && node > 1 {
            value = gcd(value, self.nodes[node ^ 1]);
            node /= 2;
        }
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.numbers.len() * size_of::<(u32, Leaf)>()
            + (self.nodes.capacity() + self.unused.capacity()) * size_of::<u32>()
    }
}

fn gcd(mut a: u32, mut b: u32) -> u32 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
