//! How far a viewer sees, and in which directions.

use crate::error::{Error, Result};
use crate::geom::{Cell, Frame, Pos};

/// The part of its surroundings that a viewer looks at. A radius, or `None` for no limit, converts into a cone that goes
/// all the way round.
///
/// ```
/// use giljabi::Map;
/// use giljabi::sense::{Cone, Sight};
/// let (map, sight) = (Map::new(9, 9)?, Sight::new());
/// let guard = Cone::new(6, (1, 0), 90.0);
/// assert!(sight.sees(&map, (4, 4), (7, 1), guard)?);
/// assert!(!sight.sees(&map, (4, 4), (3, 4), guard)?, "that is behind the guard");
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    pub(crate) radius: Option<u32>,
    /// The facing, and the whole angle in degrees.
    opening: Option<(Cell, f32)>,
}

impl Cone {
    /// Creates a cone that is `degrees` wide in all. `facing` is the offset of any cell that lies straight ahead, so
    /// `(0, 1)` is south.
    ///
    /// A cell is inside if its centre is inside or on the border. The viewer's own cell is always inside. A facing of
    /// `(0, 0)`, or an angle outside 0 to 360, is an error when the cone is used.
    pub fn new(radius: impl Into<Option<u32>>, facing: impl Into<[i32; 2]>, degrees: f32) -> Self {
        Self { radius: radius.into(), opening: Some((Cell::of(facing), degrees)) }
    }

    /// `None` if it goes all the way round.
    pub(crate) fn wedge(self, frame: &Frame, viewer: Pos) -> Result<Option<Wedge>> {
        let Some((facing, degrees)) = self.opening else { return Ok(None) };
        if facing == Cell::default() {
            return Err(Error::NoDirection);
        }
        if !(0.0..=360.0).contains(&degrees) {
            return Err(Error::OutOfRange {
                what: "the angle of a cone",
                value: degrees,
                range: "from 0 to 360",
            });
        }
        let ahead = frame.vector(viewer, frame.oriented(facing.x, facing.y));
        // The margin is far more than any rounding error, and keeps the cells on the border inside.
        let least_cosine = libm::cos(f64::from(degrees) * core::f64::consts::PI / 360.0) - 1e-12;
        Ok(Some(Wedge { viewer, ahead, least_cosine }))
    }
}

impl<Radius: Into<Option<u32>>> From<Radius> for Cone {
    fn from(radius: Radius) -> Self {
        Self { radius: radius.into(), opening: None }
    }
}

/// The directions of a cone, for one viewer on one map.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wedge {
    viewer: Pos,
    ahead: [f64; 2],
    least_cosine: f64,
}

impl Wedge {
    /// On a wrapped map, a cell lies in the direction of the shorter way to it.
    pub(super) fn contains(self, frame: &Frame, cell: Pos) -> bool {
        let (here, there, periods) = (frame.plane(self.viewer), frame.plane(cell), frame.periods());
        let offset = [0, 1].map(|axis| match (there[axis] - here[axis], periods[axis] as i32) {
            (offset, 0) => f64::from(offset),
            (offset, period) => f64::from((offset + period / 2).rem_euclid(period) - period / 2),
        });
        let lengths = libm::sqrt(frame.dot(offset, offset) * frame.dot(self.ahead, self.ahead));
        frame.dot(offset, self.ahead) >= self.least_cosine * lengths
    }
}
