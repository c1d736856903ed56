//! The map as one class sees it, with that class's indexes.

use alloc::{boxed::Box, vec, vec::Vec};

use super::areas::{Areas, Ground};
use super::attachment::Attachment;
use super::bits::Bits;
use super::boards::Boards;
use super::class::{Class, ClassId, Rule};
use super::crossings::{Crossings, Ends};
use super::edges::{Edges, StepTable, Toll};
use super::links::Links;
use super::prices::Prices;
use super::tiles::Terrain;
use crate::cost::{DIAGONAL, SIDE};
use crate::geom::{Dir, DirSet, Frame, Pos, Shape, Window};

/// For each set of open neighbours, how many corners it adds to block the cell between them.
static CORNERS_ADDED: [i8; 256] = {
    let (mut added, mut entry) = ([0; 256], 0);
    while entry < 4 * 256 {
        // The three other cells of one of the four squares that the cell is in.
        added[entry / 4] += match ((entry / 4) as u8).rotate_right(2 * (entry % 4) as u32) & 7 {
            7 => 1,
            3 | 5 | 6 => -1,
            _ => 0,
        };
        entry += 1;
    }
    added
};

/// What a class's indexes are made from.
#[derive(Clone, Copy)]
pub(super) struct Contents<'a> {
    pub(super) frame: &'a Frame,
    pub(super) terrain: &'a [Terrain],
    pub(super) census: &'a [u32; 256],
    pub(super) links: &'a Links,
    pub(super) edges: &'a Edges,
}

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub(crate) id: ClassId,
    pub(crate) class: Class,
    pub(crate) rule: Rule,
    /// The length of a step in an odd direction.
    pub(crate) diagonal: u64,
    /// Each terrain's cost, with 0 for forbidden.
    pub(crate) costs: [u16; 256],
    /// The least cost of the passable terrains now on the map, and of the edges that have a fixed cost.
    pub(crate) cheapest: u16,
    /// Whether all terrains cost that, and there are no edges.
    pub(crate) uniform: bool,
    pub(crate) prices: Prices,
    /// How many squares of 2×2 cells have just one blocked cell. JPS makes about one node for each that it comes to.
    pub(crate) corners: u32,
    /// The cells at which the whole unit fits.
    pub(crate) open: Bits,
    /// For each cell, the directions in which its neighbour is open.
    neighbours: Vec<u8>,
    /// For each cell, the dearest terrain under a unit there. Empty for a unit of one cell.
    dearest: Vec<Terrain>,
    /// Absent while no edge applies to the class.
    pub(crate) step_table: Option<Box<StepTable>>,
    /// Absent where jump search cannot work.
    pub(crate) boards: Option<Boards>,
    pub(crate) areas: Areas,
    pub(crate) crossings: Crossings,
    pub(crate) attachment: Option<Attachment>,
}

impl Layer {
    /// Past this share of the map, working out every stop bit again beats going cell by cell.
    const BULK_EDIT_SHARE: usize = 64;

    pub(super) fn new(id: ClassId, class: Class, contents: Contents<'_>) -> Self {
        let frame = contents.frame;
        let rule = Rule::new(frame.shape, class.moves);
        let cells = frame.cell_count();
        let mut layer = Self {
            id,
            rule,
            diagonal: if frame.shape == Shape::Hex || class.has_unit_diagonals { SIDE } else { DIAGONAL },
            step_table: None,
            costs: class.cost_table(),
            cheapest: 1,
            uniform: true,
            prices: Prices::default(),
            corners: 0,
            open: Bits::new(cells),
            neighbours: vec![0; cells],
            dearest: vec![Terrain::WALL; if class.size > 1 { cells } else { 0 }],
            boards: (frame.shape != Shape::Hex && !frame.wraps() && !class.has_unit_diagonals)
                .then(|| Boards::new(frame, rule)),
            areas: Areas::new(frame, rule),
            crossings: Crossings::default(),
            attachment: None,
            class,
        };
        layer.survey_costs(contents.census);
        layer.repair(contents, (0..frame.floors).map(|floor| frame.floor_window(floor)));
        let tolls = contents
            .edges
            .tolls_for(id)
            .inspect(|&(key, toll)| layer.note_toll(frame, key, Toll::FREE, toll));
        let starts: Vec<Pos> = tolls.map(|(key, _)| key.pos).collect();
        layer.repair_edges(contents, &starts);
        layer
    }

