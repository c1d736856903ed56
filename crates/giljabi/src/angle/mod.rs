//! Any-angle routes: the shortest line through open space, which bends only at the corners of obstacles.
//!
//! The search is A* over those corners. It finds a corner's successors by sweeping the bit boards, and only in
//! the directions that keep the line taut, as Oh and Leong do in "Edge N-Level Sparse Visibility Graphs".

mod cone;
mod corners;
mod finder;
mod inspection;
mod journey;
mod plane;
mod polyline;
mod query;
mod ray;
mod run;
mod sightlines;
mod spot;
mod sweep;

pub use finder::AngleFinder;
pub use polyline::Polyline;
pub use query::AngleQuery;
pub(crate) use sightlines::Sightlines;
pub use spot::Spot;
