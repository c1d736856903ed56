//! What a unit is like, before there is one.

use super::RulesId;
use crate::crowd::Agent;
use crate::crowd::agent::check;
use crate::error::{Error, Result};
use crate::map::ClassId;
use crate::stored::stored;

/// In cells. Bodies that touch rest a little apart, or a little into each other.
pub(super) const TOUCHING: f32 = 0.1;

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
    #[cfg_attr(feature = "serde", serde(rename = "build"))]
    pub(super) agent: Agent,
    #[cfg_attr(feature = "serde", serde(rename = "nature"))]
    pub(super) stats: Stats,
}

/// The part that deciding and fighting need.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Stats {
    pub(super) health: f32,
    pub(super) sight: f32,
    pub(super) weapon: Option<Weapon>,
    pub(super) rules: Option<RulesId>,
}

stored!(struct Stats { health, sight, weapon, rules });

impl UnitDef {
    /// The number of sides. Sides are numbered from 0 to `MAX_SIDES - 1`.
    pub const MAX_SIDES: usize = Agent::MAX_SIDES;

    /// Creates a definition with side 0, the default class, no weapon and no rules. Such a unit only goes
    /// where you send it.
    pub const fn new() -> Self {
        Self { agent: Agent::new(), stats: Stats { health: 100.0, sight: 8.0, weapon: None, rules: None } }
    }

    /// Sets the unit's radius, from 0.05 to half the size of its class. The default is 0.3.
    pub const fn radius(mut self, radius: f32) -> Self {
        self.agent.radius = radius;
        self
    }

    /// Sets the unit's mass, from 0.001 to a million. Heavier units push lighter ones aside. The default is
    /// 1.
    pub const fn mass(mut self, mass: f32) -> Self {
        self.agent.mass = mass;
        self
    }

    /// Sets the unit's top speed on the map's cheapest terrain, from 0 to 1000. The default is 3.
    ///
    /// On terrain that costs twice as much, the unit moves half as fast. A unit with speed 0 is fixed in
    /// place, and nothing can push it.
    pub const fn speed(mut self, speed: f32) -> Self {
        self.agent.speed = speed;
        self
    }

    /// Sets how fast the unit can change its velocity, from 0.001 to a million. The default is 24.
    pub const fn acceleration(mut self, acceleration: f32) -> Self {
        self.agent.acceleration = acceleration;
        self
    }

    /// Sets the unit's class, which decides where it can go.
    pub const fn class(mut self, class: ClassId) -> Self {
        self.agent.class = class;
        self
    }

    /// Sets the unit's side. Units of the same side, or of [allied](super::World::set_allied) sides, make way for each
    /// other. All other units are their enemies.
    pub const fn side(mut self, side: u8) -> Self {
        self.agent.side = side;
        self
    }

    /// Sets the unit's [layer](Agent::layer). Units in different layers pass through each other, and can still fight.
    pub const fn layer(mut self, layer: u8) -> Self {
        self.agent.layer = layer;
        self
    }

    /// Sets whether the unit is [immovable](Agent::immovable).
    pub const fn immovable(mut self, immovable: bool) -> Self {
        self.agent.immovable = immovable;
        self
    }

    /// Sets how fast the unit [turns](Agent::turn_rate), in radians a second, from 0 to 1000. The default is 10.
    pub const fn turn_rate(mut self, turn_rate: f32) -> Self {
        self.agent.turn_rate = turn_rate;
        self
    }

    /// Sets the unit's full health, from 0.001 to a billion. The default is 100.
    pub const fn health(mut self, health: f32) -> Self {
        self.stats.health = health;
        self
    }

    /// Sets how far the unit sees, from 0 to 1000. The default is 8.
    pub const fn sight(mut self, sight: f32) -> Self {
        self.stats.sight = sight;
        self
    }

    /// Gives the unit a weapon.
    pub const fn weapon(mut self, weapon: Weapon) -> Self {
        self.stats.weapon = Some(weapon);
        self
    }

    /// Gives the unit rules from [`World::add_rules`](super::World::add_rules), so that it makes its own
    /// decisions.
    pub const fn rules(mut self, rules: RulesId) -> Self {
        self.stats.rules = Some(rules);
        self
    }
}

impl Default for UnitDef {
    fn default() -> Self {
        Self::new()
    }
}

impl Stats {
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

    /// Its reach, but no less than the gap between two bodies that rest against each other.
    pub(super) fn range(self) -> f32 {
        self.reach.max(TOUCHING)
    }

    fn check(self) -> Result<()> {
        check("damage", self.damage, 0.0..=1e9, "from 0 to a billion")?;
        check("a weapon's reach", self.reach, 0.0..=1e3, "from 0 to 1000")?;
        check("a time to reload", self.reload, 0.0..=1e3, "from 0 to 1000")?;
        check("a missile's speed", self.missile_speed.unwrap_or(1.0), 1e-3..=1e3, "from 0.001 to 1000")
    }
}

pub(super) fn check_health(health: f32) -> Result<()> {
    check("health", health, 1e-3..=1e9, "from 0.001 to a billion")
}
