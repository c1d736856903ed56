//! Answering from hub labels, with no search.
//!
//! The shortest path is one line; or it turns at just one of the corners that the start sees; or it runs from one
//! of those, through a hub, to one that the goal sees.

mod hub_table;

use alloc::vec::Vec;

use hub_table::HubTable;

use super::line::Line;

use super::targets::Targets;
use crate::bake::labels::{Cursor, EXACT_UP_TO, Labels, line_length};
use crate::budget::Budget;
use crate::geom::{Dir, Point};
use crate::map::View;
use crate::map::boards::Boards;

const ENTRIES_PER_UNIT: usize = 10;

#[derive(Clone, Copy, Debug)]
struct Access {
    corner: u32,
    length: u32,
    /// No path between the ends by way of this corner is shorter.
    least: u32,
}

#[derive(Clone, Copy, Debug)]
enum Route {
    Direct,
    OneTurn(Point),
    ViaHub { hub: u32, corners: [u32; 2] },
}

#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    /// Taking up the next goal.
    #[default]
    Goal,
    /// Listing the corners that the start (0) and the goal (1) see, from this one of their eight sweeps on.
    Sight { sweep: usize },
    /// Reading the labels of one end's corners, from this one on. The likeliest of each has been read, for a bound.
    Labels { end: usize, next: usize },
    /// Trying lines from the goal to the start's corners, from this one on, then from the start.
    Lines { next: usize },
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
    cursors: [[Cursor; 4]; 2],
    seen: [Vec<Access>; 2],
    table: HubTable,
    /// For each diagonal from the goal, how many steps are known to be too many.
    blocked: [i32; 8],
    /// A line whose test the budget has cut short.
    line: Option<Line>,
    best: Option<(Route, Point)>,
    length: u64,
    /// The path, as points between which the usual line is clear.
    pub(super) points: Vec<Point>,
    goal_half: Vec<Point>,
    /// Where the goal's corner is in the hub's tree.
    goal_place: u32,
}

impl Lookup {
    /// With more goals than this, a search is quicker.
    pub(super) const MOST_GOALS: usize = 16;

    pub(super) fn begin(&mut self, start: Point, line_failed: bool) {
        (self.stage, self.ends[0], self.goals_taken, self.line_failed) = (Stage::Goal, start, 0, line_failed);
        (self.line, self.best, self.length) = (None, None, EXACT_UP_TO);
    }

