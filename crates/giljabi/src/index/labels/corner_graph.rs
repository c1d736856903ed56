//! The corner graph, for those who want to look at it.

use alloc::vec::Vec;

use super::corners::{Corners, Scanner};
use crate::error::{Error, Result};
use crate::geom::Cell;
use crate::map::{ClassId, Map};
use crate::meter::{Meter, run_whole};

impl Map {
    /// The cells at which a shortest path of `class` may have to turn, each with the others that it sees along a
    /// shortest line that no further corner lies on. Costs and links play no part.
    ///
    /// This is for drawing and debugging. It reads the whole map, and which cells count as corners may change
    /// between versions.
    ///
    /// ```
    /// use giljabi::{ClassId, Map};
    /// let map: Map = "...\n.#.\n...".parse()?;
    /// let graph = map.corner_graph(ClassId::DEFAULT)?;
    /// assert_eq!(graph.len(), 4);
    /// assert_eq!(graph[0].0, (0, 0));
    /// assert_eq!(graph[0].1, [(2, 0), (0, 2)]);
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    ///
    /// # Errors
    /// The class is unknown, the map has hexagons, wrap, floors or edges, diagonals cost 1, or two corners are over 90,000 cells apart.
    pub fn corner_graph(&self, class: ClassId) -> Result<Vec<(Cell, Vec<Cell>)>> {
        let (view, meter) = (self.view(class)?, &mut Meter::default());
        let refuse = |because| Error::Unsupported { what: "the corner graph", because };
        let boards = view.plane_boards().map_err(refuse)?;
        let found = run_whole(async {
            let corners = Corners::find(view, usize::MAX, meter).await?;
            let scanner = Scanner::new(view, boards, &corners, meter).await;
            Some((corners.connect(scanner, usize::MAX, meter).await?, corners))
        });
        let (graph, corners) = found.ok_or(refuse("corners so far apart"))?;
        let cell = |corner: u32| view.frame.cell(view.frame.pos_of(corners.points[corner as usize]));
        let joined = |corner| graph.edges(corner).iter().map(|&(other, _)| cell(other)).collect();
        Ok((0..graph.corners() as u32).map(|corner| (cell(corner), joined(corner))).collect())
    }
}
