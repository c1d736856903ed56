//! What a world keeps of a unit besides its body, and what it shows of both.

use alloc::string::String;
use core::fmt;

use super::behaviour::Rulebook;
use super::def::{Stats, TOUCHING, Weapon};
use super::{Action, Body, Fact, UnitId, World};
use crate::crowd::Task;
use crate::fsm::{Machine, Transition};
use crate::geom::Cell;
use crate::stored::stored;

/// The rule that last fired.
#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub(super) rule: u16,
    pub(super) from: u16,
    pub(super) after_ticks: u32,
}

stored!(struct Change { rule, from, after_ticks });

/// What a world knows of a unit beyond its movement.
#[derive(Clone, Debug)]
pub(super) struct Actor {
    pub(super) stats: Stats,
    pub(super) health: f32,
    pub(super) flags: u32,
    /// The order that the game has given it, while its action is not to obey.
    pub(super) postponed: Task,
    pub(super) state: u16,
    /// The tick in which it entered that state.
    pub(super) since: u64,
    pub(super) change: Option<Change>,
    /// Never a signal.
    pub(super) action: Action,
    pub(super) target: Option<UnitId>,
    /// The first tick in which it can use its weapon.
    pub(super) ready_at: u64,
}

stored!(struct Actor { stats, health, flags, postponed, state, since, change, action, target, ready_at });

impl Actor {
    pub(super) fn new(stats: Stats, now: u64) -> Self {
        Self {
            stats,
            health: stats.health,
            flags: 0,
            postponed: Task::None,
            state: 0,
            since: now,
            change: None,
            action: Action::Obey,
            target: None,
            ready_at: 0,
        }
    }

    /// What an action tells the crowd. Where a unit flees to depends on what it senses, so that is not known here.
    pub(super) fn task(&self, action: Action, target: Option<UnitId>) -> Task {
        match (action, target) {
            (Action::Chase, Some(enemy)) => {
                Task::Follow(enemy, self.stats.weapon.map_or(TOUCHING, Weapon::range))
            }
            (Action::Attack, _) => Task::Stand,
            (Action::Hold, _) => Task::Hold,
            (Action::Hunt, _) => Task::Hunt,
            _ => Task::None,
        }
    }

    pub(super) fn machine(&self, now: u64) -> Machine<u16> {
        Machine::new(self.state, now.saturating_sub(self.since).try_into().unwrap_or(u32::MAX))
    }
}

/// A read-only view of a living unit.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    id: UnitId,
    floor: u16,
    task: &'a Task,
    body: &'a Body,
    actor: &'a Actor,
    rules: Option<&'a Rulebook>,
}

impl<'a> Unit<'a> {
    pub(super) fn new(world: &'a World, place: usize) -> Self {
        let actor = &world.actors[place];
        let (id, task) = (world.crowd.plans[place].id, world.task(place));
        let body = &world.crowd.bodies[place];
        Self {
            id,
            floor: world.crowd.space.floor(body.spot),
            task,
            body,
            actor,
            rules: world.rulebook(actor),
        }
    }

    /// Returns the unit's id.
    pub fn id(self) -> UnitId {
        self.id
    }

    /// Returns the position of the unit's centre.
    pub fn position(self) -> [f32; 2] {
        self.body.position()
    }

    /// Returns the floor that the unit is on.
    pub fn floor(self) -> u16 {
        self.floor
    }

    /// Returns the unit's body, which has its velocity, size, side and progress.
    pub fn body(self) -> &'a Body {
        self.body
    }

    /// Returns the health that the unit has left.
    pub fn health(self) -> f32 {
        self.actor.health
    }

    /// Returns the definition that the unit was created from.
    pub fn def(self) -> super::UnitDef {
        super::UnitDef { agent: self.body.agent, stats: self.actor.stats }
    }

    /// Returns whether the unit's weapon shoots missiles.
    pub fn shoots(self) -> bool {
        self.actor.stats.weapon.is_some_and(|weapon| weapon.missile_speed.is_some())
    }

    /// Returns the flags that the game has set with [`World::set_flags`].
    pub fn flags(self) -> u32 {
        self.actor.flags
    }

    /// Returns the cell that the unit was [sent](World::send) to, or `None` if it has no order of that kind. An order
    /// ends when the unit arrives or gives up.
    pub fn order(self) -> Option<Cell> {
        if let &Task::Cell(place) = self.task { Some(place.cell) } else { None }
    }

    /// Returns the unit's current action.
    pub fn action(self) -> Action {
        self.actor.action
    }

    /// Returns the enemy that the unit is chasing or attacking, if there is one. That enemy may have just
    /// died.
    pub fn target(self) -> Option<UnitId> {
        self.actor.target
    }

    /// Returns the name of the unit's state, or `None` if the unit has no rules.
    pub fn state(self) -> Option<&'a str> {
        self.rules?.named.states().get(usize::from(self.actor.state)).map(String::as_str)
    }

    /// Returns the tick in which the unit entered its state.
    pub fn since(self) -> u64 {
        self.actor.since
    }

    /// Returns the rule that last fired, or `None` if no rule has fired. Print it to see why the unit is in
    /// its state: the text includes the conditions that made the rule fire.
    #[doc(alias = "why")]
    pub fn explain(self) -> Option<Transition<'a, String, Fact, Action>> {
        let (rules, change) = (&self.rules?.named, self.actor.change?);
        let before = Machine::new(rules.states().get(usize::from(change.from))?.clone(), change.after_ticks);
        rules.transition(change.rule.into(), before)
    }
}

impl fmt::Debug for Unit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Unit")
            .field("id", &self.id())
            .field("position", &self.position())
            .field("progress", &self.body.progress())
            .field("health", &self.health())
            .field("state", &self.state())
            .field("action", &self.action())
            .finish_non_exhaustive()
    }
}
