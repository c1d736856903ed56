//! The methods that add to a scene what only a picture shows.

use std::sync::Arc;

use giljabi::{Cell, ClassId, Field};

use super::layers::{Cells, Piece, Shade, Stroke};
use super::marks::Scene;
use super::space;
use crate::trace::Trace;

/// What only a [`Picture`](crate::Picture) shows. Points are in cells, as for [`Spot`](giljabi::Spot). An animation's legend
/// has whatever its last step names, even with nothing to show.
impl<'a> Scene<'a> {
    /// Shows a search's open and closed nodes after so many expansions. Where cells are drawn large this is the
    /// textbook view, with each cell's F, G, H, order and parent.
    #[must_use]
    pub fn search(mut self, trace: &'a Trace, expansions: usize) -> Self {
        self.layers.search = Some((trace, expansions));
        self
    }

    /// Points from each cell that has a [cost](Scene::costs) to the next on its way, if cells are drawn large enough.
    #[must_use]
    pub fn flow(mut self, field: &'a Field) -> Self {
        self.layers.flow = Some(field);
        self
    }

    /// Draws only this share of the path, from 0 to 1, for an animation.
    #[must_use]
    pub fn path_share(mut self, share: f32) -> Self {
        self.layers.path_to_come = 1.0 - share.clamp(0.0, 1.0);
        self
    }

    /// Colours the regions, and labels the largest obstacles with the borders that they touch.
    #[must_use]
    pub fn areas(mut self) -> Self {
        self.layers.has_areas = true;
        self
    }

    /// Makes the ground a chessboard.
    #[must_use]
    pub fn chequered(mut self) -> Self {
        self.layers.is_chequered = true;
        self
    }

    /// Shades cells, over any earlier shade.
    #[must_use]
    pub fn shade(mut self, shade: Shade, cells: impl IntoIterator<Item = impl Into<[i32; 2]>>) -> Self {
        let cells = cells.into_iter().map(|cell| cell.into().into()).collect();
        self.layers.shades.push((shade, Cells::Listed(cells)));
        self
    }

    /// Shades the cells that pass a test.
    #[must_use]
    pub fn shade_where(mut self, shade: Shade, test: impl Fn(Cell) -> bool + Send + Sync + 'a) -> Self {
        self.layers.shades.push((shade, Cells::Where(Arc::new(test))));
        self
    }

    /// Draws a line through the centres of cells that each lie next to the last. It breaks where one does not.
    #[must_use]
    pub fn walk(mut self, stroke: Stroke, cells: impl IntoIterator<Item = impl Into<[i32; 2]>>) -> Self {
        let points: Vec<_> =
            cells.into_iter().map(|cell| space::middle(self.map, cell.into().into())).collect();
        // A diagonal of a staggered map spans two lines.
        let runs = points.chunk_by(|a, b| (a[0] - b[0]).abs() + (a[1] - b[1]).abs() <= 2.0);
        self.layers.lines.entry(stroke).or_default().extend(runs.map(<[_]>::to_vec));
        self
    }

    /// Draws straight lines, each between two points.
    #[must_use]
    pub fn segments(mut self, stroke: Stroke, ends: impl IntoIterator<Item = [[f32; 2]; 2]>) -> Self {
        let lines = ends.into_iter().map(|ends| ends.map(|end| end.map(f64::from)).to_vec());
        self.layers.lines.entry(stroke).or_default().extend(lines);
        self
    }

    /// Draws a graph of cells: each one, and the others to which it is joined.
    #[must_use]
    pub fn corner_graph(mut self, graph: &[(Cell, Vec<Cell>)]) -> Self {
        let place = |cell| space::middle(self.map, cell);
        for (corner, others) in graph {
            self.layers.pieces.entry(Piece::Corner).or_default().push((place(*corner), 0.2));
            for other in others.iter().filter(|&other| other > corner) {
                self.layers.add_line(Stroke::Edge, vec![place(*corner), place(*other)]);
            }
        }
        self
    }

    /// Places pieces, each at a point and with a radius in cells.
    #[must_use]
    pub fn pieces(mut self, piece: Piece, places: impl IntoIterator<Item = ([f32; 2], f32)>) -> Self {
        let places = places.into_iter().map(|(point, radius)| (point.map(f64::from), radius));
        self.layers.pieces.entry(piece).or_default().extend(places);
        self
    }

    /// Places pieces on cells.
    #[must_use]
    pub fn pieces_on(mut self, piece: Piece, cells: impl IntoIterator<Item = impl Into<[i32; 2]>>) -> Self {
        let radius = f32::from(space::unit_size(self.map, ClassId::DEFAULT)) / 2.0 - 0.14;
        let places = cells.into_iter().map(|cell| (space::middle(self.map, cell.into().into()), radius));
        self.layers.pieces.entry(piece).or_default().extend(places);
        self
    }

    /// Writes a few characters in each of some cells, if they are drawn large enough, and their meaning in the legend.
    #[must_use]
    pub fn labels(mut self, meaning: &'a str, labels: impl IntoIterator<Item = (Cell, String)>) -> Self {
        self.layers.meaning_of_labels = meaning;
        self.layers.labels.extend(labels);
        self
    }
}
