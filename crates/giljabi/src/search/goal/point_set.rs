//! A set of lattice points, as a bitmap for each block that holds any.

use alloc::vec::Vec;

use crate::geom::Point;
use crate::search::engine::{Key, Spread, Table};

/// The side of a block.
pub(super) const BLOCK: i32 = 16;

/// A word for each row of a block. The lowest bit is the first column.
pub(super) type Bitmap = [u16; BLOCK as usize];

/// It is cleared before its first use.
#[derive(Clone, Debug, Default)]
pub(crate) struct PointSet {
    /// For each block, one more than the index of its bitmap.
    table: Table,
    bitmaps: Vec<Bitmap>,
    /// The block of the last insertion and its index. A flood mostly stays in one block.
    last: Option<(Key, usize)>,
}

impl PointSet {
    pub(crate) fn clear(&mut self) {
        self.table.clear();
        self.bitmaps.clear();
        self.last = None;
    }

    /// Returns whether the point is new.
    #[inline]
    pub(crate) fn insert(&mut self, point: Point) -> bool {
        let index = match (self.last, block_key(point)) {
            (Some((last, index)), key) if last == key => index,
            (_, key) => self.turn_to(key),
        };
        let (row, bit) = row_and_bit(point);
        let word = &mut self.bitmaps[index][row];
        core::mem::replace(word, *word | bit) & bit == 0
    }

    /// Returns the index of the block's bitmap, which it adds if there is none.
    fn turn_to(&mut self, key: Key) -> usize {
        let number = self.table.entry(key, Spread::Scattered);
        if *number == 0 {
            self.bitmaps.push(Bitmap::default());
            *number = self.bitmaps.len() as u32;
        }
        self.last.insert((key, *number as usize - 1)).1
    }

    #[inline]
    pub(crate) fn contains(&self, point: Point) -> bool {
        let (row, bit) = row_and_bit(point);
        self.bitmap_at(point).is_some_and(|bitmap| bitmap[row] & bit != 0)
    }

    /// The points of the square of a block's size that starts at `min`. `None` is a quick way to say that there are none.
    #[inline]
    pub(super) fn window(&self, min: Point) -> Option<Bitmap> {
        let (left, top) = (min.u.rem_euclid(BLOCK), min.v.rem_euclid(BLOCK));
        if (left, top) == (0, 0) {
            return self.bitmap_at(min).copied();
        }
        let blocks =
            [0, BLOCK].map(|dv| [0, BLOCK].map(|du| self.bitmap_at(Point { u: min.u + du, v: min.v + dv })));
        blocks.iter().flatten().any(Option::is_some).then(|| {
            core::array::from_fn(|row| {
                let row = row + top as usize;
                let word = |bitmap: Option<&Bitmap>| bitmap.map_or(0, |bitmap| bitmap[row % BLOCK as usize]);
                let [first, second] = blocks[row / BLOCK as usize].map(word).map(u32::from);
                ((second << BLOCK | first) >> left) as u16
            })
        })
    }

    #[inline]
    fn bitmap_at(&self, point: Point) -> Option<&Bitmap> {
        let index = self.table.get(block_key(point), Spread::Scattered).checked_sub(1)?;
        Some(&self.bitmaps[index as usize])
    }
}

#[inline]
fn block_key(point: Point) -> Key {
    Key::new(point.u >> BLOCK.ilog2(), point.v >> BLOCK.ilog2())
}

#[inline]
fn row_and_bit(point: Point) -> (usize, u16) {
    (point.v.rem_euclid(BLOCK) as usize, 1 << point.u.rem_euclid(BLOCK))
}
