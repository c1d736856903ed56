//! Which points are near which.

mod company;
mod grid;
mod nearest;
mod pairs;
mod reach;
mod ruler;
mod sort;
mod within;

pub use company::{Company, Relation};
use grid::Grid;
pub use reach::Distance;
use sort::Sorter;

use crate::{Error, Result};

/// A spatial index of moving points, which you rebuild in each frame. A point's id is its index in the list
/// that you last gave to [`Proximity::rebuild`].
///
/// ```
/// use giljabi::sense::Proximity;
///
/// let mut near = Proximity::new(2.0)?;
/// near.rebuild([(0.0, 0.0), (1.5, 0.0), (40.0, 9.0)])?;
///
/// assert_eq!(near.within((0.5, 0.5), 2.0)?.count(), 2);
/// assert_eq!(near.nearest((40.0, 9.0), f32::INFINITY, |id| id != 2)?, Some(1));
/// let mut close = Vec::new();
/// near.pairs(2.0, |a, b| close.push((a, b)))?;
/// assert_eq!(close, [(0, 1)]);
/// # Ok::<(), giljabi::Error>(())
/// ```
///
/// A point at exactly the radius is in range. Queries allocate no memory. The order in which they visit
/// points depends only on the current points, the cell size and the query. Memory use depends on the number
/// of points, not on how far apart they are.
#[derive(Clone, Debug)]
#[doc(alias = "SpatialHash", alias = "broad phase", alias = "neighbours")]
pub struct Proximity {
    cell_size: f32,
    distance: Distance,
    grid: Grid,
    sorter: Sorter,
}

impl Proximity {
    /// The most points that an index holds.
    pub const MAX_POINTS: usize = 1 << 26;

    /// Creates an empty index. Any radius works with any `cell_size`, but queries are fastest if the size
    /// equals the radius that you use most.
    ///
    /// # Errors
    /// The size is not a finite number above 0.
    pub fn new(cell_size: f32) -> Result<Self> {
        if !(cell_size > 0.0 && cell_size.is_finite()) {
            let range = "above 0 and finite";
            return Err(Error::OutOfRange { what: "a cell's size", value: cell_size, range });
        }
        Ok(Self {
            // The sort needs the reciprocal to be finite.
            cell_size: cell_size.max(f32::MIN_POSITIVE),
            distance: Distance::default(),
            grid: Grid::default(),
            sorter: Sorter::default(),
        })
    }

    /// Changes the cell size to another one above 0, and keeps the memory. Rebuild the index before you use it.
    pub(crate) fn set_cell_size(&mut self, cell_size: f32) {
        self.cell_size = cell_size;
    }

    /// Sets how distance is measured. The default is a straight line.
    #[must_use]
    pub fn distance(self, distance: Distance) -> Self {
        Self { distance, ..self }
    }

    /// Replaces all the points. The index reuses its memory, so a typical frame allocates nothing.
    ///
    /// # Errors
    /// A point is not finite, or there are more than [`Self::MAX_POINTS`]. The index is not changed.
    pub fn rebuild(&mut self, points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<()> {
        self.sorter.take(points.into_iter().map(Into::into))?;
        self.sorter.sort(self.cell_size, &mut self.grid);
        Ok(())
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.grid.len()
    }

    /// Whether there are no points.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}
