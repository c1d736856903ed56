//! An any-angle route.

use alloc::vec::Vec;

use super::inspection::Inspection;
use super::plane::{End, Plane};
use super::spot::{Fine, Spot};
use crate::budget::Budget;
use crate::cost::Cost;
use crate::map::{ClassId, Map};

/// A line of straight pieces through open space, as an [`AngleFinder`](crate::AngleFinder) found it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Polyline {
    /// Never empty.
    pub(super) points: Vec<Spot>,
    pub(super) length: Cost,
    pub(super) cost: Cost,
    pub(super) class: ClassId,
}

impl Polyline {
    /// The start, each corner at which the line bends, and the end. A route that goes nowhere has one point.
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

    /// The length, in sides of a cell.
    pub fn length(&self) -> Cost {
        self.length
    }

    /// The length times what the ground costs the class.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// Whether the line still lies in open space, on a map that still allows any-angle routes. It need no longer
    /// be the shortest. The time grows with its length.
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
