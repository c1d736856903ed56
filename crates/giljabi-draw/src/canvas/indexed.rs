//! PNG and GIF files, which both take their colours from a palette.

use std::cmp::Reverse;

use gif::{Encoder, Frame, Repeat};
use rustc_hash::FxHashMap;
use tiny_skia::Pixmap;

const IN_MEMORY: &str = "a picture of a sound size can be written to memory";

/// Red, green, blue and opacity.
type Rgba = [u8; 4];

/// A pixel that a frame leaves as it was.
const UNCHANGED: Rgba = [0; 4];

struct Indexed {
    palette: Vec<Rgba>,
    indexes: Vec<u8>,
}

impl Indexed {
    /// The commonest colours stay exact, and the rest, which are soft edges, take the nearest. A quantiser for
    /// photographs would shift the flat colours from one frame to the next.
    fn of(pixels: &[Rgba]) -> Self {
        let runs = || pixels.chunk_by(|a, b| a == b);
        let mut counts = FxHashMap::<Rgba, usize>::default();
        runs().for_each(|run| *counts.entry(run[0]).or_default() += run.len());
        let mut colours: Vec<_> = counts.into_iter().collect();
        colours.sort_unstable_by_key(|&(colour, count)| (colour != UNCHANGED, Reverse(count), colour));
        let palette: Vec<_> = colours.iter().take(256).map(|&(colour, _)| colour).collect();
        let nearest = |colour: Rgba| {
            let gap =
                |other: Rgba| (0..4).map(|part| u32::from(colour[part].abs_diff(other[part])).pow(2)).sum();
            (0..palette.len()).min_by_key(|&index| -> u32 { gap(palette[index]) }).unwrap_or(0) as u8
        };
        let numbers: FxHashMap<_, _> = colours.iter().map(|&(colour, _)| (colour, nearest(colour))).collect();
        let mut indexes = Vec::with_capacity(pixels.len());
        runs().for_each(|run| indexes.resize(indexes.len() + run.len(), numbers[&run[0]]));
        Self { palette, indexes }
    }

    fn rgb_palette(&self) -> Vec<u8> {
        self.palette.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect()
    }
}

fn pixels(pixmap: &Pixmap) -> &[Rgba] {
    pixmap.data().as_chunks().0
}

pub(crate) fn png(pixmap: &Pixmap) -> Vec<u8> {
    let (image, mut file) = (Indexed::of(pixels(pixmap)), Vec::new());
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(image.rgb_palette());
    // Filters subtract neighbours, which means nothing for indexes.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().expect(IN_MEMORY);
    writer.write_image_data(&image.indexes).and_then(|()| writer.finish()).expect(IN_MEMORY);
    file
}

/// A looping GIF, whose frames hold only what has changed.
pub(crate) struct Film {
    encoder: Encoder<Vec<u8>>,
    shown: Option<Pixmap>,
}

impl Film {
    pub(crate) fn new(width: u32, height: u32) -> Self {
        let mut encoder = Encoder::new(Vec::new(), width as u16, height as u16, &[]).expect(IN_MEMORY);
        encoder.set_repeat(Repeat::Infinite).expect(IN_MEMORY);
        Self { encoder, shown: None }
    }

    /// `delay` is in hundredths of a second.
    pub(crate) fn add(&mut self, next: Pixmap, delay: u16) {
        let (pitch, new) = (next.width() as usize, pixels(&next));
        let ([left, top, right, bottom], changes) = match self.shown.as_ref().map(pixels) {
            None => ([0, 0, pitch, next.height() as usize], new.to_vec()),
            Some(old) => {
                let area @ [left, top, right, bottom] = changed_area(old, new, pitch);
                let places = (top..bottom).flat_map(|row| row * pitch + left..row * pitch + right);
                (area, places.map(|at| if new[at] == old[at] { UNCHANGED } else { new[at] }).collect())
            }
        };
        let image = Indexed::of(&changes);
        let frame = Frame {
            delay,
            left: left as u16,
            top: top as u16,
            width: (right - left) as u16,
            height: (bottom - top) as u16,
            transparent: (image.palette[0] == UNCHANGED).then_some(0),
            palette: Some(image.rgb_palette()),
            buffer: image.indexes.into(),
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).expect(IN_MEMORY);
        self.shown = Some(next);
    }

    pub(crate) fn finish(self) -> Vec<u8> {
        self.encoder.into_inner().expect(IN_MEMORY)
    }
}

/// The left, top, right and bottom of the box round the pixels that differ, or of one pixel if none does.
fn changed_area(old: &[Rgba], new: &[Rgba], pitch: usize) -> [usize; 4] {
    let rows = old.chunks(pitch).zip(new.chunks(pitch)).enumerate().filter(|(_, (old, new))| old != new);
    let spans = rows.filter_map(|(row, (old, new))| {
        let differs = |&column: &usize| old[column] != new[column];
        Some([(0..pitch).find(differs)?, row, (0..pitch).rfind(differs)? + 1, row + 1])
    });
    spans
        .reduce(|all, span| [all[0].min(span[0]), all[1], all[2].max(span[2]), span[3]])
        .unwrap_or([0, 0, 1, 1])
}
