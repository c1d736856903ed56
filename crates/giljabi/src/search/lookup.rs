//! Answering from hub labels, with no search.
//!
//! The shortest path is one line; or it turns at just one of the corners that the start sees; or it runs from one
//! of those, through a hub, to one that the goal sees.

use alloc::vec::Vec;

use super::line::Line;
use super::table::{Key, Table};
use super::targets::Targets;
use crate::bake::labels::{Cursor, EXACT_UP_TO, Labels, line_length};
use crate::budget::Budget;
use crate::geom::{Dir, DirSet, Point};
use crate::map::View;
use crate::map::boards::Boards;

/// Hubs below this have a slot each in `Lookup::via_hub`. The rest matter only when the ends are close.
const SLOTTED_HUBS: u32 = 1024;
const NO_ROUTE: u64 = u64::MAX >> 1;
const ENTRIES_PER_UNIT: usize = 8;

#[derive(Clone, Copy, Debug)]
struct Access {
    corner: u32,
    length: u32,
}

#[derive(Clone, Copy, Debug)]
enum Route {
    Direct,
    OneTurn(Point),
    /// The entries of the hub in the two labels.
    ViaHub([u32; 2]),
}

#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    /// Taking up the next goal.
    #[default]
    Goal,
    /// Listing the corners that the start (0) or the goal (1) sees along these sweeps.
    Sight { end: usize, sweeps: DirSet, cursor: Option<Cursor> },
    /// Reading the labels of one end's corners, from this one on.
    Labels { end: usize, next: usize },
    /// Trying lines from the goal to the start's corners, from this one on, then from the start.
    Lines { next: usize, line: Option<Line> },
    /// Following one end's tree to the hub.
    Unpack { end: usize, place: u32 },
    /// Moving the goal's half of the points across, in reverse.
    Join,
}

/// What a look-up is given in each slice.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) view: View<'a>,
    pub(super) boards: &'a Boards,
    pub(super) labels: &'a Labels,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Lookup {
    stage: Stage,
    ends: [Point; 2],
    goals_taken: usize,
    /// The line from the start to the goal is known to be blocked on the baked map.
    line_failed: bool,
    seen: [Vec<Access>; 2],
    /// Only hubs below this can be on the path.
    hubs: u32,
    /// For each hub, the least length from the start in the high half, and its entry in the low.
    via_hub: Vec<u64>,
    /// Where the hubs with no slot are in `via_hub`.
    other_hubs: Table,
    /// For each diagonal from the goal, how many steps are known to be too many.
    blocked: [i32; 8],
    best: Option<(Route, Point)>,
    length: u64,
    /// The path, as points between which the usual line is clear.
    pub(super) points: Vec<Point>,
    goal_half: Vec<Point>,
}

impl Lookup {
    /// With more goals than this, a search is quicker.
    pub(super) const MOST_GOALS: usize = 16;

    pub(super) fn begin(&mut self, start: Point, line_failed: bool) {
        (self.stage, self.ends[0], self.goals_taken, self.line_failed) = (Stage::Goal, start, 0, line_failed);
        (self.best, self.length) = (None, EXACT_UP_TO);
    }

    /// Whether `points` holds the shortest path on the baked map, or `None` if the budget ran out. One that is too
    /// long for the labels to measure exactly is not found.
    pub(super) fn advance(
        &mut self,
        source: Source<'_>,
        targets: &Targets,
        budget: &mut Budget,
    ) -> Option<bool> {
        let rule = source.view.layer.rule;
        while !budget.is_spent() {
            self.stage = match self.stage {
                Stage::Goal => match targets.cell(source.view.frame, self.goals_taken) {
                    Some(goal) => {
                        self.goals_taken += 1;
                        self.ends[1] = source.view.frame.point(goal);
                        self.seen.iter_mut().for_each(Vec::clear);
                        budget.spend(1);
                        if source.view.is_open(goal) {
                            Stage::Sight { end: 0, sweeps: rule.swept(), cursor: None }
                        } else {
                            Stage::Goal
                        }
                    }
                    None if self.best.is_none() => return Some(false),
                    None => self.begin_unpacking(source),
                },
                Stage::Sight { end, sweeps, cursor } => self.sight(source, end, sweeps, cursor, budget),
                Stage::Labels { end, next } => self.read_labels(source.labels, end, next, budget),
                Stage::Lines { next, line } => self.try_lines(source, next, line, budget),
                Stage::Unpack { end, place } => self.unpack(source, end, place, budget),
                Stage::Join if self.goal_half.is_empty() => return Some(true),
                Stage::Join => {
                    let count = self.goal_half.len().min(1024);
                    self.points.extend(self.goal_half.drain(self.goal_half.len() - count..).rev());
                    budget.spend(count as u64 / 16);
                    Stage::Join
                }
            };
        }
        None
    }

