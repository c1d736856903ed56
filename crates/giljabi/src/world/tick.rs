//! One tick, and how its budget is shared.

use super::motion::Route;
use super::think::WORK_TO_THINK;
use super::{Action, Event, Hindrance, Progress, World};
use crate::budget::Budget;
use crate::error::Result;
use crate::stored::stored;

/// The work that a chore gets before the next has its turn.
const TURN: u64 = 1 << 14;
/// A unit checks its whole route in one round of thinking out of this many.
const ROUNDS_BETWEEN_CHECKS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Chore {
    Orders,
    Thoughts,
    Routes,
}

stored!(enum Chore { 0 => Orders, 1 => Thoughts, 2 => Routes });

/// Where the last tick's budget ran out. The next goes on from there, so that no chore and no unit starves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rota {
    pub(super) think_every: u16,
    chore: Chore,
    thinker: u32,
    round: u32,
}

stored!(struct Rota { think_every, chore, thinker, round });

impl Default for Rota {
    fn default() -> Self {
        Self { think_every: 8, chore: Chore::Orders, thinker: 0, round: 0 }
    }
}

impl Rota {
    pub(super) fn is_thorough(&self, place: usize) -> bool {
        self.round.wrapping_add(place as u32).is_multiple_of(ROUNDS_BETWEEN_CHECKS)
    }
}

impl World {
    /// Advances the world by its time step, and returns what happened.
    ///
    /// A tick first handles new orders, then the decisions of the units whose turn it is, and then the
    /// searches for their routes. These three share `budget`, and whatever does not fit waits for the next
    /// tick. One decision takes 32 work, or more if the unit's side has a fog.
    ///
    /// After that, every unit moves and attacks. The budget does not limit this part.
    ///
    /// # Errors
    /// The map was replaced by one with a different size, layout or classes.
    pub fn tick(&mut self, budget: &mut Budget) -> Result<&[Event]> {
        self.theatre.catch_up()?;
        self.now = self.now.saturating_add(1);
        self.events.clear();
        self.events.reserve(self.minds.len());
        self.missiles.reserve((self.minds.len() / 2).saturating_sub(self.missiles.len()));
        for fog in self.theatre.fogs.iter_mut().flatten() {
            fog.tick();
        }
        self.motion.index(&self.bodies)?;
        if !self.rulebooks.is_empty() {
            self.workspace.muster(&self.motion.sides, &self.motion.points)?;
        }
        self.do_chores(budget)?;

        let Self { theatre, crowds, .. } = self;
        self.motion.advance(&theatre.map, &mut self.bodies, |body| {
            let flow = if let Route::Shared(number) = body.route { crowds.flow(number) } else { None };
            (theatre.chart(body.side()), flow)
        })?;
        self.fly_missiles();
        for place in 0..self.minds.len() {
            let mind = &self.minds[place];
            if mind.action == Action::Attack && mind.ready_at <= self.now {
                self.strike(place)?;
            } else if mind.trip.is_some() {
                match self.motion.progress[place] {
                    Progress::Moving | Progress::Blocked => {}
                    Progress::Arrived => self.conclude(place, None),
                    Progress::Stuck => self.conclude(place, Some(Hindrance::Stuck)),
                    Progress::Idle | Progress::Buried => self.conclude(place, Some(Hindrance::Buried)),
                }
            }
        }
        self.bury_the_dead()?;
        Ok(&self.events)
    }

    fn do_chores(&mut self, budget: &mut Budget) -> Result<()> {
        self.renew_a_hunt(budget);
        let mut thoughts = self.minds.len().div_ceil(self.rota.think_every.max(1).into());
        let mut idle_turns = 0;
        while idle_turns < 3 {
            if budget.is_spent() {
                return Ok(());
            }
            let turn = &mut Budget::work(budget.left().min(TURN));
            self.rota.chore = match self.rota.chore {
                Chore::Orders => self.take_orders(turn).map(|()| Chore::Thoughts),
                Chore::Thoughts => self.think_in_turn(&mut thoughts, turn).map(|()| Chore::Routes),
                Chore::Routes => self.find_routes(turn).map(|()| Chore::Orders),
            }?;
            budget.spend(turn.spent());
            idle_turns = if turn.spent() == 0 { idle_turns + 1 } else { 0 };
        }
        self.rota.chore = Chore::Orders;
        Ok(())
    }

    fn take_orders(&mut self, turn: &mut Budget) -> Result<()> {
        while !turn.is_spent()
            && let Some(unit) = self.departures.pop_front()
        {
            turn.spend(1);
            let is_new = |&place: &usize| self.minds[place].trip.is_some_and(|trip| trip.is_new);
            if let Some(place) = self.roster.place(unit).ok().filter(is_new) {
                self.look_round(place, turn)?;
                self.guide(place, false, turn)?;
            }
        }
        Ok(())
    }

    /// Has as many think as `turn` pays for, but no more than are `due`.
    fn think_in_turn(&mut self, due: &mut usize, turn: &mut Budget) -> Result<()> {
        if self.rota.thinker as usize >= self.minds.len() {
            (self.rota.thinker, self.rota.round) = (0, self.rota.round.wrapping_add(1));
        }
        // Decisions past the end of the turn are thrown away, so a guess at what looking costs spares most of them.
        let each = WORK_TO_THINK * if self.theatre.fogs.iter().any(Option::is_some) { 5 } else { 1 };
        let (first, affordable) = (self.rota.thinker as usize, turn.left().div_ceil(each) as usize);
        let count = affordable.min(*due).min(self.minds.len() - first);
        let done = self.think(first..first + count, turn)?;
        *due -= done;
        self.rota.thinker += done as u32;
        Ok(())
    }
}
