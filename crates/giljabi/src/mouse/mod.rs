//! Micromouse: a robot must find its way through a maze, but senses only the walls of the cell that it is in.
//!
//! A [`Mouse`] explores a [`Maze`] with a [`Strategy`], and then makes a speed run. The mouse controls a
//! [`Robot`]. Implement that trait for your own robot, or use the [`Simulator`].
//!
//! ```
//! use giljabi::mouse::{Heading, Maze, Mouse, Simulator, Step, Strategy};
//!
//! let mut maze = Maze::new(3, 3)?;
//! maze.set_wall((1, 1), Heading::West, true)?;
//! maze.set_wall((1, 1), Heading::South, true)?;
//!
//! let mut mouse = Mouse::new(&maze, Strategy::Flood);
//! assert_eq!(mouse.finish(&mut Simulator::new(&maze)), Ok(Step::Found));
//! assert_eq!((mouse.run_moves(), mouse.run_turns()), (4, 2));
//! # Ok::<(), giljabi::Error>(())
//! ```

mod chart;
mod heading;
mod maze;
mod pilot;
mod robot;
mod router;
mod strategy;

pub use heading::Heading;
pub use maze::Maze;
pub use pilot::{Mouse, Phase, Step};
pub use robot::{Robot, Simulator};
pub use strategy::Strategy;
