//! The open cells from which a search sets out.

use super::avoid::Avoid;
use crate::geom::{Dir, DirSet, Pos};
use crate::map::areas::AreaId;
use crate::map::{Rule, View};
use crate::search::engine::{VIA_HOP, VIA_START, Via};

/// How far a covered unit looks for a way out.
const DEEPEST_COVER: u8 = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Exit {
    pub(crate) pos: Pos,
    pub(crate) cost: u64,
    /// The part of the cost that an edge adds.
    pub(crate) extra: u64,
    pub(crate) via: Via,
    /// The way out, if the start is blocked.
    pub(crate) dir: Option<Dir>,
}

/// The start itself or, if that is blocked, the first open cells on the ways out of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Departure {
    pub(crate) start: Pos,
    pub(crate) facing: Option<Dir>,
    /// How many blocked cells, the start included, lie before each exit.
    pub(crate) covered: u8,
    exits: [Exit; 8],
    count: usize,
}

impl Departure {
    /// It has no exits if the unit cannot set out.
    #[inline]
    pub(crate) fn new(view: View<'_>, start: Pos, facing: Option<Dir>, may_leave_blocked: bool) -> Self {
        let mut departure = Self { start, facing, ..Self::default() };
        if view.is_open(start) {
            departure.add(Exit { pos: start, cost: 0, extra: 0, via: VIA_START, dir: None });
        } else if may_leave_blocked {
            departure.find_ways_out(view);
        }
        departure
    }

    #[cold]
    fn find_ways_out(&mut self, view: View<'_>) {
        while self.count == 0 && self.covered < DEEPEST_COVER {
            self.covered += 1;
            let dirs = match view.layer.rule {
                _ if self.covered == 1 => view.steps(self.start),
                Rule::Hex => DirSet::HEX,
                _ => DirSet::SIDES,
            };
            dirs.for_each(|dir| self.try_exit(view, dir));
        }
    }

    fn try_exit(&mut self, view: View<'_>, dir: Dir) {
        let frame = view.frame;
        let unwrapped = frame.pos_of(frame.point(self.start).moved(dir, self.covered.into()));
        let Some(pos) = frame.settle(unwrapped).filter(|&pos| view.is_open(pos)) else { return };
        let is_clear = |steps: u8| {
            let from = frame.pos_of(frame.point(self.start).moved(dir, steps.into()));
            frame.holds(from) && !view.closed_steps(from).contains(dir)
        };
        // A hop is one move, so a longer way out may not cross a wrapped edge.
        if (pos == unwrapped || self.covered == 1) && (0..self.covered).all(is_clear) {
            let last = frame.pos_of(frame.point(self.start).moved(dir, i32::from(self.covered) - 1));
            let (price, extra) = view.step_price(last, dir, pos);
            let price = price + u64::from(self.covered - 1) * u64::from(view.layer.cheapest);
            let via = if pos == unwrapped { VIA_START } else { VIA_START | VIA_HOP };
            self.add(Exit {
                pos,
                cost: (price * view.step_length(dir)).saturating_add(extra),
                extra,
                via,
                dir: Some(dir),
            });
        }
    }

    fn add(&mut self, exit: Exit) {
        self.exits[self.count] = exit;
        self.count += 1;
    }

    pub(crate) fn exits(&self) -> &[Exit] {
        &self.exits[..self.count]
    }

    /// Looked up afresh in each slice, because an edit that is undone may renumber the regions.
    #[inline(always)]
    pub(crate) fn reach<'a>(&self, view: View<'a>, avoid: &'a Avoid) -> Reach<'a> {
        let mut reach = Reach { view, avoid, regions: [0; 8], count: 0 };
        for exit in self.exits().iter().filter(|exit| !avoid.blocks(exit.pos)) {
            reach.regions[reach.count] = view.area(exit.pos);
            reach.count += 1;
        }
        reach
    }
}

/// Where a unit can get to, as far as the region ids can tell.
pub(crate) struct Reach<'a> {
    view: View<'a>,
    avoid: &'a Avoid,
    regions: [AreaId; 8],
    count: usize,
}

impl Reach<'_> {
    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub(crate) fn contains(&self, region: AreaId) -> bool {
        self.regions[..self.count].iter().any(|&from| self.view.layer.crossings.leads(from, region))
    }

    #[inline]
    pub(crate) fn admits(&self, pos: Pos) -> bool {
        self.contains(self.view.area(pos)) && !self.avoid.blocks(pos)
    }

    /// Whether a path may also end there.
    #[inline]
    pub(crate) fn admits_end(&self, pos: Pos) -> bool {
        self.admits(pos) && self.avoid.may_end_at(pos)
    }
}
