//! Finding the units near a point, with the index that motion uses.

use alloc::vec::Vec;

use glam::Vec2;

use super::agent::check;
use super::motion::Presence;
use super::{Crowd, Position, Unit, UnitId};
use crate::error::{Result, check_point};
use crate::map::Map;

/// In cells. The index holds rounded positions, so a search of it reaches this much further.
const INDEX_ERROR: f32 = 0.05;

/// How the index differs from the units as they are now.
#[derive(Clone, Debug, Default)]
pub(super) struct Census {
    pub(super) is_current: bool,
    /// The units that the index holds, by their places at that time.
    ids: Vec<UnitId>,
    /// The same as they are now. Keeping this list saves reading every plan in every step.
    pub(super) living: Vec<UnitId>,
    /// The units that were added or moved since. It has stopped growing if it is longer than the list of units.
    moved: Vec<UnitId>,
    has_overflowed: bool,
}

impl Census {
    fn take(&mut self) {
        self.ids.clone_from(&self.living);
        self.moved.clear();
        (self.is_current, self.has_overflowed) = (true, false);
    }

    pub(super) fn note_moved(&mut self, unit: UnitId, units: usize) {
        self.is_current = false;
        self.has_overflowed |= self.moved.len() >= units;
        if !self.has_overflowed {
            self.moved.push(unit);
        }
    }
}

impl Crowd {
    /// Returns the units whose centres are within `radius` of `point`, nearest first. Distance is measured across
    /// wrapped edges too, and ignores walls. Units on other floors are left out.
    ///
    /// # Errors
    /// The point is not finite, the map lacks its floor, or the radius is negative or NaN.
    #[doc(alias = "neighbours", alias = "query")]
    pub fn within(&self, point: impl Into<Position>, radius: f32) -> Result<Vec<UnitId>> {
        let mut found = Vec::new();
        self.visit_within(point.into(), radius, |distance, unit| {
            found.push((distance.to_bits(), unit.id()));
        })?;
        found.sort_unstable();
        found.dedup();
        Ok(found.into_iter().map(|(_, id)| id).collect())
    }

    /// Returns the nearest unit within `radius` of `point` for which `accept` returns `true`. Of equally near units, it
    /// returns the lowest id. This allocates no memory.
    ///
    /// # Errors
    /// As for [`Crowd::within`].
    pub fn nearest(
        &self,
        point: impl Into<Position>,
        radius: f32,
        mut accept: impl FnMut(Unit<'_>) -> bool,
    ) -> Result<Option<UnitId>> {
        /// In cells: it searches this far first, and then four times as far each time.
        const FIRST_RING: f32 = 2.0;
        let (point, mut ring) = (point.into(), if radius > FIRST_RING { FIRST_RING } else { radius });
        loop {
            let mut best = None;
            self.visit_within(point, ring, |distance, unit| {
                let found = (distance.to_bits(), unit.id());
                if best.is_none_or(|best| found < best) && accept(unit) {
                    best = Some(found);
                }
            })?;
            if best.is_some() || ring >= radius {
                return Ok(best.map(|(_, id)| id));
            }
            ring = radius.min(4.0 * ring);
        }
    }

    /// It may visit a unit twice.
    fn visit_within(
        &self,
        Position { floor, point }: Position,
        radius: f32,
        mut visit: impl FnMut(f32, Unit<'_>),
    ) -> Result<()> {
        let point = self.space.wrapped(Vec2::from(check_point(point)?));
        self.space.frame.check_floor(floor)?;
        check("a radius", radius, 0.0..=f32::INFINITY, "0 or more")?;
        let mut test = |id: UnitId| {
            let Ok(place) = self.roster.place(id) else { return };
            let body = &self.bodies[place];
            let distance = self.space.way(point, body.position).length();
            if distance <= radius && body.presence != Presence::Away && self.space.floor(body.spot) == floor {
                visit(distance, Unit::new(self, place));
            }
        };
        let Census { ids, moved, has_overflowed, .. } = &self.census;
        if *has_overflowed {
            self.plans.iter().for_each(|plan| test(plan.id));
        } else {
            let indexed = self.solver.index.within(
                (self.space.point_of(point) + self.space.corner_of(floor)).as_vec2(),
                floor,
                radius + INDEX_ERROR,
            );
            indexed.map(|(place, _)| ids[place]).chain(moved.iter().copied()).for_each(test);
        }
        Ok(())
    }

    pub(crate) fn update_index(&mut self, map: &Map) -> Result<()> {
        if !self.census.is_current {
            self.solver.index.rebuild(map, &self.space, &self.bodies, self.solver.time_step)?;
            self.census.take();
        }
        Ok(())
    }

    /// The same, and faster, if units have only been removed since they moved.
    pub(crate) fn index_moved_units(&mut self) -> Result<()> {
        debug_assert_eq!(self.solver.index.records.len(), self.bodies.len());
        self.solver.index.sort(&self.space).map(|()| self.census.take())
    }
}
