//! An explorer's path, and keeping it good as the map becomes known.
//!
//! Along an unseen wall, every step shows one more cell that blocks the path. A search to the goal at each step
//! would make a step cost as much as the goal is far. So a plan is checked only where the map has changed, and
//! takes a detour round what blocks it. Only when detours have made it too expensive is it thrown away.

use alloc::{vec, vec::Vec};

use crate::cost::Cost;
use crate::error::Result;
use crate::geom::{Dir, Frame, Pos};
use crate::map::{Fingerprint, Map, View};
use crate::path::{Cursor, Path, Waypoints};
use crate::search::{Outcome, Query};
use crate::sense::Fog;
use crate::work_count::count_work;

/// Detours may add one part in this many to the cost. The number of steps between whole searches then grows with
/// the length of the plan, as the cost of such a search does.
const SLACK: u64 = 8;
/// A detour joins the plan this many moves after the last fault. That is far enough not to bend back sharply, and
/// near enough for the quickest kind of search.
const DETOUR_OVERSHOOT: usize = 16;
/// With no more moves than this left, a whole search is about as quick as a detour, and gives the cheapest path.
const SHORT_PLAN: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub(super) cursor: Cursor,
    /// What the rest of the path seemed to cost from each cell, by the number of moves left there.
    to_go: Vec<u64>,
    /// What the last whole search found, less what has been walked. Unless the fog forgets, no path is cheaper.
    least: u64,
    /// Of the known map when the plan was last found good.
    checked: Fingerprint,
    /// How many links were known then.
    links: usize,
}

pub(super) enum Review {
    Good,
    /// A move is blocked or more expensive, and a detour may join the plan where this many moves are left.
    NeedsDetour(usize),
    NeedsSearch,
}

/// A straight part of a path, or one hop.
#[derive(Clone, Copy)]
struct Leg {
    from: Pos,
    to: Pos,
    /// `None` for a hop.
    dir: Option<Dir>,
    moves: usize,
}

impl Leg {
    /// The position after some of the moves.
    fn pos(self, frame: &Frame, made: usize) -> Pos {
        match self.dir {
            Some(dir) => frame.pos_of(frame.point(self.from).moved(dir, made as i32)),
            None if made == 0 => self.from,
            None => self.to,
        }
    }

    /// The cost of the move that follows `made` others, or `None` if it is not legal.
    fn cost(self, view: View<'_>, made: usize) -> Option<u64> {
        count_work(1);
        let (from, to) = (self.pos(view.frame, made), self.pos(view.frame, made + 1));
        let Some(dir) = self.dir else { return view.move_cost(from, to) };
        view.steps(from).contains(dir).then(|| view.step_cost(from, dir, to))
    }
}

/// The legs that lie ahead of a cursor, from the last to the first, each with the number of moves that follow it.
fn legs_backward(cursor: &Cursor) -> impl Iterator<Item = (Leg, usize)> {
    let (path, first) = (cursor.path(), cursor.next_waypoint_index());
    (first..path.waypoints.len()).rev().scan(0, move |following, index| {
        let start = if index == first { cursor.place() } else { path.place(index - 1) };
        let [from, to] = [path.frame.pos_unchecked(start), path.pos(index)];
        let line = (!path.hops_to(index)).then(|| path.frame.point(from).line_to(path.frame.point(to)));
        let leg =
            Leg { from, to, dir: line.map(|line| line.0), moves: line.map_or(1, |line| line.1 as usize) };
        *following += leg.moves;
        Some((leg, *following - leg.moves))
    })
}

impl Plan {
    /// `path` has just been found on `known`.
    pub(super) fn new(path: Path, known: &Map) -> Result<Self> {
        let (least, cursor, mut to_go) = (path.cost.0, path.into_cursor(), vec![0]);
        add_costs(&mut to_go, &cursor, known)?;
        Ok(Self { cursor, to_go, least, checked: known.fingerprint, links: known.links.len() })
    }

    pub(super) fn advance(&mut self) {
        self.cursor.advance();
        self.least = self.least.saturating_sub(self.move_cost(self.moves_left()));
        self.to_go.pop();
    }

