//! Jump point search (JPS), for uniform costs under the four square rules.
//!
//! The idea is Harabor and Grastien's, as are scanning a word of cells at a time and not queueing the cells of a
//! diagonal. A *scan* runs straight to the next cell where a path may have to turn. A *sweep* walks a diagonal
//! (under rule `4`, a column) and scans to both sides at each cell.

mod goal;
mod turns;

pub(crate) use goal::{AnyTarget, JpsGoal, OneCell, WithLinks};

use crate::cost::{DIAGONAL, SIDE};
use crate::geom::{Dir, DirSet, Frame, Place, Point};
use crate::map::boards::{Boards, Lane};
use crate::map::{Rule, View};
use crate::search::engine::{Key, Node, Space, Spread, Successors, VIA_HOP, VIA_START, Via};
use turns::Turns;

/// A sweep that has done this much work queues the cell that it has come to, and goes on from there later. That
/// bounds an expansion, and a sweep that leads away from the goal may never have to go on.
const SWEEP_WORK: u64 = 28;

const MOST_LINK_WORK: u64 = 32;

/// A goal this many steps away is first sought with scans of one word, which ignore what lies beyond. So a short
/// search costs no more in a wide open space than in a small room.
pub(crate) const NEAR_GOAL: u64 = 24;
/// A path of up to this length cannot have used what those scans ignore.
pub(crate) const NEAR_PATH: u64 = 48;

pub(crate) struct Jps<'a, A> {
    frame: &'a Frame,
    boards: &'a Boards,
    rule: Rule,
    turns: &'static Turns,
    /// The directions that are scanned; the others are swept.
    scanned: u8,
    side: u64,
    /// The cost of one step of a sweep.
    stride: u64,
    goal: A,
}

/// A cell to offer, so many steps along a sweep and then so many to one side.
#[derive(Clone, Copy, Default)]
struct Hit {
    along: u8,
    dir: Via,
    aside: u16,
}

/// Hits are gathered with no branch, which no processor could predict, and offered afterwards.
struct Hits {
    hits: [Hit; Self::ROOM],
    count: usize,
}

impl Hits {
    const ROOM: usize = (SWEEP_WORK as usize + 3).next_power_of_two();

    #[inline(always)]
    fn add_if(&mut self, wanted: bool, along: usize, dir: Dir, aside: usize) {
        self.hits[self.count % Self::ROOM] =
            Hit { along: along as u8, dir: dir.index() as Via, aside: aside as u16 };
        self.count += usize::from(wanted);
    }
}

impl<'a, A: JpsGoal> Jps<'a, A> {
    pub(crate) fn new(view: View<'a>, boards: &'a Boards, goal: A) -> Self {
        let (rule, price) = (view.layer.rule, u64::from(view.layer.cheapest));
        let (scanned, stride) = (rule.scanned().0, if rule == Rule::Four { SIDE } else { DIAGONAL });
        let turns = turns::turns(rule);
        Self {
            frame: view.frame,
            boards,
            rule,
            turns,
            scanned,
            side: SIDE * price,
            stride: stride * price,
            goal,
        }
    }

    #[inline(always)]
    fn scan(&self, from: Point, dir: Dir, successors: &mut impl Successors) -> u64 {
        let board = self.boards.along(dir);
        let (bit, mut work) = (board.bit(from), 1);
        let (steps, is_open) = board.lane().scan(bit, A::NEAR, &mut work);
        let to_goal = self.goal.on_ray(from, dir, bit, steps - 1 + usize::from(is_open));
        if is_open || to_goal.is_some() {
            let steps = to_goal.unwrap_or(steps);
            successors.offer(
                from.moved(dir, steps as i32).into(),
                self.side * steps as u64,
                dir.index() as Via,
            );
        }
        work
    }

