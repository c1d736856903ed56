//! One unit's thought: what it senses, which rule that fires, and what it does about it.
//!
//! Deciding only reads the world, and acting changes nothing that another unit's deciding reads. So the result does
//! not depend on how the units are shared among threads.

use alloc::vec::Vec;
use core::cell::OnceCell;
use core::ops::Range;

use glam::Vec2;

use super::unit::{Change, Mind};
use super::{Action, Body, Event, Fact, UnitDef, UnitId, World};
use crate::budget::Budget;
use crate::error::Result;
use crate::geom::Cell;
use crate::sense::{Company, Proximity, Relation};

pub(super) const WORK_TO_THINK: u64 = 32;
/// How many enemies behind walls a unit tries before it takes it that it sees none.
const MOST_GLANCES: u32 = 24;
/// In cells: how close enemies must be to surround a unit, those that it flees, and how far an enemy may stray from
/// the end of the path to it.
const SURROUNDING: f32 = 1.0;
const THREATENING: f32 = 4.0;
const STRAYING: u32 = 3;
const SIDE_CELL: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
enum Course {
    Stand,
    Run(Vec2),
    /// To a cell, or on a hunt.
    Travel(Option<Cell>),
}

#[derive(Clone, Copy, Debug)]
struct Decision {
    /// The rule that fired, the next state, and the rule's action.
    fired: Option<(Change, u16, Option<Action>)>,
    action: Action,
    target: Option<UnitId>,
    course: Course,
}

/// The units of one side, so that a search for enemies need not wade through friends.
#[derive(Clone, Debug)]
struct Army {
    side: u8,
    places: Vec<u32>,
    near: Proximity,
}

/// Memory for a tick's thinking, which holds nothing from one tick to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Workspace {
    /// Sorted by side.
    armies: Vec<Army>,
    decisions: Vec<Decision>,
    #[cfg(feature = "rayon")]
    pub(super) is_parallel: bool,
}

impl Workspace {
    pub(super) fn muster(&mut self, sides: &[u8], positions: &[Vec2]) -> Result<()> {
        let mut numbers = [None; UnitDef::MAX_SIDES];
        for (number, army) in self.armies.iter_mut().enumerate() {
            army.places.clear();
            numbers[usize::from(army.side)] = Some(number);
        }
        for (place, &side) in (0..).zip(sides) {
            let number = &mut numbers[usize::from(side)];
            if number.is_none() {
                *number = Some(self.armies.len());
                self.armies.push(Army { side, places: Vec::new(), near: Proximity::new(SIDE_CELL)? });
            }
            self.armies[number.unwrap_or(0)].places.push(place);
        }
        self.armies.sort_unstable_by_key(|army| army.side);
        let position = |&place: &u32| positions[place as usize];
        self.armies.iter_mut().try_for_each(|army| army.near.rebuild(army.places.iter().map(position)))
    }
}

/// What one unit can find out, each thing at most once and only if it is asked for.
struct Senses<'a> {
    world: &'a World,
    body: &'a Body,
    mind: &'a Mind,
    enemy: OnceCell<Option<usize>>,
}

impl Senses<'_> {
    fn holds(&self, fact: Fact) -> bool {
        let Self { world, body, mind, .. } = *self;
        match fact {
            Fact::EnemySeen => self.enemy().is_some(),
            Fact::EnemyInReach => self.enemy().is_some_and(|enemy| mind.reaches(body, &world.bodies[enemy])),
            Fact::TargetDead => mind.target.is_some_and(|target| world.roster.place(target).is_err()),
            Fact::Surrounded => {
                (mind.nature.sight < SURROUNDING || self.enemy().is_some())
                    && self.company(body.radius() + SURROUNDING).is_surrounded()
            }
            Fact::Outnumbered => self.company(mind.nature.sight / 2.0).is_outnumbered(),
            Fact::Wounded => 3.0 * mind.health < mind.nature.health,
            Fact::Ordered => mind.order.is_some(),
            Fact::Flag(bit) => mind.flags.checked_shr(bit.into()).is_some_and(|flags| flags & 1 == 1),
        }
    }

    /// The place of its target while that is in reach, and otherwise of the nearest enemy that it sees.
    fn enemy(&self) -> Option<usize> {
        let Self { world, body, mind, .. } = *self;
        let sees = |place: usize| world.can_see(body, &world.bodies[place]);
        let nearest = |accept: &mut dyn FnMut(usize) -> bool| {
            let armies = world.workspace.armies.iter().filter(|army| army.side != body.side());
            let found = armies.filter_map(|Army { places, near, .. }| {
                let found = near.nearest(body.position, mind.nature.sight, |id| accept(places[id] as usize));
                found.ok().flatten().map(|id| places[id] as usize)
            });
            found.min_by_key(|&place| world.bodies[place].position.distance_squared(body.position).to_bits())
        };
        *self.enemy.get_or_init(|| {
            let target = mind.target.and_then(|target| world.roster.place(target).ok());
            if let Some(target) =
                target.filter(|&place| mind.reaches(body, &world.bodies[place]) && sees(place))
            {
                return Some(target);
            }
            let (first, mut glances) = (nearest(&mut |_| true)?, 0..MOST_GLANCES);
            if sees(first) {
                Some(first)
            } else {
                nearest(&mut |place| glances.next().is_some() && sees(place))
            }
        })
    }

    fn company(&self, radius: f32) -> Company {
        let Self { world, body, .. } = *self;
        let relation = |place: usize| {
            if world.bodies[place].side() == body.side() { Relation::Ally } else { Relation::Enemy }
        };
        world.motion.near.company(body.position, radius, relation).unwrap_or_default()
    }

    fn course(&self, action: Action) -> Course {
        let Self { world, body, mind, .. } = *self;
        match action {
            Action::Obey => mind.order.map_or(Course::Stand, |goal| Course::Travel(Some(goal))),
            Action::Hunt => Course::Travel(None),
            Action::Chase => match self.enemy().map(|enemy| &world.bodies[enemy]) {
                Some(enemy) if !mind.reaches(body, enemy) => self.pursuit(enemy),
                _ => Course::Stand,
            },
            Action::Flee => {
                let escape = self.company(body.radius() + THREATENING).escape();
                escape.map_or(Course::Stand, |way| Course::Run(body.position + Vec2::from(way) * THREATENING))
            }
            Action::Hold | Action::Attack | Action::Signal(_) => Course::Stand,
        }
    }

    /// Straight at an enemy, or by a path if something that does not hide it lies between.
    fn pursuit(&self, enemy: &Body) -> Course {
        let Self { world, body, mind, .. } = *self;
        let chart = world.theatre.chart(body.side());
        let Ok(ground) = body.ground(chart) else { return Course::Stand };
        if ground.is_clear(body.position, enemy.position, u64::MAX) {
            return Course::Run(enemy.position);
        }
        let (class, goal) = (body.class(), enemy.cell(chart));
        let is_near = |old: &Cell| old.x.abs_diff(goal.x).max(old.y.abs_diff(goal.y)) <= STRAYING;
        match mind.trip.and_then(|trip| world.crowds[trip.crowd].purpose.goal).filter(is_near) {
            Some(old) => Course::Travel(Some(old)),
            None if chart.reachable(class, body.cell(chart), goal) == Ok(true) => Course::Travel(Some(goal)),
            None => Course::Run(enemy.position),
        }
    }
}

