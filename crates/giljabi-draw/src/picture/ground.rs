//! The colour of every cell, and drawing those as shapes or as a bitmap.

use std::collections::BTreeMap;

use giljabi::{Cell, ClassId, Layout, Map, Place, Terrain};
use tiny_skia::{IntSize, Pixmap};

use super::palette::{self, DARK_SQUARE, FLOOR, INK, WALL};
use super::viewport::Viewport;
use crate::canvas::{Canvas, Colour, Pen, Pixel};

/// From this scale cells may hold several numbers, so they are drawn as tiles that stand apart.
const TILE_SCALE: f32 = 60.0;

/// The blocks of a viewport, in reading order.
#[derive(Clone)]
pub(super) struct Ground {
    pub(super) colours: Vec<Colour>,
    /// The cost of each one's terrain, or 0 if it is mostly wall.
    pub(super) costs: Vec<u16>,
}

impl Ground {
    pub(super) fn of(map: &Map, floor: u16, view: &Viewport, is_chequered: bool) -> Self {
        let class = map.class(ClassId::DEFAULT);
        let looks: Vec<_> = (0..=u8::MAX)
            .map(|id| class.and_then(|class| class.cost_of(Terrain::new(id))))
            .map(|cost| (cost.map_or(WALL, palette::terrain), cost.unwrap_or(0)))
            .collect();
        let look =
            |cell: Cell| map.terrain(Place::new(cell, floor)).map(|terrain| looks[usize::from(terrain.id())]);
        // An odd stride, or every sample of a maze could land on a wall.
        let offsets = || (0..view.block as i32).step_by((view.block as usize / 2) | 1);
        let blocks = view.block_cells().map(|first| {
            if is_chequered {
                return (if (first.x ^ first.y) & 1 == 0 { FLOOR } else { DARK_SQUARE }, 1);
            }
            let samples = offsets().flat_map(|dy| offsets().map(move |dx| (dx, dy)));
            let samples = samples
                .filter_map(|(dx, dy)| look(Cell::new(first.x.checked_add(dx)?, first.y.checked_add(dy)?)));
            let (mut walls, mut count, mut open) = (0_u8, 0_u8, (WALL, 0));
            for sample in samples {
                count += 1;
                if sample.1 == 0 { walls += 1 } else { open = sample }
            }
            let colour =
                if walls == 0 { open.0 } else { open.0.toward(WALL, f32::from(walls) / f32::from(count)) };
            (colour, if 2 * walls > count { 0 } else { open.1 })
        });
        let (colours, costs) = blocks.unzip();
        Self { colours, costs }
    }

    /// Tints a block, in place of any earlier tint. `bare` is the ground with none.
    #[inline]
    pub(super) fn tint(&mut self, bare: &Self, block: usize, tint: Colour) {
        if self.costs[block] != 0 {
            let ground = bare.colours[block];
            self.colours[block] = if ground == FLOOR { tint } else { palette::tinted(ground, tint) };
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, view: &Viewport, has_grid: bool) {
        if !view.has_shapes() {
            let colour = |&block: &u32| self.colours.get(block as usize).unwrap_or(&Colour::WHITE).0;
            let pixels: Vec<_> =
                view.blocks_of_pixels().iter().map(colour).map(|[r, g, b]| [r, g, b, 255]).collect();
            let size = IntSize::from_wh(view.size[0], view.size[1]);
            let bitmap = size.and_then(|size| Pixmap::from_vec(pixels.into_flattened(), size));
            return canvas.bitmap(bitmap.expect("there is a colour for each pixel"));
        }
        if view.layout == Layout::Square {
            self.draw_squares(canvas, view);
        } else {
            let mut groups = BTreeMap::<_, Vec<_>>::new();
            for (cell, &colour) in view.window.cells().zip(&self.colours) {
                groups.entry(colour).or_default().push(view.outline(cell));
            }
            groups.into_iter().for_each(|(colour, cells)| canvas.polygons(cells, colour));
        }
        if has_grid && view.scale >= 9.0 {
            let faint = Pen { opacity: 0.06, ..Pen::new(INK, 1.0) };
            canvas.lines(
                grid(view),
                if view.scale < TILE_SCALE { faint } else { Pen::new(Colour::WHITE, 2.0) },
            );
        }
    }

    fn draw_squares(&self, canvas: &mut Canvas, view: &Viewport) {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (row, colours) in self.colours.chunks(view.blocks()[0]).enumerate() {
            let mut left = 0.0;
            for run in colours.chunk_by(|a, b| a == b) {
                let width = run.len() as f32 * view.scale;
                groups.entry(run[0]).or_default().push([left, row as f32 * view.scale, width, view.scale]);
                left += width;
            }
        }
        groups.into_iter().for_each(|(colour, boxes)| canvas.boxes(boxes, colour));
    }

    /// The lines round costly terrain, for where colour is taken by something else.
    pub(super) fn rough_edges(&self, view: &Viewport) -> Vec<Vec<Pixel>> {
        let rough = view.window.cells().zip(&self.costs).filter(|&(_, &cost)| cost > 1);
        let edges = rough.flat_map(|(cell, _)| {
            let (outline, [x, y]) = (view.outline(cell), view.centre(cell));
            let sides =
                (0..outline.len()).map(move |side| vec![outline[side], outline[(side + 1) % outline.len()]]);
            sides.filter(move |ends| {
                let beyond = view.cell_at([ends[0][0] + ends[1][0] - x, ends[0][1] + ends[1][1] - y]);
                beyond.and_then(|cell| view.block_of(cell)).is_some_and(|block| self.costs[block] == 1)
            })
        });
        edges.collect()
    }
}

fn grid(view: &Viewport) -> Vec<Vec<Pixel>> {
    if view.layout != Layout::Square {
        // Each cell draws half of its outline, and its neighbours the rest.
        let half = |mut outline: Vec<Pixel>| {
            outline.truncate(outline.len() / 2 + 1);
            outline
        };
        return view.window.cells().map(|cell| half(view.outline(cell))).collect();
    }
    let ([columns, rows], [width, height]) = (view.blocks(), view.size.map(|length| length as f32));
    let places = |count: usize| {
        (1..count).map(|line| line as f32 * view.scale - if view.scale < TILE_SCALE { 0.5 } else { 0.0 })
    };
    let upright = places(columns).map(|x| vec![[x, 0.5], [x, height - 0.5]]);
    upright.chain(places(rows).map(|y| vec![[0.5, y], [width - 0.5, y]])).collect()
}
