//! Letters as outlines, from a font that is built in. It is monospaced, so the same layout serves an SVG in
//! whichever such font its viewer has.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, OutlineBuilder};

// As shares of the font's size.
const ADVANCE: f32 = 0.602;
pub(super) const CAPITAL_HEIGHT: f32 = 0.73;

static FACE: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(epaint_default_fonts::HACK_REGULAR, 0).expect("the built-in font is sound"));

pub(crate) fn text_width(text: &str, size: f32) -> f32 {
    text.chars().count() as f32 * ADVANCE * size
}

/// The outline of a line of text that starts at a point of its baseline. A letter that the font lacks is a box.
pub(super) fn outline(text: &str, [x, y]: [f32; 2], size: f32) -> Option<Path> {
    let (mut line, scale) = (PathBuilder::new(), size / f32::from(FACE.units_per_em()));
    for (place, letter) in text.chars().enumerate() {
        let mut glyph = Glyph(PathBuilder::new());
        FACE.outline_glyph(FACE.glyph_index(letter).unwrap_or_default(), &mut glyph);
        let onto_line = Transform::from_row(scale, 0.0, 0.0, -scale, x + place as f32 * ADVANCE * size, y);
        if let Some(path) = glyph.0.finish().and_then(|path| path.transform(onto_line)) {
            line.push_path(&path);
        }
    }
    line.finish()
}

struct Glyph(PathBuilder);

impl OutlineBuilder for Glyph {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
