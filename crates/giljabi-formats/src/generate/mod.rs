//! Seeded map generators. They do no I/O and use only integers, so a style, a size and a seed give the same
//! map on every machine.
//!
//! ```
//! use giljabi::Map;
//! use giljabi_formats::generate::Style;
//!
//! let caves = Style::Caves.generate(60, 20, 7)?;
//! println!("{caves}");
//! let (start, goal) = (caves.start()?.expect("every generated map has an S"), caves.goals()[0]);
//! assert!(Map::from(caves.into_tiles()).path(start, goal).is_ok());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canvas;
mod caves;
mod islands;
mod maze;
mod rooms;
#[cfg(feature = "toml")]
mod skirmish;

use giljabi::Tiles;
use rand::SeedableRng;
#[cfg(feature = "toml")]
pub use skirmish::Skirmish;

use crate::MapFile;

/// Draw only `u32`s from it: a `usize` range could differ between machines.
type Random = rand_pcg::Pcg32;

/// A kind of generated map. All have only walls and open cells, so every search algorithm runs on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Winding corridors one cell wide, with exactly one route between any two cells.
    Maze,
    /// Rounded caverns, some of them sealed off.
    Caves,
    /// Rectangular rooms joined by corridors, with a few loops.
    Rooms,
    /// An open sea with islands to sail round.
    Islands,
}

impl Style {
    /// Every style.
    pub const ALL: &[Self] = &[Self::Maze, Self::Caves, Self::Rooms, Self::Islands];

    /// The style's name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Maze => "maze",
            Self::Caves => "caves",
            Self::Rooms => "rooms",
            Self::Islands => "islands",
        }
    }

    /// Makes a map with a start and a goal far apart, and connected under every move rule. A 1×1 map has a
    /// start only.
    ///
    /// # Errors
    /// If the size is not from 1 to 2²⁸ cells.
    pub fn generate(self, width: u32, height: u32, seed: u64) -> giljabi::Result<MapFile> {
        Tiles::check_size(width.into(), height.into())?;
        let carve = match self {
            Self::Maze => maze::carve,
            Self::Caves => caves::carve,
            Self::Rooms => rooms::carve,
            Self::Islands => islands::carve,
        };
        let mut canvas = canvas::Canvas::solid(width, height);
        carve(&mut canvas, &mut Random::seed_from_u64(seed));
        let (start, goal) = canvas.far_ends();
        let mut file = MapFile::new(self.name(), canvas.into_tiles()?);
        file.starts.push((start, start.y as usize + 1));
        file.goals.extend((goal != start).then_some(goal));
        Ok(file)
    }
}
