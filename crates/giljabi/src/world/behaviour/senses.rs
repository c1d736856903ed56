//! What a unit can find out about the units round it.

use alloc::vec::Vec;
use core::cell::{Cell, OnceCell};

use glam::Vec2;

use super::Fact;
use crate::crowd::motion::{Index, Presence};
use crate::crowd::{Agent, Task};
use crate::error::Result;
use crate::geom::Pos;
use crate::sense::{Company, Distance, Proximity, Relation};
use crate::world::unit::Actor;
use crate::world::{Body, World};

/// In cells from a unit's edge, how close enemies must be to surround it.
const SURROUNDING: f32 = 1.0;
/// In cells, the usual distance from a unit to the enemy that it picks.
const ARMY_CELL_SIZE: f32 = 4.0;
/// A decision's fixed work pays for looking at this many units. Each further so many take one work.
const UNITS_FREE: u64 = 64;
const UNITS_A_WORK: u64 = 4;
/// A test of a line of sight counts as looking at this many units.
const UNITS_A_GLANCE: u64 = 16;

/// The units of one side, so that a search for enemies need not wade through friends.
#[derive(Clone, Debug)]
struct Army {
    side: u8,
    places: Vec<u32>,
    near: Proximity,
}

/// Sorted by side.
#[derive(Clone, Debug, Default)]
pub(crate) struct Armies(Vec<Army>);

impl Armies {
    pub(crate) fn rebuild(&mut self, index: &Index) -> Result<()> {
        let mut numbers = [None; Agent::MAX_SIDES];
        for (number, army) in self.0.iter_mut().enumerate() {
            army.places.clear();
            numbers[usize::from(army.side)] = Some(number);
        }
        for (place, &side) in (0..).zip(&index.sides).filter(|(_, side)| **side != Index::AWAY) {
            let number = &mut numbers[usize::from(side)];
            if number.is_none() {
                *number = Some(self.0.len());
                self.0.push(Army { side, places: Vec::new(), near: Proximity::new(ARMY_CELL_SIZE)? });
            }
            self.0[number.unwrap_or(0)].places.push(place);
        }
        self.0.sort_unstable_by_key(|army| army.side);
        let point = |&place: &u32| index.points[place as usize];
        self.0.iter_mut().try_for_each(|army| army.near.rebuild(army.places.iter().map(point)))
    }
}

/// What one unit can find out, each thing at most once and only if it is asked for.
pub(super) struct Senses<'a> {
    pub(super) world: &'a World,
    pub(super) place: usize,
    pub(super) body: &'a Body,
    actor: &'a Actor,
    enemy: OnceCell<Option<usize>>,
    /// How many units it has looked at.
    effort: Cell<u64>,
}

impl<'a> Senses<'a> {
    pub(super) fn new(world: &'a World, place: usize) -> Self {
        let (body, actor) = (&world.crowd.bodies[place], &world.actors[place]);
        Self { world, place, body, actor, enemy: OnceCell::new(), effort: Cell::new(0) }
    }

    /// The work beyond that of a usual decision. It keeps a tick within its budget in a dense crowd.
    pub(super) fn work(&self) -> u64 {
        self.effort.get().saturating_sub(UNITS_FREE) / UNITS_A_WORK
    }

    pub(super) fn count_effort(&self, units: u64) {
        self.effort.set(self.effort.get() + units);
    }

    pub(super) fn holds(&self, fact: Fact) -> bool {
        let Self { world, body, actor, place, .. } = *self;
        match fact {
            Fact::EnemySeen => self.enemy().is_some(),
            Fact::EnemyInReach => self.enemy().is_some_and(|enemy| world.reaches(place, enemy)),
            Fact::TargetDead => actor.target.is_some_and(|target| world.crowd.roster.place(target).is_err()),
            Fact::Surrounded => {
                (actor.stats.sight < SURROUNDING || self.enemy().is_some())
                    && self.company(body.radius() + SURROUNDING).is_surrounded()
            }
            Fact::Outnumbered => self.company(actor.stats.sight / 2.0).is_outnumbered(),
            Fact::Wounded => 3.0 * actor.health < actor.stats.health,
            Fact::Ordered => *world.task(place) != Task::None,
            Fact::Flag(bit) => actor.flags.checked_shr(bit.into()).is_some_and(|flags| flags & 1 == 1),
        }
    }

