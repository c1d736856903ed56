//! Terrain, and plain rectangles of it.

use alloc::{vec, vec::Vec};

use crate::error::{Error, Result};
use crate::geom::{Cell, Rect};

/// What a cell is made of: one of 256 ids, to which each [`Class`](crate::Class) gives a cost.
///
/// Unless a class says otherwise, terrain 0 is forbidden and terrain `n` costs `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Terrain(u8);

impl Terrain {
    /// Terrain 0, `#` in a text map.
    pub const WALL: Self = Self(0);
    /// Terrain 1, `.` in a text map.
    pub const OPEN: Self = Self(1);

    /// The terrain with this id.
    pub const fn new(id: u8) -> Self {
        Self(id)
    }

    /// The terrain's id.
    pub const fn id(self) -> u8 {
        self.0
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A rectangle of terrain with no indexes. You can build a [`Map`](crate::Map) from it, or copy it onto a map
/// with [`Map::stamp`](crate::Map::stamp).
///
/// ```
/// use giljabi::{Terrain, Tiles};
/// let hut: Tiles = "###\n#.9".parse()?;
/// assert_eq!((hut.width(), hut.height()), (3, 2));
/// assert_eq!(hut.get((2, 1)), Some(Terrain::new(9)));
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tiles {
    width: u32,
    height: u32,
    terrain: Vec<Terrain>,
}

impl Tiles {
    /// The most cells that a map may have, in any shape.
    pub const MAX_CELLS: u64 = 1 << 28;

    /// Creates tiles from a list of terrain, given row by row.
    ///
    /// # Errors
    /// [`Tiles::check_size`] rejects the size, or the length of `terrain` is not `width` × `height`.
    pub fn new(width: u32, height: u32, terrain: Vec<Terrain>) -> Result<Self> {
        Self::check_size(width.into(), height.into())?;
        if terrain.len() != width as usize * height as usize {
            return Err(Error::TileCount { found: terrain.len(), width, height });
        }
        Ok(Self { width, height, terrain })
    }

    /// Creates tiles that all have the same terrain.
    ///
    /// # Errors
    /// [`Tiles::check_size`] rejects the size.
    pub fn filled(width: u32, height: u32, terrain: Terrain) -> Result<Self> {
        Self::check_size(width.into(), height.into())?;
        Ok(Self { width, height, terrain: vec![terrain; width as usize * height as usize] })
    }

    /// Checks that a map may have this size. Call it on a size read from a file, before you allocate memory.
    ///
    /// # Errors
    /// There would be no cells, or more than [`Tiles::MAX_CELLS`].
    pub fn check_size(width: u64, height: u64) -> Result<()> {
        match width.saturating_mul(height) {
            0 => Err(Error::EmptyMap),
            1..=Self::MAX_CELLS => Ok(()),
            _ => Err(Error::MapTooLarge { width, height, limit: Self::MAX_CELLS }),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Returns the terrain of a cell, or `None` if the cell is outside the tiles. The top-left cell is (0,
    /// 0).
    pub fn get(&self, cell: impl Into<[i32; 2]>) -> Option<Terrain> {
        self.index(Cell::of(cell)).ok().map(|index| self.terrain[index])
    }

    /// Changes the terrain of a cell.
    ///
    /// # Errors
    /// The cell is outside the tiles.
    pub fn set(&mut self, cell: impl Into<[i32; 2]>, terrain: Terrain) -> Result<()> {
        let index = self.index(Cell::of(cell))?;
        self.terrain[index] = terrain;
        Ok(())
    }

    /// Returns the terrain, row by row.
    pub fn as_slice(&self) -> &[Terrain] {
        &self.terrain
    }

    pub(crate) fn unchecked(width: u32, height: u32, terrain: Vec<Terrain>) -> Self {
        Self { width, height, terrain }
    }

    pub(crate) fn into_vec(self) -> Vec<Terrain> {
        self.terrain
    }

    pub(crate) fn placed_at(&self, corner: Cell) -> Rect {
        Rect::new(corner, (self.width, self.height))
    }

    pub(crate) fn transposed(&self) -> Self {
        let width = self.width as usize;
        let columns = (0..width).flat_map(|x| self.terrain[x..].iter().step_by(width).copied());
        Self { width: self.height, height: self.width, terrain: columns.collect() }
    }

    fn index(&self, cell: Cell) -> Result<usize> {
        let bounds = self.placed_at(Cell::default());
        if !bounds.contains(cell) {
            return Err(Error::Outside { cell, bounds });
        }
        Ok(cell.y as usize * self.width as usize + cell.x as usize)
    }
}
