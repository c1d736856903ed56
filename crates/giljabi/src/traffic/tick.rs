//! One tick: routes, windows, the choice of steps, and arrivals.

use super::clock::TICK;
use super::ground::Ground;
use super::grounds::Grounds;
use super::mover::State;
use super::pibt::Pibt;
use super::prefetch::fetch_unit;
use super::router::Request;
use super::watch::Watch;
use super::{Event, Traffic};
use crate::budget::Budget;
use crate::cache::prefetch_ahead;
use crate::error::{Error, Result};
use crate::map::Map;

/// The work that one unit's choice of a step counts as.
pub(super) const WORK_OF_A_CHOICE: u64 = 8;

/// A unit that is getting on through a door or a corridor chooses as if it had been under way for this many more steps.
/// So a whole column passes before the direction changes, and the other side still gets its turn.
const STEPS_OF_RIGHT_OF_WAY: u64 = 128;

impl Traffic {
    /// Advances time by one time step, or by one turn, and returns what happened.
    ///
    /// Every unit that is ready chooses its next step, whatever the budget is. That work is added to the budget's
    /// total. The budget limits the searches: those for routes, and those for a way out of a jam. They go on in later
    /// ticks, so a small budget only makes units start later.
    ///
    /// You may edit the map between ticks.
    ///
    /// # Errors
    /// The map is of another size or layout than the one that the traffic was made for, or a unit's class is not on it.
    /// Nothing has changed then.
    pub fn step(&mut self, map: &Map, budget: &mut Budget) -> Result<&[Event]> {
        self.check_map(map)?;
        let grounds = Grounds::new(map, &self.overlays);
        let stamp = map.fingerprint.with(self.overlay_changes);
        if self.stamp != stamp {
            if self.units.iter().any(|unit| grounds.unit_size(&unit.agent) != Some(unit.size)) {
                return Err(Error::MapReplaced);
            }
            self.stamp = stamp;
            self.notice_edits(&grounds);
        }
        self.events.clear();
        // Jams and routes take turns to go first, so that neither can take all of the budget for ever.
        if self.ticks() % 2 == 1 {
            self.search_jams(&grounds, budget);
        }
        self.find_routes(map, &grounds, budget);
        self.search_jams(&grounds, budget);
        self.prepare_movers(&grounds);
        self.choose_steps(&grounds);
        self.take_steps(&grounds);
        self.gather_jams(&grounds);
        self.clock.now += TICK;
        self.note_arrivals(&grounds);
        let choices = self.pibt.decided.len() as u64;
        budget.spend(core::mem::take(&mut self.windows.work) + WORK_OF_A_CHOICE * choices);
        Ok(&self.events)
    }

    /// Makes a mover for each unit, and lists those that want to move in order of priority.
    fn prepare_movers(&mut self, grounds: &Grounds<'_>) {
        self.movers.clear();
        self.by_priority.clear();
        let mut sides = 0;
        self.has_obstacles = self.units.iter().any(|unit| {
            sides |= 1 << unit.agent.side;
            unit.is_fixed() || sides & !self.manners.friends.0[usize::from(unit.agent.side)] != 0
        });
        for place in 0..self.units.len() {
            if let Some(next) = fetch_unit(&self.units, &[], |turns| Some(place + turns)) {
                next.fetch_distances(grounds.of(&next.agent), 0);
                next.fetch_cells(grounds.of(&next.agent), &self.grid, 0);
            }
            let unit = &self.units[place];
            let (ground, is_ready) = (grounds.of(&unit.agent), unit.is_ready(self.clock.now));
            let state = match () {
                () if !is_ready => State::Waits,
                () if unit.is_fixed() => State::Fixed,
                () if unit.is_in_jam => State::Stays,
                () => State::Undecided,
            };
            if is_ready && state != State::Fixed && !self.is_frozen(place) {
                self.update_guide(ground, place);
            }
            let unit = &self.units[place];
            let mut mover = unit.mover(place, state);
            if !is_ready {
                mover.step.far = unit.from;
                let lead = self.right_of_way(ground, place);
                if lead > 0 && !unit.is_fixed() && !unit.is_in_jam {
                    self.by_priority.push(unit.priority(place, lead));
                }
            } else if state == State::Undecided && !unit.is_at_end() && unit.request != Some(Request::FreeEnd)
            {
                self.by_priority.push(unit.priority(place, self.right_of_way(ground, place)));
            }
            self.movers.push(mover);
        }
        self.by_priority.sort_unstable();
    }

