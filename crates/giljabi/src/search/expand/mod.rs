//! The ways to expand a node on a map. Each is a [`Space`](super::engine::Space) for the best-first loop.

mod astar;
mod general;
pub(crate) mod jps;

pub(crate) use astar::AStar;
pub(crate) use general::{General, Until, seed, turn_cost};
