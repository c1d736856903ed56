//! A point on one floor of a map.

use glam::Vec2;

use crate::bytes::{Reader, Writer};
use crate::error::Result;
use crate::map::Map;
use crate::stored::Stored;

/// A point, and the floor that it is on. It is to a point what a [`Place`](crate::Place) is to a cell.
///
/// Methods accept any `impl Into<Position>`. A plain point, such as `(3.5, 4.0)`, is on floor 0. So a game with one floor
/// never needs this type.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    /// The floor.
    pub floor: u16,
    /// The point on that floor.
    pub point: [f32; 2],
}

impl Position {
    /// The position of `point` on `floor`.
    pub fn new(point: impl Into<[f32; 2]>, floor: u16) -> Self {
        Self { floor, point: point.into() }
    }

    #[inline]
    pub(crate) fn xy(self) -> Vec2 {
        self.point.into()
    }
}

impl<Point: Into<[f32; 2]>> From<Point> for Position {
    fn from(point: Point) -> Self {
        Self::new(point, 0)
    }
}

impl Stored for Position {
    fn store(&self, out: &mut Writer) {
        self.xy().store(out);
        self.floor.store(out);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        let position = Self::new(Vec2::restore(input, map)?, input.get()?);
        map.frame.check_floor(position.floor).map(|()| position)
    }
}
