//! The map as a space of single steps, on which A* runs with any costs and layout.

use super::frontier::{Node, Space, Successors, VIA_HOP, VIA_START, Via};
use super::table::Key;
use super::targets::Targets;
use crate::geom::{Cell, Dir, DirSet, Pos};
use crate::map::View;

pub(super) struct Grid<'a> {
    pub(super) view: View<'a>,
    pub(super) targets: &'a Targets,
}

impl Space for Grid<'_> {
    const DENSE: bool = true;
    type Place = Cell;

    fn place(&self, key: Key) -> Cell {
        self.view.frame.cell(key.pos())
    }

    #[inline(always)]
    fn estimate(&self, key: Key) -> u64 {
        self.targets.estimate(self.view.frame, key.pos())
    }

    #[inline(always)]
    fn is_goal(&self, key: Key) -> bool {
        self.targets.contains(self.view.frame, key.pos())
    }

    #[inline(always)]
    fn expand(&self, node: Node, successors: &mut impl Successors) -> u64 {
        let (view, pos) = (self.view, node.key.pos());
        let back = if node.via & VIA_START == 0 { Dir::new(node.via).opposite().bit() } else { 0 };
        let offsets = view.frame.offsets(pos.y);
        let mut work = 0;
        for dir in DirSet(view.steps(pos).0 & !back) {
            let offset = offsets[dir.index()];
            let unwrapped = Pos { x: pos.x + offset.x, y: pos.y + offset.y };
            let Some(to) = view.frame.settle(unwrapped) else { continue };
            let via = dir.index() as Via | if to == unwrapped { 0 } else { VIA_HOP };
            successors.offer(to.into(), view.price(to) * view.frame.step_length(dir), via);
            work += 1;
        }
        work
    }
}
