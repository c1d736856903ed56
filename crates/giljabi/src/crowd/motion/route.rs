//! A path in the form in which bodies follow it.

use alloc::vec::Vec;

use crate::bytes::{Reader, Writer, ensure};
use crate::error::Result;
use crate::geom::{Frame, Pos};
use crate::map::Map;
use crate::path::Path;
use crate::stored::Stored;

/// The cells of a path. Any number of bodies can follow one route, each along its own straight lines.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub(crate) frame: Frame,
    /// Never empty.
    pub(crate) cells: Vec<Pos>,
    /// The sorted indexes of the cells that the path was made to avoid, which no shortcut may cross.
    pub(crate) avoided: Vec<u32>,
}

impl Route {
    pub(crate) fn new(path: &Path, avoided: Vec<u32>) -> Self {
        let frame = path.frame;
        Self { frame, cells: path.places().map(|cell| frame.pos_unchecked(cell)).collect(), avoided }
    }

    pub(crate) fn end(&self) -> Pos {
        self.cells[self.cells.len() - 1]
    }
}

impl Stored for Route {
    fn store(&self, out: &mut Writer) {
        self.cells.store(out);
        self.avoided.store(out);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        let (cells, avoided): (Vec<_>, Vec<u32>) =
            (Stored::restore(input, map)?, Stored::restore(input, map)?);
        let is_whole =
            !cells.is_empty() && avoided.iter().all(|&index| (index as usize) < map.frame.cell_count());
        ensure(is_whole, "a route does not fit its map")?;
        Ok(Self { frame: map.frame, cells, avoided })
    }
}
