//! The distance to the closest of many goals, from a tree of bounding boxes.
//!
//! The tree is a binary trie of the goals' Morton codes. Unlike a balanced k-d tree, it takes one goal at a time, so
//! building it can pause.

use alloc::vec::Vec;

use crate::budget::Budget;
use crate::geom::{Extent, Frame, Pos, floors_apart};
use crate::map::View;

/// What each floor between two cells adds to their quadrance. It is more than any distance on one floor, so the nearest
/// cell is on the nearest floor that has one.
pub(super) const QUADRANCE_A_FLOOR: u64 = 1 << 51;

/// A box of cells as if they were all on floor 0, and their lowest and highest floor.
#[derive(Clone, Copy, Debug)]
struct Bounds {
    flat: Extent,
    floors: [u16; 2],
}

impl Bounds {
    /// `extent` is on one floor.
    fn new(frame: &Frame, extent: Extent) -> Self {
        let floor = frame.floor_of(Pos { x: 0, y: extent.min[1] });
        let [min, max] = [extent.min, extent.max].map(|[x, y]| [x, y - frame.floor_window(floor).min.y]);
        Self { flat: Extent { min, max }, floors: [floor; 2] }
    }

    fn union(self, other: Self) -> Self {
        let floors = [self.floors[0].min(other.floors[0]), self.floors[1].max(other.floors[1])];
        Self { flat: self.flat.union(other.flat), floors }
    }
}

#[derive(Clone, Copy, Debug)]
struct Branch {
    extent: Bounds,
    /// The code of one of its goals. The codes of the others differ only in the lowest `free_bits`.
    code: u64,
    /// Zero for a leaf.
    free_bits: u32,
    /// The second child follows the first.
    first_child: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct GoalTree {
    /// The root is the first.
    branches: Vec<Branch>,
    goals_added: usize,
    /// The branches that the present look-up has yet to visit, each with its quadrance.
    stack: Vec<(u64, u32)>,
    /// The least quadrance that the present look-up has found.
    least: u64,
}

impl GoalTree {
    pub(super) fn clear(&mut self) {
        self.branches.clear();
        self.stack.clear();
        self.goals_added = 0;
    }

    /// The least quadrance from a unit in `units` to a goal, or `u64::MAX` if that is above `bound`.
    ///
    /// `None` if the budget ran out. The next call must then have the same arguments.
    pub(super) fn quadrance(
        &mut self,
        view: View<'_>,
        goals: &[Pos],
        units: Extent,
        bound: u64,
        budget: &mut Budget,
    ) -> Option<u64> {
        let frame = view.frame;
        while let Some(&goal) = goals.get(self.goals_added) {
            budget.take_unit().then_some(())?;
            let depth = self.insert(morton_code(goal), Bounds::new(frame, frame.extent(goal)));
            budget.spend(depth / 2);
            self.goals_added += 1;
        }
        let units = Bounds::new(frame, units);
        let entry = |index: u32| {
            let goals = self.branches[index as usize].extent;
            let gap = view.footprint().least_gap(frame, units.flat, goals.flat);
            (
                frame.quadrance(gap)
                    + u64::from(floors_apart(goals.floors, units.floors[0])) * QUADRANCE_A_FLOOR,
                index,
            )
        };
        if self.stack.is_empty() {
            self.stack.push(entry(0));
            self.least = u64::MAX;
        }
        while let Some(&(quadrance, index)) = self.stack.last() {
            budget.take_unit().then_some(())?;
            self.stack.pop();
            if quadrance > bound || quadrance >= self.least {
                continue;
            }
            match self.branches[index as usize] {
                Branch { free_bits: 0, .. } => self.least = quadrance,
                Branch { first_child, .. } => {
                    let (a, b) = (entry(first_child), entry(first_child + 1));
                    self.stack.extend([a.max(b), a.min(b)]);
                }
            }
        }
        Some(self.least)
    }

    /// Returns how deep it went.
    fn insert(&mut self, code: u64, extent: Bounds) -> u64 {
        let leaf = Branch { extent, code, free_bits: 0, first_child: 0 };
        let (mut index, mut depth) = (0, 0);
        while let Some(&branch) = self.branches.get(index) {
            let (extent, differing_bits) =
                (branch.extent.union(extent), u64::BITS - (branch.code ^ code).leading_zeros());
            let side = |free_bits: u32| (code >> (free_bits - 1) & 1) as usize;
            if differing_bits > branch.free_bits {
                let first_child = self.branches.len() as u32;
                self.branches.extend(if side(differing_bits) == 0 { [leaf, branch] } else { [branch, leaf] });
                self.branches[index] = Branch { extent, code, free_bits: differing_bits, first_child };
                return depth;
            }
            if branch.free_bits == 0 {
                return depth;
            }
            self.branches[index].extent = extent;
            (index, depth) = (branch.first_child as usize + side(branch.free_bits), depth + 1);
        }
        self.branches.push(leaf);
        depth
    }
}

/// The bits of the two coordinates, interleaved.
fn morton_code(pos: Pos) -> u64 {
    /// Each step halves the groups of bits, and moves the halves apart.
    const STEPS: [(u32, u64); 5] = [
        (16, 0x0000_ffff_0000_ffff),
        (8, 0x00ff_00ff_00ff_00ff),
        (4, 0x0f0f_0f0f_0f0f_0f0f),
        (2, 0x3333_3333_3333_3333),
        (1, 0x5555_5555_5555_5555),
    ];
    let spread = |value: i32| STEPS.iter().fold(value as u64, |bits, (by, mask)| (bits | bits << by) & mask);
    spread(pos.y) << 1 | spread(pos.x)
}
