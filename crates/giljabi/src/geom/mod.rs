//! Plain geometry: the cells that users name, and the coordinates that the indexes work in.

pub(crate) mod block;
mod cell;
mod dir;
mod floors;
mod footprint;
mod frame;
mod layout;
mod metric;
mod place;
mod projection;

pub use cell::{Cell, Rect};
pub(crate) use dir::{Dir, DirSet};
pub(crate) use floors::{MAX_FLOORS, floors_apart};
pub(crate) use footprint::Footprint;
pub(crate) use frame::{Frame, Point, Pos, Shape, Window, heading};
pub use layout::{Borders, Layout, Stagger, Ways, Wrap};
pub(crate) use metric::{Extent, Metric};
pub use place::Place;
pub use projection::Projection;
