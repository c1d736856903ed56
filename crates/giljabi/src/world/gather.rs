//! Making a crowd.

use alloc::collections::{BTreeSet, BinaryHeap};
use alloc::vec::Vec;
use core::cmp::Reverse;

use glam::Vec2;

use super::motion::Ground;
use super::{UnitDef, UnitId, World};
use crate::error::{Error, Result, check_count};
use crate::geom::Cell;

impl World {
    /// Creates `count` units side by side, as near to `cell` as the walls allow. Returns their ids, nearest
    /// first.
    ///
    /// The new units may overlap units that are already there, which then move aside.
    ///
    /// # Errors
    /// As for [`World::spawn`] at the centre of the cell, or the region has no room for that many units.
    pub fn spawn_crowd(
        &mut self,
        def: &UnitDef,
        cell: impl Into<[i32; 2]>,
        count: usize,
    ) -> Result<Vec<UnitId>> {
        check_count("units", self.bodies.len().saturating_add(count), Self::MAX_UNITS)?;
        def.build.check(self.map())?;
        let (cell, ground) = (Cell::of(cell), Ground::new(self.map(), def.build.class)?);
        let centre = ground.middle(self.map().frame.pos(cell)?);
        if !self.map().is_open(def.build.class, cell) {
            return Err(Error::UnitInWall { x: centre.x, y: centre.y });
        }

        // A flood over a lattice of standing places. One no coarser than the cells misses no corridor.
        let diameter = 2.0 * def.build.radius;
        let spacing = (1.1 * diameter).min(diameter.max(1.0));
        let point = |[x, y]: [i32; 2]| centre + Vec2::new(x as f32, y as f32) * spacing;
        let (mut seen, mut rim) = (BTreeSet::from([[0, 0]]), BinaryHeap::from([Reverse((0, [0, 0]))]));
        let mut places = Vec::new();
        while places.len() < count {
            let Reverse((_, [x, y])) = rim.pop().ok_or(Error::NoRoom { count, cell, room: places.len() })?;
            places.push(point([x, y]));
            for next in [[x + 1, y], [x, y + 1], [x - 1, y], [x, y - 1]] {
                if !seen.contains(&next) && ground.is_clear(point([x, y]), point(next), u64::MAX) {
                    seen.insert(next);
                    rim.push(Reverse((i64::from(next[0]).pow(2) + i64::from(next[1]).pow(2), next)));
                }
            }
        }
        places.into_iter().map(|place| self.spawn(def, place)).collect()
    }
}
