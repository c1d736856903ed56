//! A place along a path, from which the cells ahead follow.

use super::Path;
use crate::geom::{Dir, Place, Pos};
use crate::map::{Map, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Walk {
    pub(super) pos: Pos,
    /// The index of the waypoint that lies ahead.
    pub(super) ahead: usize,
    pub(super) steps_taken: usize,
}

/// How one cell of a path is left for the next.
pub(super) enum Move {
    Step(Dir),
    Hop,
}

impl Move {
    /// What a legal move costs. A unit that leaves a building pays the cheapest price for the cells under it.
    pub(super) fn cost(&self, view: View<'_>, from: Pos, to: Pos) -> Option<u64> {
        match *self {
            Self::Step(dir) => Some(view.step_cost_through_walls(from, dir, to)),
            Self::Hop => view.move_cost(from, to),
        }
    }
}

impl Walk {
    pub(super) fn new(path: &Path) -> Self {
        Self { pos: path.pos(0), ahead: 1, steps_taken: 0 }
    }

    /// Moves on by one cell, unless this is the end.
    #[inline]
    pub(super) fn advance(&mut self, path: &Path) -> Option<Move> {
        let frame = &path.frame;
        let waypoint = (self.ahead < path.waypoints.len()).then(|| path.pos(self.ahead))?;
        let made = if path.hops_to(self.ahead) {
            self.pos = waypoint;
            Move::Hop
        } else {
            let point = frame.point(self.pos);
            let (dir, _) = point.line_to(frame.point(waypoint));
            self.pos = frame.pos_of(point.moved(dir, 1));
            Move::Step(dir)
        };
        self.ahead += usize::from(self.pos == waypoint);
        self.steps_taken += 1;
        Some(made)
    }

    /// This cell and all after it.
    pub(super) fn places(self, path: &Path) -> impl Iterator<Item = Place> + Clone {
        let walks = core::iter::successors(Some(self), |&(mut walk)| walk.advance(path).map(|_| walk));
        walks.map(|walk| path.frame.place(walk.pos))
    }

    /// Whether a unit here can walk the rest on `map`.
    pub(super) fn is_legal(mut self, path: &Path, map: &Map) -> bool {
        if map.fingerprint == path.fingerprint {
            return true;
        }
        let Some(view) = map.view(path.class).ok().filter(|view| *view.frame == path.frame) else {
            return false;
        };
        let covered = usize::from(path.covered);
        if self.steps_taken >= covered && !view.is_open(self.pos) {
            return false;
        }
        loop {
            let from = self.pos;
            let legal = match self.advance(path) {
                None => return true,
                Some(_) if self.steps_taken < covered => true,
                Some(Move::Step(dir)) => view.steps(from).contains(dir),
                Some(Move::Hop) => view.has_move(from, self.pos),
            };
            if !legal {
                return false;
            }
        }
    }
}
