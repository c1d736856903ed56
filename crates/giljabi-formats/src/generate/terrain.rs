//! Countryside: lakes and peaks, four kinds of ground between them, and roads.

use std::ops::Range;

use giljabi::Terrain;

use super::Random;
use super::canvas::{Canvas, points};
use super::noise::{self, Layer};

/// The percentiles of height that are dry and can be climbed. Lakes lie below them, and peaks above.
const LAND: Range<u8> = 13..91;
/// Each kind covers an equal share of the map.
const GROUND: [Terrain; 4] = [Terrain::new(2), Terrain::new(3), Terrain::new(5), Terrain::new(8)];
const ROAD: Terrain = Terrain::OPEN;
/// The width of a hill, in cells. It stops growing with the map, or large maps would be mostly even ground.
const LARGEST_HILL: u32 = 32;
const SMALLEST_HILL: u32 = 8;
/// The roads of one network never meet each other, so it takes two to make crossroads.
const ROAD_NETWORKS: u32 = 2;
/// The distance between the roads of one network, in hills.
const ROAD_SPACING: u32 = 3;

/// Opens the land between the lakes and the peaks.
pub(super) fn carve(canvas: &mut Canvas, random: &mut Random) {
    let heights = smooth_percentiles(canvas, hill_width(canvas), random);
    for (point, height) in points(0..canvas.width, 0..canvas.height).zip(heights) {
        canvas.set_open(point, LAND.contains(&height));
    }
}

/// The terrain that each cell has if it is open, in reading order.
pub(super) fn ground(canvas: &Canvas, random: &mut Random) -> Vec<Terrain> {
    let roughness = smooth_percentiles(canvas, hill_width(canvas), random);
    let kind = |percentile: u8| GROUND[usize::from(percentile) * GROUND.len() / 100];
    let mut ground: Vec<Terrain> = roughness.into_iter().map(kind).collect();
    for _ in 0..ROAD_NETWORKS {
        lay_roads(canvas, &mut ground, random);
    }
    ground
}

/// Roads follow the middle contour of a noise of their own, which makes them thin, winding and unbroken.
fn lay_roads(canvas: &Canvas, ground: &mut [Terrain], random: &mut Random) {
    let levels = smooth_percentiles(canvas, ROAD_SPACING * hill_width(canvas), random);
    let is_high = |x: u32, y: u32| levels[(y * canvas.width + x) as usize] >= 50;
    for ((x, y), terrain) in points(0..canvas.width, 0..canvas.height).zip(ground) {
        let (right, below) = ((x + 1).min(canvas.width - 1), (y + 1).min(canvas.height - 1));
        // The diagonal neighbour fills the bends, so that a unit with four moves can keep to the road.
        if [is_high(right, y), is_high(x, below), is_high(right, below)] != [is_high(x, y); 3] {
            *terrain = ROAD;
        }
    }
}

fn hill_width(canvas: &Canvas) -> u32 {
    (canvas.width.max(canvas.height) / 4).clamp(SMALLEST_HILL, LARGEST_HILL)
}

fn smooth_percentiles(canvas: &Canvas, coarsest: u32, random: &mut Random) -> Vec<u8> {
    // The spacings do not divide each other, which hides the lattices.
    let layers = [(coarsest, 9), (coarsest * 4 / 7, 5), (coarsest * 2 / 7, 3), (coarsest / 6, 2)]
        .map(|(spacing, weight)| Layer { spacing: spacing.max(2), weight });
    noise::percentiles(&noise::heights((canvas.width, canvas.height), &layers, random))
}
