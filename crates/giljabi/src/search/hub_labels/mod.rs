//! Answering from hub labels, with no search.
//!
//! The shortest path is one line; or it turns at just one of the corners that the start sees; or it runs from one
//! of those, through a hub, to one that the goal sees.

mod hub_table;
mod source;
mod unpack;

use alloc::vec::Vec;

use hub_table::HubTable;
pub(crate) use source::Source;
use unpack::{Route, Unpacking};

use super::goal::Targets;
use super::line::{Attempt, Line};
use crate::budget::Budget;
use crate::cost::SIDE;
use crate::geom::{Dir, Point};
use crate::index::labels::{Corner, Cursor, EXACT_UP_TO, Labels, line_length};
use crate::map::Rule;
use crate::path::Waypoints;

const ENTRIES_PER_UNIT: usize = 10;

#[derive(Clone, Copy, Debug)]
struct Access {
    corner: Corner,
    length: u32,
    /// No path between the ends by way of this corner is shorter.
    least: u32,
}

#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    /// Taking up the next goal.
    #[default]
    Goal,
    /// Listing the corners that the start (0) and the goal (1) see, from this one of their eight sweeps on.
    Sight {
        sweep: usize,
    },
    /// Reading the labels of one end's corners, from this one on. The likeliest of each has been read, for a bound.
    Labels {
        end: usize,
        next: usize,
    },
    /// Trying lines from the goal to the start's corners, from this one on, then from the start.
    Lines {
        next: usize,
    },
    Unpack,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Lookup {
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
    /// A path that is sure to cost more is not unpacked.
    limit: u64,
    unpacking: Unpacking,
}

impl Lookup {
    /// With more goals than this, a search is quicker.
    pub(crate) const MOST_GOALS: usize = 16;

    pub(crate) fn begin(&mut self, start: Point, line_failed: bool, limit: u64) {
        (self.stage, self.ends[0], self.goals_taken, self.line_failed) = (Stage::Goal, start, 0, line_failed);
        (self.line, self.best, self.length, self.limit) = (None, None, EXACT_UP_TO, limit);
    }

    /// After a failure, whether the reason is that the shortest path costs more than the limit.
    pub(crate) fn is_too_far(&self, labels: &Labels) -> bool {
        matches!(self.stage, Stage::Goal) && self.passes_limit(labels)
    }

    fn passes_limit(&self, labels: &Labels) -> bool {
        // The labels round a diagonal down, so a path costs at least this.
        let side = line_length(Rule::Four, Point::default(), Point { u: 1, v: 0 });
        let least = u128::from(self.length) * u128::from(SIDE) * u128::from(labels.price);
        self.best.is_some() && least > u128::from(self.limit) * u128::from(side)
    }

    pub(crate) fn path(&self) -> &[Point] {
        &self.unpacking.halves[0].points
    }

    /// For its owner to put another path in.
    pub(crate) fn path_mut(&mut self) -> &mut Waypoints {
        &mut self.unpacking.halves[0]
    }

    /// On success, `path` holds the shortest path on the baked map. A path that is too long for the labels to
    /// measure exactly is not found.
    pub(crate) fn advance(&mut self, source: Source<'_>, targets: &Targets, budget: &mut Budget) -> Attempt {
        let Source { view, boards, labels, .. } = source;
        while !budget.is_spent() {
            self.stage = match self.stage {
                Stage::Goal => {
                    let Some(&goal) = targets.cells().get(self.goals_taken) else {
                        if self.passes_limit(labels) {
                            return Attempt::Failed;
                        }
                        let begin = |(route, goal)| self.unpacking.begin(source, route, [self.ends[0], goal]);
                        let Some(()) = self.best.and_then(begin) else { return Attempt::Failed };
                        self.stage = Stage::Unpack;
                        continue;
                    };
                    self.goals_taken += 1;
                    budget.spend(16);
                    self.ends[1] = view.frame.point(goal);
                    self.seen.iter_mut().for_each(Vec::clear);
                    self.cursors = labels.sightings.begin(boards, self.ends, view.layer.rule.swept());
                    Stage::Sight { sweep: 0 }
                }
                Stage::Sight { sweep: 8 } if self.seen[0].len() > HubTable::MOST_CORNERS => {
                    return Attempt::Failed;
                }
                Stage::Sight { sweep: 8 } => self.begin_labels(source, budget),
                Stage::Sight { sweep } => self.sight(source, sweep, budget),
                Stage::Labels { end, next } => self.read_labels(source, end, next, budget),
                Stage::Lines { next } => self.try_lines(source, next, budget),
                Stage::Unpack => return self.unpacking.advance(source, budget),
            };
        }
        Attempt::Pending
    }

    fn sight(&mut self, source: Source<'_>, mut sweep: usize, budget: &mut Budget) -> Stage {
        let (labels, rule) = (source.labels, source.view.layer.rule);
        while sweep < 8 && !budget.is_spent() {
            let (from, seen, cursor) =
                (self.ends[sweep / 4], &mut self.seen[sweep / 4], &mut self.cursors[sweep / 4][sweep % 4]);
            let (other, before) = (self.ends[1 - sweep / 4], seen.len());
            let rest = labels.sightings.read_sweep(*cursor, 128, |number| {
                let corner = labels.corner(number);
                let [length, onward] =
                    [from, other].map(|end| line_length(rule, end, corner.point).min(EXACT_UP_TO) as u32);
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
        // For each end: the distance to its farthest corner, and the likeliest corner below its `least`.
        let (mut farthest, mut likeliest) = ([0; 2], [u64::MAX; 2]);
        for (end, seen) in self.seen.iter().enumerate() {
            for (number, access) in (0..).zip(seen) {
                farthest[end] = u64::from(access.length).max(farthest[end]);
                likeliest[end] = (u64::from(access.least) << 32 | number).min(likeliest[end]);
                source.labels.prefetch(access.corner);
            }
        }
        let apart = line_length(source.view.layer.rule, self.ends[0], self.ends[1]);
        self.table.reset(source.labels.hubs_spanning(apart.saturating_sub(farthest[0] + farthest[1])));
        budget.spend(8);
        for (end, likeliest) in likeliest.into_iter().enumerate() {
            if !self.seen[end].is_empty() {
                self.seen[end].swap(0, likeliest as u32 as usize);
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
        let boards = Some(source.boards).filter(|_| source.is_current);
        let ([start, goal], rule) = (self.ends, view.layer.rule);
        for next in next..self.seen[0].len() + usize::from(!self.line_failed) {
            let (from, to, access) = match self.seen[0].get(next) {
                Some(access) if u64::from(access.least) >= self.length => continue,
                Some(access) => (goal, access.corner.point, access.length),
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
            let line = Line::new(from, elbow, to);
            if boards.is_some_and(|boards| line.ends_behind_a_wall(boards)) {
                continue;
            }
            let mut walk = self.line.take().unwrap_or(line);
            match walk.walk(view.frame, boards, budget, |from, dir: Dir, _| labels.allowed(view, from, dir)) {
                Attempt::Pending => {
                    self.line = Some(walk);
                    return Stage::Lines { next };
                }
                Attempt::Succeeded => {
                    self.length = length;
                    self.best = Some((if is_from_goal { Route::OneTurn(to) } else { Route::Direct }, goal));
                }
                Attempt::Failed => {
                    let (_, walked) = from.line_to(walk.reached());
                    if walked < steps {
                        self.blocked[dir.index()] = walked + 1;
                    }
                }
            }
        }
        Stage::Goal
    }
}
