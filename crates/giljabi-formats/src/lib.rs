//! Map and scenario files for [`giljabi`], and seeded map generators.
//!
//! [`read_map`] opens a text map or a Moving AI `.map`, [`Scenario::read`] opens a benchmark scenario, and
//! [`generate`] makes maps with no file at all. Every [`Error`] names the file, the line and the cause.
//!
//! ```
//! use giljabi::Map;
//! use giljabi_formats::MapFile;
//!
//! let file = MapFile::parse("yard.txt", b"S.#.\n...G\n")?;
//! let (start, goal) = (file.start()?.expect("the map has an S"), file.goals()[0]);
//! let path = Map::from(file.into_tiles()).path(start, goal)?;
//! assert_eq!(path.cells().count(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
pub mod generate;
mod lines;
mod map_file;
mod moving_ai;
mod read;
mod scenario;
mod text_map;

pub use error::{Error, Result};
pub use map_file::MapFile;
pub use read::read_map;
pub use scenario::{Command, Problem, Scenario, Stamp};
