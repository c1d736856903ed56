//! An any-angle route.

use alloc::vec::Vec;

use super::inspection::Inspection;
use super::plane::{End, Plane};
use super::spot::{Fine, Spot};
use crate::budget::Budget;
use crate::cost::Cost;
use crate::map::{ClassId, Map};

/// An any-angle path: straight segments through open space. An [`AngleFinder`](crate::AngleFinder) finds it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Polyline {
    /// Never empty.
    pub(super) points: Vec<Spot>,
    pub(super) length: Cost,
    pub(super) cost: Cost,
    pub(super) class: ClassId,
}

impl Polyline {
    /// Returns the start, each corner at which the path bends, and the end. If the start is also the end,
    /// there is only one point.
    pub fn waypoints(&self) -> &[Spot] {
        &self.points
    }

    /// The first point.
    pub fn start(&self) -> Spot {
        self.points[0]
    }

    /// The last point.
    pub fn end(&self) -> Spot {
        self.points[self.points.len() - 1]
    }

    /// Returns the path's length, in cell lengths.
    pub fn length(&self) -> Cost {
        self.length
    }

    /// Returns the path's length times the cost of the terrain for its class.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// Returns whether the path still lies in open space, and the map still supports any-angle paths. A valid
    /// path may no longer be the shortest one. The time taken grows with the path's length.
    pub fn is_valid(&self, map: &Map) -> bool {
        self.is_clear(map) == Some(true)
    }

    fn is_clear(&self, map: &Map) -> Option<bool> {
        let view = map.view(self.class).ok()?;
        let plane = Plane::of(view).ok()?;
        let places: Vec<Fine> =
            self.points.iter().map(|&spot| Fine::of(view.frame, spot).ok()).collect::<Option<_>>()?;
        let ends = [End::new(view, plane, *places.first()?)?, End::new(view, plane, *places.last()?)?];
        Inspection::default().advance(plane, ends, &places, &mut Budget::unlimited())
    }
}
