//! What a unit is like, and which sides are allied.

use core::ops::RangeInclusive;

use crate::error::{Error, Result};
use crate::map::{ClassId, Map};
use crate::stored::stored;

/// The properties that decide how a unit moves. Lengths are in cells, and times are in seconds.
///
/// The setters do not check their values. If a value is out of range, the call that gives the agent to a unit
/// returns an error.
///
/// ```
/// use giljabi::crowd::Agent;
/// let scout = Agent::new().speed(6.0).radius(0.25).side(1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[must_use]
pub struct Agent {
    pub(crate) radius: f32,
    pub(crate) mass: f32,
    pub(crate) speed: f32,
    pub(crate) acceleration: f32,
    pub(crate) class: ClassId,
    pub(crate) side: u8,
    pub(crate) layer: u8,
    pub(crate) immovable: bool,
    pub(crate) turn_rate: f32,
}

stored!(struct Agent { radius, mass, speed, acceleration, class, side, layer, immovable, turn_rate });

impl Agent {
    /// The number of sides. Sides are numbered from 0 to `MAX_SIDES - 1`.
    pub const MAX_SIDES: usize = 16;

    /// Creates an agent with the default values, on side 0 and with the default class.
    pub const fn new() -> Self {
        Self {
            radius: 0.3,
            mass: 1.0,
            speed: 3.0,
            acceleration: 24.0,
            class: ClassId::DEFAULT,
            side: 0,
            layer: 0,
            immovable: false,
            turn_rate: 10.0,
        }
    }

    /// Sets the radius, from 0.05 to half the size of the class. The default is 0.3.
    pub const fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Sets the mass, from 0.001 to a million. Heavier units push lighter ones aside. The default is 1.
    pub const fn mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// Sets the top speed, from 0 to 1000. The default is 3. A unit with speed 0 is fixed in place.
    ///
    /// [`Crowd::set_speed_at_cost`](super::Crowd::set_speed_at_cost) says on which terrain the unit has this speed.
    pub const fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Sets how fast the unit can change its velocity, from 0.001 to a million. The default is 24.
    pub const fn acceleration(self, acceleration: f32) -> Self {
        Self { acceleration, ..self }
    }

    /// Sets the class, which decides where the unit can go.
    pub const fn class(self, class: ClassId) -> Self {
        Self { class, ..self }
    }

    /// Sets the side. Units of the same side, or of allied sides, are friends and make way for each other.
    pub const fn side(self, side: u8) -> Self {
        Self { side, ..self }
    }

    /// Sets the layer. Units in different layers pass through each other, as flyers pass over walkers. The default
    /// is 0. To let a flyer cross walls too, give it a class for which walls are open.
    pub const fn layer(self, layer: u8) -> Self {
        Self { layer, ..self }
    }

    /// Sets whether the unit is immovable. No other unit can push an immovable unit, or squeeze past it.
    pub const fn immovable(self, immovable: bool) -> Self {
        Self { immovable, ..self }
    }

    /// Sets how fast the unit's facing turns, in radians a second, from 0 to 1000. The default is 10. The facing does
    /// not limit how the unit moves.
    pub const fn turn_rate(self, turn_rate: f32) -> Self {
        Self { turn_rate, ..self }
    }

    /// Returns what [`Agent::radius`] has set.
    pub const fn body_radius(self) -> f32 {
        self.radius
    }

    /// Returns what [`Agent::mass`] has set.
    pub const fn body_mass(self) -> f32 {
        self.mass
    }

    /// Returns what [`Agent::speed`] has set.
    pub const fn top_speed(self) -> f32 {
        self.speed
    }

    /// Returns what [`Agent::acceleration`] has set.
    pub const fn top_acceleration(self) -> f32 {
        self.acceleration
    }

    /// Returns what [`Agent::class`] has set.
    pub const fn class_id(self) -> ClassId {
        self.class
    }

    /// Returns what [`Agent::side`] has set.
    pub const fn side_number(self) -> u8 {
        self.side
    }

    /// Returns what [`Agent::layer`] has set.
    pub const fn layer_number(self) -> u8 {
        self.layer
    }

    /// Returns what [`Agent::immovable`] has set.
    pub const fn is_immovable(self) -> bool {
        self.immovable
    }

    /// Returns what [`Agent::turn_rate`] has set.
    pub const fn top_turn_rate(self) -> f32 {
        self.turn_rate
    }

    pub(crate) fn check(&self, map: &Map) -> Result<()> {
        let half_size = f32::from(map.view(self.class)?.layer.class.unit_size()) / 2.0;
        check("a radius", self.radius, 0.05..=half_size, "from 0.05 to half the size of the unit's class")?;
        check("a mass", self.mass, 1e-3..=1e6, "from 0.001 to a million")?;
        check("a speed", self.speed, 0.0..=1e3, "from 0 to 1000")?;
        check("an acceleration", self.acceleration, 1e-3..=1e6, "from 0.001 to a million")?;
        check("a turn rate", self.turn_rate, 0.0..=1e3, "from 0 to 1000")?;
        check_side(self.side)
    }
}

impl Default for Agent {
    fn default() -> Self {
        Self::new()
    }
}

/// For each side, a bit for each side that is its friend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Alliances(pub(crate) [u16; Agent::MAX_SIDES]);

stored!(struct Alliances { 0 });

impl Default for Alliances {
    fn default() -> Self {
        Self(core::array::from_fn(|side| 1 << side))
    }
}

impl Alliances {
    #[inline]
    pub(crate) fn is_allied(&self, a: u8, b: u8) -> bool {
        self.0[usize::from(a) % Agent::MAX_SIDES] >> (b % 16) & 1 == 1
    }

    /// A side is always its own friend.
    pub(crate) fn set(&mut self, a: u8, b: u8, is_allied: bool) -> Result<()> {
        check_side(a).and(check_side(b))?;
        for (side, other) in [(a, b), (b, a)] {
            let friends = &mut self.0[usize::from(side)];
            *friends = *friends & !(1 << other) | u16::from(is_allied || a == b) << other;
        }
        Ok(())
    }
}

pub(crate) fn check_side(side: u8) -> Result<()> {
    check("a side", side.into(), 0.0..=(Agent::MAX_SIDES - 1) as f32, "from 0 to 15")
}

pub(crate) fn check(
    what: &'static str,
    value: f32,
    bounds: RangeInclusive<f32>,
    range: &'static str,
) -> Result<()> {
    if bounds.contains(&value) { Ok(()) } else { Err(Error::OutOfRange { what, value, range }) }
}
