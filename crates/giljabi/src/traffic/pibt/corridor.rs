//! Passing in a corridor that is one cell wide. The idea is the swap rule of Okumura's LaCAM.
//!
//! ```text
//! #.#####
//! ...AB.#     A must get to the end, and B must get out.
//! #.#####
//! ```
//!
//! Pushing B would only trap it. So A backs out, and B follows, until they come to a fork where A can step aside.

use super::{Chain, Entry, Pibt};
use crate::geom::Pos;
use crate::traffic::mover::{Cause, State};

/// A corridor is followed for this many cells at most, which also ends the walk round a ring.
const LONGEST_CORRIDOR: u32 = 1024;

/// The ways on from a cell.
enum Exits {
    None,
    One(Pos),
    Fork,
}

impl Pibt<'_> {
    /// The neighbour that must get past `me` before `me` goes on to `best`, if there is one and there is room for it.
    #[inline]
    pub(super) fn wants_to_pass(&self, me: usize, best: Pos) -> Option<usize> {
        let mover = &self.movers[me];
        if best == mover.at || mover.size > 1 || mover.forced.is_some() || self.manners.friends_swap {
            return None;
        }
        let (at, frame) = (mover.at, self.ground(me).frame());
        if matches!(self.exits(me, [at, best]), Exits::Fork) {
            return None;
        }
        let is_partner = |other: usize| {
            let mover = &self.movers[other];
            mover.size == 1 && mover.state != State::Fixed && self.are_friends(me, other)
        };
        let wants = |other: usize, from, to| {
            self.guide(other).distance(frame, to) < self.guide(other).distance(frame, from)
        };

        // One that stands ahead, and that `me` would shut in.
        let mut follower = self.grid.occupant(best).filter(|&other| {
            matches!(self.movers[other].state, State::Undecided | State::Waits)
                && is_partner(other)
                && self.shuts_in(me, other, [at, best], wants(other, best, at))
        });
        // One that comes behind, and that would shut `me` in.
        if follower.is_none() {
            self.ground(me).moves_from(
                at,
                #[inline(always)]
                |step| {
                    follower = follower.or_else(|| {
                        self.grid.occupant(step.far).filter(|&other| {
                            step.far != best
                                && is_partner(other)
                                && wants(other, at, best)
                                && self.shuts_in(other, me, [at, best], false)
                        })
                    });
                },
            );
        }
        follower.filter(|_| self.leads_to_fork(me, [best, at]))
    }

    /// Lets a mover choose now, if it must let another pass.
    pub(in crate::traffic) fn run_if_backing_out(&mut self, me: usize) {
        let best = self.guide(me).best_move(self.ground(me), self.movers[me].at);
        if best.is_some_and(|best| self.wants_to_pass(me, best.far).is_some()) {
            self.run(me);
        }
    }

    /// Moves `me` away from its best cell, and brings `follower` into the cell that it leaves.
    pub(super) fn back_out(&mut self, me: usize, follower: usize, first: usize, chain: Chain) -> State {
        let (at, best) = (self.movers[me].at, self.scratch.choices[first].step.far);
        let was_undecided = self.movers[follower].state == State::Undecided;
        self.rank_for_backing_out(me, follower, first);
        // The cell is kept for the follower, or the movers that `me` pushes could close a ring into it.
        self.grid.change_claims(at, 1, 1);
        let state = self.take_best(me, first, chain);
        self.grid.change_claims(at, 1, -1);
        if state != State::Moves || self.movers[me].step.far == best {
            return state;
        }
        if chain.pusher.is_none() {
            self.movers[me].cause = Cause::BacksOut;
        }
        let other = self.movers[follower];
        // A push that failed may have made the follower stay.
        if was_undecided
            && matches!(other.state, State::Undecided | State::Stays)
            && other.forced.is_none()
            && !self.grid.is_claimed(at)
            && let Some(step) = self.ground(follower).move_between(other.at, at)
            && self.crossing(follower, step) == Entry::Entered
        {
            self.grid.change_claims(at, 1, 1);
            self.scratch.decided.extend((other.state == State::Undecided).then_some(follower as u32));
            let other = &mut self.movers[follower];
            (other.step, other.state, other.cause) = (step, State::Moves, Cause::LetOut);
        }
        state
    }

    /// Whether `inner` would be on the wrong side of `outer`, if `outer` pushed it along a corridor until `outer` was at
    /// its end. They start on the two given cells, and `inner` may be `heading_out`.
    fn shuts_in(
        &self,
        outer: usize,
        inner: usize,
        [mut behind, mut ahead]: [Pos; 2],
        heading_out: bool,
    ) -> bool {
        let (outer_end, inner_end) = (self.guide(outer).end(), self.guide(inner).end());
        let (mut has_passed_end, mut pushed) = (heading_out, 0);
        for _ in 0..LONGEST_CORRIDOR {
            has_passed_end |= behind == inner_end;
            if behind == outer_end {
                // If both have one end, the first to come keeps it only until the second comes.
                return has_passed_end && inner_end != outer_end
                    || !self.movers[inner].has_order
                        && self.lacks_room(outer, [behind, ahead], pushed.max(1));
            }
            pushed += u32::from(self.grid.occupant(ahead).is_some());
            match self.exits(outer, [behind, ahead]) {
                Exits::Fork => return false,
                Exits::One(next) => (behind, ahead) = (ahead, next),
                Exits::None => {
                    return ahead == outer_end && (inner_end != ahead || !self.movers[inner].has_order);
                }
            }
        }
        false
    }

    /// Whether the corridor from `ahead` on is a dead end that has fewer than `wanted` free cells.
    fn lacks_room(&self, me: usize, [mut behind, mut ahead]: [Pos; 2], mut wanted: u32) -> bool {
        for _ in 0..LONGEST_CORRIDOR {
            wanted -= u32::from(self.grid.occupant(ahead).is_none());
            match self.exits(me, [behind, ahead]) {
                _ if wanted == 0 => return false,
                Exits::Fork => return false,
                Exits::One(next) => (behind, ahead) = (ahead, next),
                Exits::None => return true,
            }
        }
        false
    }

    /// Whether the corridor that goes on from these two cells comes to a fork.
    pub(super) fn leads_to_fork(&self, me: usize, [mut behind, mut ahead]: [Pos; 2]) -> bool {
        for _ in 0..LONGEST_CORRIDOR {
            match self.exits(me, [behind, ahead]) {
                Exits::Fork => return true,
                Exits::One(next) => (behind, ahead) = (ahead, next),
                Exits::None => return false,
            }
        }
        false
    }

    /// The ways on for a mover that has stepped from `behind` to `ahead`. A cell is no way on if its unit cannot be
    /// pushed, or if it is a niche in which a unit has come to its end.
    #[inline]
    fn exits(&self, me: usize, [behind, ahead]: [Pos; 2]) -> Exits {
        let (ground, mut exits) = (self.ground(me), Exits::None);
        ground.moves_from(
            ahead,
            #[inline(always)]
            |step| {
                if step.far == behind || matches!(exits, Exits::Fork) {
                    return;
                }
                let is_closed = self.grid.occupant(step.far).is_some_and(|other| {
                    self.movers[other].state == State::Fixed
                        || !self.movers[other].has_order && !self.are_friends(me, other)
                        || self.guide(other).end() == step.far && self.guide(me).end() != step.far && {
                            let mut moves = 0;
                            ground.moves_from(step.far, |_| moves += 1);
                            moves == 1
                        }
                });
                if !is_closed {
                    exits = if matches!(exits, Exits::None) { Exits::One(step.far) } else { Exits::Fork };
                }
            },
        );
        exits
    }
}
