//! Where a unit runs to get away from its enemies.

use glam::Vec2;

use super::senses::Senses;
use crate::crowd::Task;
use crate::crowd::geometry::{Ground, Spot};
use crate::geom::{DirSet, Pos};

/// In cells from a unit's edge, how close the enemies are that it flees.
const THREATENING: f32 = 4.0;
/// How many cells round itself it searches for a refuge, when a wall is in its way.
const REACH: i32 = 10;
const SIDE: usize = 2 * REACH as usize + 1;
/// It keeps its distance from this many enemies.
const MOST_THREATS: usize = 8;
/// In cells from edge to edge: it passes no nearer to an enemy than this, unless it is that near already.
const BERTH: f32 = 1.0;

impl Senses<'_> {
    /// Runs through the widest gap between the enemies. If a wall closes that gap, it runs to a refuge.
    pub(super) fn escape(&self) -> Task {
        let (body, space) = (self.body, &self.world.crowd.space);
        let Some(way) = self.company(body.radius() + THREATENING).escape().map(Vec2::from) else {
            return Task::None;
        };
        let Ok(ground) = Ground::new(self.world.maps.chart(body.side()), space, body.class()) else {
            return Task::None;
        };
        let straight = Task::Velocity(way * crate::crowd::motion::SPEED_LIMIT);
        if ground.line(body.spot, way * THREATENING, 0.0, &[]).is_ok() {
            return straight;
        }
        self.refuge(&ground).map_or(straight, |cell| Task::To(ground.position_with_floor(Spot::centre(cell))))
    }

    /// Of the cells nearby that it can reach without passing an enemy, the one furthest from every enemy.
    fn refuge(&self, ground: &Ground<'_>) -> Option<Pos> {
        let (body, frame) = (self.body, ground.view.frame);
        let mut threats = [Vec2::MAX; MOST_THREATS];
        let enemies = self.neighbours(body.radius() + THREATENING).filter(|&(.., is_enemy)| is_enemy);
        let count = threats.iter_mut().zip(enemies).map(|(threat, (_, way, _))| *threat = way).count();
        let safety =
            |way: Vec2| threats[..count].iter().map(|threat| threat.distance(way)).fold(f32::MAX, f32::min);
        let least = safety(Vec2::ZERO).min(2.0 * body.radius() + BERTH);

        // A flood over a square of the lattice. Each entry is a cell and its offset in that square.
        let (mut is_seen, mut queue) = ([[false; SIDE]; SIDE], [(body.spot.cell, (0, 0)); SIDE * SIDE]);
        let (mut next, mut end, mut best) = (0, 1, (safety(Vec2::ZERO), None));
        while next < end {
            let (cell, (u, v)) = queue[next];
            next += 1;
            for dir in DirSet(ground.exits(cell).0) {
                let offset = (u + dir.delta().0, v + dir.delta().1);
                let Some(cell) =
                    frame.step(cell, dir).filter(|_| offset.0.abs().max(offset.1.abs()) <= REACH)
                else {
                    continue;
                };
                let is_new = !core::mem::replace(
                    &mut is_seen[(offset.1 + REACH) as usize][(offset.0 + REACH) as usize],
                    true,
                );
                let safety = safety(ground.space.between(body.spot, Spot::centre(cell)));
                if is_new && safety >= least && end < queue.len() {
                    (queue[end], end) = ((cell, offset), end + 1);
                    best = if safety > best.0 { (safety, Some(cell)) } else { best };
                }
            }
        }
        self.count_effort(4 * end as u64);
        best.1
    }
}
