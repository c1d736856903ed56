//! An overlay as one unit meets it on one map.

use crate::geom::block::{Block, WIDTH};
use crate::geom::{Footprint, Frame, Place, Pos, Shape, Window};
use crate::map::View;
use crate::overlay::{Mark, Overlay, PAGE_SIDE};

/// For each row of a block, that row of the pages that it crosses. On hexagons it may cross three.
pub(crate) type PageRows = [[[u16; PAGE_SIDE]; 3]; WIDTH];

#[derive(Clone, Debug)]
pub(crate) struct Marks {
    pub(super) overlay: Overlay,
    frame: Frame,
    size: u8,
    /// The cells that the unit covers here are no obstacles to it.
    start: Option<Pos>,
}

impl Marks {
    pub(super) fn new(view: View<'_>, overlay: &Overlay, start: Option<Pos>) -> Self {
        Self { overlay: overlay.clone(), frame: *view.frame, size: view.layer.class.size, start }
    }

    /// What a unit at `pos` meets.
    pub(super) fn at(&self, pos: Pos) -> Mark {
        let of_cell = |cell: Pos| self.for_this_unit(cell, self.overlay.mark(self.frame.place(cell)));
        match self.size {
            1 => of_cell(pos),
            size => self.frame.block(pos, size, 1).flatten().map(of_cell).fold(Mark::default(), Mark::with),
        }
    }

    /// Whether each row of a block is a piece of a row of the overlay, and says all that the unit meets there.
    #[inline]
    pub(crate) fn has_rows(&self) -> bool {
        self.size == 1 && self.frame.shape != Shape::Diamond && !self.frame.transposed
    }

    /// Where it [has rows](Marks::has_rows), copies the whole costs of the pages under a block into `rows`. Returns the lane
    /// of the block's first cell, or `None` if there is no such page.
    pub(crate) fn copy_rows(&self, block: Block, rows: &mut PageRows) -> Option<usize> {
        let (frame, corner) = (&self.frame, self.frame.pos_of(block.point([0; 2])));
        let x = frame.bounds.corner().x.wrapping_add(corner.x);
        let (lane, pages_across) =
            (x.rem_euclid(PAGE_SIDE as i32), if frame.shape == Shape::Hex { 3 } else { 2 });
        let (mut done, mut has_page) = (0, false);
        while done < WIDTH {
            let pos = Pos { x: 0, y: corner.y + done as i32 };
            if !frame.holds(pos) {
                rows[done] = Default::default();
                done += 1;
                continue;
            }
            let Place { floor, cell } = frame.place(pos);
            let (first_row, rows_on_floor) =
                (cell.y.rem_euclid(PAGE_SIDE as i32), frame.floor_window(floor).end.y - pos.y);
            let count = (WIDTH - done).min(PAGE_SIDE - first_row as usize).min(rows_on_floor as usize);
            for across in 0..pages_across {
                let first = [(x - lane).wrapping_add((across * PAGE_SIDE) as i32), cell.y - first_row];
                let page = self.overlay.page(Place::new(first, floor));
                let costs = page.map_or(&[[0; PAGE_SIDE]; PAGE_SIDE], |page| &page.whole_costs);
                for (row, costs) in rows[done..done + count].iter_mut().zip(&costs[first_row as usize..]) {
                    row[across] = *costs;
                }
                has_page |= page.is_some();
            }
            done += count;
        }
        has_page.then_some(lane as usize)
    }

    /// Calls `visit` for each marked cell and each position at which a unit covers it. It gives at least the positions in
    /// `window`, which is on the map. It leaves out what [`Marks::copy_rows`] gives.
    #[inline]
    pub(crate) fn for_each_near(&self, window: Window, mut visit: impl FnMut(Pos, Mark)) {
        let frame = &self.frame;
        if self.has_rows() && self.overlay.has_only_whole_costs() {
            return;
        }
        for window in frame.around(window, i32::from(self.size) - 1) {
            for floor in frame.floor_of(window.min)..=frame.floor_of(Pos { x: 0, y: window.end.y - 1 }) {
                let part = window.clipped_to(frame.floor_window(floor));
                if part.area() == 0 {
                    continue;
                }
                let last = frame.cell(Pos { x: part.end.x - 1, y: part.end.y - 1 });
                self.overlay.for_each_within(frame.place(part.min), last, self.has_rows(), |place, mark| {
                    let cell = frame.pos_unchecked(place);
                    match (self.size, self.for_this_unit(cell, mark)) {
                        (1, mark) => visit(cell, mark),
                        (size, mark) => {
                            frame.block(cell, size, -1).flatten().for_each(|pos| visit(pos, mark));
                        }
                    }
                });
            }
        }
    }

    #[inline]
    fn for_this_unit(&self, cell: Pos, mark: Mark) -> Mark {
        let covers = |start: Pos| Footprint::new(self.size).gap(&self.frame, start, cell) == [0; 2];
        let is_own = mark.is_obstacle() && self.start.is_some_and(covers);
        if is_own { Mark { extra: mark.extra, ..Mark::default() } } else { mark }
    }
}
