//! The straights of a speed run. mms scores one long move better than several short ones.

use giljabi::Cell;
use giljabi::mouse::{Heading, Mouse, Phase, Robot};

/// The cells that the mouse's next move can drive at once. Outside the speed run, that is one.
pub(super) fn straight_ahead(mouse: &Mouse) -> usize {
    // The mouse plans its run in the step that begins it, so a copy takes that step as far as the first command.
    if mouse.plan().len() == 0 && mouse.position() == mouse.maze().start() {
        let mut copy = mouse.clone();
        return if copy.step(&mut Parked).is_err() { planned_straight(&copy) } else { 1 };
    }
    planned_straight(mouse)
}

fn planned_straight(mouse: &Mouse) -> usize {
    let (Phase::Run, Some(heading)) = (mouse.phase(), mouse.plan().next()) else { return 1 };
    // The mouse must really be in a cell to sense a side that it does not know yet.
    let is_known = |cell: Cell| Heading::ALL.iter().all(|&side| mouse.wall(cell, side).is_some());
    let passed = std::iter::successors(Some(mouse.position()), |&cell| Some(heading.next_to(cell)));
    mouse.plan().zip(passed).take_while(|&(next, cell)| next == heading && is_known(cell)).count().max(1)
}

/// A robot that refuses every command.
struct Parked;

impl Robot for Parked {
    type Error = ();

    fn wall_left(&mut self) -> Result<bool, ()> {
        Err(())
    }

    fn wall_front(&mut self) -> Result<bool, ()> {
        Err(())
    }

    fn wall_right(&mut self) -> Result<bool, ()> {
        Err(())
    }

    fn turn_left(&mut self) -> Result<(), ()> {
        Err(())
    }

    fn turn_right(&mut self) -> Result<(), ()> {
        Err(())
    }

    fn advance(&mut self) -> Result<bool, ()> {
        Err(())
    }
}
