//! Hub labels on the corners of obstacles.
//!
//! A shortest path bends only at corners. Each corner has a *label*: its distances to a few *hubs*, chosen so that
//! any two corners share a hub on a shortest path between them. A query takes the corners that its two ends see,
//! and finds the best hub that their labels share.

mod corner_graph;
mod corners;
mod forecast;
mod hubs;
mod pruned;
mod ranking;
mod sightings;
mod trees;

use alloc::vec::Vec;

use corners::{Corners, Scanner};
use sightings::Counts;
pub(crate) use sightings::{Cursor, Sightings};
use trees::Trees;

use crate::bytes::{Plain, Reader, Writer, ensure};
use crate::cache::prefetch;
use crate::error::Result;
use crate::geom::{Dir, DirSet, Frame, Point, Pos, Shape};
use crate::map::{Rule, View};
use crate::meter::Meter;

/// Lengths here count a side as this, and a diagonal as the next. Their ratio is so close to √2 that 32 bits order
/// paths exactly up to a length of `EXACT_UP_TO`.
const SIDE: u64 = 33_461;
const DIAGONAL: u64 = 47_321;
pub(crate) const EXACT_UP_TO: u64 = SIDE * (DIAGONAL - 1);

/// The length of the shortest line between two points across open ground.
#[inline]
pub(crate) fn line_length(rule: Rule, a: Point, b: Point) -> u64 {
    let (du, dv) = (u64::from(a.u.abs_diff(b.u)), u64::from(a.v.abs_diff(b.v)));
    du.max(dv) * SIDE + du.min(dv) * if rule == Rule::Four { SIDE } else { DIAGONAL - SIDE }
}

/// A corner, and where its label is among the entries.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub(crate) point: Point,
    first: u32,
    end: u32,
}

impl Plain for Corner {
    const SIZE: usize = 16;

    fn decode(bytes: &[u8]) -> Self {
        let [u, v, first, end] = <[u32; 4]>::decode(bytes);
        Self { point: Point { u: u as i32, v: v as i32 }, first, end }
    }

    fn encode(self, bytes: &mut [u8]) {
        [self.point.u as u32, self.point.v as u32, self.first, self.end].encode(bytes);
    }
}

#[derive(Debug)]
pub(crate) struct Labels {
    /// The cost of every open cell.
    pub(crate) price: u16,
    /// For each cell of the baked map, the directions in which its neighbour was open.
    neighbours: Vec<u8>,
    pub(crate) sightings: Sightings,
    corners: Vec<Corner>,
    /// A hub and the distance to it, in order of hub.
    entries: Vec<[u32; 2]>,
    /// For each entry, where its corner's way to the hub starts in `trees`.
    places: Vec<u32>,
    pub(crate) trees: Trees,
    /// For each multiple of `SPAN_STEP`, how many hubs have two corners that may be as far apart. Hubs are numbered
    /// from the widest to the narrowest.
    spans: Vec<u32>,
}

impl Labels {
    /// With the usual share of the trees, for giving up early on labels that will not fit.
    const BYTES_PER_ENTRY: usize = 16;
    const SPAN_STEP: u64 = 1 << 16;
    /// Bounds what a query does between two looks at its budget.
    const LONGEST_LABEL: usize = 1000;

    /// `None` if labels cannot serve the class, or would pass `limit` bytes, or are forecast to pass it by far.
    pub(crate) async fn build(view: View<'_>, limit: usize, meter: &mut Meter) -> Option<Self> {
        let boards = view.plane_boards().ok().filter(|_| view.layer.uniform && view.links.is_empty())?;
        let room = limit.checked_sub(view.frame.cell_count() + size_of::<Self>())?;
        let corners =
            Corners::find(view, room / (size_of::<Corner>() + Self::BYTES_PER_ENTRY), meter).await?;
        let room = room - corners.points.len() * size_of::<Corner>();
        let entries_in = |bytes: usize| (bytes / Self::BYTES_PER_ENTRY).min(Trees::MOST_BRANCHES);

        // The steps that can fail come first, and the quickest of them first of all.
        let scanner = Scanner::new(view, boards, &corners, meter).await;
        let likely_room = room.saturating_sub(Counts::estimate_bytes(view, boards, &corners, meter).await);
        if forecast::is_too_large(view, &corners, &scanner, entries_in(likely_room), meter).await {
            return None;
        }
        let counts = Counts::new(view, boards, &corners, room, meter).await?;
        let most_entries = entries_in(room - counts.bytes());
        let graph = corners.connect(scanner, most_entries, meter).await?;
        let hubs = hubs::Hubs::build(&graph, most_entries, Meter::report, meter).await?;
        let sightings = Sightings::build(view, boards, &corners, counts, meter).await;
        let (trees, places) = Trees::build(view, &corners.points, &hubs.trees, meter).await;
        let mut labels = Self {
            price: view.layer.cheapest,
            neighbours: view.layer.all_neighbours().into(),
            sightings,
            corners: corners.points.iter().map(|&point| Corner { point, first: 0, end: 0 }).collect(),
            entries: Vec::new(),
            places: Vec::new(),
            trees,
            spans: Vec::new(),
        };
        hubs.pack(&places, &mut labels, meter).await;
        Some(labels).filter(|labels| labels.memory_bytes() <= limit)
    }

