//! The module `giljabi._native`. The package `giljabi` exports its classes, and `_native.pyi` gives their types.
//!
//! A method converts its arguments first, then locks what it needs and calls the library, and returns plain Rust
//! values. So no Python code runs while a lock is held. See `lock`.

#![allow(clippy::doc_markdown, reason = "the comments are docstrings, which name Python's items")]

mod arguments;
mod backtrack;
mod baker;
mod crowd;
mod error;
mod field;
mod files;
mod fog;
mod goal;
mod lock;
mod map;
mod minimax;
mod mouse;
mod options;
mod overlay;
mod path;
mod picture;
mod polyline;
mod projection;
mod range;
mod results;
mod search;
mod traffic;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        backtrack::Backtracker,
        baker::Baker,
        crowd::Crowd,
        field::Field,
        files::{generate, read_map},
        fog::Fog,
        goal::Goal,
        map::Map,
        minimax::minimax,
        mouse::{Maze, Mouse, Simulator},
        overlay::Overlay,
        path::{Path, SmoothPath},
        polyline::Polyline,
        projection::Projection,
        range::Range,
        search::Search,
        traffic::Traffic,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
