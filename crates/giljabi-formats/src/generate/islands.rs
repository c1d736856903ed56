//! Islands: the high ground of layered value noise.

use rand::Rng;

use super::Random;
use super::canvas::{Canvas, Point, points};

/// Heights in each layer of noise run from 0 to this.
const PEAK: u32 = 255;
/// Coarse layers shape the islands and fine ones roughen their coasts.
const LAYER_WEIGHTS: [u32; 3] = [4, 2, 1];
const SEA_LEVEL_PERCENT: u32 = 58;

pub(super) fn carve(canvas: &mut Canvas, random: &mut Random) {
    // Larger maps get larger islands as well as more of them.
    let coarsest = (canvas.width.min(canvas.height).isqrt() * 3 / 2).max(4);
    let layers = [1, 2, 4].map(|finer| Noise::new(canvas, (coarsest / finer).max(2), random));
    let sea_level = LAYER_WEIGHTS.iter().sum::<u32>() * PEAK * SEA_LEVEL_PERCENT / 100;
    for point in points(0..canvas.width, 0..canvas.height) {
        let height: u32 =
            layers.iter().zip(LAYER_WEIGHTS).map(|(noise, weight)| weight * noise.at(point)).sum();
        canvas.set_open(point, height < sea_level);
    }
}

/// Random heights on a lattice, blended in between.
struct Noise {
    spacing: u32,
    columns: u32,
    heights: Vec<u8>,
}

impl Noise {
    fn new(canvas: &Canvas, spacing: u32, random: &mut Random) -> Self {
        let (columns, rows) = (canvas.width / spacing + 2, canvas.height / spacing + 2);
        let heights = (0..columns * rows).map(|_| random.random_range(0..=PEAK) as u8).collect();
        Self { spacing, columns, heights }
    }

    fn at(&self, (x, y): Point) -> u32 {
        let Self { spacing, columns, .. } = *self;
        let blend = |near: u32, far: u32, at: u32| near * (spacing - at % spacing) + far * (at % spacing);
        let along = |row: u32| {
            let left = (row * columns + x / spacing) as usize;
            blend(self.heights[left].into(), self.heights[left + 1].into(), x)
        };
        blend(along(y / spacing), along(y / spacing + 1), y) / (spacing * spacing)
    }
}
