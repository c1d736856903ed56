//! Whether a building would part two cells, worked out beside the map.
//!
//! Every piece that a region would break into borders the building. So floods set out together from the cells
//! round it, and merge as they meet. One that runs dry is a closed piece. Once only one is left running it must be
//! the rest of the region, which need not be visited. The links then say which pieces lead to which.

use alloc::collections::{BTreeSet, VecDeque};
use alloc::{vec, vec::Vec};

use super::marks::Marks;
use crate::error::{Result, check_count};
use crate::geom::Place;
use crate::geom::{DirSet, Pos};
use crate::map::areas::AreaId;
use crate::map::union_find::{join, root};
use crate::map::{ClassId, Map, View};

/// The mark of a position at which the unit would overlap the building. Any other is a flood's number plus one.
const COVERED: u32 = u32::MAX;

impl Map {
    /// The most cells that a building may have in [`Map::would_cut`].
    pub const MAX_BUILDING_CELLS: usize = 1 << 20;

    /// Returns whether blocking the cells of `building` would leave a unit of `class` with no path from
    /// `from` to `to`. A tower defence game can call this before it lets the player build.
    ///
    /// The result is also `true` if the building covers `from` or `to`, or if there is already no path.
    ///
    /// The map is not changed. The search spreads outward from the sides of the building. It stops when the
    /// sides meet again, or when all but one of them turn out to be enclosed. On open ground, the time taken
    /// therefore does not depend on the distance between `from` and `to`. If the class meets [edges](crate::Edge), the
    /// search spreads from `from` and `to` instead.
    ///
    /// ```
    /// use giljabi::{ClassId, Map, Rect};
    /// let map: Map = "..#..\n.....\n.....".parse()?;
    /// assert!(!map.would_cut(ClassId::DEFAULT, [(2, 1)], (0, 0), (4, 0))?);
    /// assert!(map.would_cut(ClassId::DEFAULT, Rect::new((2, 1), (1, 2)).cells(), (0, 0), (4, 0))?);
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    ///
    /// # Errors
    /// A cell is outside the map, the building has too many cells, or the class is unknown.
    #[doc(alias = "would_block", alias = "can_build")]
    pub fn would_cut(
        &self,
        class: ClassId,
        building: impl IntoIterator<Item = impl Into<Place>>,
        from: impl Into<Place>,
        to: impl Into<Place>,
    ) -> Result<bool> {
        let view = self.view(class)?;
        let (from, to) = (self.frame.pos(from)?, self.frame.pos(to)?);
        let mut site = Site { view, marks: Marks::new(view.frame), parents: Vec::new(), waiting: Vec::new() };
        let mut covered = Vec::new();
        for (count, cell) in (1..).zip(building) {
            check_count("cells of a building", count, Self::MAX_BUILDING_CELLS)?;
            for place in view.places_covering(self.frame.pos(cell)?) {
                if site.is_free(place) {
                    site.marks.set(place, COVERED);
                    covered.push((view.area(place), place));
                }
            }
        }
        let (leads, start, goal) = (|a, b| view.layer.crossings.leads(a, b), view.area(from), view.area(to));
        if !(site.is_free(from) && site.is_free(to) && leads(start, goal)) {
            return Ok(true);
        }
        if view.has_edges() {
            return Ok(!site.floods_to(from, to));
        }
        covered.retain(|&(region, _)| leads(start, region) && leads(region, goal));
        covered.sort_unstable();
        for places in covered.chunk_by(|a, b| a.0 == b.0) {
            site.split_region(places.iter().map(|place| place.1));
        }
        Ok(!covered.is_empty() && !site.leads(from, to))
    }
}

/// Cells that a unit could still walk between with no link.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Piece {
    Closed { flood: usize },
    RestOf(AreaId),
}

/// A map with a building on it.
struct Site<'a> {
    view: View<'a>,
    marks: Marks,
    /// The floods that have merged, as disjoint sets.
    parents: Vec<u32>,
    /// For each flood that stands for those merged with it, how many of their cells are still to be spread from.
    waiting: Vec<u32>,
}

