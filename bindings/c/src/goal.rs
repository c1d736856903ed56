//! The cells at which a path may end.

use giljabi::{Goal, Place};

use crate::choices::{Choice, choice};
use crate::failure::{Failure, Result};
use crate::handles::{GiljabiSight, read};
use crate::pointers::list;
use crate::values::{GiljabiPlace, GiljabiRect, place_list};

pub type AnyGoalKind = u32;

/// Which fields of a goal count.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
pub enum GiljabiGoalKind {
    /// The cell `place`.
    Place,
    /// Whichever of `places` is the cheapest to reach.
    Any,
    /// Any cell within `max_distance` of `place`.
    Within,
    /// Any cell whose distance from `place` is from `min_distance` to `max_distance`.
    Ring,
    /// Any cell of such a ring from which the unit sees `place`, by the rules of `sight`.
    InSight,
    /// Any cell at which the unit stands next to `area`.
    Beside,
    /// Whichever of `parts` is the cheapest to reach. A part cannot be of this kind.
    AnyOf,
}

choice!(GiljabiGoalKind, "kind of goal", Self { Place, Any, Within, Ring, InSight, Beside, AnyOf });

/// The cells at which a path may end. For one cell, set only `place`.
#[repr(C)]
pub struct GiljabiGoal {
    pub kind: AnyGoalKind,
    pub place: GiljabiPlace,
    pub min_distance: u32,
    pub max_distance: u32,
    pub area: GiljabiRect,
    pub places: *const GiljabiPlace,
    pub place_count: usize,
    pub parts: *const GiljabiGoal,
    pub part_count: usize,
    pub sight: *const GiljabiSight,
}

impl GiljabiGoal {
    pub(crate) unsafe fn to_goal(&self) -> Result<Goal> {
        let distance = self.min_distance..=self.max_distance;
        Ok(match GiljabiGoalKind::decode(self.kind)? {
            GiljabiGoalKind::Place => Place::from(self.place).into(),
            GiljabiGoalKind::Any => Goal::any(place_list(self.places, self.place_count, "places")?),
            GiljabiGoalKind::Within => Goal::within(self.max_distance, self.place),
            GiljabiGoalKind::Ring => Goal::ring(distance, self.place),
            GiljabiGoalKind::InSight => Goal::in_sight(distance, self.place, &*read(self.sight)?),
            GiljabiGoalKind::Beside => Goal::beside(self.area.into()),
            GiljabiGoalKind::AnyOf => {
                let parts = list(self.parts, self.part_count, "parts")?;
                // Nesting would allow a cycle of pointers.
                if parts.iter().any(|part| part.kind == self.kind) {
                    return Err(Failure::bad_argument("a part of a goal cannot have parts of its own"));
                }
                Goal::any_of(parts.iter().map(|part| part.to_goal()).collect::<Result<Vec<_>>>()?)
            }
        })
    }
}
