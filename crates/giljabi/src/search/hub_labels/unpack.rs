//! Spelling out the route that a look-up has found: from each end to where they meet, and then the two together.

use super::source::Source;
use crate::budget::Budget;
use crate::geom::Point;
use crate::index::labels::Corner;
use crate::path::Waypoints;
use crate::search::line::Attempt;

const TURNS_PER_UNIT: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) enum Route {
    Direct,
    OneTurn(Point),
    ViaHub { hub: u32, corners: [Corner; 2] },
}

#[derive(Clone, Debug, Default)]
pub(super) struct Unpacking {
    /// From the start and from the goal. The first ends up as the whole path.
    pub(super) halves: [Waypoints; 2],
    /// Where each half has got to in the hub's tree, until it reaches the hub.
    places: [Option<u32>; 2],
    is_joined: bool,
}

impl Unpacking {
    /// `None` only if the labels are not what they should be.
    pub(super) fn begin(&mut self, source: Source<'_>, route: Route, ends: [Point; 2]) -> Option<()> {
        let Source { view, labels, .. } = source;
        let rule = view.layer.rule;
        self.places = match route {
            Route::ViaHub { hub, corners: [first, last] } => {
                [Some(labels.place_of(first, hub)?), Some(labels.place_of(last, hub)?)]
            }
            _ => [None; 2],
        };
        let firsts = self.places.map(|place| place.map(|place| labels.trees.turn(view.frame, place)));
        for (end, half) in self.halves.iter_mut().enumerate() {
            half.begin(ends[end]);
            // Each line is known to be clear only as drawn from its own end.
            let corner = match route {
                Route::Direct => ends[1],
                Route::OneTurn(corner) => corner,
                Route::ViaHub { corners, .. } => corners[end].point,
            };
            half.line_to(rule, corner);
            if let Some(first) = firsts[end] {
                half.line_to(rule, first);
            }
        }
        self.is_joined = false;
        Some(())
    }

    /// On success, the first half is the whole path. It fails only as `begin` does.
    pub(super) fn advance(&mut self, source: Source<'_>, budget: &mut Budget) -> Attempt {
        const AT_ONCE: usize = 64;
        for (Waypoints { points: half, .. }, cursor) in self.halves.iter_mut().zip(&mut self.places) {
            while let Some(place) = cursor {
                if budget.is_spent() {
                    return Attempt::Pending;
                }
                let before = half.len();
                half.resize(before + AT_ONCE, Point::default());
                let count = source.labels.trees.follow(source.view.frame, place, &mut half[before..]);
                half.truncate(before + count);
                budget.spend(1 + (count / TURNS_PER_UNIT) as u64);
                *cursor = cursor.filter(|_| count == AT_ONCE);
            }
        }
        let [path, Waypoints { points: rest, .. }] = &mut self.halves;
        if !core::mem::replace(&mut self.is_joined, true) {
            if path.points.last() != rest.pop().as_ref() {
                return Attempt::Failed;
            }
            rest.pop().into_iter().for_each(|next| path.straight_to(next));
        }
        while !rest.is_empty() {
            if budget.is_spent() {
                return Attempt::Pending;
            }
            let count = rest.len().min(1024);
            path.points.extend(rest.drain(rest.len() - count..).rev());
            budget.spend(count as u64 / 16);
        }
        Attempt::Succeeded
    }
}
