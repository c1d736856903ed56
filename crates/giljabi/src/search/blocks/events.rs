//! What an observer sees of block search: each visit expands every cell of the block that has been reached.

use alloc::vec::Vec;

use super::block_search::BlockSearch;
use super::descent::step_back;
use super::ground::Ground;
use super::store::BlockId;
use super::tile::{Tile, UNREACHED};
use crate::cost::Cost;
use crate::geom::block::{Block, WIDTH};
use crate::geom::{Place, Point, Pos};
use crate::search::event::{Event, EventKind, Observer};
use crate::search::heuristic::Heuristic;

impl BlockSearch {
    /// Reports a visit. A cell was opened if its distance differs from the one in `reported`, which is then updated.
    #[inline(never)]
    pub(super) fn report_visit(
        &self,
        ground: Ground<'_>,
        heuristic: &Heuristic,
        id: BlockId,
        reported: &mut Tile,
        observer: &mut impl Observer<Place>,
    ) {
        let (frame, block, tile) = (ground.view.frame, self.block(id), self.tile(id));
        let places = (0..WIDTH * WIDTH).map(|index| [index % WIDTH, index / WIDTH]);
        let mut reached: Vec<_> =
            places.map(|place| (tile.get(place), place)).filter(|cell| cell.0 < UNREACHED).collect();
        reached.sort_unstable();
        for (distance, place) in reached {
            let (point, pos) = (block.point(place), frame.pos_of(block.point(place)));
            let parent = self.parent(ground, point, distance);
            let event = |kind| Event {
                kind,
                node: frame.place(pos),
                parent: parent.map(|parent| frame.place(parent)),
                g: Cost(self.kernel.scale.rough_cost(distance)),
                h: Cost(heuristic.estimate(frame, pos)),
                floor: 0,
                parent_floor: 0,
            };
            if reported.get(place) != distance {
                observer.see(|| event(EventKind::Opened));
            }
            observer.see(|| event(EventKind::Expanded));
            observer.see(|| event(EventKind::Closed));
        }
        reported.clone_from(tile);
    }

    pub(super) fn parent(&self, ground: Ground<'_>, point: Point, distance: u32) -> Option<Pos> {
        let (frame, pos) = (ground.view.frame, ground.view.frame.pos_of(point));
        let mut holders =
            Block::covering(point, point).filter_map(|block| Some((block, self.tile(self.find(block)?))));
        let step = holders.find_map(|holder| step_back(self, ground, holder, point, distance, None));
        step.map(|(dir, _)| frame.ahead(pos, dir)).or(self.arrival(pos, distance).map(|arrival| arrival.from))
    }
}
