//! This crate draws [`giljabi`] maps and searches.
//!
//! A [`Scene`] says what to show. A [`Terminal`] draws a scene as text. A [`Picture`] adds a title and a legend to a
//! scene, and a [`Format`] turns the picture into an SVG, PNG or animated GIF file.
//!
//! ```
//! use giljabi::Map;
//! use giljabi_draw::{Scene, Terminal};
//!
//! let map: Map = "...\n##.\n...".parse()?;
//! let path = map.path((0, 0), (0, 2))?;
//! let scene = Scene::new(&map).path(&path).start((0, 0)).goal((0, 2));
//! assert_eq!(Terminal::new(80, 24).draw(&scene), "S**\n##*\nG**\n");
//! # Ok::<(), giljabi::Error>(())
//! ```

mod canvas;
mod format;
mod picture;
mod reel;
mod scene;
mod terminal;
mod trace;

pub use format::Format;
pub use picture::Picture;
pub use reel::Reel;
pub use scene::{Piece, Scene, Shade, Side, Stroke};
pub use terminal::Terminal;
pub use trace::Trace;

/// Compiles and runs the manual's example.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/pictures.md")]
struct Manual;
