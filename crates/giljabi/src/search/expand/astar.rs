//! A*, in its quick form: to one cell, with no wrap, links, edges, avoided cells, overlay or cost for turning.

use crate::cost::SIDE;
use crate::geom::{Dir, DirSet, Place, Pos, Shape};
use crate::map::{Rule, View};
use crate::search::engine::{Key, Node, Space, Spread, Successors, VIA_START, Via};
use crate::search::heuristic::ToCell;

pub(crate) struct AStar<'a> {
    view: View<'a>,
    heuristic: ToCell,
    lengths: [u64; 8],
    /// For each way in, the steps to the parent and to the cells that it reaches by a side, whatever they cost.
    behind: [u8; 8],
    /// In the midst of one terrain, go on only as jump search would. That opens half as many nodes, but an observer
    /// no longer sees the textbook's A*.
    prunes: bool,
}

impl<'a> AStar<'a> {
    pub(crate) fn new(view: View<'a>, heuristic: ToCell, prunes: bool) -> Self {
        let dirs: [Dir; 8] = core::array::from_fn(|index| Dir::new(index as u8));
        let behind = dirs.map(Dir::opposite).map(|back| {
            let beside = |hand: i8| match view.layer.rule {
                Rule::Hex if !DirSet::HEX.contains(back.turned(hand)) => back.turned(2 * hand),
                _ => back.turned(hand),
            };
            back.bit() | beside(1).bit() | beside(-1).bit()
        });
        Self {
            view,
            heuristic,
            lengths: dirs.map(|dir| view.step_length(dir)),
            behind,
            prunes: prunes && view.frame.shape == Shape::Square && view.layer.diagonal != SIDE,
        }
    }
}

impl Space for AStar<'_> {
    const SPREAD: Spread = Spread::Patches;
    type Place = Place;

    fn place(&self, key: Key) -> Place {
        self.view.frame.place(key.pos())
    }

    #[inline(always)]
    fn estimate(&self, key: Key) -> u64 {
        self.heuristic.estimate(key.pos())
    }

    #[inline(always)]
    fn is_goal(&self, key: Key) -> bool {
        key.pos() == self.heuristic.goal
    }

    #[inline(always)]
    fn expand(&self, node: Node, successors: &mut impl Successors) -> u64 {
        let (view, pos) = (self.view, node.key.pos());
        let ways = match node.via {
            VIA_START.. => view.steps(pos),
            way_in if self.prunes && view.is_amid_its_kind(pos) => {
                view.layer.rule.natural_turns(Dir::new(way_in))
            }
            way_in => DirSet(view.steps(pos).0 & !self.behind[usize::from(way_in)]),
        };
        let offsets = view.frame.offsets(pos.y);
        let mut work = 0;
        for dir in ways {
            let offset = offsets[dir.index()];
            let to = Pos { x: pos.x + offset.x, y: pos.y + offset.y };
            successors.offer(to.into(), view.price(to) * self.lengths[dir.index()], dir.index() as Via);
            work += 1;
        }
        work
    }
}