    /// The terrain that a unit pays for at each cell.
    #[inline]
    pub(crate) fn ground<'a>(&'a self, terrain: &'a [Terrain]) -> &'a [Terrain] {
        if self.dearest.is_empty() { terrain } else { &self.dearest }
    }

    /// The legal steps from a cell, whether or not it is open itself.
    #[inline]
    pub(crate) fn steps(&self, index: usize) -> DirSet {
        let dirs = self.rule.steps(self.open_neighbours(index));
        self.step_table.as_ref().map_or(dirs, |table| DirSet(dirs.0 & !table.closed(index).0))
    }

    #[inline]
    pub(crate) fn open_neighbours(&self, index: usize) -> DirSet {
        DirSet(self.neighbours[index])
    }

    pub(crate) fn all_neighbours(&self) -> &[u8] {
        &self.neighbours
    }

    /// Takes note of which terrains are on the map, from the count of each.
    pub(crate) fn survey_costs(&mut self, census: &[u32; 256]) {
        self.prices.survey(
            &self.costs,
            census,
            self.step_table.as_ref().and_then(|table| table.cheap_steps()),
        );
        self.cheapest = self.prices.cheapest();
        self.uniform = self.prices.dearest() == self.cheapest && self.step_table.is_none();
    }

    /// Brings every index up to date after the terrain in `edited` has changed.
    pub(super) fn repair(&mut self, contents: Contents<'_>, edited: impl Iterator<Item = Window> + Clone) {
        let Contents { frame, terrain, links, .. } = contents;
        let bulk =
            edited.clone().map(Window::area).sum::<usize>() > frame.cell_count() / Self::BULK_EDIT_SHARE;
        let reach = i32::from(self.class.size) - 1;
        let places =
            edited.clone().flat_map(|window| frame.around(window, reach)).flat_map(Window::positions);
        for pos in places.filter(|pos| !frame.is_between_floors(pos.y)) {
            let index = frame.index(pos);
            let fits = if self.dearest.is_empty() {
                self.costs[terrain[index].index()] > 0
            } else {
                let fits = |_: &Terrain| {
                    contents.edges.is_empty() || !self.among_edges(contents).straddles_a_fence(pos)
                };
                let dearest = self.dearest_under(frame, terrain, pos).filter(fits);
                self.dearest[index] = dearest.unwrap_or(Terrain::WALL);
                dearest.is_some()
            };
            if fits != self.open.get(index) {
                self.toggle(frame, pos);
                if !bulk {
                    self.refresh_stops(frame, links, pos);
                }
            }
        }
        if bulk && let Some(boards) = &mut self.boards {
            boards.refresh_all();
            links.iter().for_each(|hop| boards.add_stop(frame.point(hop.near)));
        }
        self.repair_regions(contents);
        if cfg!(debug_assertions) {
            // The corners only, so that a large edit stays quick in a game's debug build.
            for Window { min, end } in edited.filter(|window| window.area() > 0) {
                self.check_invariants(frame, links, min);
                self.check_invariants(frame, links, Pos { x: end.x - 1, y: end.y - 1 });
            }
        }
    }

    /// Every index must agree with `open` at `pos` and its neighbours.
    fn check_invariants(&self, frame: &Frame, links: &Links, pos: Pos) {
        let is_open = |pos: Pos| self.open.get(frame.index(pos));
        let is_cut = |dir, to| {
            self.step_table.as_ref().is_some_and(|table| table.closures(frame, pos, dir, to) != [false; 2])
        };
        for dir in DirSet::ALL {
            let neighbour = frame.step(pos, dir);
            debug_assert_eq!(
                self.open_neighbours(frame.index(pos)).contains(dir),
                neighbour.is_some_and(is_open),
                "the neighbour bits of {pos:?} are stale"
            );
            let Some(neighbour) = neighbour else { continue };
            let is_same_area = self.areas.id(frame, pos) == self.areas.id(frame, neighbour);
            if is_open(pos) != is_open(neighbour) {
                debug_assert!(!is_same_area, "{pos:?} shares an area with a cell of the other kind");
            } else if self.rule.joins(is_open(pos)).contains(dir) && !(is_open(pos) && is_cut(dir, neighbour))
            {
                debug_assert!(is_same_area, "{pos:?} is not in the area of a cell that it is joined to");
            }
        }
        if let Some(boards) = &self.boards {
            let is_entry = !links.at(pos, false).is_empty();
            debug_assert!(
                boards.agree_at(frame.point(pos), is_open(pos), is_entry),
                "the boards are stale at {pos:?}"
            );
        }
    }

