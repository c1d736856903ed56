//! What a mouse knows of its maze.

use alloc::{vec, vec::Vec};

use super::{Heading, Maze};

const ALL_SIDES: u8 = 0b1111;

/// What a route may pass through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Through {
    /// Sides that are known to be open.
    Known,
    /// Sides that are not known to have a wall. No true route is better than the best through these.
    Hoped,
}

#[derive(Clone, Debug)]
pub(super) struct Chart {
    /// With only the walls that are known.
    pub(super) maze: Maze,
    /// For each cell, the sides that are known, wall or no wall.
    known: Vec<u8>,
}

impl Chart {
    pub(super) fn blank(maze: &Maze) -> Self {
        let maze = maze.clone().emptied();
        Self { known: (0..maze.cell_count()).map(|cell| maze.walls(cell)).collect(), maze }
    }

    pub(super) fn complete(maze: &Maze) -> Self {
        Self { maze: maze.clone(), known: vec![ALL_SIDES; maze.cell_count()] }
    }

    #[inline]
    pub(super) fn knows(&self, cell: usize, side: Heading) -> bool {
        self.known[cell] & side.bit() != 0
    }

    #[inline]
    pub(super) fn is_mapped(&self, cell: usize) -> bool {
        self.known[cell] == ALL_SIDES
    }

    /// The cell that a move leads to, if it may be made.
    #[inline]
    pub(super) fn pass(&self, cell: usize, side: Heading, through: Through) -> Option<usize> {
        let is_open =
            self.maze.walls(cell) & side.bit() == 0 && (through == Through::Hoped || self.knows(cell, side));
        is_open.then(|| self.maze.beside(cell, side))
    }

    /// `side` is not on the border.
    pub(super) fn learn(&mut self, cell: usize, side: Heading, is_wall: bool) {
        self.maze.set_inner_wall(cell, side, is_wall);
        self.known[cell] |= side.bit();
        self.known[self.maze.beside(cell, side)] |= side.back().bit();
    }
}
