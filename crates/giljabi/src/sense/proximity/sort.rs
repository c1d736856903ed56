//! Fills a [`Grid`] by counting sorts: into bands by y, and each band into cells by x.

use alloc::vec::Vec;

use super::Proximity;
use super::grid::{Band, CROWDED, Grid};
use super::reach::LANES;
use super::ruler::Ruler;
use crate::error::check_count;
use crate::{Error, Result};

/// Thinly peopled rows are joined until a band has this many points, so that a wide query crosses few bands.
const LEAST_IN_BAND: usize = 32;

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    x: f32,
    y: f32,
    id: u32,
}

/// The memory that sorting needs, kept between frames.
#[derive(Clone, Debug, Default)]
pub(super) struct Sorter {
    entries: Vec<Entry>,
    spare: Vec<Entry>,
    counts: Vec<u32>,
}

impl Sorter {
    /// Takes in and checks the points for the next sort.
    pub(super) fn take(&mut self, points: impl Iterator<Item = [f32; 2]>) -> Result<()> {
        check_count("points", points.size_hint().0, Proximity::MAX_POINTS)?;
        self.entries.clear();
        let numbered = points.take(Proximity::MAX_POINTS + 1).enumerate();
        self.entries.extend(numbered.map(|(id, [x, y])| Entry { x, y, id: id as u32 }));
        check_count("points", self.entries.len(), Proximity::MAX_POINTS)?;
        match self.entries.iter().find(|entry| !(entry.x.is_finite() && entry.y.is_finite())) {
            Some(&Entry { x, y, .. }) => Err(Error::NotFinite { x, y }),
            None => Ok(()),
        }
    }

    pub(super) fn sort(&mut self, cell_size: f32, grid: &mut Grid) {
        let count = self.entries.len();
        self.spare.resize(count, Entry::default());
        grid.xs.resize(count + LANES, 0.0);
        grid.ys.resize(count + LANES, 0.0);
        grid.ids.resize(count, 0);
        // Room by the number of points and not by where they lie, so that moving them allocates nothing.
        let bands = 4 + 4 * count / LEAST_IN_BAND;
        empty_with_room(&mut grid.bands, bands);
        empty_with_room(&mut grid.starts, count + 3 * bands);
        empty_with_room(&mut self.counts, count + 2);
        empty_with_room(&mut grid.first_bands, 2 * bands + 1);
        if count > 0 {
            Filler { cell_size, grid, counts: &mut self.counts }.add_rows(&mut self.entries, &mut self.spare);
            index_bands(grid);
        }
    }
}

struct Filler<'a> {
    cell_size: f32,
    grid: &'a mut Grid,
    counts: &'a mut Vec<u32>,
}

