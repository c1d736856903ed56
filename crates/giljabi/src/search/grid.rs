//! The map as a space of single steps, on which A* runs with any costs and layout.

use super::frontier::{Node, Space, Successors, VIA_HOP, VIA_START, Via};
use super::guide::Guide;
use super::table::Key;
use crate::geom::{Cell, Dir, DirSet, Pos};
use crate::map::{Rule, View};

pub(super) struct Grid<'a, G> {
    view: View<'a>,
    guide: G,
    lengths: [u64; 8],
    /// For each way in, the steps to the parent and to the cells that it reaches by a side, whatever they cost.
    behind: [u8; 8],
}

impl<'a, G: Guide> Grid<'a, G> {
    pub(super) fn new(view: View<'a>, guide: G) -> Self {
        let dirs: [Dir; 8] = core::array::from_fn(|index| Dir::new(index as u8));
        let behind = dirs.map(Dir::opposite).map(|back| {
            let beside = |hand: i8| match view.layer.rule {
                Rule::Hex if !DirSet::HEX.contains(back.turned(hand)) => back.turned(2 * hand),
                _ => back.turned(hand),
            };
            back.bit() | beside(1).bit() | beside(-1).bit()
        });
        Self { view, guide, lengths: dirs.map(|dir| view.frame.step_length(dir)), behind }
    }
}

impl<G: Guide> Space for Grid<'_, G> {
    const DENSE: bool = true;
    type Place = Cell;

    fn place(&self, key: Key) -> Cell {
        self.view.frame.cell(key.pos())
    }

    #[inline(always)]
    fn estimate(&self, key: Key) -> u64 {
        self.guide.estimate(key.pos())
    }

    #[inline(always)]
    fn is_goal(&self, key: Key) -> bool {
        self.guide.contains(key.pos())
    }

    #[inline(always)]
    fn expand(&self, node: Node, successors: &mut impl Successors) -> u64 {
        let (view, pos) = (self.view, node.key.pos());
        let back = if node.via & VIA_START == 0 { self.behind[usize::from(node.via & 7)] } else { 0 };
        let offsets = view.frame.offsets(pos.y);
        let mut work = 0;
        for dir in DirSet(view.steps(pos).0 & !back) {
            let offset = offsets[dir.index()];
            let (mut to, mut via) = (Pos { x: pos.x + offset.x, y: pos.y + offset.y }, dir.index() as Via);
            if G::MAY_WRAP && !view.frame.whole().contains(to) {
                (to, via) = (view.frame.settle(to).unwrap_or(pos), via | VIA_HOP);
            }
            successors.offer(to.into(), view.price(to) * self.lengths[dir.index()], via);
            work += 1;
        }
        work
    }
}