    /// Brings every index up to date after links have been added or removed.
    pub(super) fn relink(&mut self, contents: Contents<'_>, changed: impl Iterator<Item = Ends> + Clone) {
        changed.clone().for_each(|[from, _]| self.refresh_stops(contents.frame, contents.links, from));
        self.update_crossings(contents, changed);
    }

    /// Repairs the areas, and then looks at the links and one-way steps of each chunk in which some cell's area has
    /// changed.
    fn repair_regions(&mut self, contents: Contents<'_>) {
        let (Contents { frame, links, .. }, table) = (contents, self.step_table.as_deref());
        let mut chunks = Vec::new();
        self.areas.repair(Ground { frame, open: &self.open, table }, |chunk| {
            if table.is_some()
                || !links.in_chunk(chunk, false).is_empty()
                || !links.in_chunk(chunk, true).is_empty()
            {
                chunks.push(chunk);
            }
        });
        chunks.sort_unstable();
        chunks.dedup();
        let mut nearby = Vec::new();
        for chunk in chunks {
            nearby.extend(links.in_chunk(chunk, false).iter().map(|hop| [hop.near, hop.far]));
            nearby.extend(links.in_chunk(chunk, true).iter().map(|hop| [hop.far, hop.near]));
            self.list_one_way_steps(frame, self.areas.window(frame, chunk), &mut nearby);
        }
        if !nearby.is_empty() {
            self.update_crossings(contents, nearby.into_iter());
        }
    }

    /// Looks whether a link or a one-way step now leads from one region to another, for each pair of ends.
    pub(super) fn update_crossings(&mut self, contents: Contents<'_>, changed: impl Iterator<Item = Ends>) {
        let (Contents { frame, links, .. }, mut crossings) = (contents, core::mem::take(&mut self.crossings));
        crossings.update(changed.map(|ends @ [from, to]| {
            let has_link =
                || links.at(from, false).iter().any(|hop| hop.far == to && hop.classes.contains(self.id));
            let is_usable = ends.iter().all(|&pos| self.open.get(frame.index(pos)))
                && (has_link() || self.is_one_way_step(frame, ends));
            (ends, is_usable.then(|| ends.map(|pos| self.areas.id(frame, pos))))
        }));
        self.crossings = crossings;
    }

    /// Works out the stops of `pos` and its neighbours again, with one at each entry of a link.
    #[inline]
    fn refresh_stops(&mut self, frame: &Frame, links: &Links, pos: Pos) {
        let Some(boards) = &mut self.boards else { return };
        boards.refresh_near(frame.point(pos));
        if !links.is_empty() {
            let block = DirSet::ALL.filter_map(|dir| frame.step(pos, dir)).chain([pos]);
            for entry in block.filter(|&pos| !links.at(pos, false).is_empty()) {
                boards.add_stop(frame.point(entry));
            }
        }
    }

    /// `None` if the unit does not fit.
    fn dearest_under(&self, frame: &Frame, terrain: &[Terrain], pos: Pos) -> Option<Terrain> {
        let mut dearest = (0, Terrain::WALL);
        frame.block(pos, self.class.size, 1).try_for_each(|under| {
            let under = terrain[frame.index(under?)];
            let cost = self.costs[under.index()];
            if cost > dearest.0 {
                dearest = (cost, under);
            }
            (cost > 0).then_some(())
        })?;
        Some(dearest.1)
    }

    #[inline]
    fn toggle(&mut self, frame: &Frame, pos: Pos) {
        self.open.toggle(frame.index(pos));
        let added = i32::from(CORNERS_ADDED[usize::from(self.neighbours[frame.index(pos)])]);
        self.corners =
            self.corners.wrapping_add_signed(if self.open.get(frame.index(pos)) { -added } else { added });
        for dir in (0..8).map(Dir::new) {
            if let Some(neighbour) = frame.step(pos, dir) {
                self.neighbours[frame.index(neighbour)] ^= dir.opposite().bit();
            }
        }
        if let Some(boards) = &mut self.boards {
            boards.toggle(frame.point(pos));
        }
        self.areas.touch(pos);
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        size_of::<Self>()
            + self.prices.memory_bytes()
            + self.open.memory_bytes()
            + self.neighbours.capacity()
            + self.dearest.capacity()
            + self.boards.as_ref().map_or(0, Boards::memory_bytes)
            + self.step_table.as_ref().map_or(0, |table| table.memory_bytes())
            + self.areas.memory_bytes()
            + self.crossings.memory_bytes()
    }
}
