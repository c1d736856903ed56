//! A* from the `pathfinding` crate: integer costs, the octile estimate, successors with no allocation.

use std::hint::black_box;

use giljabi::Tiles;
use pathfinding::prelude::astar;

use crate::race::{Contender, Pass};
use crate::workload::Trip;

// 8119 / 5741 is within 1 part in 10^8 of the square root of 2, and small enough for sums to fit 32 bits.
pub(crate) const STRAIGHT: u32 = 5741;
const DIAGONAL: u32 = 8119;
const STEPS: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// Answers `trips` under the rule `8`, where terrain n costs n.
pub(crate) fn contender<'a>(tiles: &Tiles, trips: &'a [Trip], rounds: u32) -> Contender<'a> {
    let grid = Grid::new(tiles);
    Contender::new("pathfinding", rounds, move || Pass::time(trips, |trip| Ok(grid.shortest(trip))))
}

/// The cost of each cell, 0 for a wall, inside a border of walls that spares the tests for the edge.
pub(crate) struct Grid {
    costs: Vec<u8>,
    stride: usize,
}

impl Grid {
    pub(crate) fn new(tiles: &Tiles) -> Self {
        let (width, height) = (tiles.width() as i32, tiles.height() as i32);
        let costs = (-1..=height)
            .flat_map(|y| (-1..=width).map(move |x| tiles.get((x, y)).map_or(0, |terrain| terrain.id())))
            .collect();
        Self { costs, stride: width as usize + 2 }
    }

    pub(crate) fn cost(&self, x: i32, y: i32) -> u32 {
        self.costs[(y + 1) as usize * self.stride + (x + 1) as usize].into()
    }

    pub(crate) fn successors(&self, cell: (i32, i32)) -> impl Iterator<Item = ((i32, i32), u32)> + use<'_> {
        self.steps(cell).map(|(next, cost, length)| (next, cost * length))
    }

    /// The cells from which a step leads to this one. Each of those steps pays for this cell.
    pub(crate) fn predecessors(
        &self,
        (x, y): (i32, i32),
    ) -> impl Iterator<Item = ((i32, i32), u32)> + use<'_> {
        let cost = self.cost(x, y);
        self.steps((x, y)).map(move |(previous, _, length)| (previous, cost * length))
    }

    /// Each neighbour that a step can reach, with its cost and the length of the step.
    fn steps(&self, (x, y): (i32, i32)) -> impl Iterator<Item = ((i32, i32), u32, u32)> + use<'_> {
        STEPS.iter().filter_map(move |&(dx, dy)| {
            let cost = self.cost(x + dx, y + dy);
            let straight = dx == 0 || dy == 0;
            let allowed = cost != 0 && (straight || (self.cost(x + dx, y) != 0 && self.cost(x, y + dy) != 0));
            allowed.then_some(((x + dx, y + dy), cost, if straight { STRAIGHT } else { DIAGONAL }))
        })
    }

    fn shortest(&self, (start, goal): Trip) -> Option<f64> {
        let goal = goal.into();
        let found = astar(
            &start.into(),
            |&cell| self.successors(cell),
            |&cell| octile(cell, goal),
            |&cell| cell == goal,
        );
        black_box(found).map(|(_, cost)| f64::from(cost) / f64::from(STRAIGHT))
    }
}

/// The cost of the shortest path on open ground.
pub(crate) fn octile(from: (i32, i32), to: (i32, i32)) -> u32 {
    let (dx, dy) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    STRAIGHT * dx.max(dy) + (DIAGONAL - STRAIGHT) * dx.min(dy)
}

#[cfg(test)]
mod tests {
    use std::f64::consts::SQRT_2;

    use giljabi::Cell;

    use super::*;

    fn corner_to_corner(text: &str) -> Option<f64> {
        Grid::new(&text.parse().unwrap()).shortest((Cell::new(0, 0), Cell::new(1, 1)))
    }

    #[test]
    fn a_step_pays_for_the_cell_entered_and_cuts_no_corner() {
        assert!((corner_to_corner("9.\n.2").unwrap() - 2.0 * SQRT_2).abs() < 1e-6);
        assert_eq!(corner_to_corner(".#\n3."), Some(4.0));
        assert_eq!(corner_to_corner(".#\n#."), None);
    }

    #[test]
    fn a_step_taken_backward_pays_for_the_cell_left() {
        let grid = Grid::new(&"92".parse().unwrap());
        assert_eq!(grid.predecessors((0, 0)).collect::<Vec<_>>(), [((1, 0), 9 * STRAIGHT)]);
    }
}