impl World {
    /// Has the units in `places` think until `budget` is spent, and returns how many did.
    pub(super) fn think(&mut self, places: Range<usize>, budget: &mut Budget) -> Result<usize> {
        let mut decisions = core::mem::take(&mut self.workspace.decisions);
        decisions.clear();
        #[cfg(feature = "rayon")]
        if self.workspace.is_parallel {
            use rayon::prelude::*;
            let each = places.clone().into_par_iter().with_min_len(32);
            each.map(|place| self.decide(place)).collect_into_vec(&mut decisions);
        }
        if decisions.is_empty() {
            decisions.extend(places.clone().map(|place| self.decide(place)));
        }
        let mut done = 0;
        while done < decisions.len() && !budget.is_spent() {
            budget.spend(WORK_TO_THINK);
            self.act(places.start + done, &decisions[done], budget)?;
            done += 1;
        }
        self.workspace.decisions = decisions;
        Ok(done)
    }

    fn decide(&self, place: usize) -> Decision {
        let (body, mind) = (&self.bodies[place], &self.minds[place]);
        let senses = Senses { world: self, body, mind, enemy: OnceCell::new() };
        let fired = self.rulebook(mind).and_then(|rules| {
            let change = rules.numbered.step(&mut mind.machine(self.now), 0, |&fact| senses.holds(fact))?;
            let (rule, after_ticks) = (change.index() as u16, change.before().ticks());
            Some((
                Change { rule, from: mind.state, after_ticks },
                *change.rule().to(),
                change.action().copied(),
            ))
        });
        let action = match fired {
            Some((.., Some(action))) if !matches!(action, Action::Signal(_)) => action,
            _ => mind.action,
        };
        let enemy = matches!(action, Action::Chase | Action::Attack).then(|| senses.enemy()).flatten();
        Decision {
            fired,
            action,
            target: enemy.map(|enemy| self.minds[enemy].id),
            course: senses.course(action),
        }
    }

    fn act(&mut self, place: usize, decision: &Decision, budget: &mut Budget) -> Result<()> {
        let mind = &mut self.minds[place];
        let unit = mind.id;
        (mind.action, mind.target) = (decision.action, decision.target);
        if let Some((change, state, action)) = decision.fired {
            (mind.change, mind.state, mind.since) = (Some(change), state, self.now);
            self.events.push(Event::Changed { unit });
            if let Some(Action::Signal(signal)) = action {
                self.events.push(Event::Signalled { unit, signal });
            }
        }
        self.look_round(place, budget)?;
        match decision.course {
            Course::Stand => self.halt(place),
            Course::Run(point) => {
                self.end_trip(place);
                self.bodies[place].head_for(point)?;
            }
            Course::Travel(goal) => {
                self.start_trip(place, goal);
                self.guide(place, self.rota.is_thorough(place), budget)?;
            }
        }
        Ok(())
    }

    /// Clears its side's fog, if that has one. A unit knows at least the cells that it touches.
    pub(super) fn look_round(&mut self, place: usize, budget: &mut Budget) -> Result<()> {
        let body = &self.bodies[place];
        let Some(fog) = &mut self.theatre.fogs[usize::from(body.side())] else { return Ok(()) };
        let map = &self.theatre.map;
        let radius = (self.minds[place].nature.sight as u32)
            .max(map.class(body.class()).map_or(1, |class| class.unit_size()).into());
        budget.spend((2 * u64::from(radius)).pow(2).min(map.frame.cell_count() as u64) / 2);
        fog.look(map, body.eye(), radius).map(drop)
    }

    pub(super) fn can_see(&self, viewer: &Body, other: &Body) -> bool {
        self.sight.sees(self.map(), viewer.eye(), other.eye(), None) == Ok(true)
    }
}
