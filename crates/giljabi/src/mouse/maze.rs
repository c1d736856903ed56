//! A maze with walls between its cells.

use alloc::{vec, vec::Vec};
use core::fmt;

use super::Heading;
use crate::error::{Error, Result};
use crate::geom::{Cell, Rect};

/// A rectangle of cells with thin walls between them. It has one start and one or more goals.
///
/// As in micromouse contests, (0, 0) is the **bottom left** cell and y grows towards the north. This is the
/// opposite of a [`Map`](crate::Map). The border is always closed. A wall belongs to both cells beside it. A
/// maze prints in the text format that contests use.
///
/// ```
/// use giljabi::mouse::{Heading, Maze};
/// let mut maze = Maze::new(3, 1)?;
/// maze.set_wall((2, 0), Heading::West, true)?;
/// assert_eq!(maze.to_string(), "o---o---o---o\n| S   G |   |\no---o---o---o\n");
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    width: u32,
    height: u32,
    /// For each cell, row by row from the south, a bit for each side that has a wall, and [`GOAL`].
    cells: Vec<u8>,
    start: Cell,
}

const GOAL: u8 = 1 << 4;

impl Maze {
    /// The most cells that a maze may have.
    pub const MAX_CELLS: u32 = 1 << 20;

    /// Creates a maze whose only walls are its border. The start is (0, 0), and the goals are the one, two or
    /// four central cells.
    ///
    /// # Errors
    /// The maze would have no cells, or more than [`Maze::MAX_CELLS`].
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Self::check_size(width, height)?;
        let cells = vec![0; (width * height) as usize];
        let mut maze = Self { width, height, cells, start: Cell::default() }.emptied();
        let middle = |length: u32| (length as i32 - 1) / 2;
        let centre = Rect::new((middle(width), middle(height)), (2 - width % 2, 2 - height % 2));
        maze.set_goals(centre.cells())?;
        Ok(maze)
    }

    /// Checks that a maze may have this size. Call it on a size read from a file, before you allocate memory.
    ///
    /// # Errors
    /// As for [`Maze::new`].
    pub fn check_size(width: u32, height: u32) -> Result<()> {
        match width.checked_mul(height) {
            Some(1..=Self::MAX_CELLS) => Ok(()),
            _ => Err(Error::MazeSize { width, height, limit: Self::MAX_CELLS }),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Every cell, row by row from the south.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.bounds().cells()
    }

    /// Returns the cell where a mouse starts. It faces north there.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// Returns the goals, row by row from the south. A mouse must reach one of them.
    pub fn goals(&self) -> impl Iterator<Item = Cell> {
        (0..self.cells.len()).filter(|&index| self.is_goal(index)).map(|index| self.cell(index))
    }

    /// Returns whether a side of a cell has a wall. For a cell outside the maze, the result is always `true`.
    pub fn has_wall(&self, cell: impl Into<[i32; 2]>, side: Heading) -> bool {
        self.index(Cell::of(cell)).map_or(true, |index| self.walls(index) & side.bit() != 0)
    }

    /// Builds or removes the wall on a side of a cell.
    ///
    /// # Errors
    /// The cell is outside the maze, or the border would be opened.
    pub fn set_wall(&mut self, cell: impl Into<[i32; 2]>, side: Heading, is_wall: bool) -> Result<()> {
        let cell = Cell::of(cell);
        let index = self.index(cell)?;
        if self.bounds().contains(side.next_to(cell)) {
            self.set_inner_wall(index, side, is_wall);
        } else if !is_wall {
            return Err(Error::OpenBorder { cell, side: side.name() });
        }
        Ok(())
    }

    /// Moves the start.
    ///
    /// # Errors
    /// The cell is outside the maze.
    pub fn set_start(&mut self, cell: impl Into<[i32; 2]>) -> Result<()> {
        self.start = self.cell(self.index(Cell::of(cell))?);
        Ok(())
    }

    /// Replaces the goals.
    ///
    /// # Errors
    /// There are no goals, or a goal is outside the maze.
    pub fn set_goals(&mut self, cells: impl IntoIterator<Item = impl Into<[i32; 2]>>) -> Result<()> {
        let goals = cells.into_iter().map(|cell| self.index(Cell::of(cell))).collect::<Result<Vec<_>>>()?;
        if goals.is_empty() {
            return Err(Error::OutOfRange {
                what: "a maze's count of goals",
                value: 0.0,
                range: "at least 1",
            });
        }
        self.cells.iter_mut().for_each(|bits| *bits &= !GOAL);
        goals.into_iter().for_each(|index| self.cells[index] |= GOAL);
        Ok(())
    }

    /// This maze with no walls but its border.
    pub(super) fn emptied(mut self) -> Self {
        let bounds = self.bounds();
        for (bits, cell) in self.cells.iter_mut().zip(bounds.cells()) {
            let border = Heading::ALL.iter().filter(|side| !bounds.contains(side.next_to(cell)));
            *bits = border.fold(*bits & GOAL, |bits, side| bits | side.bit());
        }
        self
    }

    pub(super) fn set_inner_wall(&mut self, index: usize, side: Heading, is_wall: bool) {
        for (index, bit) in [(index, side.bit()), (self.beside(index, side), side.back().bit())] {
            self.cells[index] = self.cells[index] & !bit | if is_wall { bit } else { 0 };
        }
    }

    pub(super) fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn index(&self, cell: Cell) -> Result<usize> {
        let bounds = self.bounds();
        if bounds.contains(cell) { Ok(self.index_inside(cell)) } else { Err(Error::Outside { cell, bounds }) }
    }

    pub(super) fn start_index(&self) -> usize {
        self.index_inside(self.start)
    }

    pub(super) fn cell(&self, index: usize) -> Cell {
        Cell::new(index as i32 % self.width as i32, index as i32 / self.width as i32)
    }

    /// `side` is not on the border.
    #[inline]
    pub(super) fn beside(&self, index: usize, side: Heading) -> usize {
        let [across, up] = side.offset();
        index.wrapping_add_signed((across + up * self.width as i32) as isize)
    }

    #[inline]
    pub(super) fn walls(&self, index: usize) -> u8 {
        self.cells[index] & !GOAL
    }

    #[inline]
    pub(super) fn is_goal(&self, index: usize) -> bool {
        self.cells[index] & GOAL != 0
    }

    fn bounds(&self) -> Rect {
        Rect::new((0, 0), (self.width, self.height))
    }

    fn index_inside(&self, cell: Cell) -> usize {
        (cell.y * self.width as i32 + cell.x) as usize
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |y: i32| (0..self.width as i32).map(move |x| Cell::new(x, y));
        writeln!(f, "o{}", "---o".repeat(self.width as usize))?;
        for y in (0..self.height as i32).rev() {
            f.write_str("|")?;
            for cell in row(y) {
                let mark = match (cell == self.start, self.is_goal(self.index_inside(cell))) {
                    (true, true) => " SG",
                    (true, false) => " S ",
                    (false, true) => " G ",
                    (false, false) => "   ",
                };
                write!(f, "{mark}{}", if self.has_wall(cell, Heading::East) { '|' } else { ' ' })?;
            }
            f.write_str("\no")?;
            for cell in row(y) {
                f.write_str(if self.has_wall(cell, Heading::South) { "---o" } else { "   o" })?;
            }
            f.write_str("\n")?;
        }
        Ok(())
    }
}
