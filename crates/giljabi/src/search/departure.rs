//! The open cells from which a search sets out.

use super::frontier::{VIA_HOP, VIA_START, Via};
use crate::geom::{Dir, DirSet, Pos};
use crate::map::areas::AreaId;
use crate::map::{Rule, View};

/// How far a covered unit looks for a way out.
const DEEPEST_COVER: u8 = 32;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Exit {
    pub(super) pos: Pos,
    pub(super) cost: u64,
    pub(super) via: Via,
}

/// The start itself or, if that is blocked, the first open cells on the ways out of it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Departure {
    pub(super) start: Pos,
    /// How many blocked cells, the start included, lie before each exit.
    pub(super) covered: u8,
    exits: [Exit; 8],
    count: usize,
}

impl Departure {
    /// It has no exits if the unit cannot set out.
    pub(super) fn new(view: View<'_>, start: Pos, may_leave_blocked: bool) -> Self {
        let mut departure = Self { start, ..Self::default() };
        if view.is_open(start) {
            departure.add(Exit { pos: start, cost: 0, via: VIA_START });
        } else if may_leave_blocked {
            while departure.count == 0 && departure.covered < DEEPEST_COVER {
                departure.covered += 1;
                let dirs = match view.layer.rule {
                    _ if departure.covered == 1 => view.steps(start),
                    Rule::Hex => DirSet::HEX,
                    _ => DirSet::SIDES,
                };
                dirs.for_each(|dir| departure.try_exit(view, dir));
            }
        }
        departure
    }

    fn try_exit(&mut self, view: View<'_>, dir: Dir) {
        let frame = view.frame;
        let unwrapped = frame.pos_of(frame.point(self.start).moved(dir, self.covered.into()));
        let Some(pos) = frame.settle(unwrapped).filter(|&pos| view.is_open(pos)) else { return };
        // A hop is one move, so a longer way out may not cross a wrapped edge.
        if pos == unwrapped || self.covered == 1 {
            let price = view.price(pos) + u64::from(self.covered - 1) * u64::from(view.layer.cheapest);
            let via = if pos == unwrapped { VIA_START } else { VIA_START | VIA_HOP };
            self.add(Exit { pos, cost: price * frame.step_length(dir), via });
        }
    }

    fn add(&mut self, exit: Exit) {
        self.exits[self.count] = exit;
        self.count += 1;
    }

    pub(super) fn exits(&self) -> &[Exit] {
        &self.exits[..self.count]
    }

    /// Looked up afresh in each slice, because an edit that is undone may renumber the regions.
    pub(super) fn reach(&self, view: View<'_>) -> Reach {
        let mut regions = [AreaId::MAX; 8];
        for (region, exit) in regions.iter_mut().zip(self.exits()) {
            *region = view.area(exit.pos);
        }
        Reach { regions }
    }
}

/// The regions that a unit can get to.
pub(super) struct Reach {
    regions: [AreaId; 8],
}

impl Reach {
    #[inline]
    pub(super) fn contains(&self, region: AreaId) -> bool {
        self.regions.contains(&region)
    }
}
