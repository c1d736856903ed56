//! One tick, and how its budget is shared.

use super::{Action, Event, World};
use crate::budget::Budget;
use crate::cache::prefetch_ahead;
use crate::crowd::{self, Charts};
use crate::error::Result;

/// A budget below this may not pay for a decision and a slice of a search, so they take turns to go first.
const SMALL_BUDGET: u64 = 4096;

impl World {
    /// Advances the world by its time step, and returns what happened.
    ///
    /// The decisions of the units whose turn it is and the searches for routes share `budget`. Each gets at least half
    /// if it needs that, and whatever does not fit waits for the next tick. One decision takes 32 work, or more in a
    /// dense crowd. What is left goes to [refreshing](crate::Map::refresh) the map's outdated bakes.
    ///
    /// Every unit also lifts its side's fog, moves and attacks. The budget does not limit those parts.
    ///
    /// # Errors
    /// The map was replaced by one with a different size, layout or classes.
    pub fn tick(&mut self, budget: &mut Budget) -> Result<&[Event]> {
        self.crowd.check_map(&self.maps.real)?;
        self.maps.match_classes()?;
        self.crowd.start_step(&self.maps.real)?;
        self.events.clear();
        self.events.reserve(self.actors.len());
        self.missiles.reserve((self.actors.len() / 2).saturating_sub(self.missiles.len()));
        self.update_fogs();
        if !self.rulebooks.is_empty() {
            self.workspace.armies.rebuild(&self.crowd.solver.index)?;
        }

        let mut due = self.actors.len().div_ceil(self.schedule.think_every.max(1).into());
        if budget.is_timed() || budget.left() >= SMALL_BUDGET || self.ticks() % 2 == 1 {
            budget.with_half(|half| self.think(&mut due, half));
        }
        self.crowd.navigate(&self.maps.charts(), budget);
        let reported = self.report_orders(0);
        self.think(&mut due, budget);
        self.move_units()?;
        self.report_orders(reported);

        self.fly_missiles();
        for place in 0..self.actors.len() {
            prefetch_ahead(&self.actors, place);
            let actor = &self.actors[place];
            if actor.action == Action::Attack && actor.ready_at <= self.ticks() {
                self.strike(place);
            }
        }
        self.bury_the_dead()?;
        self.crowd.index_moved_units()?;
        self.crowd.refresh_bakes(&mut self.maps.real, budget);
        Ok(&self.events)
    }

    /// A unit that finds a link shut learns what is at both of its ends.
    fn move_units(&mut self) -> Result<()> {
        let mut shut = alloc::vec::Vec::new();
        let charts: Charts<'_> = self.maps.charts();
        self.crowd.move_units(&charts, |body| {
            shut.push((body.side(), body.class(), [body.spot.cell, body.aim.spot.cell]));
        })?;
        for (side, class, ends) in shut {
            ends.into_iter().for_each(|end| self.maps.touch(side, class, end));
        }
        Ok(())
    }

    /// Passes on the ends of the game's own orders, from this index of the crowd's events. Returns the next index.
    fn report_orders(&mut self, first: usize) -> usize {
        let obeys =
            |unit| self.crowd.roster.place(unit).is_ok_and(|place| self.actors[place].action == Action::Obey);
        self.events.extend(self.crowd.events()[first..].iter().filter_map(|&event| match event {
            crowd::Event::Arrived { unit } if obeys(unit) => Some(Event::Arrived { unit }),
            crowd::Event::Stranded { unit, why } if obeys(unit) => Some(Event::Stranded { unit, why }),
            _ => None,
        }));
        self.crowd.events().len()
    }
}
