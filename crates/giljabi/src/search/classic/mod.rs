//! The textbook algorithms that need a loop of their own.
//!
//! Breadth first, depth first, greedy and fewest turns do not: each is an [`Order`](super::engine::Order).

mod bidirectional;
mod wall;

pub(crate) use bidirectional::Bidirectional;
pub(crate) use wall::Wall;
