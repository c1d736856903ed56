//! Hub labels on the corners of obstacles.
//!
//! A shortest path bends only at corners. Each corner has a *label*: its distances to a few *hubs*, chosen so that
//! any two corners share a hub on a shortest path between them. A query takes the corners that its two ends see,
//! and finds the best hub that their labels share.

mod corner_graph;
mod corners;
mod hubs;
mod ranking;
mod sightings;

use alloc::vec::Vec;

use corners::Corners;
pub(crate) use sightings::{Cursor, Sightings};

use crate::bytes::{Reader, Writer, ensure};
use crate::error::Result;
use crate::geom::{Dir, DirSet, Frame, Point, Pos, Shape};
use crate::map::{Rule, View};
use crate::meter::Meter;

/// Lengths here count a side as this, and a diagonal as the next. Their ratio is so close to √2 that 32 bits order
/// paths exactly up to a length of `EXACT_UP_TO`.
const SIDE: u64 = 33_461;
const DIAGONAL: u64 = 47_321;
pub(crate) const EXACT_UP_TO: u64 = SIDE * (DIAGONAL - 1);

const JOINT: u32 = 1 << 31;

/// The length of the shortest line between two points across open ground.
#[inline]
pub(crate) fn line_length(rule: Rule, a: Point, b: Point) -> u64 {
    let (du, dv) = (u64::from(a.u.abs_diff(b.u)), u64::from(a.v.abs_diff(b.v)));
    du.max(dv) * SIDE + du.min(dv) * if rule == Rule::Four { SIDE } else { DIAGONAL - SIDE }
}

/// Makes loads whose values nobody needs yet, so that they are on their way to the cache together.
#[inline(always)]
fn warm(values: impl Iterator<Item = u32>) {
    core::hint::black_box(values.fold(0, |all, value| all | value));
}

#[derive(Debug)]
pub(crate) struct Labels {
    /// The cost of every open cell.
    pub(crate) price: u16,
    /// For each cell of the baked map, the directions in which its neighbour was open.
    neighbours: Vec<u8>,
    pub(crate) sightings: Sightings,
    points: Vec<[i32; 2]>,
    /// Where each corner's label starts in `entries`, and where the last one ends.
    firsts: Vec<u32>,
    /// A hub and the distance to it, in order of hub.
    entries: Vec<[u32; 2]>,
    /// For each entry, its corner's place in `trees`.
    places: Vec<u32>,
    /// The hubs' trees of shortest paths, as runs of corners that lead toward the hub when read backward. Before
    /// each run is `JOINT` plus the place where the way goes on, or plus its own place if the run ends at the hub.
    trees: Vec<u32>,
    /// For each hub, the distance to the farthest corner that has it. Hubs are numbered so that this falls.
    radii: Vec<u32>,
}

impl Labels {
    /// At most: a run's joint is shared by its entries.
    const BYTES_PER_ENTRY: usize = 20;
    const BYTES_PER_CORNER: usize = 16;
    /// Bounds what a query does between two looks at its budget.
    const LONGEST_LABEL: usize = 1000;

    /// `None` if labels cannot serve the class, or would pass `limit` bytes.
    pub(super) async fn build(view: View<'_>, limit: usize, meter: &mut Meter) -> Option<Self> {
        let boards = view.layer.boards.as_ref().filter(|_| view.layer.uniform && view.links.is_empty())?;
        let room = limit.checked_sub(view.frame.cell_count() + size_of::<Self>())?;
        let corners =
            Corners::find(view, room / (Self::BYTES_PER_CORNER + Self::BYTES_PER_ENTRY), meter).await?;
        let room = room - corners.points.len() * Self::BYTES_PER_CORNER;
        let sightings = Sightings::build(view, boards, &corners, room, meter).await?;
        let most_entries =
            ((room - sightings.memory_bytes()) / Self::BYTES_PER_ENTRY).min(JOINT as usize / 2);
        let graph = corners.connect(view, boards, most_entries, meter).await?;
        let hubs = hubs::Hubs::build(&graph, most_entries, meter).await?;
        let mut labels = Self {
            price: view.layer.cheapest,
            neighbours: view.layer.all_neighbours().into(),
            sightings,
            points: corners.points.iter().map(|point| [point.u, point.v]).collect(),
            firsts: Vec::new(),
            entries: Vec::new(),
            places: Vec::new(),
            trees: Vec::new(),
            radii: Vec::new(),
        };
        hubs.pack(&mut labels, meter).await;
        Some(labels)
    }

    #[inline]
    pub(crate) fn point(&self, corner: u32) -> Point {
        let [u, v] = self.points[corner as usize];
        Point { u, v }
    }

