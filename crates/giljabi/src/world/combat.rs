//! Blows, missiles and deaths.

use glam::Vec2;

use super::unit::Mind;
use super::{Body, Event, UnitId, World};
use crate::error::Result;
use crate::sense::{Shot, Target};
use crate::stored::stored;

/// How far outside its target a missile may land and still hit.
const GRAZE: f32 = 0.1;
/// In seconds. A target that could only be met later is aimed at where it is.
const LONGEST_LEAD: f32 = 10.0;

/// A missile in flight, such as an arrow. It flies over walls and units. It can hit only its target, and only
/// at the point where it lands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Missile {
    pub(super) position: Vec2,
    velocity: Vec2,
    seconds_left: f32,
    shooter: UnitId,
    target: UnitId,
    damage: f32,
    side: u8,
}

stored!(struct Missile { position, velocity, seconds_left, shooter, target, damage, side });

impl Missile {
    /// Returns the missile's position.
    pub fn position(&self) -> [f32; 2] {
        self.position.into()
    }

    /// Returns the missile's velocity, in cells per second.
    pub fn velocity(&self) -> [f32; 2] {
        self.velocity.into()
    }

    /// Returns the side that shot the missile.
    pub fn side(&self) -> u8 {
        self.side
    }
}

impl Mind {
    #[inline]
    pub(super) fn reaches(&self, body: &Body, other: &Body) -> bool {
        self.nature.weapon.is_some_and(|weapon| {
            // Bodies that touch rest a little apart or a little into each other.
            let range = body.radius() + other.radius() + weapon.reach.max(GRAZE);
            body.position.distance_squared(other.position) <= range * range
        })
    }
}

impl World {
    /// Has a unit whose weapon is ready use it, if it can.
    pub(super) fn strike(&mut self, place: usize) -> Result<()> {
        let (body, mind) = (&self.bodies[place], &self.minds[place]);
        let (Some(weapon), Some(target), unit) = (mind.nature.weapon, mind.target, mind.id) else {
            return Ok(());
        };
        let Ok(enemy) = self.roster.place(target).map(|place| &self.bodies[place]) else { return Ok(()) };
        if !mind.reaches(body, enemy) || !self.can_see(body, enemy) {
            return Ok(());
        }
        if let Some(speed) = weapon.missile_speed {
            let (position, side) = (body.position, body.side());
            let aim = |velocity| Shot::new(position, speed).intercept(Target::new(enemy.position, velocity));
            let led = aim(enemy.velocity)?.filter(|hit| hit.time() <= LONGEST_LEAD);
            let Some(hit) = led.map_or_else(|| aim(Vec2::ZERO), |hit| Ok(Some(hit)))? else { return Ok(()) };
            let (velocity, seconds_left) = (hit.velocity().into(), hit.time());
            self.missiles.push(Missile {
                position,
                velocity,
                seconds_left,
                shooter: unit,
                target,
                damage: weapon.damage,
                side,
            });
            self.events.push(Event::Shot { unit, target });
        } else {
            self.wound(unit, target, weapon.damage);
        }
        self.minds[place].ready_at =
            self.now.saturating_add((weapon.reload / self.motion.time_step + 0.5) as u64);
        Ok(())
    }

    /// Moves the missiles on by a tick, in which the bodies have just moved.
    pub(super) fn fly_missiles(&mut self) {
        let (mut missiles, time_step) = (core::mem::take(&mut self.missiles), self.motion.time_step);
        missiles.retain_mut(|missile| {
            missile.position += missile.velocity * missile.seconds_left.min(time_step);
            missile.seconds_left -= time_step;
            if missile.seconds_left > 0.0 {
                return true;
            }
            let is_hit = self.roster.place(missile.target).is_ok_and(|place| {
                let body = &self.bodies[place];
                let as_it_landed = body.position + body.velocity * missile.seconds_left;
                as_it_landed.distance(missile.position) <= body.radius() + GRAZE
            });
            if is_hit {
                self.wound(missile.shooter, missile.target, missile.damage);
            }
            false
        });
        self.missiles = missiles;
    }

    fn wound(&mut self, unit: UnitId, target: UnitId, damage: f32) {
        let Ok(place) = self.roster.place(target) else { return };
        let health = &mut self.minds[place].health;
        if *health > 0.0 {
            *health -= damage;
            self.events.push(Event::Hit { unit, target, damage });
            if *health <= 0.0 {
                self.events.push(Event::Died { unit: target, position: self.bodies[place].position() });
            }
        }
    }

    /// Removes those who died in this tick. Until now they have struck like the rest, so no side has the first blow.
    pub(super) fn bury_the_dead(&mut self) -> Result<()> {
        for index in 0..self.events.len() {
            if let Event::Died { unit, .. } = self.events[index] {
                self.remove(unit)?;
            }
        }
        Ok(())
    }
}
