//! The canvas, and the shapes, colours and pens that go on it.

use tiny_skia::Pixmap;

use super::font;

pub(crate) type Pixel = [f32; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Colour(pub(crate) [u8; 3]);

impl Colour {
    pub(crate) const WHITE: Self = Self([255; 3]);

    pub(crate) const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// This colour, moved a share of the way to `other`.
    pub(crate) fn toward(self, other: Self, share: f32) -> Self {
        let mix = |own: u8, other: u8| f32::from(own) * (1.0 - share) + f32::from(other) * share + 0.5;
        Self([0, 1, 2].map(|part| mix(self.0[part], other.0[part]) as u8))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub(crate) colour: Colour,
    pub(crate) width: f32,
    pub(crate) opacity: f32,
    pub(crate) is_dashed: bool,
}

impl Pen {
    pub(crate) fn new(colour: Colour, width: f32) -> Self {
        Self { colour, width, opacity: 1.0, is_dashed: false }
    }

    /// The lengths of a dash and a gap.
    pub(super) fn dashes(self) -> Option<[f32; 2]> {
        self.is_dashed.then_some([self.width * 1.5, self.width * 2.5])
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Lettering {
    pub(crate) size: f32,
    pub(crate) colour: Colour,
    pub(crate) align: Align,
    pub(crate) is_bold: bool,
}

impl Lettering {
    pub(crate) const fn new(size: f32, colour: Colour) -> Self {
        Self { size, colour, align: Align::Left, is_bold: false }
    }

    pub(crate) const fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub(crate) const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }
}

pub(super) enum Shape {
    /// Left, top, width and height, on whole pixels.
    Boxes(Vec<[f32; 4]>, Colour),
    Polygons(Vec<Vec<Pixel>>, Colour),
    Lines(Vec<Vec<Pixel>>, Pen),
    Discs(Vec<Pixel>, f32, Colour),
    /// The pixel is on the baseline.
    Text(String, Pixel, Lettering),
    Bitmap(Pixmap, Pixel),
}

/// Shapes on white, the later over the earlier.
pub(crate) struct Canvas {
    pub(super) size: [u32; 2],
    pub(super) title: String,
    pub(super) shapes: Vec<Shape>,
    /// The pixel from which new shapes count.
    origin: Pixel,
}

impl Canvas {
    pub(crate) fn new(size: [u32; 2], title: &str) -> Self {
        Self { size, title: printable(title), shapes: Vec::new(), origin: [0.0; 2] }
    }

    /// Makes later shapes count from a pixel.
    pub(crate) fn move_to(&mut self, origin: Pixel) {
        self.origin = origin;
    }

    fn placed(&self, [x, y]: Pixel) -> Pixel {
        [self.origin[0] + x, self.origin[1] + y]
    }

    pub(crate) fn boxes(&mut self, mut boxes: Vec<[f32; 4]>, colour: Colour) {
        for [x, y, ..] in &mut boxes {
            [*x, *y] = self.placed([*x, *y]);
        }
        self.shapes.push(Shape::Boxes(boxes, colour));
    }

    pub(crate) fn polygons(&mut self, mut polygons: Vec<Vec<Pixel>>, colour: Colour) {
        polygons.iter_mut().flatten().for_each(|pixel| *pixel = self.placed(*pixel));
        self.shapes.push(Shape::Polygons(polygons, colour));
    }

    /// Ends and joints are round.
    pub(crate) fn lines(&mut self, mut lines: Vec<Vec<Pixel>>, pen: Pen) {
        lines.retain(|line| line.len() > 1);
        lines.iter_mut().flatten().for_each(|pixel| *pixel = self.placed(*pixel));
        self.shapes.push(Shape::Lines(lines, pen));
    }

    pub(crate) fn discs(&mut self, mut centres: Vec<Pixel>, radius: f32, colour: Colour) {
        centres.iter_mut().for_each(|pixel| *pixel = self.placed(*pixel));
        self.shapes.push(Shape::Discs(centres, radius, colour));
    }

    /// `at` is half way up the capitals.
    pub(crate) fn text(&mut self, text: &str, at: Pixel, lettering: Lettering) {
        let [x, y] = self.placed(at);
        let baseline = (y + lettering.size * font::CAPITAL_HEIGHT / 2.0).round();
        if !text.is_empty() {
            self.shapes.push(Shape::Text(printable(text), [x, baseline], lettering));
        }
    }

    /// Puts a bitmap's top-left corner at the origin.
    pub(crate) fn bitmap(&mut self, bitmap: Pixmap) {
        self.shapes.push(Shape::Bitmap(bitmap, self.origin));
    }
}

/// XML cannot hold control characters, even escaped, and a file's name can.
fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}