    /// Whether `points` holds the shortest path on the baked map, or `None` if the budget ran out. One that is too
    /// long for the labels to measure exactly is not found.
    pub(super) fn advance(
        &mut self,
        source: Source<'_>,
        targets: &Targets,
        budget: &mut Budget,
    ) -> Option<bool> {
        let Source { view, boards, labels } = source;
        while !budget.is_spent() {
            self.stage = match self.stage {
                Stage::Goal => {
                    let Some(goal) = targets.cell(view.frame, self.goals_taken) else {
                        let Some(stage) = self.begin_unpacking(source) else { return Some(false) };
                        self.stage = stage;
                        continue;
                    };
                    self.goals_taken += 1;
                    budget.spend(16);
                    if !view.is_open(goal) {
                        continue;
                    }
                    self.ends[1] = view.frame.point(goal);
                    self.seen.iter_mut().for_each(Vec::clear);
                    self.cursors = labels.sightings.begin(boards, self.ends, view.layer.rule.swept());
                    Stage::Sight { sweep: 0 }
                }
                Stage::Sight { sweep: 8 } if self.seen[0].len() > HubTable::MOST_CORNERS => {
                    return Some(false);
                }
                Stage::Sight { sweep: 8 } => self.begin_labels(source, budget),
                Stage::Sight { sweep } => self.sight(source, sweep, budget),
                Stage::Labels { end, next } => self.read_labels(source, end, next, budget),
                Stage::Lines { next } => self.try_lines(source, next, budget),
                Stage::Unpack { end, place } => self.unpack(labels, end, place, budget),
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

    fn sight(&mut self, source: Source<'_>, mut sweep: usize, budget: &mut Budget) -> Stage {
        let (labels, rule) = (source.labels, source.view.layer.rule);
        while sweep < 8 && !budget.is_spent() {
            let (from, seen, cursor) =
                (self.ends[sweep / 4], &mut self.seen[sweep / 4], &mut self.cursors[sweep / 4][sweep % 4]);
            let (other, before) = (self.ends[1 - sweep / 4], seen.len());
            let rest = labels.sightings.read_sweep(*cursor, 128, |corner| {
                let [length, onward] = [from, other]
                    .map(|end| line_length(rule, end, labels.point(corner)).min(EXACT_UP_TO) as u32);
                seen.push(Access { corner, length, least: length + onward });
            });
            budget.spend(1 + (seen.len() - before) as u64);
            match rest {
                Some(rest) => *cursor = rest,
                None => sweep += 1,
            }
        }
        Stage::Sight { sweep }
    }

    fn begin_labels(&mut self, source: Source<'_>, budget: &mut Budget) -> Stage {
        self.seen
            .iter()
            .for_each(|seen| source.labels.warm(seen.iter().take(64).map(|access| access.corner)));
        let farthest = self
            .seen
            .iter()
            .map(|seen| seen.iter().map(|access| u64::from(access.length)).max().unwrap_or(0));
        let apart = line_length(source.view.layer.rule, self.ends[0], self.ends[1]);
        self.table.reset(source.labels.hubs_spanning(apart.saturating_sub(farthest.sum())));
        budget.spend(8);
        for end in 0..2 {
            if let Some(likeliest) =
                (0..self.seen[end].len()).min_by_key(|&number| self.seen[end][number].least)
            {
                self.seen[end].swap(0, likeliest);
                budget.spend(self.read_label(source.labels, end, 0));
            }
        }
        Stage::Labels { end: 0, next: 1 }
    }

    fn read_labels(&mut self, source: Source<'_>, end: usize, next: usize, budget: &mut Budget) -> Stage {
        for number in next..self.seen[end].len() {
            if u64::from(self.seen[end][number].least) < self.length {
                if budget.is_spent() {
                    return Stage::Labels { end, next: number };
                }
                budget.spend(self.read_label(source.labels, end, number));
            }
        }
        self.blocked = [i32::MAX; 8];
        if end == 0 { Stage::Labels { end: 1, next: 0 } } else { Stage::Lines { next: 0 } }
    }

    /// Returns the work done.
    #[inline(always)]
    fn read_label(&mut self, labels: &Labels, end: usize, number: usize) -> u64 {
        let access = self.seen[end][number];
        let (label, length) = (labels.label(access.corner), u64::from(access.length));
        if end == 0 {
            self.table.spread(label, number, access.length);
        } else if let Some(meeting) = self.table.meet(label, self.length.saturating_sub(length)) {
            let corners = [self.seen[0][meeting.start_corner].corner, access.corner];
            self.length = meeting.length + length;
            self.best = Some((Route::ViaHub { hub: meeting.hub, corners }, self.ends[1]));
        }
        1 + (label.len() / ENTRIES_PER_UNIT) as u64
    }

    fn try_lines(&mut self, source: Source<'_>, next: usize, budget: &mut Budget) -> Stage {
        let Source { view, labels, .. } = source;
        let ([start, goal], rule) = (self.ends, view.layer.rule);
        for next in next..self.seen[0].len() + usize::from(!self.line_failed) {
            let (from, to, access) = match self.seen[0].get(next) {
                Some(access) if u64::from(access.least) >= self.length => continue,
                Some(access) => (goal, labels.point(access.corner), access.length),
                None => (start, goal, 0),
            };
            if self.line.is_none() && !budget.take_unit() {
                return Stage::Lines { next };
            }
            let (length, elbow) = (u64::from(access) + line_length(rule, from, to), rule.elbow(from, to));
            let (dir, steps) = from.line_to(elbow);
            let is_from_goal = next < self.seen[0].len();
            if length >= self.length || is_from_goal && steps >= self.blocked[dir.index()] {
                continue;
            }
            let mut walk = self.line.take().unwrap_or(Line::new(from, elbow, to));
            match walk.is_clear(view.frame, budget, |from, dir: Dir, _| labels.allowed(view, from, dir)) {
                None => {
                    self.line = Some(walk);
                    return Stage::Lines { next };
                }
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

    /// `None` if no route was found.
    fn begin_unpacking(&mut self, source: Source<'_>) -> Option<Stage> {
        let ((route, goal), labels) = (self.best?, source.labels);
        self.points.clear();
        self.points.push(self.ends[0]);
        self.goal_half.clear();
        self.goal_half.push(goal);
        let (last_corner, stage) = match route {
            Route::Direct => return Some(Stage::Join),
            Route::OneTurn(corner) => {
                self.points.push(corner);
                (corner, Stage::Join)
            }
            Route::ViaHub { hub, corners: [first, last] } => {
                self.goal_place = labels.place_of(last, hub)?;
                (labels.point(last), Stage::Unpack { end: 0, place: labels.place_of(first, hub)? })
            }
        };
        // The last line is known to be clear as drawn from the goal, so its elbow must be spelt out.
        self.goal_half.push(source.view.layer.rule.elbow(goal, last_corner));
        Some(stage)
    }

    fn unpack(&mut self, labels: &Labels, end: usize, place: u32, budget: &mut Budget) -> Stage {
        let points = if end == 0 { &mut self.points } else { &mut self.goal_half };
        let (before, mut next) = (points.len(), Some(place));
        while let Some(place) = next.filter(|_| points.len() < before + 256) {
            next = labels.toward_hub(place, points);
        }
        budget.spend(1 + (points.len() - before) as u64 / 2);
        match next {
            Some(place) => Stage::Unpack { end, place },
            None if end == 0 => Stage::Unpack { end: 1, place: self.goal_place },
            None => Stage::Join,
        }
    }
}
