//! Finding some route by following walls, after Lumelsky and Stepanov's Bug2.
//!
//! The follower walks a fixed line to the goal. Where the line is blocked it follows the wall both ways at once,
//! until one of them meets the line again further on. The line must cross that same wall again to get to the
//! goal, so one does; and each meeting is further on, so the search ends.

use crate::budget::Budget;
use crate::cost::{Cost, SIDE};
use crate::geom::{Dir, DirSet, Frame, Metric, Place, Point, Pos};
use crate::map::{Rule, View};
use crate::search::engine::{Frontier, Node, NodeId, Progress, VIA_START};
use crate::search::event::{Event, EventKind, Observer};
use crate::search::expand::General;
use crate::search::goal::Targets;

/// The line to the goal: steps across sides in two directions, spread evenly.
#[derive(Clone, Copy, Debug)]
struct Course {
    start: Pos,
    legs: [(Dir, i32); 2],
}

impl Course {
    fn new(view: View<'_>, start: Pos, goal: Pos) -> Self {
        let (from, to) = (view.frame.point(start), view.frame.point(goal));
        let elbow = if view.layer.rule == Rule::Hex { Rule::Hex } else { Rule::Four }.elbow(from, to);
        Self { start, legs: [from.line_to(elbow), elbow.line_to(to)] }
    }

    fn point(&self, frame: &Frame, steps: i32) -> Point {
        let [(first, firsts), (second, seconds)] = self.legs;
        let total = i64::from(firsts + seconds).max(1);
        let taken = ((i64::from(steps) * i64::from(firsts) + total / 2) / total) as i32;
        frame.point(self.start).moved(first, taken).moved(second, steps - taken)
    }

    /// How far along the course `pos` is, if it is on it.
    fn steps_to(&self, frame: &Frame, pos: Pos) -> Option<i32> {
        let steps =
            (Metric::new(frame.shape, false).length(frame.gap(pos, frame.extent(self.start))) / SIDE) as i32;
        (steps <= self.legs[0].1 + self.legs[1].1 && self.point(frame, steps) == frame.point(pos))
            .then_some(steps)
    }
}

/// One of the two ways along a wall.
#[derive(Clone, Copy, Debug)]
struct Way {
    node: NodeId,
    /// The next step is the first open one on turning from here.
    from: Dir,
    /// 1 turns clockwise, and -1 the other way.
    hand: i8,
    /// Making this step again means that the way has gone full circle.
    first_step: Option<(Pos, Dir)>,
}

#[derive(Clone, Debug)]
pub(super) struct Follower {
    course: Course,
    /// The furthest node on the course, and how far along it is.
    node: NodeId,
    steps: i32,
    /// The way whose turn it is comes first.
    ways: [Option<Way>; 2],
}

impl Follower {
    pub(super) fn new(view: View<'_>, node: NodeId, start: Pos, goal: Pos) -> Self {
        Self { course: Course::new(view, start, goal), node, steps: 0, ways: [None; 2] }
    }

    pub(super) fn advance(
        &mut self,
        space: General<'_>,
        targets: &Targets,
        frontier: &mut Frontier,
        budget: &mut Budget,
        observer: &mut impl Observer<Place>,
    ) -> Progress {
        let (view, frame) = (space.view, space.view.frame);
        let joins = view.layer.rule.joins(true);
        while !budget.is_spent() {
            budget.spend(4);
            let node = self.ways[0].map_or(self.node, |way| way.node);
            let pos = frontier.nodes[node as usize].key.pos();
            if targets.contains(frame, pos) {
                return Progress::Reached(node);
            }
            if frontier.nodes[node as usize].g > space.limit {
                return Progress::Exhausted;
            }
            let open = DirSet(space.avoid.steps(view, pos).0 & joins.0);
            let Some(mut way) = self.ways[0] else {
                let (dir, _) = frame.point(pos).line_to(self.course.point(frame, self.steps + 1));
                if open.contains(dir) {
                    (self.node, self.steps) =
                        (step(view, targets, frontier, node, dir, observer), self.steps + 1);
                } else {
                    self.ways = self.ways_round(view, pos, dir, targets.likeliest());
                }
                continue;
            };

            let next =
                (1..=8).map(|eighths| way.from.turned(eighths * way.hand)).find(|&dir| open.contains(dir));
            let Some(dir) = next.filter(|&dir| way.first_step != Some((pos, dir))) else {
                return Progress::Exhausted;
            };
            way.first_step.get_or_insert((pos, dir));
            way.node = step(view, targets, frontier, node, dir, observer);
            way.from = match joins {
                // Steps may cross each other, so turn from the wall that was just passed.
                DirSet::ALL => dir.turned(-way.hand * (2 + i8::from(dir.is_diagonal()))),
                _ => dir.opposite(),
            };
            self.ways = match (self.course.steps_to(frame, frame.ahead(pos, dir)), self.ways[1]) {
                (Some(steps), _) if steps > self.steps => {
                    (self.node, self.steps) = (way.node, steps);
                    [None; 2]
                }
                (_, None) => [Some(way), None],
                (_, other) => [other, Some(way)],
            };
        }
        Progress::Pending
    }

    /// The ways round the wall that lies in `dir`, less one that the wall's borders rule out.
    ///
    /// Both ways trace the same outline, so even a wrong guess only makes the walk longer.
    fn ways_round(&self, view: View<'_>, pos: Pos, dir: Dir, goal: Pos) -> [Option<Way>; 2] {
        let frame = view.frame;
        let way = |hand: i8| Some(Way { node: self.node, from: dir, hand, first_step: None });
        let Some(wall) = frame.step(pos, dir).filter(|&wall| !view.is_open(wall)) else {
            return [way(1), way(-1)];
        };
        let (from, to) = (frame.cell(pos), frame.cell(goal));
        let ways = view.layer.areas.borders(frame, wall).ways_round((to.x - from.x, to.y - from.y));
        // Transposing mirrors the map.
        let right = if frame.transposed { -1 } else { 1 };
        match (ways.left, ways.right) {
            (true, false) => [way(-right), None],
            (false, true) => [way(right), None],
            _ => [way(1), way(-1)],
        }
    }
}

fn step(
    view: View<'_>,
    targets: &Targets,
    frontier: &mut Frontier,
    parent: NodeId,
    dir: Dir,
    observer: &mut impl Observer<Place>,
) -> NodeId {
    let (frame, from) = (view.frame, frontier.nodes[parent as usize]);
    let pos = frame.ahead(from.key.pos(), dir);
    let g = from.g.saturating_add(view.price(pos) * view.step_length(dir));
    frontier.expanded += 1;
    for kind in [EventKind::Opened, EventKind::Expanded, EventKind::Closed] {
        observer.see(|| {
            let event = Event {
                kind,
                node: pos,
                parent: Some(from.key.pos()),
                g: Cost(g),
                h: Cost(targets.heuristic.estimate(frame, pos)),
                floor: 0,
                parent_floor: 0,
            };
            event.map(|pos| frame.place(pos))
        });
    }
    frontier.record(Node::new(pos.into(), g, parent, VIA_START))
}
