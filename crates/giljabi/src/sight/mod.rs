//! Line of sight and field of view.

mod beam;
mod cast;
mod cone;
mod eye;
mod line;
mod opacity;
mod screens;

use alloc::vec::Vec;
use core::fmt;

use cast::Caster;
pub use cone::Cone;
use eye::Eye;
pub(crate) use opacity::Opacity;

use crate::bytes::{Reader, Writer};
use crate::error::Result;
use crate::geom::Place;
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
/// shorter way. Sight stays on its floor, and an [opaque edge](crate::Edge::opaque) blocks it.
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
    opacity: Opacity,
    caster: Caster,
    cells: Vec<Cell>,
    /// A bit for each cell of the map, all clear between calls.
    listed: Vec<u64>,
}

impl Sight {
    /// Creates a `Sight` in which only [`Terrain::WALL`] is opaque.
    pub fn new() -> Self {
        Self::all_transparent().opaque(Terrain::WALL)
    }

    /// Makes `terrain` block sight, as a forest does.
    pub fn opaque(mut self, terrain: Terrain) -> Self {
        self.opacity.set(terrain, true);
        self
    }

    /// Lets sight pass through `terrain`, even [`Terrain::WALL`].
    pub fn transparent(mut self, terrain: Terrain) -> Self {
        self.opacity.set(terrain, false);
        self
    }

    /// Stops sight from passing between two opaque cells that touch only at a corner, as those of a diagonal wall do.
    ///
    /// This option and opaque edges make a view slower, because it then follows the line to each cell.
    pub fn close_gaps(mut self) -> Self {
        self.opacity.closes_gaps = true;
        self
    }

    /// Whether `terrain` blocks sight.
    pub fn is_opaque(&self, terrain: Terrain) -> bool {
        self.opacity.is_opaque(terrain)
    }

    /// Returns whether two cells see each other within `radius`, which is a number, `None` for no limit, or a
    /// [`Cone`] in which `from` looks.
    ///
    /// The time taken is proportional to the distance between the cells. No memory is allocated.
    ///
    /// # Errors
    /// A cell is outside the map, or the cone is not valid.
    #[doc(alias = "line_of_sight", alias = "los")]
    pub fn sees(
        &self,
        map: &Map,
        from: impl Into<Place>,
        to: impl Into<Place>,
        radius: impl Into<Cone>,
    ) -> Result<bool> {
        let (from, to) = (map.frame.pos(from)?, map.frame.pos(to)?);
        let (cone, frame) = (radius.into(), &map.frame);
        let is_ahead = cone.wedge(frame, from)?.is_none_or(|wedge| wedge.contains(frame, to));
        Ok(is_ahead && self.opacity.joins(map, from, to, cone.radius))
    }

    /// Returns every cell that `from` [sees](Sight::sees), each only once. The order depends only on the
    /// arguments.
    ///
    /// This allocates memory only until its buffers are large enough.
    ///
    /// # Errors
    /// The cell is outside the map, or the cone is not valid.
    #[doc(alias = "field_of_view", alias = "fov", alias = "shadowcasting")]
    pub fn view(&mut self, map: &Map, from: impl Into<Place>, radius: impl Into<Cone>) -> Result<&[Cell]> {
        let from = map.frame.pos(from)?;
        self.list(map, from, radius.into())?;
        Ok(&self.cells)
    }

    fn all_transparent() -> Self {
        Self { opacity: Opacity::default(), caster: Caster::default(), cells: Vec::new(), listed: Vec::new() }
    }

    pub(crate) fn opacity(&self) -> Opacity {
        self.opacity
    }

    fn list(&mut self, map: &Map, from: Pos, cone: Cone) -> Result<()> {
        let (Self { opacity, caster, cells, listed }, frame) = (self, &map.frame);
        let wedge = cone.wedge(frame, from)?;
        cells.clear();
        listed.resize(listed.len().max(frame.cell_count().div_ceil(64)), 0);
        caster.cast(&Eye::new(map, opacity, from, cone.radius), |pos, index| {
            let (word, bit) = (&mut listed[index / 64], 1 << (index % 64));
            if *word & bit == 0 && wedge.is_none_or(|wedge| wedge.contains(frame, pos)) {
                *word |= bit;
                cells.push(frame.cell(pos));
            }
        });
        for &cell in &*cells {
            listed[frame.index(frame.pos_unchecked(Place::new(cell, frame.floor_of(from)))) / 64] = 0;
        }
        Ok(())
    }

    /// Tells `visit` the position and index of each cell in view, some of them more than once.
    #[inline]
    pub(crate) fn cast(
        &mut self,
        map: &Map,
        from: Pos,
        cone: Cone,
        mut visit: impl FnMut(Pos, usize),
    ) -> Result<()> {
        let wedge = cone.wedge(&map.frame, from)?;
        self.caster.cast(&Eye::new(map, &self.opacity, from, cone.radius), |pos, index| {
            if wedge.is_none_or(|wedge| wedge.contains(&map.frame, pos)) {
                visit(pos, index);
            }
        });
        Ok(())
    }

    /// Only the opaque terrains.
    pub(crate) fn write(&self, out: &mut Writer) {
        out.list(&(0..=u8::MAX).map(Terrain::new).filter(|&id| self.is_opaque(id)).collect::<Vec<_>>());
    }

    pub(crate) fn read(input: &mut Reader<'_>) -> Result<Self> {
        Ok(input.list()?.into_iter().fold(Self::all_transparent(), Self::opaque))
    }
}

impl Default for Sight {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Sight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let opaque = (0..=u8::MAX).filter(|&id| self.is_opaque(Terrain::new(id)));
        f.debug_struct("Sight")
            .field("opaque", &fmt::from_fn(|f| f.debug_set().entries(opaque.clone()).finish()))
            .finish_non_exhaustive()
    }
}
