//! Choosing the next hubs from a sample of trees (after Delling, Goldberg, Pajor and Werneck).
//!
//! A corner covers the paths from a tree's root to all of its subtree. The best corner is taken, its subtrees are
//! cut off, and so on.

use alloc::collections::BinaryHeap;
use alloc::{vec, vec::Vec};

use super::pruned::Branch;
use crate::meter::Meter;

const NONE: u32 = u32::MAX;

pub(super) struct Forest {
    pub(super) branches: Vec<Branch>,
    /// For each branch, how much of its subtree is left, and the next branch of the same corner.
    left: Vec<u32>,
    same: Vec<u32>,
    /// For each corner, its first branch, and the sum of what is left below its branches.
    firsts: Vec<u32>,
    scores: Vec<u64>,
    is_taken: Vec<bool>,
}

impl Forest {
    pub(super) fn new(corners: usize) -> Self {
        Self {
            branches: Vec::new(),
            left: Vec::new(),
            same: Vec::new(),
            firsts: vec![NONE; corners],
            scores: vec![0; corners],
            is_taken: vec![false; corners],
        }
    }

    /// Takes the best `count` of the corners out of `waiting`, best first. The others stay in order.
    pub(super) async fn take_best(
        &mut self,
        waiting: &mut Vec<u32>,
        count: usize,
        meter: &mut Meter,
    ) -> Vec<u32> {
        for &corner in waiting.iter() {
            (self.firsts[corner as usize], self.scores[corner as usize]) = (NONE, 0);
            meter.spend(1).await;
        }
        self.left.clear();
        self.same.clear();
        for (place, branch) in (0..).zip(&self.branches) {
            self.left.push(branch.size);
            self.same.push(core::mem::replace(&mut self.firsts[branch.corner as usize], place));
            // A root covers its whole tree only because it happened to be drawn.
            if branch.parent != place {
                self.scores[branch.corner as usize] += u64::from(branch.size);
            }
            meter.spend(1).await;
        }

        // Scores only fall, so one that is out of date is put back when it comes to the top.
        let mut queue = BinaryHeap::with_capacity(waiting.len());
        for &corner in waiting.iter() {
            queue.push((self.scores[corner as usize], corner));
            meter.spend(2).await;
        }
        let mut best = Vec::new();
        while best.len() < count
            && let Some((score, corner)) = queue.pop()
        {
            if score == self.scores[corner as usize] {
                best.push(corner);
                self.cut(corner, meter).await;
                self.is_taken[corner as usize] = true;
            } else {
                queue.push((self.scores[corner as usize], corner));
            }
            meter.spend(8).await;
        }
        waiting.retain(|&corner| !self.is_taken[corner as usize]);
        best
    }

    async fn cut(&mut self, corner: u32, meter: &mut Meter) {
        let mut place = self.firsts[corner as usize];
        while place != NONE {
            let (top, lost) = (place as usize, self.left[place as usize]);
            let mut above = top;
            while lost > 0 && self.branches[above].parent as usize != above {
                above = self.branches[above].parent as usize;
                self.lessen(above, lost);
                meter.spend(1).await;
            }
            let mut below = top;
            while below < top + self.branches[top].size as usize {
                let left = self.left[below];
                self.lessen(below, left);
                below += if left == 0 { self.branches[below].size as usize } else { 1 };
                meter.spend(1).await;
            }
            place = self.same[top];
        }
    }

    #[inline]
    fn lessen(&mut self, place: usize, by: u32) {
        self.left[place] -= by;
        let branch = self.branches[place];
        if branch.parent as usize != place {
            self.scores[branch.corner as usize] -= u64::from(by);
        }
    }
}
