//! The cells to avoid, for a unit whose way is blocked by units that stand still.

use alloc::vec::Vec;

use crate::crowd::geometry::{Ground, Spot};
use crate::crowd::motion::{Presence, Stance, Way};
use crate::crowd::{Crowd, Task};
use crate::geom::Pos;

/// In cells, how far round itself a unit notices standing units.
const NOTICE_RADIUS: f32 = 24.0;
/// The most units that it looks at, and the most cells that it remembers from its last detour.
const MOST_UNITS: usize = 4096;
const MOST_REMEMBERED: usize = 4096;
/// In seconds with no headway, how long it tries to get to one cell of a larger goal.
const TIME_TO_TRY_A_CELL: f32 = 1.0;

impl Crowd {
    /// The sorted indexes of the cells that standing units block, and the work that it took to find them.
    pub(super) fn blocked_cells(&self, place: usize, ground: &Ground<'_>) -> (Vec<u32>, u64) {
        let (body, index, frame) = (&self.bodies[place], &self.solver.index, &self.space.frame);
        // It remembers what blocked its last way too, or it would go to and fro between two plugged gaps.
        let mut cells = match &body.way {
            Way::Route(route, _) if route.avoided.len() <= MOST_REMEMBERED => route.avoided.clone(),
            _ => Vec::new(),
        };
        let mut work = cells.len() as u64 / 8;
        let leader = self.plans[place].leader().and_then(|leader| self.roster.place(leader).ok());
        for (other, _) in index.around(place, NOTICE_RADIUS).take(MOST_UNITS) {
            work += 1;
            let (is_leader, other) = (Some(other) == leader, &self.bodies[other]);
            let is_mate = other.stance != Stance::Loose
                && other.target.map(|it| it.key) == body.target.map(|it| it.key);
            let is_friend = self.solver.alliances.is_allied(body.agent.side, other.agent.side);
            let stands = !other.is_under_way() || other.agent.speed == 0.0;
            let is_there = other.presence == Presence::OnMap && other.agent.layer == body.agent.layer;
            if !(stands && is_there && !is_leader && (!is_friend || is_mate || other.is_fixture())) {
                continue;
            }
            let centre = other.spot.plus(self.shift_of(other.agent.class));
            let Some(centre) = self.space.settle(centre) else { continue };
            let reach = other.agent.radius + ground.clearance(body.agent.radius);
            let span = reach as i32 + 1;
            let square = (-2 * span..=2 * span).flat_map(|y| (-span..=span).map(move |x| (x, y)));
            let around = square.filter_map(|(x, y)| {
                self.space.settle_cell(Pos { x: centre.cell.x + x, y: centre.cell.y + y }, centre)
            });
            let is_covered = |&cell: &Pos| {
                cell == centre.cell || self.space.between(centre, Spot::centre(cell)).length() < reach
            };
            cells.extend(around.filter(is_covered).map(|cell| frame.index(cell) as u32));
            work += (span * span) as u64;
        }
        // A free cell of its goal may be too narrow between the units on each side.
        let is_thwarted =
            matches!(self.plans[place].task, Task::Reach(_)) && body.delay.seconds > TIME_TO_TRY_A_CELL;
        cells.extend(body.target.filter(|_| is_thwarted).map(|target| frame.index(target.spot.cell) as u32));
        cells.sort_unstable();
        cells.dedup();
        cells.retain(|&cell| {
            !ground.view.cells_under(body.spot.cell).any(|own| frame.index(own) as u32 == cell)
        });
        (cells, work)
    }
}
