//! What to show, apart from any one way to draw it.

mod edges;
mod failure;
mod floors;
mod layers;
mod marks;
mod overlays;
pub(crate) mod space;

pub(crate) use edges::{DrawnEdge, EdgeKind, edges_within};
pub(crate) use floors::{Stairs, floor_heading, floors_to_show, share_of_floors, stairs};
pub(crate) use layers::Cells;
pub use layers::{Piece, Shade, Side, Stroke};
pub(crate) use marks::Mark;
pub use marks::Scene;
