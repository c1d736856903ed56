//! Finding the pieces of one chunk, and their edges to the chunks around it.

use alloc::vec::Vec;

use super::{Areas, CHUNK, Edge, Ground, Piece};
use crate::geom::{Borders, DirSet, Frame, Pos, Window};
use crate::map::{StepTable, union_find};

const SIDE: usize = CHUNK as usize;

/// A stretch of like cells in one row, all joined to each other.
#[derive(Clone, Copy, Default)]
struct Run {
    row: u8,
    start: u8,
    end: u8,
}

impl Areas {
    /// Labels a chunk's cells in reading order, and gives it new pieces whose areas are unknown.
    pub(super) fn label(&mut self, ground: Ground<'_>, chunk: usize) {
        let Ground { frame, open, table } = ground;
        let window = self.window(frame, chunk);
        let (width, height) = ((window.end.x - window.min.x) as u32, (window.end.y - window.min.y) as usize);
        let first_index = |row: usize| frame.index(Pos { x: window.min.x, y: window.min.y + row as i32 });

        let mut runs = [Run::default(); SIDE * SIDE];
        let mut parents = [0_u16; SIDE * SIDE];
        let mut run_at = [[0_u8; 2 * SIDE]; SIDE];
        // For each row, its blocked cells and its open ones, and the cells at which runs begin.
        let mut cells = [[0_u32; 2]; SIDE];
        let mut starts = [0_u32; SIDE];
        let mut count = 0;
        let all = (1 << width) - 1;
        let reach = [0, 1].map(|row| {
            [false, true].map(|open| Reach::new(frame, self.rule.joins(open), window.min.y + row))
        });

        // Where steps are closed, each open cell is a run of its own, and is joined to its neighbours one by one.
        let has_closed = |table: &&StepTable| {
            (0..height)
                .any(|row| table.closed[first_index(row)..][..width as usize].iter().any(|&dirs| dirs != 0))
        };
        let table = table.filter(has_closed);

        for row in 0..height {
            let open_cells = open.word(first_index(row)) as u32 & all;
            cells[row] = [!open_cells & all, open_cells];
            let reach = &reach[row & 1];
            starts[row] = (0..2).fold(0, |starts, kind| starts | reach[kind].run_starts(cells[row][kind]));
            starts[row] |= if table.is_some() { open_cells } else { 0 };
            let mut rest = starts[row];
            while rest != 0 {
                let start = rest.trailing_zeros();
                rest &= rest - 1;
                let end = rest.trailing_zeros().min(width);
                runs[count] = Run { row: row as u8, start: start as u8, end: end as u8 };
                parents[count] = count as u16;
                // Writing a fixed length is quicker, and later runs overwrite the excess.
                run_at[row][start as usize..][..SIDE].fill(count as u8);

                let kind = (open_cells >> start & 1) as usize;
                if let Some(table) = table.filter(|_| kind == 1) {
                    let pos = Pos { x: window.min.x + start as i32, y: window.min.y + row as i32 };
                    for dir in self.rule.joins(true) {
                        let to = frame.ahead(pos, dir);
                        if to < pos
                            && window.contains(to)
                            && open.get(frame.index(to))
                            && table.closures(frame, pos, dir, to) == [false; 2]
                        {
                            let other =
                                run_at[(to.y - window.min.y) as usize][(to.x - window.min.x) as usize];
                            union_find::join(&mut parents, count, other.into());
                        }
                    }
                    count += 1;
                    continue;
                }
                for up in 1..=row.min(2) {
                    let touched = reach[kind].above((1 << end) - (1 << start), up) & cells[row - up][kind];
                    let mut firsts = touched & (starts[row - up] | !(touched << 1));
                    while firsts != 0 {
                        let other = run_at[row - up][firsts.trailing_zeros() as usize];
                        union_find::join(&mut parents, count, other.into());
                        firsts &= firsts - 1;
                    }
                }
                count += 1;
            }
        }

        let mut run_labels = [0_u8; SIDE * SIDE];
        let mut borders = [Borders::NONE; SIDE * SIDE];
        let mut first_cells = [0_u8; SIDE * SIDE];
        let mut pieces = 0;
        let on_border = frame.borders(window) != Borders::NONE;
        for (index, run) in runs[..count].iter().enumerate() {
            let root = union_find::root(&mut parents, index);
            let label = if root == index {
                first_cells[pieces] = run.row * CHUNK as u8 + run.start;
                pieces += 1;
                (pieces - 1) as u8
            } else {
                run_labels[root]
            };
            run_labels[index] = label;
            self.labels[first_index(run.row.into())..][run.start.into()..run.end.into()].fill(label);
            if on_border {
                let min =
                    Pos { x: window.min.x + i32::from(run.start), y: window.min.y + i32::from(run.row) };
                let end = Pos { x: window.min.x + i32::from(run.end), y: min.y + 1 };
                borders[usize::from(label)].0 |= frame.borders(Window { min, end }).0;
            }
        }
        let list = &mut self.chunks[chunk].pieces;
        list.clear();
        list.reserve_exact(pieces);
        list.extend(
            (0..pieces)
                .map(|label| Piece::new(Piece::UNKNOWN | u32::from(first_cells[label]), borders[label])),
        );
    }

