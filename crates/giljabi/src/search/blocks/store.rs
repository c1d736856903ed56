//! The blocks that one search has touched, in memory that grows with the search and is kept for the next.

use alloc::{boxed::Box, vec, vec::Vec};

use super::tile::{Row, Tile, UNREACHED};
use crate::geom::Point;
use crate::geom::block::{Block, Side};
use crate::search::engine::{Key, Spread, Table};

pub(crate) type BlockId = u32;

const UNKNOWN: BlockId = BlockId::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub(super) block: Block,
    neighbours: [BlockId; 4],
    /// Its priority in the open list, or `UNREACHED` if it is not there.
    pub(super) key: u32,
    /// A bit for each side on which a neighbour has lowered a distance.
    pub(super) inbox: u8,
    /// A distance or a cost inside it has changed, so it needs every pass.
    pub(super) is_disturbed: bool,
    /// Until this is set, the page holds some older search's tile.
    has_tile: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Page {
    /// For each side, the least distances that this block and its neighbour have told each other.
    pub(super) sides: [Row; 4],
    pub(super) tile: Tile,
}

/// Pages are allocated in groups and never moved, so that growing takes no long copy.
const GROUP: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    /// Each block's id, plus one.
    ids: Table,
    pub(super) records: Vec<Record>,
    pages: Vec<Box<[Page]>>,
}

impl Store {
    pub(super) fn clear(&mut self) {
        self.ids.clear();
        self.records.clear();
    }

    #[inline]
    pub(super) fn find(&self, block: Block) -> Option<BlockId> {
        self.ids.get(key(block), Spread::Scattered).checked_sub(1)
    }

    /// Adds the block if it is new.
    #[inline]
    pub(super) fn touch(&mut self, block: Block) -> BlockId {
        let entry = self.ids.entry(key(block), Spread::Scattered);
        if *entry != 0 {
            return *entry - 1;
        }
        let id = self.records.len() as BlockId;
        *entry = id + 1;
        let neighbours = [UNKNOWN; 4];
        self.records.push(Record {
            block,
            neighbours,
            key: UNREACHED,
            inbox: 0,
            is_disturbed: false,
            has_tile: false,
        });
        if self.records.len() > self.pages.len() * GROUP {
            self.grow();
        }
        self.page_mut(id).sides = [Row::UNREACHED; 4];
        id
    }

    #[cold]
    fn grow(&mut self) {
        self.pages.push(vec![Page { sides: [Row::UNREACHED; 4], tile: Tile::UNREACHED }; GROUP].into());
    }

    #[inline(always)]
    pub(super) fn touch_neighbour(&mut self, id: BlockId, side: Side) -> BlockId {
        let Record { block, neighbours, .. } = self.records[id as usize];
        if neighbours[side as usize] != UNKNOWN {
            return neighbours[side as usize];
        }
        let neighbour = self.touch(block.beyond(side));
        self.records[id as usize].neighbours[side as usize] = neighbour;
        self.records[neighbour as usize].neighbours[side.opposite() as usize] = id;
        neighbour
    }

    #[inline(always)]
    pub(super) fn page_mut(&mut self, id: BlockId) -> &mut Page {
        &mut self.pages[id as usize / GROUP][id as usize % GROUP]
    }

    /// The page, with a tile that belongs to this search. A new tile is ready for a pass from the side in the inbox.
    #[inline(always)]
    pub(super) fn page_with_tile(&mut self, id: BlockId) -> &mut Page {
        let record = &mut self.records[id as usize];
        let page = &mut self.pages[id as usize / GROUP][id as usize % GROUP];
        if !core::mem::replace(&mut record.has_tile, true) {
            page.tile.rows.fill(Row::UNREACHED);
            page.tile.is_transposed = record.inbox >= Side::Left.bit();
        }
        page
    }

    #[inline(always)]
    pub(super) fn tile(&self, id: BlockId) -> Option<&Tile> {
        self.records[id as usize].has_tile.then(|| &self.pages[id as usize / GROUP][id as usize % GROUP].tile)
    }

    /// The distance that a point has in its home block.
    #[inline]
    pub(super) fn distance(&self, point: Point) -> u32 {
        let block = Block::home_of(point);
        let tile = self.find(block).and_then(|id| self.tile(id));
        tile.zip(block.place(point)).map_or(UNREACHED, |(tile, place)| tile.get(place))
    }
}

#[inline]
fn key(block: Block) -> Key {
    Key::new(block.column, block.row)
}