    #[inline]
    pub(crate) fn corner(&self, number: u32) -> Corner {
        self.corners[number as usize]
    }

    /// A corner's hubs and distances.
    #[inline]
    pub(crate) fn label(&self, corner: Corner) -> &[[u32; 2]] {
        &self.entries[corner.first as usize..corner.end as usize]
    }

    /// Starts loading the first few cache lines of a corner's label.
    #[inline]
    pub(crate) fn prefetch(&self, corner: Corner) {
        if let Some(entries) = self.entries.get(corner.first as usize..).and_then(<[_]>::first_chunk::<25>) {
            [0, 8, 16, 24].into_iter().for_each(|entry| prefetch(entries.get(entry)));
        }
    }

    /// Where the way from `corner` to `hub`, which is in its label, starts in the trees.
    #[inline]
    pub(crate) fn place_of(&self, corner: Corner, hub: u32) -> Option<u32> {
        let entry = self.label(corner).partition_point(|entry| entry[0] < hub);
        self.places.get(corner.first as usize + entry).copied()
    }

    /// Only so many of the first hubs can lie on a path between corners that are at least `length` apart.
    #[inline]
    pub(crate) fn hubs_spanning(&self, length: u64) -> u32 {
        self.spans.get((length / Self::SPAN_STEP) as usize).copied().unwrap_or(0)
    }

    /// Whether a step was legal on the baked map.
    #[inline]
    pub(crate) fn allowed(&self, view: View<'_>, from: Pos, dir: Dir) -> bool {
        view.layer.rule.steps(DirSet(self.neighbours[view.frame.index(from)])).contains(dir)
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        size_of::<Self>()
            + self.neighbours.len()
            + self.sightings.memory_bytes()
            + size_of_val(&self.corners[..])
            + size_of_val(&self.entries[..])
            + size_of_val(&self.places[..])
            + self.trees.memory_bytes()
            + size_of_val(&self.spans[..])
    }

    pub(crate) fn write(&self, out: &mut Writer) {
        out.put(self.price);
        out.list(&self.neighbours);
        out.list(&self.corners);
        self.sightings.write(out);
        out.list(&self.entries);
        out.list(&self.places);
        self.trees.write(out);
        out.list(&self.spans);
    }

    pub(crate) fn read(input: &mut Reader<'_>, frame: &Frame) -> Result<Self> {
        let (price, neighbours, corners) = (input.get()?, input.list()?, input.list()?);
        let sightings = Sightings::read(input, corners.len())?;
        let (entries, places, trees) = (input.list()?, input.list()?, Trees::read(input, frame)?);
        let labels =
            Self { price, neighbours, sightings, corners, entries, places, trees, spans: input.list()? };
        ensure(labels.is_sound(frame), "the hub labels do not fit the map")?;
        Ok(labels)
    }

    /// Whether every number that is used as an index is in range.
    fn is_sound(&self, frame: &Frame) -> bool {
        let is_sound = |&Corner { point, first, end }: &Corner| {
            point.u.unsigned_abs().max(point.v.unsigned_abs()) < 1 << 29
                && frame.whole().contains(frame.pos_of(point))
                && self
                    .entries
                    .get(first as usize..end as usize)
                    .is_some_and(|label| label.len() <= Self::LONGEST_LABEL)
        };
        frame.shape != Shape::Hex
            && self.neighbours.len() == frame.cell_count()
            && self.corners.iter().all(is_sound)
            && self.places.len() == self.entries.len()
            && self.places.iter().all(|&place| self.trees.is_turn(place))
    }
}
