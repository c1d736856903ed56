//! The map that a side believes in, and the terrain that stands for the unseen on it.

use alloc::{vec, vec::Vec};

use crate::error::{Error, Result};
use crate::geom::{Frame, Pos};
use crate::map::{Class, Hop, Map, Terrain};

const NO_STAND_IN: Error = Error::TooMany { what: "terrains under a fog", found: 256, limit: 255 };

#[derive(Clone, Debug)]
pub(super) struct Chart {
    pub(super) map: Map,
    /// What unseen cells hold.
    pub(super) unseen: Terrain,
    /// Where no terrain is the cheapest for every class, one that no known cell holds is borrowed, and repriced.
    pub(super) is_borrowed: bool,
}

impl Chart {
    pub(super) fn blank(real: &Map) -> Self {
        let unseen = cheapest_for_all(real).unwrap_or(Terrain::new(u8::MAX));
        Self::new(real.frame, real.classes(), vec![unseen; real.frame.cell_count()], unseen)
    }

    /// `classes` are the first of a map with this frame, and `terrain` is in storage order.
    pub(super) fn new<'a>(
        frame: Frame,
        classes: impl Iterator<Item = &'a Class> + Clone,
        terrain: Vec<Terrain>,
        unseen: Terrain,
    ) -> Self {
        let is_borrowed = !classes.clone().all(|class| is_cheapest(class, unseen));
        let repriced = classes.map(|class| class.clone().cost(unseen, least_cost(class)));
        Self { map: Map::assemble(frame, terrain, repriced), unseen, is_borrowed }
    }

    /// This chart after `changes`, with the classes of `real` and a stand-in chosen anew.
    pub(super) fn redrawn(
        &self,
        real: &Map,
        changes: &[(Pos, Terrain)],
        is_seen: impl Fn(usize) -> bool,
    ) -> Result<Self> {
        let mut terrain = self.map.stored_terrain().to_vec();
        for &(pos, tile) in changes {
            terrain[real.frame.index(pos)] = tile;
        }
        let mut is_known = [false; 256];
        (0..terrain.len())
            .filter(|&index| is_seen(index))
            .for_each(|index| is_known[terrain[index].index()] = true);
        let unseen = cheapest_for_all(real)
            .or_else(|| terrains().rfind(|tile| !is_known[tile.index()]))
            .ok_or(NO_STAND_IN)?;
        (0..terrain.len()).filter(|&index| !is_seen(index)).for_each(|index| terrain[index] = unseen);
        let mut chart = Self::new(real.frame, real.classes(), terrain, unseen);
        chart.map.add_links(self.map.links())?;
        chart.map.copy_edges(self.map.edges.iter());
        Ok(chart)
    }

    /// Refuses a look that could leave no terrain to borrow, before it has changed anything.
    pub(super) fn check_stand_in(&self, real: &Map) -> Result<()> {
        let is_taken = |tile| real.holds(tile) || self.map.holds(tile);
        let is_stuck = self.is_borrowed && real.holds(self.unseen) && terrains().all(is_taken);
        if is_stuck { Err(NO_STAND_IN) } else { Ok(()) }
    }

    /// Whether `real` has other links or edges from `pos`.
    pub(super) fn has_other_moves(&self, real: &Map, pos: Pos) -> bool {
        real.links_from(pos) != self.map.links_from(pos) || !real.edges.from(pos).eq(self.map.edges.from(pos))
    }

    /// Takes on `changes`, and the links and edges that `real` has from `entries`.
    pub(super) fn record(
        &mut self,
        real: &Map,
        changes: &[(Pos, Terrain)],
        entries: &[Pos],
        is_seen: impl Fn(usize) -> bool,
    ) -> Result<()> {
        if self.is_borrowed && changes.iter().any(|&(_, tile)| tile == self.unseen) {
            *self = self.redrawn(real, changes, is_seen)?;
        }
        self.erase(changes, entries);
        self.map.copy_edges(entries.iter().flat_map(|&pos| real.edges.from(pos)));
        let frame = &real.frame;
        let hops = entries.iter().flat_map(|&pos| real.links_from(pos));
        let links = hops.map(|hop| hop.link(frame));
        if !entries.is_empty() && self.map.add_links(links.clone()).is_err() {
            // The real links are within the limits, so it is remembered ones, now gone, that are in the way.
            let is_gone = |hop: &Hop| real.links_from(hop.near).iter().all(|real| real.far != hop.far);
            let gone: Vec<Hop> = self.map.links.iter().copied().filter(is_gone).collect();
            self.map.remove_hops(&gone);
            self.map.add_links(links)?;
        }
        Ok(())
    }

    /// Takes on `changes`, and drops the links and edges from `entries`.
    pub(super) fn erase(&mut self, changes: &[(Pos, Terrain)], entries: &[Pos]) {
        self.map.set_each(changes);
        let hops: Vec<Hop> = entries.iter().flat_map(|&pos| self.map.links_from(pos)).copied().collect();
        self.map.remove_hops(&hops);
        let edges = entries.iter().flat_map(|&pos| self.map.edges.from(pos));
        self.map.set_edges(&edges.map(|(key, _)| (key, None)).collect::<Vec<_>>());
    }
}

fn terrains() -> impl DoubleEndedIterator<Item = Terrain> {
    (0..=u8::MAX).map(Terrain::new)
}

/// From the class alone: the terrains on the real map are not the side's to know.
fn least_cost(class: &Class) -> u16 {
    terrains().filter_map(|tile| class.cost_of(tile)).min().unwrap_or(1)
}

fn is_cheapest(class: &Class, tile: Terrain) -> bool {
    class.cost_of(tile).is_some_and(|cost| cost == least_cost(class))
}

/// Plain ground if it will do, since then seeing plain ground needs no edit.
fn cheapest_for_all(map: &Map) -> Option<Terrain> {
    let mut candidates = [Terrain::OPEN].into_iter().chain(terrains());
    candidates.find(|&tile| map.classes().all(|class| is_cheapest(class, tile)))
}
