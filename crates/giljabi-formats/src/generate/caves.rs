//! Caves, by smoothing noise with a majority vote.

use rand::Rng;

use super::Random;
use super::canvas::{Canvas, points};

/// A little over half, so that most caverns join up.
const OPEN_PERCENT: u32 = 56;
const SMOOTHING_ROUNDS: u32 = 4;

pub(super) fn carve(canvas: &mut Canvas, random: &mut Random) {
    let (columns, rows) = canvas.interior();
    let interior = || points(columns.clone(), rows.clone());
    for point in interior() {
        canvas.set_open(point, random.random_range(0..100) < OPEN_PERCENT);
    }
    for _ in 0..SMOOTHING_ROUNDS {
        let before = canvas.clone();
        for (x, y) in interior() {
            let around = |at: u32, length: u32| at.saturating_sub(1)..length.min(at + 2);
            let (across, down) = (around(x, canvas.width), around(y, canvas.height));
            let voters = across.len() * down.len();
            let open = points(across, down).filter(|&point| before.is_open(point)).count();
            canvas.set_open((x, y), 2 * open > voters);
        }
    }
}
