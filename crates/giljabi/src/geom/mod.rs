//! Plain geometry: the cells that users name, and the coordinates that the indexes work in.

pub(crate) mod block;
mod cell;
mod dir;
mod footprint;
mod frame;
mod layout;
mod metric;
mod projection;

pub use cell::{Cell, Rect};
pub(crate) use dir::{Dir, DirSet};
pub(crate) use footprint::Footprint;
pub(crate) use frame::{Frame, Point, Pos, Shape, Window, heading};
pub use layout::{Borders, Layout, Stagger, Ways, Wrap};
pub(crate) use metric::{Extent, Metric};
pub use projection::Projection;