    fn sight(
        &mut self,
        source: Source<'_>,
        end: usize,
        mut sweeps: DirSet,
        cursor: Option<Cursor>,
        budget: &mut Budget,
    ) -> Stage {
        let Source { view, boards, labels } = source;
        let (from, seen) = (self.ends[end], &mut self.seen[end]);
        let Some(cursor) =
            cursor.or_else(|| sweeps.next().map(|dir| labels.sightings.begin(boards, from, dir)))
        else {
            return if end == 0 {
                Stage::Sight { end: 1, sweeps: view.layer.rule.swept(), cursor: None }
            } else {
                self.begin_labels(source, budget)
            };
        };
        let before = seen.len();
        let cursor = labels.sightings.read_sweep(cursor, 128, |corner| {
            seen.push(Access {
                corner,
                length: line_length(view.layer.rule, from, labels.point(corner)).min(EXACT_UP_TO) as u32,
            });
        });
        budget.spend(4 + (seen.len() - before) as u64);
        Stage::Sight { end, sweeps, cursor }
    }

    fn begin_labels(&mut self, source: Source<'_>, budget: &mut Budget) -> Stage {
        let farthest = self
            .seen
            .iter()
            .map(|seen| seen.iter().map(|access| u64::from(access.length)).max().unwrap_or(0));
        let apart = line_length(source.view.layer.rule, self.ends[0], self.ends[1]);
        self.hubs = source.labels.hubs_spanning(apart.saturating_sub(farthest.sum()));
        self.via_hub.clear();
        self.via_hub.resize(self.hubs.min(SLOTTED_HUBS) as usize, NO_ROUTE);
        if self.hubs > SLOTTED_HUBS {
            self.other_hubs.clear();
        }
        budget.spend(4 + self.via_hub.len() as u64 / 64);
        Stage::Labels { end: 0, next: 0 }
    }

    fn read_labels(&mut self, labels: &Labels, end: usize, next: usize, budget: &mut Budget) -> Stage {
        for index in next..self.seen[end].len() {
            if budget.is_spent() {
                return Stage::Labels { end, next: index };
            }
            let access = self.seen[end][index];
            let (label, first) = labels.label(access.corner);
            if end == 0 {
                self.spread(label, first, access.length.into());
            } else {
                self.gather(label, first, access.length.into());
            }
            budget.spend(1 + (label.len() / ENTRIES_PER_UNIT) as u64);
        }
        self.blocked = [i32::MAX; 8];
        if end == 0 { Stage::Labels { end: 1, next: 0 } } else { Stage::Lines { next: 0, line: None } }
    }

    #[inline]
    fn spread(&mut self, label: &[[u32; 2]], first: u32, access: u64) {
        let route =
            |entry: usize| (access + u64::from(label[entry][1])) << 32 | u64::from(first + entry as u32);
        let slots = &mut self.via_hub[..self.hubs.min(SLOTTED_HUBS) as usize];
        let mut entry = 0;
        while let Some(slot) = label.get(entry).and_then(|&[hub, _]| slots.get_mut(hub as usize)) {
            *slot = route(entry).min(*slot);
            entry += 1;
        }
        while let Some(&[hub, _]) =
            label.get(entry).filter(|&&[hub, _]| (SLOTTED_HUBS..self.hubs).contains(&hub))
        {
            let slot = self.other_hubs.entry(Key(hub.into()), false);
            if *slot == 0 {
                *slot = self.via_hub.len() as u32;
                self.via_hub.push(NO_ROUTE);
            }
            self.via_hub[*slot as usize] = route(entry).min(self.via_hub[*slot as usize]);
            entry += 1;
        }
    }

