//! Where the landmarks' distances are stored: on the top and the left side of every block of a map.

use alloc::sync::Arc;
use alloc::{vec, vec::Vec};

use crate::geom::block::{Block, Side, WIDTH};
use crate::geom::{Frame, Point, Pos, Shape, Window};
use crate::search::blocks::tile::Row;

/// The blocks that hold a cell of a map. On a sheared or turned lattice, each row has its own first and last.
#[derive(Clone, Debug)]
pub(super) struct Outline {
    first_row: i32,
    columns: Vec<core::ops::Range<i32>>,
}

impl Outline {
    pub(super) fn new(frame: &Frame) -> Self {
        // On a slanted border, a step may lie only in a block that is home to none of the map's cells.
        let margin = i32::from(frame.shape != Shape::Square);
        let blocks_round = |window: Window| {
            let [min, max] = window.lattice_box(frame);
            [Point { u: min.u - margin, v: min.v - margin }, max].map(Block::home_of)
        };
        let [first_row, last_row] = blocks_round(frame.whole()).map(|block| block.row);
        let mut columns =
            vec![core::ops::Range { start: i32::MAX, end: i32::MIN }; (last_row - first_row + 1) as usize];
        // The map is convex, so its border decides. A few cells at a time give a box that is nearly as tight.
        let (whole, piece) = (frame.whole(), WIDTH / 4);
        let across =
            (0..frame.columns).step_by(piece).flat_map(|x| [0, frame.rows - 2].map(|y| Pos { x, y }));
        let down = (0..frame.rows).step_by(piece).flat_map(|y| [0, frame.columns - 1].map(|x| Pos { x, y }));
        for min in across.chain(down) {
            let end = Pos { x: min.x + piece as i32, y: min.y + piece as i32 };
            let [first, last] = blocks_round(Window { min, end }.clipped_to(whole));
            for row in &mut columns[(first.row - first_row) as usize..=(last.row - first_row) as usize] {
                *row = row.start.min(first.column)..row.end.max(last.column + 1);
            }
        }
        Self { first_row, columns }
    }

    pub(super) fn block_count(&self) -> usize {
        self.columns.iter().map(ExactSizeIterator::len).sum()
    }

    pub(super) fn first(&self) -> Block {
        Block { row: self.first_row, column: self.columns[0].start }
    }

    /// The block after this one, row by row.
    pub(super) fn after(&self, block: Block) -> Option<Block> {
        let next = Block { column: block.column + 1, ..block };
        let below = self.columns.get((block.row + 1 - self.first_row) as usize);
        self.locate(next)
            .map(|_| next)
            .or(below.map(|columns| Block { row: block.row + 1, column: columns.start }))
    }

    /// The number of a block's row, and its number in that row.
    #[inline(always)]
    pub(super) fn locate(&self, block: Block) -> Option<(usize, usize)> {
        let row = block.row.wrapping_sub(self.first_row) as usize;
        let columns = self.columns.get(row).filter(|columns| columns.contains(&block.column))?;
        Some((row, (block.column - columns.start) as usize))
    }
}

/// For each block: the top side of each landmark, then the left side of each, and then a row with each one's key.
#[derive(Clone, Debug)]
pub(super) struct SideTable {
    pub(super) outline: Outline,
    pub(super) landmarks: usize,
    /// One for each row of blocks. A repair copies only the rows that it changes, if the bake is shared.
    pub(super) rows: Vec<Arc<[Row]>>,
}

impl SideTable {
    pub(super) fn bytes(outline: &Outline, landmarks: usize) -> usize {
        let rows =
            outline.columns.len() * (size_of::<Arc<[Row]>>() + size_of::<Row>() + 2 * size_of::<i32>());
        outline.block_count().saturating_mul(Self::stride(landmarks) * size_of::<Row>()).saturating_add(rows)
    }

    fn stride(landmarks: usize) -> usize {
        2 * landmarks + 1
    }

    /// The length of the next row to add, or `None` if the table is complete.
    pub(super) fn next_row_length(&self) -> Option<usize> {
        Some(self.outline.columns.get(self.rows.len())?.len() * Self::stride(self.landmarks))
    }

    /// The distances on one side, for each landmark. `None` if the side has no cell of the map.
    #[inline(always)]
    pub(super) fn side(&self, block: Block, side: Side) -> Option<&[Row]> {
        let (row, first) = self.find_side(block, side)?;
        Some(&self.rows[row][first..][..self.landmarks])
    }

    pub(super) fn side_mut(&mut self, block: Block, side: Side, landmark: usize) -> Option<&mut Row> {
        let (row, first) = self.find_side(block, side)?;
        Some(&mut Arc::make_mut(&mut self.rows[row])[first + landmark])
    }

    #[inline(always)]
    fn find_side(&self, block: Block, side: Side) -> Option<(usize, usize)> {
        let (row, column) =
            self.outline.locate(if side.offset() == 0 { block } else { block.beyond(side) })?;
        Some((row, column * Self::stride(self.landmarks) + usize::from(side.is_column()) * self.landmarks))
    }

    /// For each landmark, the block's key in its open list, or `UNREACHED`.
    pub(super) fn keys(&self, block: Block) -> Option<&Row> {
        let (row, column) = self.outline.locate(block)?;
        Some(&self.rows[row][(column + 1) * Self::stride(self.landmarks) - 1])
    }

    pub(super) fn keys_mut(&mut self, block: Block) -> Option<&mut Row> {
        let (row, column) = self.outline.locate(block)?;
        Some(&mut Arc::make_mut(&mut self.rows[row])[(column + 1) * Self::stride(self.landmarks) - 1])
    }
}
