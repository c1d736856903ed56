//! Undoing a jam that pushing and backing out cannot undo.
//!
//! The jammed unit and its nearest friends stop, and a search finds steps for all of them together. They then take
//! those steps before any other unit chooses. If the unit is soon jammed again, the next search is larger.

mod search;

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::grid::Grid;
use super::ground::{Ground, each_under};
use super::grounds::Grounds;
use super::mover::State;
use super::pibt::Pibt;
use super::{Roster, Traffic, UnitId};
use crate::budget::Budget;
use crate::geom::Pos;
use crate::stored::stored;
use search::{Board, Search};

/// The size of one search.
pub(super) struct Attempt {
    members: usize,
    /// The side of each member's window.
    side: u32,
    /// How many joint steps it may try.
    tries: u32,
}

/// The searches that a unit gets, one after another, before it gives up. Most jams are among a few units, and a search
/// with few members is quick and finds a short plan.
pub(super) const ATTEMPTS: [Attempt; 6] = [
    Attempt { members: 3, side: 24, tries: 500 },
    Attempt { members: 5, side: 24, tries: 2_000 },
    Attempt { members: 8, side: 32, tries: 8_000 },
    Attempt { members: 16, side: 48, tries: 8_000 },
    Attempt { members: 32, side: MAX_WINDOW_SIDE, tries: 8_000 },
    Attempt { members: 10, side: MAX_WINDOW_SIDE, tries: 100_000 },
];

pub(super) const MAX_WINDOW_SIDE: u32 = 64;

/// A plan is dropped when other units have made one of its steps impossible this many times.
const MAX_REFUSALS: u8 = 3;

/// It is also dropped when its members have been ready for this many ticks, and others have kept them waiting.
const MAX_TICKS_WAITED: u32 = 256;

#[derive(Clone)]
pub(super) struct Jam {
    /// The jammed unit is the first.
    pub(super) members: Vec<UnitId>,
    attempt: u8,
    /// How many members have their large windows.
    prepared: u32,
    search: Option<Search>,
    /// For each step, the cell of each member. The next step is the last.
    plan: Vec<Pos>,
    refusals: u8,
    ticks_waited: u32,
}

stored!(struct Jam { members, attempt, prepared, search, plan, refusals, ticks_waited });

impl Jam {
    fn is_searching(&self) -> bool {
        (self.prepared as usize) < self.members.len() || self.search.is_some()
    }

    fn is_over(&self) -> bool {
        !self.is_searching()
            && (self.plan.is_empty()
                || self.refusals >= MAX_REFUSALS
                || self.ticks_waited >= MAX_TICKS_WAITED)
    }

    /// Makes the members take the next step of the plan, if all of them can.
    pub(super) fn follow_plan(&mut self, pibt: &mut Pibt<'_>, roster: &Roster, now: u64) {
        let places = self.members.iter().filter_map(|&id| roster.place(id).ok());
        let Some(rest) = self.plan.len().checked_sub(self.members.len()) else { return };
        if !places.clone().all(|place| pibt.units[place].is_ready(now)) {
            return;
        }
        let (kept, step) = (pibt.scratch.decided.len(), places.clone().zip(&self.plan[rest..]));
        step.clone().for_each(|(place, &to)| pibt.force(place, to));
        places.clone().for_each(|place| pibt.run(place));
        if step.clone().all(|(place, &to)| pibt.movers[place].step.far == to) {
            self.plan.truncate(rest);
            self.ticks_waited = 0;
            return;
        }
        match places.clone().any(|place| pibt.movers[place].state == State::Waits) {
            true => self.ticks_waited += 1,
            false => self.refusals += 1,
        }
        pibt.undo(kept);
        places.for_each(|place| pibt.movers[place].settle(State::Stays));
    }

    pub(super) fn is_whole(&self) -> bool {
        let count = self.members.len();
        ATTEMPTS.get(usize::from(self.attempt)).is_some_and(|attempt| (1..=attempt.members).contains(&count))
            && self.plan.len().is_multiple_of(count)
            && self.search.as_ref().is_none_or(|search| search.is_whole(count))
    }

    pub(super) fn memory_bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.plan[..]) + self.search.as_ref().map_or(0, Search::memory_bytes)
    }
}

impl Traffic {
    /// Whether a unit must keep its window, because a search reads it.
    #[inline]
    pub(super) fn is_frozen(&self, place: usize) -> bool {
        let unit = &self.units[place];
        unit.is_in_jam && self.jams.iter().any(|jam| jam.is_searching() && jam.members.contains(&unit.id))
    }

    /// Drops the jam that a unit belongs to, if there is one.
    pub(super) fn leave_jam(&mut self, place: usize) {
        let unit = &self.units[place];
        if unit.is_in_jam
            && let Some(index) = self.jams.iter().position(|jam| jam.members.contains(&unit.id))
        {
            self.drop_jam(index);
        }
    }

