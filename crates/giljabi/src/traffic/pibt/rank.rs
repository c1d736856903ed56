//! The order in which a mover tries its moves.

use super::Pibt;
use crate::geom::Pos;
use crate::traffic::ground::{Move, all_under, overlap};
use crate::traffic::mover::State;
use crate::traffic::window::UNKNOWN;

/// A mover whose best cell is not free takes another that comes closer, if the way through it is longer by less than
/// this many side steps. Otherwise it waits.
const STEPS_WORTH_A_WAIT: u32 = 2;

/// The first thing that moves are sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Closer,
    Stay,
    Aside,
    /// It is still in the way of the mover that it makes way for.
    InTheWay,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub(super) step: Move,
    kind: Kind,
    /// The length of the way through this move.
    total: u64,
    /// Among equal moves, the one with the least is the best.
    tie: u32,
}

impl Choice {
    pub(super) fn beats_waiting(self) -> bool {
        self.kind == Kind::Closer
    }

    fn key(self) -> u128 {
        (self.kind as u128) << 96 | u128::from(self.total) << 32 | u128::from(self.tie)
    }
}

impl Pibt<'_> {
    /// Adds the choices of a mover to the list, with the best first. A mover that is pushed cannot choose to stay.
    pub(super) fn list_choices(&mut self, me: usize, pusher: Option<usize>) {
        let (mover, ground, guide) = (self.movers[me], self.ground(me), self.guide(me));
        let (first, frame) = (self.scratch.choices.len(), ground.frame());
        if let Some(to) = mover.forced {
            let step = ground.move_between(mover.at, to);
            self.scratch.choices.extend(step.map(|step| Choice {
                step,
                kind: Kind::Closer,
                total: 0,
                tie: 0,
            }));
            return;
        }
        let (here, mut least) = (guide.distance(frame, mover.at), u64::MAX);
        ground.moves_from(
            mover.at,
            #[inline(always)]
            |step| {
                let there = guide.distance(frame, step.far);
                if there == UNKNOWN && !guide.allows(ground, step.far) {
                    return;
                }
                let total = u64::from(there) + u64::from(ground.weight(step));
                let kind = if there < here { Kind::Closer } else { Kind::Aside };
                least = least.min(total);
                self.scratch.choices.push(Choice { step, kind, total, tie: 0 });
            },
        );

        let wait = u64::from(STEPS_WORTH_A_WAIT * ground.side_weight(mover.at));
        for index in first..self.scratch.choices.len() {
            let mut choice = self.scratch.choices[index];
            if choice.total >= least + wait {
                choice.kind = Kind::Aside;
            }
            if choice.kind == Kind::Aside
                && pusher.is_some_and(|pusher| self.is_in_way(me, choice.step.far, pusher))
            {
                choice.kind = Kind::InTheWay;
            }
            if choice.kind == Kind::Closer || pusher.is_some() {
                choice.tie = self.tie(me, choice.step.far);
            }
            self.scratch.choices[index] = choice;
        }
        if pusher.is_none() {
            let step = Move { far: mover.at, cost: 0, dir: None };
            self.scratch.choices.push(Choice { step, kind: Kind::Stay, total: 0, tie: 0 });
        }
        self.scratch.choices[first..].sort_unstable_by_key(|choice| choice.key());
    }

    /// Sorts the choices from `first` on again, for a mover that backs away from its best cell to let `follower` pass.
    pub(super) fn rank_for_backing_out(&mut self, me: usize, follower: usize, first: usize) {
        let (at, frame) = (self.movers[me].at, self.ground(me).frame());
        let (guide, best) = (self.guide(follower), self.scratch.choices[first].step.far);
        for index in first..self.scratch.choices.len() {
            let to = self.scratch.choices[index].step.far;
            let kind = match to {
                _ if to == best || to == at => Kind::InTheWay,
                _ if guide.distance(frame, to) < guide.distance(frame, at) => Kind::Aside,
                _ => Kind::Closer,
            };
            let tie = self.tie(me, to);
            let choice = &mut self.scratch.choices[index];
            // Staying comes before the best cell, which would undo the backing out.
            *choice = Choice { kind, tie, total: u64::from(to == best), ..*choice };
        }
        self.scratch.choices[first..].sort_unstable_by_key(|choice| choice.key());
    }

    /// Whether the mover that pushes would have to push again, if `me` went to `to`. Okumura and Nagai call this hindrance.
    #[inline]
    fn is_in_way(&self, me: usize, to: Pos, pusher: usize) -> bool {
        let (ground, guide, pusher) = (self.ground(pusher), self.guide(pusher), &self.movers[pusher]);
        let (frame, size) = (ground.frame(), self.movers[me].size);
        if size == 1 && pusher.size == 1 {
            return guide.distance(frame, to) < guide.distance(frame, pusher.step.far);
        }
        let next = guide.best_move(ground, pusher.step.far);
        next.is_some_and(|next| overlap(frame, (to, size), (next.far, pusher.size)))
    }

    /// Prefers a cell that is free. Chance decides the rest, which breaks up patterns that would repeat for ever.
    #[inline]
    fn tie(&self, me: usize, to: Pos) -> u32 {
        let (mover, frame) = (&self.movers[me], self.ground(me).frame());
        let is_free = all_under(frame, to, mover.size, |cell| {
            self.grid
                .occupant(cell)
                .is_none_or(|other| other == me || self.movers[other].state == State::Moves)
        });
        let chance =
            (frame.index(to) as u32 ^ mover.unit.rotate_left(20) ^ self.seed).wrapping_mul(0x9e37_79b9);
        let chance = (chance ^ chance >> 15).wrapping_mul(0x85eb_ca6b);
        u32::from(!is_free) << 31 | chance >> 1
    }
}