    /// A corner's hubs and distances.
    #[inline]
    pub(crate) fn label(&self, corner: u32) -> &[[u32; 2]] {
        let (first, end) = (self.firsts[corner as usize], self.firsts[corner as usize + 1]);
        &self.entries[first as usize..end as usize]
    }

    /// Starts loading the first few cache lines of each corner's label.
    #[inline]
    pub(crate) fn warm(&self, corners: impl Iterator<Item = u32>) {
        let hub = |entry: usize| self.entries.get(entry).map_or(0, |entry| entry[0]);
        let firsts = corners.map(|corner| self.firsts[corner as usize] as usize);
        warm(firsts.map(|first| hub(first) | hub(first + 8) | hub(first + 16) | hub(first + 24)));
    }

    /// The place of `corner` in the tree of `hub`, which is in its label.
    #[inline]
    pub(crate) fn place_of(&self, corner: u32, hub: u32) -> Option<u32> {
        let entry = self.label(corner).partition_point(|entry| entry[0] < hub);
        self.places.get(self.firsts[corner as usize] as usize + entry).copied()
    }

    /// How many of the first hubs can lie on a path between corners that are at least `length` apart.
    #[inline]
    pub(crate) fn hubs_spanning(&self, length: u64) -> u32 {
        self.radii.partition_point(|&radius| 2 * u64::from(radius) >= length) as u32
    }

    /// Adds the corners from a place in a hub's tree toward the hub, up to 128 of them, and returns the next place
    /// unless the last was the hub.
    #[inline]
    pub(crate) fn toward_hub(&self, place: u32, points: &mut Vec<Point>) -> Option<u32> {
        let back = self.trees[..=place as usize].iter().rev().take(128);
        let before = points.len();
        points.extend(back.take_while(|&&word| word < JOINT).map(|&corner| self.point(corner)));
        let next = place.checked_sub((points.len() - before) as u32)?;
        match self.trees[next as usize].checked_sub(JOINT) {
            Some(onward) => Some(onward).filter(|&onward| onward < next),
            None => Some(next),
        }
    }

    /// Whether a step was legal on the baked map.
    #[inline]
    pub(crate) fn allowed(&self, view: View<'_>, from: Pos, dir: Dir) -> bool {
        view.layer.rule.steps(DirSet(self.neighbours[view.frame.index(from)])).contains(dir)
    }

    pub(super) fn memory_bytes(&self) -> usize {
        size_of::<Self>()
            + self.neighbours.len()
            + self.sightings.memory_bytes()
            + self.points.len() * Self::BYTES_PER_CORNER
            + size_of_val(&self.entries[..])
            + size_of_val(&self.places[..])
            + size_of_val(&self.trees[..])
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.put(self.price);
        out.list(&self.neighbours);
        out.list(&self.points);
        self.sightings.write(out);
        out.list(&self.firsts);
        out.list(&self.entries);
        out.list(&self.places);
        out.list(&self.trees);
        out.list(&self.radii);
    }

    pub(super) fn read(input: &mut Reader<'_>, frame: &Frame) -> Result<Self> {
        let (price, neighbours, points) = (input.get()?, input.list()?, input.list::<[i32; 2]>()?);
        let sightings = Sightings::read(input, points.len())?;
        let (firsts, entries, places) = (input.list()?, input.list()?, input.list()?);
        let labels = Self {
            price,
            neighbours,
            sightings,
            points,
            firsts,
            entries,
            places,
            trees: input.list()?,
            radii: input.list()?,
        };
        ensure(labels.is_sound(frame), "the hub labels do not fit the map")?;
        Ok(labels)
    }

    /// Whether every number that is used as an index is in range.
    fn is_sound(&self, frame: &Frame) -> bool {
        let is_on_map = |&[u, v]: &[i32; 2]| {
            u.unsigned_abs().max(v.unsigned_abs()) < 1 << 29
                && frame.whole().contains(frame.pos_of(Point { u, v }))
        };
        let below =
            |highest: Option<u32>, count: usize| highest.is_none_or(|highest| (highest as usize) < count);
        frame.shape != Shape::Hex
            && self.neighbours.len() == frame.cell_count()
            && self.points.iter().all(is_on_map)
            && self.firsts.len() == self.points.len() + 1
            && self.firsts.is_sorted_by(|&a, &b| a <= b && (b - a) as usize <= Self::LONGEST_LABEL)
            && below(self.firsts.last().copied(), self.entries.len() + 1)
            && self.places.len() == self.entries.len()
            && below(self.places.iter().copied().max(), self.trees.len())
            && below(self.trees.iter().copied().filter(|&word| word < JOINT).max(), self.points.len())
    }
}
