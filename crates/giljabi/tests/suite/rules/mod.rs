//! Floors, edges, overlays, goals, turns and sight: the rules of real games.

mod cases;
pub mod oracle;
mod properties;
pub mod scene;
mod sight;
