//! The search for the shortest line between one start and one goal that are in the same region.

use alloc::vec::Vec;
use core::ops::Range;

use super::corners::{Corners, START};
use super::inspection::Inspection;
use super::plane::{End, Plane};
use super::sightlines::{Bearings, Sightlines};
use super::spot::{Fine, Spot};
use super::sweep::{Horizon, Sweep};
use crate::budget::Budget;
use crate::cost::SIDE;
use crate::geom::Frame;
use crate::search::{
    EventKind, Frontier, Key, NO_NODE, Node, NodeId, Observer, Space, Spread, Table, VIA_START,
};

/// Added to each straight piece, so that rounding never makes two pieces in line shorter than one.
const BEND: u64 = 2;

/// The first attempt looks only at routes up to twice the straight line and this much, so that a short journey
/// does not sweep all that can be seen of a large map.
const FIRST_DETOUR: u64 = 32 * SIDE;
/// Each further attempt allows this many times the length.
const WIDENING: u64 = 8;

/// The baked lines that one piece of work follows.
const LINES_A_PIECE: usize = 128;

#[derive(Clone, Debug, Default)]
enum Stage {
    /// Is the straight line clear?
    Straight(Inspection),
    /// Noting the corners from which the goal can be seen.
    Exits,
    /// Opening the successors of a node.
    Expand(NodeId),
    /// The same from a bake, with the lines that are left.
    Follow(NodeId, Range<usize>),
    #[default]
    Choose,
    /// Following the parents from this node.
    Trace(NodeId),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Journey {
    stage: Stage,
    pub(super) start: End,
    pub(super) goal: End,
    /// Only a route shorter than this is wanted.
    limit: u64,
    /// The same for the present attempt, which lowers it as it finds routes.
    bound: u64,
    /// The last corner of the best route so far.
    best: NodeId,
    sweep: Sweep,
    exits: Table,
    bearings: Bearings,
    pub(super) frontier: Frontier,
    /// The route that was found, from the goal back to the start.
    pub(super) places: Vec<Fine>,
    pub(super) length: u64,
}

impl Journey {
    pub(super) fn begin(&mut self, start: End, goal: End, limit: u64) {
        (self.start, self.goal, self.limit) = (start, goal, limit);
        self.places.clear();
        self.places.extend([goal.at, start.at]);
        self.places.dedup();
        self.length = (goal.at - start.at).length();
        self.stage = Stage::Straight(Inspection::default());
    }

    /// Whether there is a route within the limit, or `None` if the budget ran out. With a bake, the route is
    /// one on the map as it was baked.
    pub(super) fn advance(
        &mut self,
        frame: &Frame,
        plane: Plane<'_>,
        baked: Option<&Sightlines>,
        budget: &mut Budget,
        observer: &mut impl Observer<Spot>,
    ) -> Option<bool> {
        let plane = baked.map_or(plane, Sightlines::plane);
        let mut corners =
            Corners { frame, start: self.start.at, goal: self.goal.at, baked, bearings: self.bearings };
        while !budget.is_spent() {
            match &mut self.stage {
                Stage::Straight(inspection) => {
                    if inspection.advance(
                        plane,
                        [self.goal.within(plane), self.start.within(plane)],
                        &self.places,
                        budget,
                    )? {
                        return Some(true);
                    }
                    self.attempt(plane, 2 * self.length + FIRST_DETOUR);
                }
                Stage::Exits if self.sweep.is_done() => {
                    corners.bearings = self.bearings;
                    self.set_out(&corners, observer);
                }
                Stage::Exits => budget.spend(self.note_exits(&corners, plane)),
                Stage::Follow(id, lines) => {
                    let (id, piece) = (*id, lines.start..lines.end.min(lines.start + LINES_A_PIECE));
                    lines.start = piece.end;
                    let is_last = lines.start == lines.end;
                    budget.spend(piece.len() as u64);
                    self.follow(&corners, id, baked.map_or(&[], |baked| &baked.fans.ends[piece]), observer);
                    if is_last {
                        self.close(&corners, id, observer);
                    }
                }
                &mut Stage::Expand(id) => budget.spend(self.expand(&corners, plane, id, observer)),
                Stage::Choose => {
                    budget.spend(1);
                    match self.frontier.pop() {
                        Some(id) => self.visit(&corners, plane, id, observer),
                        None if self.best != NO_NODE => {
                            self.places.truncate(1);
                            (self.stage, self.length) = (Stage::Trace(self.best), 0);
                        }
                        None if self.bound == self.limit => return Some(false),
                        None => self.attempt(plane, self.bound.saturating_mul(WIDENING)),
                    }
                }
                Stage::Trace(NO_NODE) => return Some(true),
                &mut Stage::Trace(id) => {
                    budget.spend(1);
                    let node = self.frontier.nodes[id as usize];
                    self.extend_route(corners.at(node.key));
                    self.stage = Stage::Trace(node.parent);
                }
            }
        }
        None
    }