    /// The place of its target while that is in reach. Otherwise it is that of the nearest enemy that it sees, and of
    /// those it prefers one that it can hit or walk to.
    pub(super) fn enemy(&self) -> Option<usize> {
        let Self { world, actor, place, .. } = *self;
        // Many enemies may stand in one cell.
        let last_glance = Cell::new(None::<(Pos, bool)>);
        let sees = |other: usize| {
            let eye = world.eye(other);
            let known = last_glance.get().filter(|&(cell, _)| cell == eye);
            let is_seen = known.map_or_else(|| self.glance(eye), |(_, is_seen)| is_seen);
            last_glance.set(Some((eye, is_seen)));
            is_seen
        };
        *self.enemy.get_or_init(|| {
            let target = actor.target.and_then(|target| world.crowd.roster.place(target).ok());
            if let Some(target) = target.filter(|&other| world.reaches(place, other) && sees(other)) {
                return Some(target);
            }
            let first = self.nearest_enemy(&mut |_| true)?;
            let seen = if sees(first) { first } else { self.nearest_enemy(&mut |other| sees(other))? };
            let is_in_play = |other: usize| world.reaches(place, other) || self.can_walk_to(other);
            if is_in_play(seen) {
                return Some(seen);
            }
            Some(self.nearest_enemy(&mut |other| is_in_play(other) && sees(other)).unwrap_or(seen))
        })
    }

    fn glance(&self, at: Pos) -> bool {
        self.count_effort(UNITS_A_GLANCE);
        self.world.sees(self.world.eye(self.place), at)
    }

    fn nearest_enemy(&self, accept: &mut dyn FnMut(usize) -> bool) -> Option<usize> {
        let (crowd, sight) = (&self.world.crowd, self.actor.stats.sight);
        let (index, alliances) = (&crowd.solver.index, &crowd.solver.alliances);
        let (centre, mut best) = (index.points[self.place], (f32::INFINITY, None));
        for army in self
            .world
            .workspace
            .armies
            .0
            .iter()
            .filter(|army| !alliances.is_allied(army.side, self.body.side()))
        {
            for image in index.images(centre, sight) {
                let (found, tested) = army.near.nearest_counted(image.into(), sight, |id| {
                    let other = army.places[id] as usize;
                    index.floor(other) == index.floor(self.place) && accept(other)
                });
                self.count_effort(tested as u64);
                if let Some(other) = found.map(|id| army.places[id] as usize) {
                    let distance = index.way(centre, other).length_squared();
                    best = if distance < best.0 { (distance, Some(other)) } else { best };
                }
            }
        }
        best.1
    }

    /// Whether its side believes that it can get next to another unit.
    fn can_walk_to(&self, other: usize) -> bool {
        let Ok(view) = self.world.maps.chart(self.body.side()).view(self.body.class()) else { return false };
        let mut places = view.places_covering(self.world.eye(other));
        places.any(|to| {
            view.is_open(to) && view.layer.crossings.leads(view.area(self.body.spot.cell), view.area(to))
        })
    }

    /// The units within `radius`, each with the way to it and whether it is an enemy.
    pub(super) fn neighbours(&self, radius: f32) -> impl Iterator<Item = (usize, Vec2, bool)> {
        let solver = &self.world.crowd.solver;
        solver.index.around(self.place, radius).map(|(other, way)| {
            self.count_effort(1);
            (other, way, !solver.alliances.is_allied(solver.index.sides[other], self.body.side()))
        })
    }

    pub(super) fn company(&self, radius: f32) -> Company {
        let relation = |is_enemy| if is_enemy { Relation::Enemy } else { Relation::Ally };
        let others = self
            .neighbours(radius)
            .map(|(other, way, is_enemy)| (other, way.as_dvec2().into(), relation(is_enemy)));
        Company::of(others, Distance::default())
    }
}

impl World {
    /// The cell that the centre of a unit is in.
    #[inline]
    pub(in crate::world) fn eye(&self, place: usize) -> Pos {
        let body = &self.crowd.bodies[place];
        match self.crowd.shift_of(body.class()) {
            Vec2::ZERO => body.spot.cell,
            shift => self.crowd.space.settle(body.spot.plus(shift)).unwrap_or(body.spot).cell,
        }
    }

    pub(in crate::world) fn sees(&self, from: Pos, to: Pos) -> bool {
        let frame = &self.map().frame;
        self.sight.sees(self.map(), frame.place(from), frame.place(to), None) == Ok(true)
    }

    /// Whether a unit's weapon reaches another unit, which must be an enemy on the map.
    #[inline]
    pub(in crate::world) fn reaches(&self, place: usize, other: usize) -> bool {
        let (body, enemy) = (&self.crowd.bodies[place], &self.crowd.bodies[other]);
        let is_target = enemy.presence != Presence::Away
            && !self.crowd.solver.alliances.is_allied(body.side(), enemy.side());
        self.actors[place].stats.weapon.filter(|_| is_target).is_some_and(|weapon| {
            let range = body.radius() + enemy.radius() + weapon.range();
            self.crowd.way_between(place, other).length_squared() <= range * range
        })
    }
}
