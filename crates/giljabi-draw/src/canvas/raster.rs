//! Shapes to pixels.

use tiny_skia::{
    Color, ColorU8, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, StrokeDash,
    Transform,
};

use super::font;
use super::shapes::{Align, Canvas, Colour, Pen, Pixel, Shape};

impl Canvas {
    pub(crate) fn rasterise(&self) -> Pixmap {
        let mut pixmap = Pixmap::new(self.size[0], self.size[1]).expect("a page has a modest size");
        pixmap.fill(Color::WHITE);
        self.shapes.iter().for_each(|shape| paint(&mut pixmap, shape));
        pixmap
    }
}

pub(super) fn paint(pixmap: &mut Pixmap, shape: &Shape) {
    match shape {
        Shape::Boxes(boxes, Colour([red, green, blue])) => {
            let colour = ColorU8::from_rgba(*red, *green, *blue, 255).premultiply();
            for area in boxes {
                rows(pixmap, *area).for_each(|row| row.fill(colour));
            }
        }
        Shape::Polygons(polygons, colour) => fill(pixmap, path_of(polygons), *colour),
        Shape::Lines(lines, pen) => {
            // An outline's cost grows faster than its length, so long lines go in pieces, which share their ends.
            const PIECE: usize = 128;
            for line in lines {
                for first in (0..line.len() - 1).step_by(PIECE) {
                    stroke(pixmap, path_of(&[&line[first..line.len().min(first + PIECE + 1)]]), *pen);
                }
            }
        }
        Shape::Discs(centres, radius, colour) => {
            for &[x, y] in centres {
                fill(pixmap, PathBuilder::from_circle(x, y, *radius), *colour);
            }
        }
        Shape::Text(text, [x, y], lettering) => {
            let width = font::text_width(text, lettering.size);
            let left = match lettering.align {
                Align::Left => *x,
                Align::Centre => x - width / 2.0,
                Align::Right => x - width,
            };
            let outline = font::outline(text, [left, *y], lettering.size);
            if lettering.is_bold {
                stroke(pixmap, outline.clone(), Pen::new(lettering.colour, lettering.size / 26.0));
            }
            fill(pixmap, outline, lettering.colour);
        }
        Shape::Bitmap(bitmap, [x, y]) => {
            let area = [*x, *y, bitmap.width() as f32, bitmap.height() as f32];
            for (row, source) in rows(pixmap, area).zip(bitmap.pixels().chunks(bitmap.width() as usize)) {
                row.copy_from_slice(&source[..row.len()]);
            }
        }
    }
}

/// The pixels of a box, a row at a time.
fn rows(
    pixmap: &mut Pixmap,
    [x, y, width, height]: [f32; 4],
) -> impl Iterator<Item = &mut [tiny_skia::PremultipliedColorU8]> {
    let pitch = pixmap.width() as usize;
    let [left, right] = [x, x + width].map(|edge| (edge.round() as usize).min(pitch));
    let [top, bottom] = [y, y + height].map(|edge| edge.round() as usize);
    pixmap.pixels_mut().chunks_mut(pitch).take(bottom).skip(top).map(move |row| &mut row[left..right])
}

fn path_of(lines: &[impl AsRef<[Pixel]>]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for ([x, y], rest) in lines.iter().filter_map(|line| line.as_ref().split_first()) {
        path.move_to(*x, *y);
        rest.iter().for_each(|&[x, y]| path.line_to(x, y));
    }
    path.finish()
}

fn ink(Colour([red, green, blue]): Colour, opacity: f32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (opacity * 255.0) as u8);
    paint
}

fn fill(pixmap: &mut Pixmap, path: Option<Path>, colour: Colour) {
    if let Some(path) = path {
        pixmap.fill_path(&path, &ink(colour, 1.0), FillRule::Winding, Transform::identity(), None);
    }
}

fn stroke(pixmap: &mut Pixmap, path: Option<Path>, pen: Pen) {
    let stroke = Stroke {
        width: pen.width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        dash: pen.dashes().and_then(|dashes| StrokeDash::new(dashes.to_vec(), 0.0)),
        ..Stroke::default()
    };
    if let Some(path) = path {
        pixmap.stroke_path(&path, &ink(pen.colour, pen.opacity), &stroke, Transform::identity(), None);
    }
}
