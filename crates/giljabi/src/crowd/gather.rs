//! Adding many units side by side.

use alloc::collections::{BTreeSet, BinaryHeap};
use alloc::vec::Vec;
use core::cmp::Reverse;

use glam::Vec2;

use super::geometry::{Ground, Spot};
use super::{Agent, Crowd, UnitId};
use crate::error::{Error, Result, check_count};
use crate::geom::Place;
use crate::map::Map;

impl Crowd {
    /// Creates `count` units side by side, as near to `cell` as the walls allow. Returns their ids, nearest first.
    ///
    /// The new units may overlap units that are already there, which then move aside.
    ///
    /// # Errors
    /// As for [`Crowd::add`] at the centre of the cell, or the region has no room for that many units.
    pub fn add_group(
        &mut self,
        map: &Map,
        agent: &Agent,
        cell: impl Into<Place>,
        count: usize,
    ) -> Result<Vec<UnitId>> {
        check_count("units", self.bodies.len().saturating_add(count), Self::MAX_UNITS)?;
        self.check_map(map)?;
        agent.check(map)?;
        let (cell, space) = (cell.into(), self.space);
        let (ground, centre) = (Ground::new(map, &space, agent.class)?, Spot::centre(map.frame.pos(cell)?));
        if !ground.view.is_open(centre.cell) {
            let [x, y] = ground.position(centre).into();
            return Err(Error::UnitInWall { x, y });
        }

        // A flood over a lattice of standing places. One no coarser than the cells misses no corridor.
        let diameter = 2.0 * agent.radius;
        let spacing = (1.1 * diameter).min(diameter.max(1.0));
        let way = |[u, v]: [i32; 2]| space.lattice(Vec2::new(u as f32, v as f32) * spacing);
        let period = space.period();
        let is_first_lap =
            |at: [i32; 2]| (period.cmpeq(Vec2::ZERO) | (2.0 * way(at).abs()).cmplt(period)).all();
        let (mut seen, mut rim) = (BTreeSet::from([[0, 0]]), BinaryHeap::from([Reverse((0, [0, 0]))]));
        let mut positions = Vec::new();
        while positions.len() < count {
            let Reverse((_, [u, v])) =
                rim.pop().ok_or(Error::NoRoom { count, cell: cell.cell, room: positions.len() })?;
            let Some(spot) = space.settle(centre.plus(way([u, v]))) else { continue };
            let position = ground.position_with_floor(spot);
            // Rounding may put a place that is exactly on the edge of a cell into the wall beside it.
            if !ground.anchor(position).is_ok_and(|anchor| ground.view.is_open(anchor.cell)) {
                continue;
            }
            positions.push(position);
            for step in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
                let next = [u + step[0], v + step[1]];
                if !seen.contains(&next)
                    && is_first_lap(next)
                    && ground.line(spot, way(step), 0.0, &[]).is_ok()
                {
                    seen.insert(next);
                    rim.push(Reverse((way(next).length_squared().to_bits(), next)));
                }
            }
        }
        positions.into_iter().map(|position| self.add(map, agent, position)).collect()
    }
}
