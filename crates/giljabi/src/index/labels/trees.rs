//! The hubs' trees of shortest paths, as the cells at which those paths turn, ready to be copied out.

use alloc::vec::Vec;

use super::pruned::Branch;
use crate::bytes::{Reader, Writer, ensure};
use crate::error::Result;
use crate::geom::{Frame, Point, Pos, heading};
use crate::map::View;
use crate::meter::Meter;

const JOINT: u32 = 1 << 31;

/// Runs of turns that lead toward a hub when read backward. Before each run is `JOINT` plus the place where the way
/// goes on, or plus its own place if the run ends at the hub. A turn is its row, shifted left, and its column.
#[derive(Debug)]
pub(crate) struct Trees {
    words: Vec<u32>,
    column_bits: u32,
}

/// What is known of a corner while its tree is laid out. Turns are added only when some path needs them.
#[derive(Clone, Copy)]
struct Way {
    point: Point,
    /// The elbow of the line to its parent, unless that line is straight.
    elbow: Option<Point>,
    /// The [`heading`] of that line's first step.
    heading: i32,
    /// The places of the corner itself, of the elbow, and of the first turn from its parent on.
    own_place: Option<u32>,
    elbow_place: Option<u32>,
    onward: u32,
}

impl Trees {
    /// A corner adds at most itself and an elbow, and a joint before each.
    pub(super) const MOST_BRANCHES: usize = JOINT as usize / 4;

    fn new(words: Vec<u32>, frame: &Frame) -> Self {
        Self { words, column_bits: (frame.columns as u32).next_power_of_two().ilog2() }
    }

    /// Also returns a place for each branch: the usual line from its corner to the turn there starts its way to the
    /// hub. So leaves, which most corners are, take no room.
    pub(super) async fn build(
        view: View<'_>,
        points: &[Point],
        branches: &[Branch],
        meter: &mut Meter,
    ) -> (Self, Vec<u32>) {
        let mut trees = Self::new(Vec::new(), view.frame);
        let (mut places, mut ways) = (Vec::with_capacity(branches.len()), Vec::<Way>::new());
        let mut root = 0;
        for (number, branch) in branches.iter().enumerate() {
            let point = points[branch.corner as usize];
            let way = if branch.parent as usize == number {
                root = number;
                ways.clear();
                let onward = trees.add(view.frame.pos_of(point), trees.words.len() as u32);
                Way { point, elbow: None, heading: 0, own_place: Some(onward), elbow_place: None, onward }
            } else {
                trees.branch_off(view, point, &mut ways[branch.parent as usize - root])
            };
            places.push(way.onward);
            ways.push(way);
            meter.spend(2).await;
        }
        trees.words.shrink_to_fit();
        (trees, places)
    }

    fn branch_off(&mut self, view: View<'_>, point: Point, parent: &mut Way) -> Way {
        let elbow = view.layer.rule.elbow(point, parent.point);
        let elbow = Some(elbow).filter(|&elbow| elbow != point && elbow != parent.point);
        let mut add = |point: Point, next: u32| self.add(view.frame.pos_of(point), next);
        let mut onward = match parent.elbow {
            Some(elbow) => *parent.elbow_place.get_or_insert_with(|| add(elbow, parent.onward)),
            None => parent.onward,
        };
        if heading(elbow.unwrap_or(point), parent.point) != parent.heading {
            onward = *parent.own_place.get_or_insert_with(|| add(parent.point, onward));
        }
        let heading = heading(point, elbow.unwrap_or(parent.point));
        Way { point, elbow, heading, own_place: None, elbow_place: None, onward }
    }

    /// Adds a turn that leads to the one at `next`, and returns its place.
    fn add(&mut self, pos: Pos, next: u32) -> u32 {
        if next as usize + 1 != self.words.len() {
            self.words.push(JOINT + next);
        }
        self.words.push((pos.y as u32) << self.column_bits | pos.x as u32);
        self.words.len() as u32 - 1
    }

    #[inline]
    fn pos(&self, word: u32) -> Pos {
        Pos { x: (word & ((1 << self.column_bits) - 1)) as i32, y: (word >> self.column_bits) as i32 }
    }

    #[inline]
    pub(crate) fn turn(&self, frame: &Frame, place: u32) -> Point {
        frame.point(self.pos(self.words[place as usize]))
    }

    /// The place of the next turn toward the hub, unless this is the hub.
    #[inline]
    pub(crate) fn after(&self, place: u32) -> Option<u32> {
        let before = place.checked_sub(1)?;
        match self.words[before as usize].checked_sub(JOINT) {
            Some(onward) => Some(onward).filter(|&onward| onward < before),
            None => Some(before),
        }
    }

    /// Fills `turns` with those that follow `place`, and returns how many. Fewer than fit end with the hub.
    #[inline]
    pub(crate) fn follow(&self, frame: &Frame, place: &mut u32, turns: &mut [Point]) -> usize {
        let (frame, mut at, mut count) = (*frame, *place, 0);
        while count < turns.len()
            && let Some(next) = self.after(at)
        {
            turns[count] = self.turn(&frame, next);
            (at, count) = (next, count + 1);
        }
        *place = at;
        count
    }

    pub(super) fn is_turn(&self, place: u32) -> bool {
        self.words.get(place as usize).is_some_and(|&word| word < JOINT)
    }

    pub(super) fn memory_bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.list(&self.words);
    }

    pub(super) fn read(input: &mut Reader<'_>, frame: &Frame) -> Result<Self> {
        let trees = Self::new(input.list()?, frame);
        let is_in_line = |place: u32, next: u32| {
            let (from, to) = (trees.turn(frame, place), trees.turn(frame, next));
            let (du, dv) = (from.u.abs_diff(to.u), from.v.abs_diff(to.v));
            (du == 0) | (dv == 0) | (du == dv)
        };
        // A turn leads only to an earlier one, which has been found to be on the map by then.
        let is_sound = |place: u32| {
            frame.whole().contains(trees.pos(trees.words[place as usize]))
                && trees.after(place).is_none_or(|next| trees.is_turn(next) && is_in_line(place, next))
        };
        let mut turns = (0..trees.words.len() as u32).filter(|&place| trees.is_turn(place));
        ensure(
            trees.words.len() <= JOINT as usize && turns.all(is_sound),
            "the hubs' trees do not fit the map",
        )?;
        Ok(trees)
    }
}
