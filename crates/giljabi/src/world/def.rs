//! What a unit is like, before there is one.

use core::ops::RangeInclusive;

use super::rules::RulesId;
use crate::error::{Error, Result};
use crate::map::{ClassId, Map};
use crate::stored::stored;

/// The definition of a kind of unit. Lengths are in cells, and times are in seconds.
///
/// The setters do not check their values. If a value is out of range, the call that creates a unit from this
/// definition returns an error.
///
/// ```
/// use giljabi::world::{UnitDef, Weapon};
/// let archer = UnitDef::new().side(1).speed(2.5).weapon(Weapon::new(10.0, 6.0, 1.5).missile(12.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct UnitDef {
    pub(super) build: Build,
    pub(super) nature: Nature,
}

/// The part that motion needs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Build {
    pub(super) radius: f32,
    pub(super) mass: f32,
    pub(super) speed: f32,
    pub(super) acceleration: f32,
    pub(super) class: ClassId,
    pub(super) side: u8,
}

/// The part that deciding and fighting need.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Nature {
    pub(super) health: f32,
    pub(super) sight: f32,
    pub(super) weapon: Option<Weapon>,
    pub(super) rules: Option<RulesId>,
}

stored!(struct Build { radius, mass, speed, acceleration, class, side });
stored!(struct Nature { health, sight, weapon, rules });

impl UnitDef {
    /// The number of sides. Sides are numbered from 0 to `MAX_SIDES - 1`.
    pub const MAX_SIDES: usize = 16;

    /// Creates a definition with side 0, the default class, no weapon and no rules. Such a unit only goes
    /// where you send it.
    pub const fn new() -> Self {
        Self {
            build: Build {
                radius: 0.3,
                mass: 1.0,
                speed: 3.0,
                acceleration: 24.0,
                class: ClassId::DEFAULT,
                side: 0,
            },
            nature: Nature { health: 100.0, sight: 8.0, weapon: None, rules: None },
        }
    }

    /// Sets the unit's radius, from 0.05 to half the size of its class. The default is 0.3.
    pub const fn radius(mut self, radius: f32) -> Self {
        self.build.radius = radius;
        self
    }

    /// Sets the unit's mass, from 0.001 to a million. Heavier units push lighter ones aside. The default is
    /// 1.
    pub const fn mass(mut self, mass: f32) -> Self {
        self.build.mass = mass;
        self
    }

    /// Sets the unit's top speed on the map's cheapest terrain, from 0 to 1000. The default is 3.
    ///
    /// On terrain that costs twice as much, the unit moves half as fast. A unit with speed 0 is fixed in
    /// place, and nothing can push it.
    pub const fn speed(mut self, speed: f32) -> Self {
        self.build.speed = speed;
        self
    }

    /// Sets how fast the unit can change its velocity, from 0.001 to a million. The default is 24.
    pub const fn acceleration(mut self, acceleration: f32) -> Self {
        self.build.acceleration = acceleration;
        self
    }

    /// Sets the unit's class, which decides where it can go.
    pub const fn class(mut self, class: ClassId) -> Self {
        self.build.class = class;
        self
    }

    /// Sets the unit's side. Units of the same side make way for each other. All other units are their
    /// enemies.
    pub const fn side(mut self, side: u8) -> Self {
        self.build.side = side;
        self
    }

    /// Sets the unit's full health, from 0.001 to a billion. The default is 100.
    pub const fn health(mut self, health: f32) -> Self {
        self.nature.health = health;
        self
    }

    /// Sets how far the unit sees, from 0 to 1000. The default is 8.
    pub const fn sight(mut self, sight: f32) -> Self {
        self.nature.sight = sight;
        self
    }

    /// Gives the unit a weapon.
    pub const fn weapon(mut self, weapon: Weapon) -> Self {
        self.nature.weapon = Some(weapon);
        self
    }

    /// Gives the unit rules from [`World::add_rules`](super::World::add_rules), so that it makes its own
    /// decisions.
    pub const fn rules(mut self, rules: RulesId) -> Self {
        self.nature.rules = Some(rules);
        self
    }
}

impl Default for UnitDef {
    fn default() -> Self {
        Self::new()
    }
}

impl Build {
    pub(super) fn check(&self, map: &Map) -> Result<()> {
        let half_size = f32::from(map.view(self.class)?.layer.class.unit_size()) / 2.0;
        check("a radius", self.radius, 0.05..=half_size, "from 0.05 to half the size of the unit's class")?;
        check("a mass", self.mass, 1e-3..=1e6, "from 0.001 to a million")?;
        check("a speed", self.speed, 0.0..=1e3, "from 0 to 1000")?;
        check("an acceleration", self.acceleration, 1e-3..=1e6, "from 0.001 to a million")?;
        check_side(self.side)
    }
}

impl Nature {
    pub(super) fn check(&self, tables: usize) -> Result<()> {
        check_health(self.health)?;
        check("a range of sight", self.sight, 0.0..=1e3, "from 0 to 1000")?;
        if let Some(rules) = self.rules.filter(|rules| rules.index() >= tables) {
            return Err(Error::UnknownRules { index: rules.index() });
        }
        self.weapon.map_or(Ok(()), Weapon::check)
    }
}

/// What a unit attacks with.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Weapon {
    pub(super) damage: f32,
    pub(super) reach: f32,
    pub(super) reload: f32,
    pub(super) missile_speed: Option<f32>,
}

stored!(struct Weapon { damage, reach, reload, missile_speed });

impl Weapon {
    /// Creates a weapon that hits immediately, and can be used once every `reload` seconds. Each hit takes
    /// `damage` from the enemy's health. `reach` is measured from the unit's edge to the enemy's edge.
    ///
    /// `damage` must be from 0 to a billion. `reach` and `reload` must be from 0 to 1000.
    pub const fn new(damage: f32, reach: f32, reload: f32) -> Self {
        Self { damage, reach, reload, missile_speed: None }
    }

    /// Makes the weapon shoot a missile at `speed`, which must be from 0.001 to 1000. The missile is aimed at
    /// where the target will be, so it misses a target that changes course.
    pub const fn missile(self, speed: f32) -> Self {
        Self { missile_speed: Some(speed), ..self }
    }

    fn check(self) -> Result<()> {
        check("damage", self.damage, 0.0..=1e9, "from 0 to a billion")?;
        check("a weapon's reach", self.reach, 0.0..=1e3, "from 0 to 1000")?;
        check("a time to reload", self.reload, 0.0..=1e3, "from 0 to 1000")?;
        check("a missile's speed", self.missile_speed.unwrap_or(1.0), 1e-3..=1e3, "from 0.001 to 1000")
    }
}

pub(super) fn check_side(side: u8) -> Result<()> {
    check("a side", side.into(), 0.0..=(UnitDef::MAX_SIDES - 1) as f32, "from 0 to 15")
}

pub(super) fn check_health(health: f32) -> Result<()> {
    check("health", health, 1e-3..=1e9, "from 0.001 to a billion")
}

pub(super) fn check(
    what: &'static str,
    value: f32,
    bounds: RangeInclusive<f32>,
    range: &'static str,
) -> Result<()> {
    if bounds.contains(&value) { Ok(()) } else { Err(Error::OutOfRange { what, value, range }) }
}
