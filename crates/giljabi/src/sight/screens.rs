//! What blocks sight between cells: opaque edges, and the gaps between opaque cells that touch at a corner.
//!
//! These are too thin for a beam, so they are tested against the line from centre to centre. That line is the same from
//! both ends, so sight stays symmetric. In a sector, it crosses row `r` at column `r × column ÷ depth`.

use super::eye::{Eye, Sector};
use crate::geom::{Dir, DirSet, Pos, Shape};

/// The line to one cell of a sector.
#[derive(Clone, Copy)]
struct Line {
    sector: Sector,
    depth: i64,
    column: i64,
}

impl Line {
    /// Positive if a cell's centre lies on the high side of the line, and zero if it is on the line.
    fn side(self, row: i64, column: i64) -> i64 {
        (column * self.depth - row * self.column).signum()
    }

    /// The column whose cell it crosses in a row, twice, or both columns if it runs between two.
    fn columns(self, row: i64) -> [i64; 2] {
        [1, 0].map(|nudge| (2 * row * self.column + self.depth - nudge) / (2 * self.depth))
    }
}

impl Eye<'_> {
    /// Whether nothing between the cells hides one that the beams reach.
    #[inline]
    pub(super) fn is_unscreened(&self, sector: Sector, depth: i64, column: i64) -> bool {
        let line = Line { sector, depth, column };
        !(self.opacity.closes_gaps && self.frame.shape != Shape::Hex && self.crosses_a_wall(line)
            || self.edges.is_any_opaque() && self.crosses_an_edge(line))
    }

    /// Whether it passes between two opaque cells that touch, or through the centre of one.
    fn crosses_a_wall(&self, line: Line) -> bool {
        let is_wall = |row: i64, column: i64| self.place(line.sector, row, column).is_opaque;
        (0..line.depth).any(|row| {
            let below = row * line.column / line.depth;
            let above = below + i64::from(line.side(row, below) != 0);
            let joins_next_row = |column: i64| {
                let is_across = |next: &i64| line.side(row, column) * line.side(row + 1, *next) < 0;
                (column - 1..=column + 1)
                    .filter(is_across)
                    .any(|next| is_wall(row, column) && is_wall(row + 1, next))
            };
            row > 0 && is_wall(row, below) && is_wall(row, above)
                || (below - 1..=below + 2).any(joins_next_row)
        })
    }

    /// Whether each way from cell to cell along the line crosses an opaque edge.
    fn crosses_an_edge(&self, line: Line) -> bool {
        let mut reached = [Some(0); 2];
        for row in 1..=line.depth {
            let columns = line.columns(row);
            reached = columns.map(|column| {
                let is_solid = row < line.depth && self.is_a_way_round_an_edge(line.sector, row, column);
                let leads_here = |&from: &i64| {
                    (0..=1).contains(&(column - from))
                        && self.is_clear(line.sector, [row - 1, from], [row, column])
                };
                Some(column).filter(|_| !is_solid && reached.iter().flatten().any(leads_here))
            });
        }
        reached == [None; 2]
    }

    /// The line may pass through an opaque cell that a beam only grazes. It must not use that to get round an edge.
    fn is_a_way_round_an_edge(&self, sector: Sector, row: i64, column: i64) -> bool {
        let has_edge = |pos: Pos| self.edges.opaque_sides(self.frame.index(pos)).0 != 0;
        let pos = self.unwrapped(sector, row, column);
        self.place(sector, row, column).is_opaque
            && DirSet::ALL.filter_map(|dir| self.frame.step(pos, dir)).any(has_edge)
    }

    /// Whether no edge blocks sight from a cell to its neighbour. Each is a row and a column.
    fn is_clear(&self, sector: Sector, from: [i64; 2], to: [i64; 2]) -> bool {
        let has_edge = |from: [i64; 2], to: [i64; 2]| {
            let [du, dv] = sector.offset(to[0] - from[0], to[1] - from[1]);
            let cell = self.frame.settle(self.unwrapped(sector, from[0], from[1]));
            cell.is_some_and(|pos| {
                self.edges.opaque_sides(self.frame.index(pos)).contains(Dir::toward(du, dv))
            })
        };
        if from[1] == to[1] || self.frame.shape == Shape::Hex {
            return !has_edge(from, to);
        }
        // A diagonal passes the end of a thin wall, unless that end touches an opaque cell.
        let corners = [[to[0], from[1]], [from[0], to[1]]];
        let is_walled = corners.map(|corner| has_edge(from, corner) || has_edge(corner, to));
        let is_open =
            |way: usize| !is_walled[way] && !self.place(sector, corners[way][0], corners[way][1]).is_opaque;
        !has_edge(from, to) && (is_walled == [false; 2] || is_open(0) || is_open(1))
    }
}
