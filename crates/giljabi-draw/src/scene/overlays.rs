//! The methods that add to a scene what only a picture shows.

use std::sync::Arc;

use giljabi::{Cell, ClassId, Field, Place};

use super::layers::{Cells, Piece, Shade, Stroke};
use super::marks::Scene;
use super::space;
use crate::trace::Trace;

/// These methods add things that only a [`Picture`](crate::Picture) shows. Points are measured in cells, as they are
/// for [`Spot`](giljabi::Spot).
///
/// The legend of an animation comes from its last step. It lists every shade, stroke and piece that the last step
/// names, even one that was given an empty list.
impl<'a> Scene<'a> {
    /// Shows the open and closed nodes of a search after the given number of expansions. If the cells are drawn large
    /// enough, this is the textbook view: each cell shows its F, G and H values, its place in the order of expansion,
    /// and its parent.
    #[must_use]
    pub fn search(mut self, trace: &'a Trace, expansions: usize) -> Self {
        self.layers.search = Some((trace, expansions));
        self
    }

    /// Draws an arrow from each cell that has a [cost](Scene::costs) to the next cell on its way. The arrows appear
    /// only if the cells are drawn large enough.
    #[must_use]
    pub fn flow(mut self, field: &'a Field) -> Self {
        self.layers.flow = Some(field);
        self
    }

    /// Draws only the first part of the path, for an animation. `share` runs from 0 (nothing) to 1 (the whole path).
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

    /// Draws the ground as a chessboard.
    #[must_use]
    pub fn chequered(mut self) -> Self {
        self.layers.is_chequered = true;
        self
    }

    /// Shades these cells. The shade covers any shade that was added earlier.
    #[must_use]
    pub fn shade(mut self, shade: Shade, cells: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        let cells = cells.into_iter().map(Into::into).collect();
        self.layers.shades.push((shade, Cells::Listed(cells)));
        self
    }

    /// Shades every cell for which `test` returns true, on every floor.
    #[must_use]
    pub fn shade_where(self, shade: Shade, test: impl Fn(Cell) -> bool + Send + Sync + 'a) -> Self {
        self.shade_places_where(shade, move |place| test(place.cell))
    }

    pub(super) fn shade_places_where(
        mut self,
        shade: Shade,
        test: impl Fn(Place) -> bool + Send + Sync + 'a,
    ) -> Self {
        self.layers.shades.push((shade, Cells::Where(Arc::new(test))));
        self
    }

    /// Draws a line through the centres of these cells. Where a cell is not next to the one before it, the line has a
    /// break.
    #[must_use]
    pub fn walk(mut self, stroke: Stroke, cells: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        let places = cells.into_iter().map(Into::into);
        let points: Vec<_> =
            places.map(|Place { floor, cell }| (floor, space::middle(self.map, cell))).collect();
        // A diagonal of a staggered map spans two lines.
        let runs = points.chunk_by(|(floor, a), (next_floor, b)| {
            floor == next_floor && (a[0] - b[0]).abs() + (a[1] - b[1]).abs() <= 2.0
        });
        let lines = runs.map(|run| (run[0].0, run.iter().map(|&(_, point)| point).collect()));
        self.layers.lines.entry(stroke).or_default().extend(lines);
        self
    }

    /// Draws straight lines, each between two points.
    #[must_use]
    pub fn segments(mut self, stroke: Stroke, ends: impl IntoIterator<Item = [[f32; 2]; 2]>) -> Self {
        let lines = ends.into_iter().map(|ends| (0, ends.map(|end| end.map(f64::from)).to_vec()));
        self.layers.lines.entry(stroke).or_default().extend(lines);
        self
    }

    /// Draws a graph whose nodes are cells. Each entry of `graph` is a cell and the cells that it is joined to.
    #[must_use]
    pub fn corner_graph(mut self, graph: &[(Cell, Vec<Cell>)]) -> Self {
        let place = |cell| space::middle(self.map, cell);
        for (corner, others) in graph {
            self.layers.pieces.entry(Piece::Corner).or_default().push((0, place(*corner), 0.2));
            for other in others.iter().filter(|&other| other > corner) {
                self.layers.add_line(Stroke::Edge, 0, vec![place(*corner), place(*other)]);
            }
        }
        self
    }

    /// Places pieces on the map. Each item of `places` is a point and a radius, both measured in cells.
    #[must_use]
    pub fn pieces(mut self, piece: Piece, places: impl IntoIterator<Item = ([f32; 2], f32)>) -> Self {
        let places = places.into_iter().map(|(point, radius)| (0, point.map(f64::from), radius));
        self.layers.pieces.entry(piece).or_default().extend(places);
        self
    }

    /// Places a piece on each of these cells.
    #[must_use]
    pub fn pieces_on(mut self, piece: Piece, cells: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        let radius = f32::from(space::unit_size(self.map, ClassId::DEFAULT)) / 2.0 - 0.14;
        let places = cells.into_iter().map(Into::into);
        let places = places.map(|Place { floor, cell }| (floor, space::middle(self.map, cell), radius));
        self.layers.pieces.entry(piece).or_default().extend(places);
        self
    }

    /// Writes a short text in each of these cells, if the cells are drawn large enough. `meaning` explains the texts
    /// in the legend.
    #[must_use]
    pub fn labels(mut self, meaning: &'a str, labels: impl IntoIterator<Item = (Cell, String)>) -> Self {
        self.layers.meaning_of_labels = meaning;
        self.layers.labels.extend(labels);
        self
    }
}
