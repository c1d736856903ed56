//! Layered value noise: smooth random heights.

use rand::Rng;

use super::Random;

/// Heights in each layer run from 0 to this.
pub(super) const PEAK: u32 = 255;

/// One layer: random heights on a lattice, blended in between.
pub(super) struct Layer {
    /// The distance between lattice points, in cells.
    pub(super) spacing: u32,
    /// What the layer is multiplied by. The weights of all layers add up to 257 at most.
    pub(super) weight: u32,
}

/// The weighted sum of the layers at each cell, in reading order.
pub(super) fn heights((width, height): (u32, u32), layers: &[Layer], random: &mut Random) -> Vec<u16> {
    let mut sums = vec![0; (width * height) as usize];
    for &Layer { spacing, weight } in layers {
        let (columns, rows) = (width / spacing + 2, height / spacing + 2);
        let lattice: Vec<u8> = (0..columns * rows).map(|_| random.random_range(0..=PEAK) as u8).collect();
        let blend = |near: u32, far: u32, offset: u32| near * (spacing - offset) + far * offset;
        for (y, row) in (0..).zip(sums.chunks_mut(width as usize)) {
            let down = |column: u32| {
                let above = (y / spacing * columns + column) as usize;
                blend(lattice[above].into(), lattice[above + columns as usize].into(), y % spacing)
            };
            for (column, span) in (0..).zip(row.chunks_mut(spacing as usize)) {
                let (left, right) = (down(column), down(column + 1));
                for (offset, sum) in (0..).zip(span) {
                    *sum += (blend(left, right, offset) / (spacing * spacing) * weight) as u16;
                }
            }
        }
    }
    sums
}

/// Replaces each height by the percentage of cells that are lower, so that a threshold takes the same share
/// of every map.
pub(super) fn percentiles(heights: &[u16]) -> Vec<u8> {
    let mut counts = vec![0_u32; heights.iter().max().map_or(0, |&highest| usize::from(highest) + 1)];
    for &height in heights {
        counts[usize::from(height)] += 1;
    }
    let mut lower = 0;
    let mut percentile_of = Vec::with_capacity(counts.len());
    for count in counts {
        percentile_of.push((100 * lower / heights.len() as u64) as u8);
        lower += u64::from(count);
    }
    heights.iter().map(|&height| percentile_of[usize::from(height)]).collect()
}