    fn drop_jam(&mut self, index: usize) {
        for id in self.jams.remove(index).members {
            if let Ok(place) = self.roster.place(id) {
                self.units[place].is_in_jam = false;
            }
        }
    }

    /// Drops the jams that are over, and makes one for each unit that has become jammed.
    pub(super) fn gather_jams(&mut self, grounds: &Grounds<'_>) {
        while let Some(index) = self.jams.iter().position(Jam::is_over) {
            self.drop_jam(index);
        }
        while let Some(id) = self.jammed.pop() {
            let Some(leader) = self
                .roster
                .place(id)
                .ok()
                .filter(|&place| !self.units[place].is_in_jam && !self.units[place].is_at_end())
            else {
                continue;
            };
            let unit = &self.units[leader];
            let (ground, attempt) = (grounds.of(&unit.agent), unit.watch.jam_searches);
            let Some(places) = self.choose_members(ground, leader, &ATTEMPTS[usize::from(attempt)]) else {
                continue;
            };
            let watch = &mut self.units[leader].watch;
            (watch.jam_searches, watch.frustration) = (attempt + 1, 0);
            places.iter().for_each(|&place| self.units[place].is_in_jam = true);
            let members = places.iter().map(|&place| self.units[place].id).collect();
            let plan = Vec::new();
            self.jams.push(Jam {
                members,
                attempt,
                prepared: 0,
                search: None,
                plan,
                refusals: 0,
                ticks_waited: 0,
            });
        }
    }

    /// The leader, and then the friends that it can push, in order of the number of steps to them. It is `None` if a
    /// friend nearby has priority, or is in a jam: the leader may then be only waiting for its turn.
    fn choose_members(&self, ground: Ground<'_>, leader: usize, attempt: &Attempt) -> Option<Vec<usize>> {
        let unit = &self.units[leader];
        let (mut places, mut cells, mut seen) =
            (alloc::vec![leader], alloc::vec![unit.at], BTreeSet::from([unit.at]));
        // About as many cells as the leader's window has round it.
        let most_cells = (attempt.side * attempt.side / 4) as usize;
        for next in 0..most_cells {
            let Some(&pos) = cells.get(next) else { break };
            let (mut is_passable, known) = (true, places.len());
            each_under(ground.frame(), pos, unit.size, |cell| {
                let Some(other) = self.grid.occupant(cell).filter(|other| !places.contains(other)) else {
                    return;
                };
                let friend = &self.units[other];
                match !friend.is_fixed() && self.manners.are_friends(unit.agent.side, friend.agent.side) {
                    true => places.push(other),
                    false => is_passable = false,
                }
            });
            let comes_first = |&other: &usize| {
                let friend = &self.units[other];
                friend.is_in_jam
                    || !friend.is_at_end() && friend.priority(other, 0) < unit.priority(leader, 0)
            };
            if places[known..].iter().any(comes_first) {
                return None;
            }
            if is_passable {
                ground.moves_from(pos, |step| cells.extend(seen.insert(step.far).then_some(step.far)));
            }
        }
        places.truncate(attempt.members);
        Some(places)
    }

    /// Works on the searches of the jams, oldest first, until the budget runs out.
    pub(super) fn search_jams(&mut self, grounds: &Grounds<'_>, budget: &mut Budget) {
        while let Some(index) = self.jams.iter().position(Jam::is_searching).filter(|_| !budget.is_spent()) {
            let jam = &mut self.jams[index];
            let attempt = &ATTEMPTS[usize::from(jam.attempt)];
            let places: Vec<usize> =
                jam.members.iter().filter_map(|&id| self.roster.place(id).ok()).collect();
            if let Some(&place) = places.get(jam.prepared as usize) {
                jam.prepared += 1;
                self.renew_window(grounds.of(&self.units[place].agent), place, attempt.side);
                budget.spend(core::mem::take(&mut self.windows.work));
                if self.jams[index].prepared as usize == places.len() {
                    self.jams[index].search =
                        Some(Search::new(&self.grid.frame, &self.units, &places, attempt.tries));
                }
                continue;
            }
            let spare_grid = self.spare_grid.get_or_insert_with(|| Grid::new(self.grid.frame));
            let board = Board::new(grounds, &self.manners, &self.units, &places, &self.grid, spare_grid);
            if let Some(plan) = jam.search.as_mut().and_then(|search| search.run(board, budget)) {
                // With no plan, the others may have more luck if they can push the leader.
                if plan.is_empty() {
                    self.units[places[0]].since = self.clock.now;
                }
                (jam.search, jam.plan) = (None, plan);
            }
        }
    }
}
