//! Line of sight and field of view.

mod beam;
mod cast;
mod eye;
mod line;

use alloc::vec::Vec;
use core::fmt;

use cast::Caster;
use eye::Eye;

use crate::bytes::{Reader, Writer};
use crate::error::Result;
use crate::geom::{Cell, Pos};
use crate::map::{Map, Terrain};

/// Computes line of sight and field of view. It knows which terrains block sight, and reuses its memory
/// between calls.
///
/// Two cells see each other if a straight line from the centre of one reaches the centre of the other. If the
/// other cell is opaque, the line only needs to reach some part of it. Sight is therefore symmetric for every
/// pair of cells, and a view includes the walls at its edge.
///
/// A cell is within a radius if its centre is less than `radius + ½` away, so a radius of 1 covers all the
/// viewer's neighbours. On hexagons the radius is counted in steps. On a wrapped map a cell is seen along the
/// shorter way.
///
/// ```
/// use giljabi::Map;
/// use giljabi::sense::Sight;
/// let map: Map = "..#..".parse()?;
/// let mut sight = Sight::new();
/// assert!(!sight.sees(&map, (0, 0), (4, 0), None)?);
/// assert_eq!(sight.view(&map, (0, 0), 8)?, [(0, 0), (1, 0), (2, 0)]);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Sight {
    opaque: [bool; 256],
    caster: Caster,
    cells: Vec<Cell>,
    /// A bit for each cell of the map, all clear between calls.
    listed: Vec<u64>,
}

impl Sight {
    /// Creates a `Sight` in which only [`Terrain::WALL`] is opaque.
    pub fn new() -> Self {
        Self::blocked_by(core::array::from_fn(|id| id == Terrain::WALL.index()))
    }

    /// Makes `terrain` block sight, as a forest does.
    pub fn opaque(mut self, terrain: Terrain) -> Self {
        self.opaque[terrain.index()] = true;
        self
    }

    /// Lets sight pass through `terrain`, even [`Terrain::WALL`].
    pub fn transparent(mut self, terrain: Terrain) -> Self {
        self.opaque[terrain.index()] = false;
        self
    }

    /// Whether `terrain` blocks sight.
    pub fn is_opaque(&self, terrain: Terrain) -> bool {
        self.opaque[terrain.index()]
    }

    /// Returns whether two cells see each other within `radius`, which is a number or `None` for no limit.
    ///
    /// The time taken is proportional to the distance between the cells. No memory is allocated.
    ///
    /// # Errors
    /// A cell is outside the map.
    #[doc(alias = "line_of_sight", alias = "los")]
    pub fn sees(
        &self,
        map: &Map,
        from: impl Into<[i32; 2]>,
        to: impl Into<[i32; 2]>,
        radius: impl Into<Option<u32>>,
    ) -> Result<bool> {
        let (from, to) = (map.frame.pos(Cell::of(from))?, map.frame.pos(Cell::of(to))?);
        Ok(self.joins(map, from, to, radius.into()))
    }

    /// Returns every cell that `from` [sees](Sight::sees), each only once. The order depends only on the
    /// arguments.
    ///
    /// This allocates memory only until its buffers are large enough.
    ///
    /// # Errors
    /// The cell is outside the map.
    #[doc(alias = "field_of_view", alias = "fov", alias = "shadowcasting")]
    pub fn view(
        &mut self,
        map: &Map,
        from: impl Into<[i32; 2]>,
        radius: impl Into<Option<u32>>,
    ) -> Result<&[Cell]> {
        let from = map.frame.pos(Cell::of(from))?;
        self.list(map, from, radius.into());
        Ok(&self.cells)
    }

    fn blocked_by(opaque: [bool; 256]) -> Self {
        Self { opaque, caster: Caster::default(), cells: Vec::new(), listed: Vec::new() }
    }

    fn joins(&self, map: &Map, a: Pos, b: Pos, radius: Option<u32>) -> bool {
        let eye = |pos: Pos| Eye::new(map, &self.opaque, pos, radius);
        let first = eye(a);
        a == b || first.reaches(b) || first.is_in_opaque() && eye(b).reaches(a)
    }

    fn list(&mut self, map: &Map, from: Pos, radius: Option<u32>) {
        let Self { opaque, caster, cells, listed } = self;
        let frame = &map.frame;
        cells.clear();
        listed.resize(listed.len().max(frame.cell_count().div_ceil(64)), 0);
        caster.cast(&Eye::new(map, opaque, from, radius), |pos, index| {
            let (word, bit) = (&mut listed[index / 64], 1 << (index % 64));
            if *word & bit == 0 {
                *word |= bit;
                cells.push(frame.cell(pos));
            }
        });
        for &cell in &*cells {
            listed[frame.index(frame.pos_unchecked(cell)) / 64] = 0;
        }
    }

    /// Tells `visit` the position and index of each cell in view, some of them more than once.
    #[inline]
    pub(super) fn cast(&mut self, map: &Map, from: Pos, radius: Option<u32>, visit: impl FnMut(Pos, usize)) {
        self.caster.cast(&Eye::new(map, &self.opaque, from, radius), visit);
    }

    pub(crate) fn write(&self, out: &mut Writer) {
        out.list(&(0..=u8::MAX).map(Terrain::new).filter(|&id| self.is_opaque(id)).collect::<Vec<_>>());
    }

    pub(crate) fn read(input: &mut Reader<'_>) -> Result<Self> {
        Ok(input.list()?.into_iter().fold(Self::blocked_by([false; 256]), Self::opaque))
    }
}

impl Default for Sight {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Sight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let opaque = (0..self.opaque.len()).filter(|&id| self.opaque[id]);
        f.debug_struct("Sight")
            .field("opaque", &fmt::from_fn(|f| f.debug_set().entries(opaque.clone()).finish()))
            .finish_non_exhaustive()
    }
}