    fn attempt(&mut self, plane: Plane<'_>, bound: u64) {
        (self.bound, self.best) = (bound.min(self.limit), NO_NODE);
        self.exits.clear();
        self.bearings = Bearings::default();
        self.sweep.look_from(&self.goal.within(plane), Horizon { focus: self.start.at, length: self.bound });
        self.stage = Stage::Exits;
    }

    fn note_exits(&mut self, corners: &Corners<'_>, plane: Plane<'_>) -> u64 {
        self.sweep.advance::<false>(plane, |corner| {
            let Some(key) = corners.key(corner) else { return };
            *self.exits.entry(key, Spread::Scattered) = 1;
            if let Some(baked) = corners.baked {
                let length = (corners.goal - corner.into()).length();
                baked.landmarks.add_exit(&mut self.bearings, key.0 as u32, length);
            }
        })
    }

    fn set_out(&mut self, corners: &Corners<'_>, observer: &mut impl Observer<Spot>) {
        self.frontier.prepare(corners, START, SIDE);
        self.frontier.limit(self.bound);
        self.frontier.open(corners, Node::new(START, 0, NO_NODE, VIA_START), observer);
        self.stage = Stage::Choose;
    }

    /// Begins to expand a node, unless nothing better can lie that way.
    #[inline]
    fn visit(
        &mut self,
        corners: &Corners<'_>,
        plane: Plane<'_>,
        id: NodeId,
        observer: &mut impl Observer<Spot>,
    ) {
        let node = self.frontier.nodes[id as usize];
        if node.superseded || node.g.saturating_add(corners.estimate(node.key)) >= self.bound {
            return;
        }
        self.frontier.expanded += 1;
        observer.see(|| self.frontier.event(corners, EventKind::Expanded, id));
        self.stage = Stage::Expand(id);
        let here = corners.at(node.key);
        let horizon = Horizon { focus: self.goal.at, length: self.bound - node.g };
        self.sweep.reset(here, horizon);
        if node.key == START {
            self.sweep.look_from(&self.start.within(plane), horizon);
        } else if self.exits.get(node.key, Spread::Scattered) != 0 {
            (self.best, self.bound) = (id, node.g + (self.goal.at - here).length());
            self.frontier.limit(self.bound);
        } else {
            let arrival = here - corners.at(self.frontier.nodes[node.parent as usize].key);
            match (plane.corner(here.cell()).onward(arrival), corners.baked) {
                (Some(cone), Some(baked)) => {
                    self.stage =
                        Stage::Follow(id, baked.fans.within(&baked.corners, node.key.0 as u32, cone));
                }
                (Some(cone), None) => self.sweep.look(cone),
                (None, _) => {}
            }
        }
    }

    /// Opens some of a node's successors, and returns the work done.
    #[inline]
    fn expand(
        &mut self,
        corners: &Corners<'_>,
        plane: Plane<'_>,
        id: NodeId,
        observer: &mut impl Observer<Spot>,
    ) -> u64 {
        let Node { key, g, .. } = self.frontier.nodes[id as usize];
        let here = corners.at(key);
        let work = self.sweep.advance::<false>(plane, |corner| {
            if let Some(key) = corners.key(corner) {
                self.frontier.open(corners, successor(id, g, key, Fine::from(corner) - here), observer);
            }
        });
        if self.sweep.is_done() {
            self.close(corners, id, observer);
        }
        work
    }

    #[inline]
    fn follow(
        &mut self,
        corners: &Corners<'_>,
        id: NodeId,
        ends: &[u32],
        observer: &mut impl Observer<Spot>,
    ) {
        let Node { key, g, .. } = self.frontier.nodes[id as usize];
        let here = corners.at(key);
        for key in ends.iter().map(|&end| Key(end.into())) {
            self.frontier.open(corners, successor(id, g, key, corners.at(key) - here), observer);
        }
    }

    fn close(&mut self, corners: &Corners<'_>, id: NodeId, observer: &mut impl Observer<Spot>) {
        observer.see(|| self.frontier.event(corners, EventKind::Closed, id));
        self.stage = Stage::Choose;
    }

    /// Adds a place to the route, dropping the one before it if the line does not bend there.
    fn extend_route(&mut self, place: Fine) {
        if let [.., before, last] = self.places[..]
            && (last - before).cross(place - last) == 0
        {
            self.length -= (last - before).length();
            self.places.pop();
        }
        self.length += self.places.last().map_or(0, |&last| (place - last).length());
        self.places.push(place);
    }
}

#[inline(always)]
fn successor(parent: NodeId, g: u64, key: Key, line: Fine) -> Node {
    Node::new(key, g.saturating_add(line.length() + BEND), parent, VIA_START)
}
