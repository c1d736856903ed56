//! Where the cells of a map land in a panel.

use std::cell::OnceCell;

use giljabi::{Cell, Layout, Map, Projection, Rect, Stagger};

use crate::canvas::Pixel;
use crate::scene::space::{self, Point};

/// A window on a map at some scale. Pixels count from its own top-left corner.
///
/// Cells smaller than a pixel are grouped into square *blocks*; otherwise a block is one cell.
pub(super) struct Viewport {
    pub(super) window: Rect,
    /// About the pixels across a cell.
    pub(super) scale: f32,
    pub(super) size: [u32; 2],
    pub(super) layout: Layout,
    /// The cells along a block's side.
    pub(super) block: u32,
    /// The projection counts from this cell, so that floats stay small however far out the map lies. It is in an
    /// even row and column, so shifted lines stay as they are.
    zero: Cell,
    projection: Projection,
    /// A point and its pixel, and the pixels that a step in x and in y adds.
    known: (Point, Pixel),
    axes: [Pixel; 2],
    blocks_of_pixels: OnceCell<Vec<u32>>,
}

/// The box round a cell at a scale of 1. Hexagons are regular, and diamonds twice as wide as tall.
fn tile(layout: Layout) -> [f32; 2] {
    const LONG: f32 = 1.154_700_5;
    match layout {
        Layout::Hex(Stagger::OddRows | Stagger::EvenRows) => [1.0, LONG],
        Layout::Hex(_) => [LONG, 1.0],
        Layout::Isometric | Layout::Staggered(_) => [2.0, 1.0],
        _ => [1.0, 1.0],
    }
}

impl Viewport {
    pub(super) fn new(map: &Map, window: Rect, scale: f32) -> Self {
        let (layout, corner) = (map.layout(), window.corner());
        let zero = Cell::new(corner.x & !1, corner.y & !1);
        let projection =
            Projection::new(layout, tile(layout).map(|side| side * scale)).expect("scales are above 0");

        // Two lines at each end, because either may be the shifted one.
        let ends = |first: i32, length: u32| {
            [0, 1, length.saturating_sub(2), length - 1].map(|step| (first & 1) + step.min(length - 1) as i32)
        };
        let outer = ends(corner.x, window.width()).map(|x| ends(corner.y, window.height()).map(|y| (x, y)));
        let points: Vec<_> = outer.as_flattened().iter().flat_map(|&cell| projection.outline(cell)).collect();
        let least = [0, 1].map(|axis| points.iter().map(|point| point[axis]).fold(f32::MAX, f32::min));
        let most = [0, 1].map(|axis| points.iter().map(|point| point[axis]).fold(f32::MIN, f32::max));
        let [start, across, down] = [(0, 0), (2, 0), (0, 2)].map(|cell| projection.centre(cell));
        let projection = projection.offset(least.map(|part| -part)).expect("a map's extent is finite");
        Self {
            window,
            scale,
            size: [0, 1].map(|axis| ((most[axis] - least[axis] - 0.01).ceil() as u32).max(1)),
            layout,
            block: (1.0 / scale).ceil() as u32,
            zero,
            projection,
            known: (space::centre(map, corner), projection.centre((corner.x & 1, corner.y & 1))),
            axes: [across, down].map(|far| [0, 1].map(|axis| (far[axis] - start[axis]) / 2.0)),
            blocks_of_pixels: OnceCell::new(),
        }
    }

    pub(super) fn place(&self, [x, y]: Point) -> Pixel {
        let ([known_x, known_y], pixel) = self.known;
        let (dx, dy) = ((x - known_x) as f32, (y - known_y) as f32);
        [0, 1].map(|axis| pixel[axis] + dx * self.axes[0][axis] + dy * self.axes[1][axis])
    }

    fn local(&self, cell: Cell) -> [i32; 2] {
        [cell.x.wrapping_sub(self.zero.x), cell.y.wrapping_sub(self.zero.y)]
    }

    pub(super) fn centre(&self, cell: Cell) -> Pixel {
        self.projection.centre(self.local(cell))
    }

    pub(super) fn outline(&self, cell: Cell) -> Vec<Pixel> {
        self.projection.outline(self.local(cell)).collect()
    }

    /// The cell of the window at a pixel.
    pub(super) fn cell_at(&self, pixel: Pixel) -> Option<Cell> {
        let local = self.projection.cell_at(pixel).ok()?;
        let cell = Cell::new(local.x.checked_add(self.zero.x)?, local.y.checked_add(self.zero.y)?);
        self.window.contains(cell).then_some(cell)
    }

    /// Half the width and height of the box that text can fill in a cell.
    pub(super) fn text_box(&self) -> [f32; 2] {
        let shares = match self.layout {
            Layout::Hex(Stagger::OddRows | Stagger::EvenRows) => [0.47, 0.33],
            Layout::Hex(_) => [0.43, 0.33],
            Layout::Isometric | Layout::Staggered(_) => [0.45, 0.23],
            _ => [0.5, 0.5],
        };
        shares.map(|share| share * self.scale)
    }

    /// Whether cells are drawn as shapes, and not as a bitmap.
    pub(super) fn has_shapes(&self) -> bool {
        self.scale >= 6.0 && u64::from(self.window.width()) * u64::from(self.window.height()) <= 20_000
    }

    /// How many blocks there are, across and down.
    pub(super) fn blocks(&self) -> [usize; 2] {
        [self.window.width(), self.window.height()].map(|length| length.div_ceil(self.block) as usize)
    }

    /// The first cell of each block, in reading order.
    pub(super) fn block_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (corner, [columns, rows], block) = (self.window.corner(), self.blocks(), self.block as i32);
        (0..rows as i32).flat_map(move |row| {
            (0..columns as i32)
                .map(move |column| Cell::new(corner.x + column * block, corner.y + row * block))
        })
    }

    /// The place in reading order of the block that holds a cell.
    #[inline]
    pub(super) fn block_of(&self, cell: Cell) -> Option<usize> {
        let corner = self.window.corner();
        let (x, y) = (cell.x.wrapping_sub(corner.x) as u32, cell.y.wrapping_sub(corner.y) as u32);
        let (width, height) = (self.window.width(), self.window.height());
        (x < width && y < height).then(|| match self.block {
            1 => (y * width + x) as usize,
            block => (y / block * width.div_ceil(block) + x / block) as usize,
        })
    }

    /// For each pixel its block, or `u32::MAX` beside the map.
    pub(super) fn blocks_of_pixels(&self) -> &[u32] {
        self.blocks_of_pixels.get_or_init(|| {
            // A little off the middle, which may be on the line between two diamonds.
            let middles = |length: u32, shift: f32| (0..length).map(move |pixel| pixel as f32 + shift);
            let pixels =
                middles(self.size[1], 0.49).flat_map(|y| middles(self.size[0], 0.5).map(move |x| [x, y]));
            pixels
                .map(|pixel| {
                    self.cell_at(pixel)
                        .and_then(|cell| self.block_of(cell))
                        .map_or(u32::MAX, |block| block as u32)
                })
                .collect()
        })
    }
}
