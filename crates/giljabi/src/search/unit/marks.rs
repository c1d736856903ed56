//! An overlay as one unit meets it on one map.

use crate::geom::{Footprint, Frame, Pos, Window};
use crate::map::View;
use crate::overlay::{Mark, Overlay};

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

    /// Calls `visit` for each marked cell and each position at which a unit covers it. It gives at least the positions in
    /// `window`, which is on the map.
    #[inline]
    pub(crate) fn for_each_near(&self, window: Window, mut visit: impl FnMut(Pos, Mark)) {
        let frame = &self.frame;
        for window in frame.around(window, i32::from(self.size) - 1) {
            for floor in frame.floor_of(window.min)..=frame.floor_of(Pos { x: 0, y: window.end.y - 1 }) {
                let part = window.clipped_to(frame.floor_window(floor));
                if part.area() == 0 {
                    continue;
                }
                let last = frame.cell(Pos { x: part.end.x - 1, y: part.end.y - 1 });
                self.overlay.for_each_within(frame.place(part.min), last, |place, mark| {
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
