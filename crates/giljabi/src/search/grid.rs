//! The map as a space of single steps, in the quick form for A* to one cell with no wrap, links or extras.

use super::frontier::{Node, Space, Successors, VIA_START, Via};

use super::table::{Key, Spread};
use crate::geom::{Cell, Dir, DirSet, Frame, Metric, Pos, Shape};
use crate::map::{Rule, View};

pub(super) struct ToCell {
    frame: Frame,
    goal: Pos,
    goal_on_plane: [i32; 2],
    metric: Metric,
    price: u64,
}

impl ToCell {
    pub(super) fn new(view: View<'_>, goal: Pos, metric: Metric) -> Self {
        let (frame, price) = (*view.frame, view.layer.cheapest.into());
        Self { frame, goal, goal_on_plane: frame.plane(goal), metric, price }
    }

    #[inline(always)]
    pub(super) fn estimate(&self, pos: Pos) -> u64 {
        let ([x, y], [goal_x, goal_y]) = (self.frame.plane(pos), self.goal_on_plane);
        self.metric.length([x.abs_diff(goal_x).into(), y.abs_diff(goal_y).into()]).saturating_mul(self.price)
    }

    #[inline(always)]
    pub(super) fn contains(&self, pos: Pos) -> bool {
        pos == self.goal
    }
}

pub(super) struct Grid<'a> {
    view: View<'a>,
    guide: ToCell,
    lengths: [u64; 8],
    /// For each way in, the steps to the parent and to the cells that it reaches by a side, whatever they cost.
    behind: [u8; 8],
    /// In the midst of one terrain, go on only as jump search would. That opens half as many nodes, but an observer
    /// no longer sees the textbook's A*.
    prunes: bool,
}

impl<'a> Grid<'a> {
    pub(super) fn new(view: View<'a>, guide: ToCell, prunes: bool) -> Self {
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
            guide,
            lengths: dirs.map(|dir| view.frame.step_length(dir)),
            behind,
            prunes: prunes && view.frame.shape == Shape::Square,
        }
    }
}

impl Space for Grid<'_> {
    const SPREAD: Spread = Spread::Patches;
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
