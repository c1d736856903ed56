//! What to show, apart from any one way to draw it.

mod failure;
mod layers;
mod marks;
mod overlays;
pub(crate) mod space;

pub(crate) use layers::Cells;
pub use layers::{Piece, Shade, Side, Stroke};
pub(crate) use marks::Mark;
pub use marks::Scene;
