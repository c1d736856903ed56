//! The rest of a unit's path, at about one byte for each step.

use alloc::vec::Vec;

use super::ground::{Ground, Move};
use crate::cache::prefetch;
use crate::geom::{Dir, Frame, Pos};
use crate::stored::stored;

/// Stands for a link among the directions.
const LINK: u8 = 8;

/// A path that can grow and shrink at its start.
#[derive(Clone, Debug)]
pub(super) struct Route {
    pub(super) start: Pos,
    pub(super) end: Pos,
    /// The sum of the moves' weights, each as it was when it was added.
    pub(super) weight: u64,
    /// The direction of each move, with the first move last.
    moves: Vec<u8>,
    /// Where each link leads, in the same order.
    exits: Vec<Pos>,
}

stored!(struct Route { start, end, weight, moves, exits });

impl Route {
    pub(super) fn at(end: Pos) -> Self {
        Self { start: end, end, weight: 0, moves: Vec::new(), exits: Vec::new() }
    }

    /// The route along `cells`, or `None` if the map does not allow one of the moves.
    pub(super) fn along(ground: Ground<'_>, cells: &[Pos]) -> Option<Self> {
        let (&end, before) = cells.split_last()?;
        let mut route = Self::at(end);
        route.moves.reserve_exact(before.len());
        for &from in before.iter().rev() {
            route.prepend(ground, from, ground.move_between(from, route.start)?);
        }
        Some(route)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    pub(super) fn prefetch_start(&self) {
        prefetch(self.moves.last());
    }

    /// `step` leads from `from` to the start.
    pub(super) fn prepend(&mut self, ground: Ground<'_>, from: Pos, step: Move) {
        self.moves.push(step.dir.map_or(LINK, |dir| dir.index() as u8));
        if step.dir.is_none() {
            self.exits.push(self.start);
        }
        self.start = from;
        self.weight = self.weight.saturating_add(ground.weight(step).into());
    }

    /// Drops the first move. Returns false, and does nothing, if there is none or the map no longer allows it.
    pub(super) fn advance(&mut self, ground: Ground<'_>) -> bool {
        let code = self.moves.last();
        let Some(step) = code.and_then(|&code| decode(ground, self.start, code, || self.exits.last())) else {
            return false;
        };
        if self.moves.pop() == Some(LINK) {
            self.exits.pop();
        }
        self.start = step.far;
        self.weight =
            if self.is_empty() { 0 } else { self.weight.saturating_sub(ground.weight(step).into()) };
        true
    }

    /// The cells after the start.
    pub(super) fn cells<'a>(&'a self, frame: &'a Frame) -> impl Iterator<Item = Pos> + 'a {
        let (mut pos, mut exits) = (self.start, self.exits.iter().rev());
        self.moves.iter().rev().map_while(move |&code| {
            pos = if code == LINK { *exits.next()? } else { frame.step(pos, Dir::new(code))? };
            Some(pos)
        })
    }

    /// What the moves weigh on the map as it is now, or `None` if it does not allow one of them.
    pub(super) fn weigh(&self, ground: Ground<'_>) -> Option<u64> {
        let (mut from, mut exits) = (self.start, self.exits.iter().rev());
        let weights = self.moves.iter().rev().map(|&code| {
            let step = decode(ground, from, code, || exits.next())?;
            from = step.far;
            Some(u64::from(ground.weight(step)))
        });
        weights.sum::<Option<u64>>().filter(|_| ground.is_open(self.end))
    }

    /// Whether the moves of a loaded route lead to its end.
    pub(super) fn is_whole(&self, frame: &Frame) -> bool {
        self.cells(frame).count() == self.moves.len()
            && self.cells(frame).last().unwrap_or(self.start) == self.end
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.moves.capacity() + self.exits.capacity() * size_of::<Pos>()
    }
}

/// The move that a code stands for, if the map allows it.
#[inline]
fn decode<'a>(
    ground: Ground<'_>,
    from: Pos,
    code: u8,
    exit: impl FnOnce() -> Option<&'a Pos>,
) -> Option<Move> {
    if code == LINK { ground.move_between(from, *exit()?) } else { ground.step(from, Dir::new(code)) }
}
