//! Floors, edges, overlays, goals, turns and sight: the rules of real games.

mod cases;
mod oracle;
mod properties;
mod scene;
mod sight;