impl Site<'_> {
    fn is_free(&self, pos: Pos) -> bool {
        self.view.is_open(pos) && self.marks.get(pos) != COVERED
    }

    /// Whether moves still lead from `from` to `to`. Edges may be one-way, so pieces would not tell.
    ///
    /// It floods from both ends in turn, and so ends when the smaller side runs dry.
    fn floods_to(&mut self, from: Pos, to: Pos) -> bool {
        let (view, mut queues) = (self.view, [from, to].map(|end| VecDeque::from([end])));
        self.marks.set(from, 1);
        self.marks.set(to, 2);
        for side in [0, 1].into_iter().cycle().take_while(|_| from != to) {
            let Some(pos) = queues[side].pop_front() else { return false };
            let dirs = if side == 0 { view.steps(pos) } else { view.steps_into(pos) };
            let steps =
                DirSet(dirs.0 & view.layer.rule.joins(true).0).filter_map(|dir| view.frame.step(pos, dir));
            for next in steps.chain(view.hops(pos, side == 1).map(|hop| hop.far)) {
                match self.marks.get(next) {
                    0 => {
                        self.marks.set(next, side as u32 + 1);
                        queues[side].push_back(next);
                    }
                    mark if mark == 2 - side as u32 => return true,
                    _ => {}
                }
            }
        }
        true
    }

    /// Finds the closed pieces of the region that loses the positions `covered`.
    fn split_region(&mut self, covered: impl Iterator<Item = Pos>) {
        let view = self.view;
        let joined = |pos: Pos| {
            let open = view.layer.open_neighbours(view.frame.index(pos));
            DirSet(open.0 & view.layer.rule.joins(true).0).filter_map(move |dir| view.frame.step(pos, dir))
        };
        let mut queue = VecDeque::new();
        for pos in covered.flat_map(joined) {
            if self.marks.get(pos) == 0 {
                self.parents.push(self.parents.len() as u32);
                self.marks.set(pos, self.parents.len() as u32);
                self.waiting.push(1);
                queue.push_back(pos);
            }
        }
        let mut running = queue.len();
        while let Some(pos) = queue.pop_front().filter(|_| running > 1) {
            let mark = self.marks.get(pos);
            let mut flood = root(&mut self.parents, mark as usize - 1);
            for next in joined(pos) {
                match self.marks.get(next) {
                    0 => {
                        self.marks.set(next, flood as u32 + 1);
                        self.waiting[flood] += 1;
                        queue.push_back(next);
                    }
                    met if met == COVERED || met == mark => {}
                    met => {
                        if let Some((kept, merged)) = join(&mut self.parents, flood, met as usize - 1) {
                            self.waiting[kept] += self.waiting[merged];
                            (flood, running) = (kept, running - 1);
                        }
                    }
                }
            }
            self.waiting[flood] -= 1;
            running -= usize::from(self.waiting[flood] == 0);
        }
    }

    /// `None` where the unit could not stand.
    fn piece(&mut self, pos: Pos) -> Option<Piece> {
        let mark = self.is_free(pos).then(|| self.marks.get(pos))?;
        let flood = mark.checked_sub(1).map(|flood| root(&mut self.parents, flood as usize));
        let closed = flood.filter(|&flood| self.waiting[flood] == 0);
        Some(closed.map_or(Piece::RestOf(self.view.area(pos)), |flood| Piece::Closed { flood }))
    }

    fn leads(&mut self, from: Pos, to: Pos) -> bool {
        let (Some(from), Some(to)) = (self.piece(from), self.piece(to)) else { return false };
        if from == to {
            return true;
        }
        let view = self.view;
        let hops = view.links.iter().filter(|hop| hop.classes.contains(view.layer.id));
        let mut links: Vec<_> =
            hops.filter_map(|hop| Some((self.piece(hop.near)?, self.piece(hop.far)?))).collect();
        links.sort_unstable();
        let (mut seen, mut waiting) = (BTreeSet::from([from]), vec![from]);
        while let Some(piece) = waiting.pop() {
            let onward = links[links.partition_point(|link| link.0 < piece)..].iter();
            waiting.extend(
                onward
                    .take_while(|link| link.0 == piece)
                    .map(|link| link.1)
                    .filter(|&next| seen.insert(next)),
            );
        }
        seen.contains(&to)
    }
}
