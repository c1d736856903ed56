//! Islands: the high ground of layered value noise.

use super::Random;
use super::canvas::{Canvas, points};
use super::noise::{self, Layer, PEAK};

const SEA_LEVEL_PERCENT: u32 = 58;

pub(super) fn carve(canvas: &mut Canvas, random: &mut Random) {
    // Larger maps get larger islands as well as more of them.
    let coarsest = (canvas.width.min(canvas.height).isqrt() * 3 / 2).max(4);
    // Coarse layers shape the islands and fine ones roughen their coasts.
    let layers = [1, 2, 4].map(|finer| Layer { spacing: (coarsest / finer).max(2), weight: 4 / finer });
    let sea_level = layers.iter().map(|layer| layer.weight).sum::<u32>() * PEAK * SEA_LEVEL_PERCENT / 100;
    let heights = noise::heights((canvas.width, canvas.height), &layers, random);
    for (point, height) in points(0..canvas.width, 0..canvas.height).zip(heights) {
        canvas.set_open(point, u32::from(height) < sea_level);
    }
}
