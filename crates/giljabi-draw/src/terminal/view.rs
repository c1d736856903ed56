//! Which part of a map goes on the screen, at what scale, and where each character lands.

use giljabi::{Cell, Map, Rect, Stagger};

/// Characters of context kept round the marks when the map is cropped, across and down.
const MARGIN: [u32; 2] = [16, 5];
/// The columns between two panels.
pub(super) const GAP: usize = 3;
const SHRUNK_FLOORS_ABREAST: usize = 3;

/// A window on the map, cut into blocks of cells that get one character each.
pub(super) struct View {
    pub(super) window: Rect,
    pub(super) block: [u32; 2],
    /// Half a cell's shift shows only where there is room for it.
    pub(super) stagger: Option<Stagger>,
    /// The cells stand twice as far apart, so that edges fit between them.
    pub(super) is_spread: bool,
}

impl View {
    /// The view of each of so many floors. It is spread if the map has edges and the marks still fit.
    pub(super) fn choose(
        map: &Map,
        marks: impl Iterator<Item = Cell>,
        floors: usize,
        screen: [u32; 2],
    ) -> Self {
        let focus = bounding_box(marks).unwrap_or(map.bounds());
        if map.edges().next().is_some() {
            let view = Self::fit(map, focus, screen.map(|length| length.div_ceil(2)));
            if view.block == [1, 1] && view.stagger == map.layout().stagger() {
                return Self { is_spread: true, ..view };
            }
        }
        let view = Self::fit(map, focus, screen);
        if view.block == [1, 1] {
            return view;
        }
        // Floors that must be shrunk anyway are shrunk a little more, or they would fill many screens.
        let abreast = floors.min(SHRUNK_FLOORS_ABREAST) as u32;
        Self::fit(
            map,
            focus,
            [((screen[0] + GAP as u32) / abreast).saturating_sub(GAP as u32).max(1), screen[1]],
        )
    }

    /// The whole map if it fits; else the part round `focus`, shrunk no more than it must be.
    fn fit(map: &Map, focus: Rect, screen: [u32; 2]) -> Self {
        let (bounds, mut stagger) = (map.bounds(), map.layout().stagger());
        let mut room = [0, 1].map(|axis| screen[axis] / spacing(stagger)[axis]);
        if fits(bounds, room) {
            return Self { window: bounds, block: [1, 1], stagger, is_spread: false };
        }
        let mut block = [1, 1];
        if !fits(focus, room) {
            (stagger, room) = (None, screen);
        }
        if !fits(focus, room) {
            // A character is about twice as tall as it is wide.
            let across = focus.width().div_ceil(room[0]).max(focus.height().div_ceil(2 * room[1]));
            block = [across, 2 * across];
        }
        let [(x, width), (y, height)] = [0, 1].map(|axis| {
            let ((first, length), (map_first, map_length)) = (span(focus, axis), span(bounds, axis));
            let block = i64::from(block[axis]);
            let wanted = length + 2 * i64::from(MARGIN[axis]) * block;
            let shown = wanted.min(i64::from(room[axis]) * block).min(map_length);
            let first = (first - (shown - length) / 2).clamp(map_first, map_first + map_length - shown);
            (first as i32, shown as u32)
        });
        Self { window: Rect::new((x, y), (width, height)), block, stagger, is_spread: false }
    }

    /// How many blocks the window has, across and down.
    pub(super) fn blocks(&self) -> [u32; 2] {
        [self.window.width().div_ceil(self.block[0]), self.window.height().div_ceil(self.block[1])]
    }

    /// The cells of a block.
    pub(super) fn cells(&self, [column, row]: [u32; 2]) -> Rect {
        let (x, y) = (column * self.block[0], row * self.block[1]);
        let size = (self.block[0].min(self.window.width() - x), self.block[1].min(self.window.height() - y));
        Rect::new((self.window.corner().x + x as i32, self.window.corner().y + y as i32), size)
    }

    /// The screen column and line of the block that holds a cell of the window.
    pub(super) fn position(&self, cell: Cell) -> [usize; 2] {
        let shift = match self.stagger {
            None => [0, 0],
            Some(Stagger::OddRows) => [cell.y & 1, 0],
            Some(Stagger::EvenRows) => [!cell.y & 1, 0],
            Some(Stagger::OddColumns) => [0, cell.x & 1],
            Some(Stagger::EvenColumns) => [0, !cell.x & 1],
        };
        let offset = [cell.x.abs_diff(self.window.corner().x), cell.y.abs_diff(self.window.corner().y)];
        [0, 1].map(|axis| {
            let place = offset[axis] / self.block[axis] * spacing(self.stagger)[axis] + shift[axis] as u32;
            place as usize * if self.is_spread { 2 } else { 1 }
        })
    }
}

/// Columns and lines from one cell's character to the next.
fn spacing(stagger: Option<Stagger>) -> [u32; 2] {
    match stagger {
        None => [1, 1],
        Some(Stagger::OddRows | Stagger::EvenRows) => [2, 1],
        Some(Stagger::OddColumns | Stagger::EvenColumns) => [3, 2],
    }
}

fn fits(rect: Rect, [columns, rows]: [u32; 2]) -> bool {
    rect.width() <= columns && rect.height() <= rows
}

/// The first coordinate and the length along an axis.
fn span(rect: Rect, axis: usize) -> (i64, i64) {
    (<[i32; 2]>::from(rect.corner())[axis].into(), [rect.width(), rect.height()][axis].into())
}

fn bounding_box(cells: impl Iterator<Item = Cell>) -> Option<Rect> {
    let (low, high) = cells.map(|cell| (cell, cell)).reduce(|(low, high), (cell, _)| {
        (Cell::new(low.x.min(cell.x), low.y.min(cell.y)), Cell::new(high.x.max(cell.x), high.y.max(cell.y)))
    })?;
    Some(Rect::new(low, (high.x.abs_diff(low.x) + 1, high.y.abs_diff(low.y) + 1)))
}
