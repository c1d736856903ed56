//! The work that a step takes, however far the goal is.

use super::{Explorer, Step};
use crate::sense::Fog;
use crate::work_count::work_of;
use crate::{Map, Terrain, Tiles};

/// Walks from corner to corner, and returns the work of a mean step.
fn work_a_step(side: u32, is_open: impl Fn(u32, u32) -> bool) -> usize {
    let terrain = (0..side * side).map(|cell| Terrain::new(is_open(cell % side, cell / side).into()));
    let real = Map::from(Tiles::new(side, side, terrain.collect()).unwrap());
    let (mut fog, goal) = (Fog::new(&real), (side as i32 - 1, side as i32 - 1));
    let (mut explorer, mut steps) = (Explorer::new((0, 0), goal).radius(4), 0);
    let work = work_of(|| {
        while explorer.step(&real, &mut fog).unwrap() == Step::Moved {
            steps += 1;
        }
    });
    assert_eq!(explorer.position(), goal);
    work / steps
}

#[test]
fn exploring_a_comb_takes_no_more_work_a_step_on_a_larger_map() {
    let comb = |side| work_a_step(side, |x, y| x % 2 == 0 || y == 0);
    let snake = |side| work_a_step(side, |x, y| x % 2 == 0 || y == if x % 4 == 1 { side - 1 } else { 0 });
    for (small, large) in [(comb(101), comb(321)), (snake(101), snake(321))] {
        assert!(2 * large < 3 * small, "{small} and {large}");
    }
}

#[test]
fn walls_beside_a_plan_cost_no_check_of_the_whole_plan() {
    let corridor = |side| work_a_step(side, |x, y| x.abs_diff(y) < 3);
    let (small, large) = (corridor(100), corridor(800));
    assert!(2 * large < 3 * small, "{small} and {large}");
}
