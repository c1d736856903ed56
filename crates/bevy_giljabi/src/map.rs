//! The map as a resource, and where it lies in the world.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_math::{Vec2, Vec3, Vec3Swizzles};
use giljabi::{Cell, Map, Projection};

/// The map on which units move, and where it lies in the world.
///
/// It dereferences to the [`Map`], which you may edit at any time. For a new level, insert a new `NavMap`. The units
/// then start again from their transforms.
#[derive(Resource, Debug)]
pub struct NavMap {
    map: Map,
    projection: Projection,
    plane: Plane,
    /// Its address tells this resource from one that has replaced it.
    pub(crate) identity: Arc<()>,
}

#[derive(Clone, Copy, Debug)]
enum Plane {
    Xy,
    Xz,
}

/// The floor that a unit is on. The plugin keeps it up to date, and you can set it to move the unit at once.
///
/// All floors lie in one plane. Use this to hide a unit, or to set its height.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Floor(pub u16);

impl NavMap {
    /// Lays a map on the XY plane, with its top-left corner at the origin. Its later rows have a lower y, so it looks
    /// the same as in an editor.
    ///
    /// # Errors
    /// The width or the height of a tile is not a finite number above zero.
    pub fn new_2d(map: Map, tile_size: impl Into<[f32; 2]>) -> giljabi::Result<Self> {
        let projection = Projection::new(map.layout(), tile_size)?.y_up();
        Ok(Self { map, projection, plane: Plane::Xy, identity: Arc::default() })
    }

    /// Lays a map on the XZ plane, with its top-left corner at the origin. Its later rows have a higher z.
    ///
    /// # Errors
    /// As for [`NavMap::new_2d`].
    pub fn new_3d(map: Map, tile_size: impl Into<[f32; 2]>) -> giljabi::Result<Self> {
        let projection = Projection::new(map.layout(), tile_size)?;
        Ok(Self { map, projection, plane: Plane::Xz, identity: Arc::default() })
    }

    /// Replaces the projection from the map to the plane, for example to move the map or to match the Tiled editor.
    #[must_use]
    pub fn with_projection(self, projection: Projection) -> Self {
        Self { projection, ..self }
    }

    /// Returns the projection from the map to the plane.
    pub fn projection(&self) -> Projection {
        self.projection
    }

    /// Returns the centre of a cell in the world.
    pub fn centre(&self, cell: impl Into<[i32; 2]>) -> Vec3 {
        self.lift(self.projection.centre(cell).into(), Vec3::ZERO)
    }

    /// Returns the cell at a point of the world. It may be outside the map.
    ///
    /// # Errors
    /// The point is not finite, or is too far away for any cell.
    pub fn cell_at(&self, translation: Vec3) -> giljabi::Result<Cell> {
        self.projection.cell_at(self.flatten(translation))
    }

    /// Converts a point on the map, which is measured in cells, to a point of the world.
    pub fn to_world(&self, point: impl Into<[f32; 2]>) -> Vec3 {
        self.lift(self.projection.to_screen(point).into(), Vec3::ZERO)
    }

    /// Converts a point of the world, such as a click, to the point on the map that an order takes.
    pub fn to_map(&self, translation: Vec3) -> Vec2 {
        self.projection.to_map(self.flatten(translation)).into()
    }

    pub(crate) fn flatten(&self, translation: Vec3) -> Vec2 {
        match self.plane {
            Plane::Xy => translation.xy(),
            Plane::Xz => translation.xz(),
        }
    }

    /// The third coordinate belongs to the game, so it is taken from `old`.
    pub(crate) fn lift(&self, point: Vec2, old: Vec3) -> Vec3 {
        match self.plane {
            Plane::Xy => Vec3::new(point.x, point.y, old.z),
            Plane::Xz => Vec3::new(point.x, old.y, point.y),
        }
    }
}

impl Deref for NavMap {
    type Target = Map;

    fn deref(&self) -> &Map {
        &self.map
    }
}

impl DerefMut for NavMap {
    fn deref_mut(&mut self) -> &mut Map {
        &mut self.map
    }
}
