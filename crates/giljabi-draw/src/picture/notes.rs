//! Words laid over a map.

use super::palette::{INK, VERMILION};
use crate::canvas::{Align, Canvas, Colour, Lettering, Pen, Pixel, text_width};

/// A few characters on a small plate.
pub(super) struct Tag {
    pub(super) at: Pixel,
    pub(super) text: String,
}

const TAG_SIZE: f32 = 10.0;

/// Half the width and height of the plate under some text.
pub(super) fn plate_reach(text: &str, size: f32) -> [f32; 2] {
    [text_width(text, size) / 2.0 + size * 0.45, size * 0.72]
}

pub(super) fn tag_width(text: &str) -> f32 {
    2.0 * plate_reach(text, TAG_SIZE)[0]
}

fn plate(canvas: &mut Canvas, text: &str, [x, y]: Pixel, size: f32, [back, front]: [Colour; 2]) {
    let [across, down] = plate_reach(text, size);
    let half = (across - down).max(0.01);
    let middle = vec![vec![[x - half, y], [x + half, y]]];
    canvas.lines(middle.clone(), Pen::new(front, 2.0 * down + 2.0));
    canvas.lines(middle, Pen::new(back, 2.0 * down));
    canvas.text(text, [x, y], Lettering::new(size, front).align(Align::Centre));
}

/// The nearest place at which a plate is all inside the panel.
fn inside(at: Pixel, reach: [f32; 2], size: [u32; 2]) -> Pixel {
    [0, 1].map(|axis| at[axis].min(size[axis] as f32 - reach[axis] - 1.0).max(reach[axis] + 1.0))
}

pub(super) fn tag(canvas: &mut Canvas, text: &str, at: Pixel) {
    plate(canvas, text, at, TAG_SIZE, [Colour::WHITE, INK]);
}

/// Draws each tag that no earlier one is in the way of.
pub(super) fn tags(canvas: &mut Canvas, tags: &[Tag], size: [u32; 2]) {
    let mut drawn: Vec<(Pixel, [f32; 2])> = Vec::new();
    for Tag { at, text } in tags {
        let reach = plate_reach(text, TAG_SIZE);
        let at = inside(*at, reach, size);
        let overlaps = |(other, other_reach): &(Pixel, [f32; 2])| {
            (0..2).all(|axis| (at[axis] - other[axis]).abs() < reach[axis] + other_reach[axis] + 2.0)
        };
        if !drawn.iter().any(overlaps) {
            tag(canvas, text, at);
            drawn.push((at, reach));
        }
    }
}

/// Rings a place, and says something of it above, or below if there is no room.
pub(super) fn callout(canvas: &mut Canvas, text: &str, [x, y]: Pixel, radius: f32, size: [u32; 2]) {
    const SIZE: f32 = 12.0;
    const CORNERS: u8 = 48;
    let turns = (0..=CORNERS).map(|corner| f32::from(corner) / f32::from(CORNERS) * std::f32::consts::TAU);
    let ring = vec![turns.map(|turn| [x + radius * turn.cos(), y + radius * turn.sin()]).collect()];
    canvas.lines(ring.clone(), Pen::new(Colour::WHITE, 5.5));
    canvas.lines(ring, Pen::new(VERMILION, 2.5));
    let reach = plate_reach(text, SIZE);
    let rise = radius + reach[1] + 5.0;
    let at = inside([x, if y - rise > reach[1] { y - rise } else { y + rise }], reach, size);
    plate(canvas, text, at, SIZE, [VERMILION, Colour::WHITE]);
}