    /// Finds the edges out of a chunk, each once. A wrapped map may lead back into the same chunk.
    pub(super) fn find_edges(&self, ground: Ground<'_>, chunk: usize, edges: &mut Vec<Edge>) {
        let Ground { frame, open, table } = ground;
        let window = self.window(frame, chunk);
        let joins = [self.rule.joins(false), self.rule.joins(true)];
        edges.clear();
        for dir in DirSet(joins[0].0 | joins[1].0) {
            let mut last = None;
            let mut cross = |pos: Pos, beyond: Pos| {
                let Some(beyond) = frame.settle(beyond) else { return };
                let index = frame.index(pos);
                let is_open = open.get(index);
                let is_cut = || {
                    is_open
                        && table.is_some_and(|table| table.closures(frame, pos, dir, beyond) != [false; 2])
                };
                if is_open == open.get(frame.index(beyond))
                    && joins[usize::from(is_open)].contains(dir)
                    && !is_cut()
                {
                    let edge = Edge { from: self.labels[index], to: self.piece_at(frame, beyond) };
                    if last.replace(edge) != Some(edge) && !edges.contains(&edge) {
                        edges.push(edge);
                    }
                }
            };
            for y in window.min.y..window.end.y {
                let offset = frame.offsets(y)[dir.index()];
                let leaving = match offset.x {
                    _ if !(window.min.y..window.end.y).contains(&(y + offset.y)) => {
                        window.min.x..window.end.x
                    }
                    0 => continue,
                    1.. => window.end.x - 1..window.end.x,
                    _ => window.min.x..window.min.x + 1,
                };
                leaving.for_each(|x| cross(Pos { x, y }, Pos { x: x + offset.x, y: y + offset.y }));
            }
        }
    }
}

/// Which cells of its own row and the two above a cell is joined to: for each, bits for one column to the
/// left, the same column and one to the right.
struct Reach([u32; 3]);

impl Reach {
    fn new(frame: &Frame, joins: DirSet, row: i32) -> Self {
        let mut reach = [0; 3];
        for offset in joins.map(|dir| frame.offsets(row)[dir.index()]).filter(|offset| offset.y <= 0) {
            reach[-offset.y as usize] |= 1 << (offset.x + 1);
        }
        Self(reach)
    }

    fn run_starts(&self, cells: u32) -> u32 {
        if self.0[0] == 0 { cells } else { cells & !(cells << 1) }
    }

    fn above(&self, run: u32, up: usize) -> u32 {
        let reach = self.0[up];
        ((run * (reach & 1)) | (run * (reach & 2)) | (run * (reach & 4))) >> 1
    }
}
