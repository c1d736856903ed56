//! Blows, missiles and deaths.

use glam::Vec2;

use super::{Event, UnitId, World};
use crate::crowd::motion::Presence;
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
    pub(super) floor: u16,
}

// Version 1 has no floors, so version 2 stores them after this list.
stored!(struct Missile { position, velocity, seconds_left, shooter, target, damage, side; floor });

impl Missile {
    /// Returns the missile's position.
    pub fn position(&self) -> [f32; 2] {
        self.position.into()
    }

    /// Returns the missile's velocity, in cells per second.
    pub fn velocity(&self) -> [f32; 2] {
        self.velocity.into()
    }

    /// Returns the floor over which the missile flies.
    pub fn floor(&self) -> u16 {
        self.floor
    }

    /// Returns the side that shot the missile.
    pub fn side(&self) -> u8 {
        self.side
    }
}

impl World {
    /// Has a unit whose weapon is ready use it, if it can.
    pub(super) fn strike(&mut self, place: usize) {
        let (crowd, actor) = (&self.crowd, &self.actors[place]);
        let (Some(weapon), Some(target), unit) = (actor.stats.weapon, actor.target, crowd.plans[place].id)
        else {
            return;
        };
        let (body, Ok(enemy)) = (&crowd.bodies[place], crowd.roster.place(target)) else { return };
        if body.presence == Presence::Away
            || !self.reaches(place, enemy)
            || !self.sees(self.eye(place), self.eye(enemy))
        {
            return;
        }
        let (way, damage) = (crowd.way_between(place, enemy), weapon.damage);
        if let Some(speed) = weapon.missile_speed {
            let aim =
                |velocity| Shot::new(Vec2::ZERO, speed).intercept(Target::new(way, velocity)).ok().flatten();
            let led = aim(crowd.bodies[enemy].velocity).filter(|hit| hit.time() <= LONGEST_LEAD);
            let Some(hit) = led.or_else(|| aim(Vec2::ZERO)) else { return };
            let (position, side, velocity, seconds_left) =
                (body.position, body.side(), hit.velocity().into(), hit.time());
            self.missiles.push(Missile {
                floor: crowd.space.floor(body.spot),
                position,
                velocity,
                seconds_left,
                shooter: unit,
                target,
                damage,
                side,
            });
            self.events.push(Event::Shot { unit, target });
        } else {
            self.wound(unit, target, damage);
        }
        self.crowd.bodies[place].gaze = way.normalize_or(self.crowd.bodies[place].gaze);
        let reload = (weapon.reload / self.crowd.solver.time_step + 0.5) as u64;
        self.actors[place].ready_at = self.ticks().saturating_add(reload);
    }

    /// Moves the missiles on by a tick, in which the bodies have just moved.
    pub(super) fn fly_missiles(&mut self) {
        let (mut missiles, time_step) = (core::mem::take(&mut self.missiles), self.crowd.solver.time_step);
        let space = self.crowd.space;
        missiles.retain_mut(|missile| {
            let flight = missile.velocity * missile.seconds_left.min(time_step);
            missile.position = space.wrapped(missile.position + space.difference(flight));
            missile.seconds_left -= time_step;
            if missile.seconds_left > 0.0 {
                return true;
            }
            let is_hit = self.crowd.roster.place(missile.target).is_ok_and(|place| {
                let body = &self.crowd.bodies[place];
                let as_it_landed =
                    space.way(missile.position, body.position) + body.velocity * missile.seconds_left;
                body.presence != Presence::Away
                    && space.floor(body.spot) == missile.floor
                    && as_it_landed.length() <= body.radius() + GRAZE
            });
            if is_hit {
                self.wound(missile.shooter, missile.target, missile.damage);
            }
            false
        });
        self.missiles = missiles;
    }

    fn wound(&mut self, unit: UnitId, target: UnitId, damage: f32) {
        let Ok(place) = self.crowd.roster.place(target) else { return };
        let health = &mut self.actors[place].health;
        if *health > 0.0 {
            *health -= damage;
            self.events.push(Event::Hit { unit, target, damage });
            if *health <= 0.0 {
                let body = &self.crowd.bodies[place];
                let (position, floor) = (body.position(), self.crowd.space.floor(body.spot));
                self.events.push(Event::Died { unit: target, position, floor });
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