    /// Sweeps from a cell whose first step is legal. It stops short of scanning a line that holds a goal, so
    /// that its own scans need not look for one.
    #[inline(always)]
    fn sweep(&self, rule: Rule, from: Point, dir: Dir, hits: &mut Hits) -> u64 {
        let [left, right] = rule.sides_of(dir);
        let ray = |side: Dir| -> (Lane<'_>, usize, isize) {
            let board = self.boards.along(side);
            (board.lane(), board.bit(from), board.offset(dir))
        };
        let (left_lane, mut left_bit, left_stride) = ray(left);
        let (right_lane, mut right_bit, right_stride) = ray(right);
        let in_line_with_goal = self.goal.steps_to_line(from, dir);
        let (mut along, mut work) = (0, 0);
        left_bit = left_bit.wrapping_add_signed(left_stride);
        loop {
            along += 1;
            right_bit = right_bit.wrapping_add_signed(right_stride);
            let cuts_corners = matches!(rule, Rule::Cut | Rule::Squeeze);
            let ways_on = if cuts_corners {
                self.turns[dir.index()][self.boards.block(from.moved(dir, along as i32))].0
            } else {
                0
            };
            // The boards stop every scan at the entry of a link, so only a cell with both stops can be one.
            let is_entry = self.goal.linked_view().is_some_and(|view| {
                left_lane.is_stop(left_bit) & right_lane.is_stop(right_bit)
                    && !view.links.at(self.frame.pos_of(from.moved(dir, along as i32)), false).is_empty()
            });
            if (work >= SWEEP_WORK)
                | is_entry
                | (along == in_line_with_goal)
                | (ways_on & !rule.natural_turns(dir).0 != 0)
            {
                hits.add_if(true, along, dir, 0);
                return work;
            }
            work += 2;
            let (left_steps, left_open) = left_lane.scan(left_bit, A::NEAR, &mut work);
            hits.add_if(left_open, along, left, left_steps);
            let (right_steps, right_open) = right_lane.scan(right_bit, A::NEAR, &mut work);
            hits.add_if(right_open, along, right, right_steps);
            left_bit = left_bit.wrapping_add_signed(left_stride);
            let goes_on = match rule {
                Rule::Cut | Rule::Squeeze => ways_on & dir.bit() != 0,
                Rule::Four => left_lane.is_open(left_bit),
                _ => {
                    left_lane.is_open(left_bit)
                        & (left_steps + usize::from(left_open))
                            .min(right_steps + usize::from(right_open))
                            .gt(&1)
                }
            };
            if !goes_on {
                return work;
            }
        }
    }
}

impl<A: JpsGoal> Space for Jps<'_, A> {
    const SPREAD: Spread = Spread::Scattered;
    type Place = Place;

    fn place(&self, key: Key) -> Place {
        self.frame.place(self.frame.pos_of(key.point()))
    }

    #[inline(always)]
    fn estimate(&self, key: Key) -> u64 {
        self.goal.estimate(key.point())
    }

    #[inline(always)]
    fn is_goal(&self, key: Key) -> bool {
        self.goal.contains(key.point())
    }

    #[inline(always)]
    fn expand(&self, node: Node, successors: &mut impl Successors) -> u64 {
        let at = node.key.point();
        let (mut work, mut way_in) = (0, node.via);
        if let Some(view) = self.goal.linked_view() {
            way_in = way_in.min(VIA_START);
            for hop in view.hops(self.frame.pos_of(at), false) {
                successors.offer(self.frame.point(hop.far).into(), hop.cost, VIA_START | VIA_HOP);
                work += 1;
            }
            // All scans and all links of one cell together could be more than a slice may overrun.
            work = work.min(MOST_LINK_WORK);
        }
        let ways = self.turns[usize::from(way_in)][self.boards.block(at)];
        for dir in DirSet(ways.0 & self.scanned) {
            work += self.scan(at, dir, successors);
        }
        let mut hits = Hits { hits: [Hit::default(); Hits::ROOM], count: 0 };
        for dir in DirSet(ways.0 & !self.scanned) {
            hits.count = 0;
            // Naming each rule gives it a loop of its own, free of tests of the rule.
            work += match self.rule {
                Rule::Eight => self.sweep(Rule::Eight, at, dir, &mut hits),
                Rule::Four => self.sweep(Rule::Four, at, dir, &mut hits),
                _ => self.sweep(Rule::Cut, at, dir, &mut hits),
            };
            for hit in &hits.hits[..hits.count] {
                let to = at.moved(dir, hit.along.into()).moved(Dir::new(hit.dir), hit.aside.into());
                successors.offer(
                    to.into(),
                    self.stride * u64::from(hit.along) + self.side * u64::from(hit.aside),
                    hit.dir,
                );
            }
        }
        work
    }
}