impl Filler<'_> {
    /// Adds points that all lie below those added so far. `spare` is as long as `entries`.
    ///
    /// There are never more rows than points. Where that makes rows too tall, each full one is sorted again between
    /// its own bounds, so a distant cluster gets rows as fine as if it were alone.
    fn add_rows(&mut self, entries: &mut [Entry], spare: &mut [Entry]) {
        let (rows, too_tall) = Ruler::new(bounds(entries, |entry| entry.y), self.cell_size, entries.len());
        let row = |entry: &Entry| rows.bucket(entry.y);
        self.count(entries, rows.buckets(), row);
        self.scatter(entries, spare, row);

        let (mut sorted, mut spare) = (spare, entries);
        while let Some(enough) = sorted.get(LEAST_IN_BAND - 1).or(sorted.last()) {
            let last_row = row(enough);
            let start = sorted.partition_point(|entry| row(entry) < last_row);
            let end = sorted.partition_point(|entry| row(entry) <= last_row);
            let apart = if too_tall && end - start > 2 * LEAST_IN_BAND { start } else { end };
            if apart > 0 {
                self.add_band(&sorted[..apart], &mut spare[..apart]);
            }
            if apart < end {
                self.add_rows(&mut sorted[apart..end], &mut spare[apart..end]);
            }
            (sorted, spare) = (&mut sorted[end..], &mut spare[end..]);
        }
    }

    fn add_band(&mut self, entries: &[Entry], sorted: &mut [Entry]) {
        let (columns, _) = Ruler::new(bounds(entries, |entry| entry.x), f32::MIN_POSITIVE, entries.len());
        let column = |entry: &Entry| columns.bucket(entry.x);
        let has_crowded_cell = self.count(entries, columns.buckets(), column) > CROWDED;

        let first_slot = self.grid.bands.last().map_or(0, |band| band.slots.end);
        let slots = first_slot..first_slot + entries.len();
        let first_cell = self.grid.starts.len();
        self.grid.starts.extend(self.counts.iter().map(|start| first_slot as u32 + start));
        self.grid.starts.push(slots.end as u32);

        self.scatter(entries, sorted, column);
        if has_crowded_cell {
            for cell in self.grid.starts[first_cell..].windows(2) {
                let cell = &mut sorted[cell[0] as usize - first_slot..cell[1] as usize - first_slot];
                if cell.len() > CROWDED {
                    cell.sort_unstable_by_key(|entry| u64::from(rank(entry.x)) << 32 | u64::from(entry.id));
                }
            }
        }
        let Grid { xs, ys, ids, bands, .. } = self.grid;
        let places = xs[slots.clone()].iter_mut().zip(&mut ys[slots.clone()]).zip(&mut ids[slots.clone()]);
        for (((x, y), id), entry) in places.zip(&*sorted) {
            (*x, *y, *id) = (entry.x, entry.y, entry.id);
        }
        let [top, bottom] = bounds(entries, |entry| entry.y);
        bands.push(Band { top, bottom, columns, first_cell, slots, has_crowded_cell });
    }

    /// Leaves in `counts` where each bucket starts, and returns the size of the fullest.
    fn count(&mut self, entries: &[Entry], buckets: usize, bucket: impl Fn(&Entry) -> usize) -> usize {
        self.counts.clear();
        self.counts.resize(buckets, 0);
        let counts = self.counts.as_mut_slice();
        for entry in entries {
            counts[bucket(entry)] += 1;
        }
        let (mut start, mut fullest) = (0, 0);
        for count in counts {
            fullest = fullest.max(*count);
            (*count, start) = (start, start + *count);
        }
        fullest as usize
    }

    fn scatter(&mut self, entries: &[Entry], sorted: &mut [Entry], bucket: impl Fn(&Entry) -> usize) {
        let starts = self.counts.as_mut_slice();
        for entry in entries {
            let next = &mut starts[bucket(entry)];
            sorted[*next as usize] = *entry;
            *next += 1;
        }
    }
}

fn index_bands(Grid { bands, rows, first_bands, .. }: &mut Grid) {
    (*rows, _) =
        Ruler::new([bands[0].top, bands[bands.len() - 1].bottom], f32::MIN_POSITIVE, 2 * bands.len());
    for (number, band) in (0..).zip(&*bands) {
        first_bands.resize(rows.bucket(band.bottom) + 1, number);
    }
    first_bands.resize(rows.buckets() + 1, bands.len() as u32);
}

fn empty_with_room<T>(list: &mut Vec<T>, room: usize) {
    list.clear();
    list.reserve(room);
}

fn bounds(entries: &[Entry], coordinate: impl Fn(&Entry) -> f32) -> [f32; 2] {
    let join = |[low, high]: [f32; 2], [least, most]: [f32; 2]| {
        [if least < low { least } else { low }, if most > high { most } else { high }]
    };
    let (fours, rest) = entries.as_chunks::<4>();
    let one = |entry| [coordinate(entry); 2];
    // In fours, so that most comparisons need not wait for the one before.
    let fours = fours.iter().map(|[a, b, c, d]| join(join(one(a), one(b)), join(one(c), one(d))));
    fours.chain(rest.iter().map(one)).fold([f32::INFINITY, f32::NEG_INFINITY], join)
}

/// A whole number that sorts as `value` does, with both zeros alike.
fn rank(value: f32) -> u32 {
    let bits = (value + 0.0).to_bits();
    if value < 0.0 { !bits } else { bits | 1 << 31 }
}
