//! A perfect maze, by a random depth-first walk.

use rand::Rng;

use super::Random;
use super::canvas::{Canvas, Point};

pub(super) fn carve(canvas: &mut Canvas, random: &mut Random) {
    let (columns, rows) = canvas.interior();
    let junctions = ((columns.len() as u32).div_ceil(2), (rows.len() as u32).div_ceil(2));
    let cell = |(x, y): Point| (columns.start + 2 * x, rows.start + 2 * y);
    spanning_tree(junctions, random, |a, b| canvas.open_between(cell(a), cell(b)));
}

/// Calls `join` on each edge of a random tree that spans a grid of the given size.
pub(super) fn spanning_tree(size: (u32, u32), random: &mut Random, mut join: impl FnMut(Point, Point)) {
    let mut reached = Canvas::solid(size.0, size.1);
    let mut trail = vec![(0, 0)];
    reached.set_open((0, 0), true);
    while let Some(&here) = trail.last() {
        let fresh = || reached.neighbours(here).filter(|&next| !reached.is_open(next));
        let choices = fresh().count() as u32;
        match fresh().nth(random.random_range(0..choices.max(1)) as usize) {
            Some(next) => {
                reached.set_open(next, true);
                join(here, next);
                trail.push(next);
            }
            None => trail.truncate(trail.len() - 1),
        }
    }
}