    #[inline]
    fn gather(&mut self, label: &[[u32; 2]], first: u32, access: u64) {
        // The length in the high bits, and the entry in the low.
        let through =
            |slot: u64, entry: usize| ((slot >> 32) + u64::from(label[entry][1])) << 16 | entry as u64;
        let slots = &self.via_hub[..self.hubs.min(SLOTTED_HUBS) as usize];
        let (mut entry, mut best) = (0, u64::MAX);
        while let Some(&slot) = label.get(entry).and_then(|&[hub, _]| slots.get(hub as usize)) {
            best = best.min(through(slot, entry));
            entry += 1;
        }
        while let Some(&[hub, _]) =
            label.get(entry).filter(|&&[hub, _]| (SLOTTED_HUBS..self.hubs).contains(&hub))
        {
            best = best.min(through(self.slot_of(hub), entry));
            entry += 1;
        }
        if (best >> 16) + access < self.length {
            let entry = best as u16;
            let from_start = self.slot_of(label[usize::from(entry)][0]) as u32;
            self.length = (best >> 16) + access;
            self.best = Some((Route::ViaHub([from_start, first + u32::from(entry)]), self.ends[1]));
        }
    }

    #[inline]
    fn slot_of(&self, hub: u32) -> u64 {
        match hub {
            ..SLOTTED_HUBS => self.via_hub[hub as usize],
            _ => match self.other_hubs.get(Key(hub.into()), false) {
                0 => NO_ROUTE,
                slot => self.via_hub[slot as usize],
            },
        }
    }

    fn try_lines(
        &mut self,
        source: Source<'_>,
        next: usize,
        mut line: Option<Line>,
        budget: &mut Budget,
    ) -> Stage {
        let Source { view, labels, .. } = source;
        let ([start, goal], rule) = (self.ends, view.layer.rule);
        for next in next..self.seen[0].len() + usize::from(!self.line_failed) {
            let (from, to, access) = match self.seen[0].get(next) {
                Some(access) => (goal, labels.point(access.corner), access.length),
                None => (start, goal, 0),
            };
            if line.is_none() && !budget.take_unit() {
                return Stage::Lines { next, line };
            }
            let (length, elbow) = (u64::from(access) + line_length(rule, from, to), rule.elbow(from, to));
            let (dir, steps) = from.line_to(elbow);
            let is_from_goal = next < self.seen[0].len();
            if length >= self.length || is_from_goal && steps >= self.blocked[dir.index()] {
                continue;
            }
            let mut walk = line.take().unwrap_or(Line::new(from, elbow, to));
            match walk.is_clear(view.frame, budget, |from, dir: Dir, _| labels.allowed(view, from, dir)) {
                None => return Stage::Lines { next, line: Some(walk) },
                Some(true) => {
                    self.length = length;
                    self.best = Some((if is_from_goal { Route::OneTurn(to) } else { Route::Direct }, goal));
                }
                Some(false) => {
                    let (_, walked) = from.line_to(walk.reached());
                    if walked < steps {
                        self.blocked[dir.index()] = walked + 1;
                    }
                }
            }
        }
        Stage::Goal
    }

    fn begin_unpacking(&mut self, source: Source<'_>) -> Stage {
        self.points.clear();
        self.goal_half.clear();
        self.points.push(self.ends[0]);
        let Some((route, goal)) = self.best else { return Stage::Join };
        self.goal_half.push(goal);
        let (last_corner, stage) = match route {
            Route::Direct => return Stage::Join,
            Route::OneTurn(corner) => {
                self.points.push(corner);
                (corner, Stage::Join)
            }
            Route::ViaHub([first, last]) => {
                let (corner, _) = source.labels.toward_hub(source.labels.place_of(last));
                (corner, Stage::Unpack { end: 0, place: source.labels.place_of(first) })
            }
        };
        // The last line is known to be clear as drawn from the goal, so its elbow must be spelt out.
        self.goal_half.push(source.view.layer.rule.elbow(goal, last_corner));
        stage
    }

    fn unpack(&mut self, source: Source<'_>, end: usize, mut place: u32, budget: &mut Budget) -> Stage {
        let points = if end == 0 { &mut self.points } else { &mut self.goal_half };
        for count in 1..=256 {
            let (point, next) = source.labels.toward_hub(place);
            points.push(point);
            let Some(next) = next else {
                budget.spend(1 + count / 2);
                return match self.best {
                    Some((Route::ViaHub([_, last]), _)) if end == 0 => {
                        Stage::Unpack { end: 1, place: source.labels.place_of(last) }
                    }
                    _ => Stage::Join,
                };
            };
            place = next;
        }
        budget.spend(128);
        Stage::Unpack { end, place }
    }
}
