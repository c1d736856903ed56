//! The cells that every route between two others must cross.
//!
//! They all lie on any one route. Walking along it, a cell is one of them unless a detour from an earlier cell
//! rejoins the route beyond it. Each cell off the route needs visiting once, from the earliest that leads to it.

use alloc::{vec, vec::Vec};

use super::marks::Marks;
use crate::error::{Error, Result};
use crate::geom::Place;
use crate::geom::{Cell, Pos};
use crate::map::{ClassId, Map, View};

impl Map {
    /// Returns the cells that a unit of `class` must visit on every path from `from` to `to`, in the order in
    /// which it reaches them. `from` and `to` are not included. Use these cells as intermediate goals, or as
    /// places for guards.
    ///
    /// A door that is two cells wide has no choke point, because the unit can use either cell. The time taken
    /// is proportional to the number of cells that can be reached from `from`.
    ///
    /// ```
    /// use giljabi::{ClassId, Map};
    /// let map: Map = "..#..\n.....\n..#..".parse()?;
    /// assert_eq!(map.choke_points(ClassId::DEFAULT, (0, 0), (4, 0))?, [(1, 1), (2, 1), (3, 1)]);
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    ///
    /// # Errors
    /// A cell is outside the map, the class is unknown, or there is no path, as for [`Map::path`].
    #[doc(alias = "bottleneck", alias = "articulation")]
    pub fn choke_points(
        &self,
        class: ClassId,
        from: impl Into<Place>,
        to: impl Into<Place>,
    ) -> Result<Vec<Cell>> {
        Ok(self.choke_places(class, from, to)?.into_iter().map(|place| place.cell).collect())
    }

    /// Works like [`Map::choke_points`], but gives each cell with its floor.
    ///
    /// # Errors
    /// The same as for [`Map::choke_points`].
    pub fn choke_places(
        &self,
        class: ClassId,
        from: impl Into<Place>,
        to: impl Into<Place>,
    ) -> Result<Vec<Place>> {
        let view = self.view(class)?;
        let (from, to) = (self.frame.pos(from)?, self.frame.pos(to)?);
        if !view.is_open(from) {
            return Err(Error::StartBlocked);
        }
        if !view.is_open(to) {
            return Err(Error::GoalBlocked);
        }
        let route = any_route(view, from, to).ok_or(Error::Unreachable)?;
        Ok(unavoidable(view, &route).into_iter().map(|pos| self.frame.place(pos)).collect())
    }
}

#[inline]
fn for_each_move(view: View<'_>, pos: Pos, mut visit: impl FnMut(Pos)) {
    view.steps(pos).filter_map(|dir| view.frame.step(pos, dir)).for_each(&mut visit);
    view.hops(pos, false).for_each(|hop| visit(hop.far));
}

/// Breadth first, which unlike a search by cost is linear and cannot overflow.
fn any_route(view: View<'_>, from: Pos, to: Pos) -> Option<Vec<Pos>> {
    if !view.layer.crossings.leads(view.area(from), view.area(to)) {
        return None;
    }
    // A cell's mark is its parent's place in `found`, counted from 1.
    let (mut parents, mut found, mut expanded) = (Marks::new(view.frame), vec![from], 0);
    parents.set(from, 1);
    while parents.get(to) == 0 {
        let pos = *found.get(expanded)?;
        expanded += 1;
        for_each_move(view, pos, |next| {
            if parents.get(next) == 0 {
                parents.set(next, expanded as u32);
                found.push(next);
            }
        });
    }
    let parent = |&pos: &Pos| (pos != from).then(|| found[parents.get(pos) as usize - 1]);
    let mut route: Vec<Pos> = core::iter::successors(Some(to), parent).collect();
    route.reverse();
    Some(route)
}

fn unavoidable(view: View<'_>, route: &[Pos]) -> Vec<Pos> {
    // A cell of the route is marked with its place, counted from 1. Any other that is seen passes for the start.
    let mut places = Marks::new(view.frame);
    (1..).zip(route).for_each(|(place, &pos)| places.set(pos, place));
    let (mut chokes, mut waiting, mut farthest, end) = (Vec::new(), Vec::new(), 0, route.len() as u32);
    for (place, &pos) in (1..end).zip(route) {
        if place == farthest {
            chokes.push(pos);
        }
        waiting.push(pos);
        while let Some(pos) = waiting.pop().filter(|_| farthest < end) {
            for_each_move(view, pos, |next| match places.get(next) {
                0 => {
                    places.set(next, 1);
                    waiting.push(next);
                }
                place => farthest = farthest.max(place),
            });
        }
    }
    chokes
}