    /// The time that is added to a unit's age because it is getting on through a door or a corridor, or else 0.
    #[inline]
    fn right_of_way(&self, ground: Ground<'_>, place: usize) -> u64 {
        let unit = &self.units[place];
        let has_it = unit.order.is_some() && unit.watch.stalled == 0 && ground.is_narrow(unit.at);
        if has_it { STEPS_OF_RIGHT_OF_WAY * self.clock.step_time(ground, unit.agent.speed) } else { 0 }
    }

    fn choose_steps(&mut self, grounds: &Grounds<'_>) {
        self.pibt.decided.clear();
        let mut pibt = Pibt {
            grounds,
            manners: &self.manners,
            units: &self.units,
            movers: &mut self.movers,
            grid: &mut self.grid,
            scratch: &mut self.pibt,
            seed: ((self.clock.now / TICK) as u32).wrapping_mul(0x2545_f491),
        };
        for jam in &mut self.jams {
            jam.follow_plan(&mut pibt, &self.roster, self.clock.now);
        }
        for &(.., place) in &self.by_priority {
            let precedence = pibt.movers[place as usize].precedence;
            if precedence.pushes_back() {
                pibt.run(place as usize);
            } else if precedence.must_back_out {
                pibt.run_if_backing_out(place as usize);
            }
        }
        for (turn, &(.., place)) in self.by_priority.iter().enumerate() {
            let coming = |turns: usize| self.by_priority.get(turn + turns).map(|&(.., place)| place as usize);
            if let Some(next) = fetch_unit(&self.units, pibt.movers, coming) {
                next.fetch_distances(grounds.of(&next.agent), 1);
                next.fetch_cells(grounds.of(&next.agent), pibt.grid, 2);
            }
            match self.units[place as usize].is_ready(self.clock.now) {
                true => pibt.run(place as usize),
                false => pibt.reserve_next_cell(place as usize),
            }
        }
        pibt.finish();
    }

    fn take_steps(&mut self, grounds: &Grounds<'_>) {
        let decided = core::mem::take(&mut self.pibt.decided);
        let coming = |turn: usize| decided.get(turn).map(|&place| place as usize);
        for (turn, &place) in decided.iter().enumerate() {
            if let Some(next) = fetch_unit(&self.units, &self.movers, |turns| coming(turn + turns)) {
                next.fetch_distances(grounds.of(&next.agent), 1);
            }
            let mover = self.movers[place as usize];
            self.watch(grounds.of_mover(&mover), mover);
        }
        let movers = decided.iter().map(|&place| &self.movers[place as usize]);
        let moving = movers.filter(|mover| mover.state == State::Moves);
        // The order does not matter here, and that of the list is the quickest.
        let listed = self.movers.iter().filter(|mover| mover.state == State::Moves);
        listed.clone().for_each(|mover| self.grid.set_occupant(mover.at, mover.size, None));
        for mover in listed {
            prefetch_ahead(&self.units, mover.unit as usize);
            let (place, ground) = (mover.unit as usize, grounds.of_mover(mover));
            self.grid.set_occupant(mover.step.far, mover.size, Some(place));
            let unit = &mut self.units[place];
            (unit.from, unit.at) = (mover.at, mover.step.far);
            unit.starts = unit.ends.max(self.clock.now);
            unit.ends = unit.starts + self.clock.duration(ground, unit.agent.speed, mover.step.cost);
            unit.guide.count_step();
        }
        // A unit that follows another does not end its step first, or it would be drawn on top of the other. Leaders
        // come before their followers in the list, so a second round changes something only for a ring.
        let (frame, mut has_changed) = (self.grid.frame, self.clock.time_step.is_some());
        while core::mem::take(&mut has_changed) {
            for mover in moving.clone() {
                let unit = &mut self.units[mover.unit as usize];
                let clear_at = self.clock.clear_at(&frame, unit.at, unit.size);
                has_changed |= self.clock.clear_at(&frame, unit.from, 1) < unit.ends || clear_at > unit.ends;
                unit.ends = unit.ends.max(clear_at);
                self.clock.note_leaving(&frame, unit.from, unit.size, unit.ends);
            }
        }
        self.pibt.decided = decided;
    }

    fn note_arrivals(&mut self, grounds: &Grounds<'_>) {
        for place in 0..self.units.len() {
            prefetch_ahead(&self.units, place);
            let unit = &mut self.units[place];
            if !unit.is_on_goal() || unit.ends > self.clock.now {
                continue;
            }
            if unit.order.as_ref().is_some_and(|goal| !grounds.of(&unit.agent).is_still_on(goal, unit.at)) {
                self.reroute(place);
                continue;
            }
            self.events.push(Event::Arrived { unit: unit.id });
            (unit.order, unit.is_routed, unit.watch) = (None, false, Watch::default());
            self.drop_search(place);
            self.units[place].request = None;
        }
    }
}