    /// Looks whether what has been seen since speaks against the plan. Forgetting a wall never does.
    pub(super) fn review(&mut self, fog: &Fog) -> Review {
        let (known, path) = (fog.map(), self.cursor.path());
        let view = known.view(path.class).ok().filter(|view| *view.frame == path.frame);
        let Some(view) = view.filter(|_| !self.cursor.is_finished() && known.links.len() <= self.links)
        else {
            return Review::NeedsSearch;
        };
        let fault = if known.fingerprint == self.checked { None } else { self.last_fault(view, fog) };
        let Some(left) = fault else {
            (self.checked, self.links) = (known.fingerprint, known.links.len());
            return Review::Good;
        };
        let rejoin = left.checked_sub(DETOUR_OVERSHOOT).filter(|_| self.moves_left() > SHORT_PLAN);
        rejoin.map_or(Review::NeedsSearch, Review::NeedsDetour)
    }

    /// Takes the cheapest way to the cell with `left` moves left, and goes on from there as before. Returns `None`
    /// if the plan would then be too expensive.
    pub(super) fn with_detour(
        mut self,
        left: usize,
        known: &Map,
        find: impl FnOnce(&Query) -> Result<Outcome>,
    ) -> Result<Option<Self>> {
        let (frame, most) = (&known.frame, self.least.saturating_add(self.least / SLACK));
        let kept: Vec<_> =
            legs_backward(&self.cursor).take_while(|&(_, following)| following < left).collect();
        let (Some(&(leg, following)), Some(limit)) = (kept.last(), most.checked_sub(self.to_go[left])) else {
            return Ok(None);
        };
        let rejoin = frame.place(leg.pos(frame, following + leg.moves - left));
        let query = Query::new(self.cursor.place(), rejoin).class(self.cursor.path().class);
        let Outcome::Found(detour) = find(&query.max_cost(Cost(limit)))? else { return Ok(None) };

        let detour = detour.into_cursor();
        self.to_go.truncate(left + 1);
        add_costs(&mut self.to_go, &detour, known)?;
        let legs: Vec<_> = kept.into_iter().chain(legs_backward(&detour)).collect();
        let mut waypoints = Waypoints::default();
        waypoints.begin(frame.point(frame.pos_unchecked(detour.place())));
        legs.iter().rev().for_each(|(leg, _)| waypoints.move_to(frame.point(leg.to), leg.dir.is_none()));
        let (cost, class) = (Cost(self.to_go[self.moves_left()]), detour.path().class);
        let cursor =
            waypoints.into_path(Path { cost, ..Path::empty(class, *frame, known.fingerprint) }).into_cursor();
        Ok(Some(Self { cursor, checked: known.fingerprint, links: known.links.len(), ..self }))
    }

    /// How many moves follow the last one that is blocked or has become more expensive.
    fn last_fault(&self, view: View<'_>, fog: &Fog) -> Option<usize> {
        // A step moves by up to 2 in plane coordinates. It depends on the cells under the unit and beside those.
        let (edits, reach) = (fog.edits_since(self.checked), u64::from(view.layer.class.size));
        let safe_steps = |pos: Pos| {
            let gaps = edits.clone()?.map(|extent| view.frame.gap(pos, extent));
            gaps.map(|[across, down]| (across.max(down) / 2).saturating_sub(reach) as usize).min()
        };
        legs_backward(&self.cursor).find_map(|(leg, following)| {
            let mut passed = 0;
            while passed < leg.moves {
                let made = leg.moves - passed - 1;
                let safe = leg.dir.and_then(|_| safe_steps(leg.pos(view.frame, made))).unwrap_or(0);
                let left = following + passed;
                if safe == 0 && leg.cost(view, made).is_none_or(|cost| cost > self.move_cost(left + 1)) {
                    return Some(left);
                }
                passed += safe.max(1);
            }
            None
        })
    }

    fn moves_left(&self) -> usize {
        self.to_go.len() - 1
    }

    /// What the move from the cell with `left` moves left seemed to cost.
    fn move_cost(&self, left: usize) -> u64 {
        self.to_go[left] - self.to_go[left - 1]
    }
}

/// Adds the costs to go of a path that is legal on `known`, and that ends where `to_go` does.
fn add_costs(to_go: &mut Vec<u64>, cursor: &Cursor, known: &Map) -> Result<()> {
    let (view, mut total) = (known.view(cursor.path().class)?, to_go[to_go.len() - 1]);
    for (leg, _) in legs_backward(cursor) {
        to_go.extend((0..leg.moves).rev().map(|made| {
            let cost = leg.cost(view, made);
            debug_assert!(cost.is_some(), "a search finds only legal moves");
            total = total.saturating_add(cost.unwrap_or(0));
            total
        }));
    }
    Ok(())
}
