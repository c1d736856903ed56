//! This crate reads and writes map and scenario files for [`giljabi`]. It can also generate maps from a seed.
//!
//! - A [`Legend`] opens a Tiled, LDtk, PNG or CSV file. It says which tiles are walls and what the others cost.
//! - [`read_map`] opens a map that needs no legend, such as a text map or a Moving AI `.map`.
//! - [`read_roads`] opens a DIMACS road network, and [`Scenario::read`] a benchmark scenario.
//! - [`read_maze`] opens a micromouse maze.
//! - [`save_map`] and [`load_map`] save and load a whole map, with its floors, links, edges and bakes. [`save_world`] and
//!   [`load_world`] do the same for a running game.
//! - A [`RulesFile`] reads the rules of a state machine from TOML.
//! - [`read_sudokus`] opens a file of Sudokus.
//! - [`generate`] makes random maps, and needs no file.
//!
//! Every [`Error`] names the file, the line and the cause.
//!
//! ```
//! use giljabi_formats::MapFile;
//!
//! let file = MapFile::parse("yard.txt", b"S.#.\n...G\n")?;
//! let (start, goal) = (file.start()?.expect("the map has an S"), file.goals()[0]);
//! let path = file.into_map()?.path(start, goal)?;
//! assert_eq!(path.cells().count(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//! Each of the features `tiled`, `ldtk`, `png`, `csv` and `toml` adds the reader for that format, and the crates that
//! the reader needs. All of them are on by default.

#![cfg_attr(
    not(all(feature = "csv", feature = "ldtk", feature = "png", feature = "tiled")),
    allow(dead_code, reason = "each reader uses its own part of what they share")
)]

/// Compiles the manual's examples.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/files.md")]
struct Manual;

mod dimacs;
mod error;
mod format;
pub mod generate;
#[cfg(feature = "png")]
mod image;
#[cfg(feature = "ldtk")]
mod ldtk;
mod legend;
mod lines;
mod map_file;
mod maze;
mod moving_ai;
mod read;
#[cfg(feature = "toml")]
mod rules;
mod saved;
mod scenario;
mod sheet;
mod source;
mod sudoku;
#[cfg(feature = "csv")]
mod table;
mod text_map;
#[cfg(feature = "tiled")]
mod tiled;
mod write;

pub use dimacs::{parse_positions, parse_roads};
pub use error::{Choice, Error, Result};
pub use legend::Legend;
pub use map_file::MapFile;
pub use maze::{parse_maze, read_maze};
pub use read::{read_map, read_roads};
#[cfg(feature = "toml")]
pub use rules::RulesFile;
pub use saved::{load_map, load_world, save_map, save_world};
pub use scenario::{Command, Problem, Scenario, Stamp};
pub use sudoku::{parse_sudokus, read_sudokus};
pub use write::{check_save_path, resolve_save_path, save_file};
