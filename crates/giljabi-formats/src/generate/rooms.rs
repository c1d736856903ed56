//! A dungeon: a room in each plot of a coarse grid, and corridors between neighbouring plots.

use std::ops::Range;

use rand::Rng;

use super::Random;
use super::canvas::{Canvas, Point, points};
use super::maze::spanning_tree;

const SMALLEST_PLOT: (u32, u32) = (12, 6);
/// The chance that a room gets a corridor beyond those that join all the rooms, which makes loops.
const EXTRA_CORRIDOR_PERCENT: u32 = 25;

pub(super) fn carve(canvas: &mut Canvas, random: &mut Random) {
    let (columns, rows) = canvas.interior();
    let (columns, rows) = (plots(columns, SMALLEST_PLOT.0), plots(rows, SMALLEST_PLOT.1));
    let (across, down) = (columns.len() as u32, rows.len() as u32);
    let mut centres = Vec::new();
    for (x, y) in points(0..across, 0..down) {
        let (left, right) = room_within(&columns[x as usize], random);
        let (top, bottom) = room_within(&rows[y as usize], random);
        canvas.open_between((left, top), (right, bottom));
        centres.push((left.midpoint(right), top.midpoint(bottom)));
    }
    let mut corridor = |a: Point, b: Point| {
        let [from, to] = [a, b].map(|(x, y)| centres[(y * across + x) as usize]);
        // Bend inside the upper or left room, so that the corridor meets the other room's wall squarely.
        let bend = if a.1 == b.1 { (from.0, to.1) } else { (to.0, from.1) };
        canvas.open_between(from, bend);
        canvas.open_between(bend, to);
    };
    spanning_tree((across, down), random, |a, b| corridor(a.min(b), a.max(b)));
    for (x, y) in points(0..across, 0..down) {
        for next in [(x + 1, y), (x, y + 1)] {
            if next.0 < across && next.1 < down && random.random_range(0..100) < EXTRA_CORRIDOR_PERCENT {
                corridor((x, y), next);
            }
        }
    }
}

/// Cuts a span into near-equal plots, with a wall between each and the next.
fn plots(span: Range<u32>, smallest: u32) -> Vec<Range<u32>> {
    let length = span.len() as u64 + 1;
    let count = (length / u64::from(smallest)).max(1);
    let edge = |plot: u64| span.start + (plot * length / count) as u32;
    (0..count).map(|plot| edge(plot)..edge(plot + 1) - 1).collect()
}

/// The first and last cell, on one axis, of a room that takes over half of its plot.
fn room_within(plot: &Range<u32>, random: &mut Random) -> (u32, u32) {
    let space = plot.len() as u32;
    let length = random.random_range(space / 2 + 1..=space);
    let first = random.random_range(plot.start..=plot.end - length);
    (first, first + length - 1)
}
