//! For every cell, the corners at which a shortest path from it can make its first turn.
//!
//! These are what jump search finds by sweeping the diagonals from the cell. A cell's sweep finds all that the
//! next cell's does, so each diagonal keeps one list in which every cell's corners are a stretch.

use alloc::{vec, vec::Vec};

use super::corners::{Corners, is_turn};
use crate::bytes::{Reader, Writer, ensure};
use crate::cache::prefetch;
use crate::error::Result;
use crate::geom::{Dir, DirSet, Point, Pos};
use crate::map::View;
use crate::map::boards::Boards;
use crate::meter::Meter;

/// An entry is its cell's place within a block of the list (5 bits), its kind (2) and a corner (25), so that
/// entries sort in the order in which a sweep meets them.
const CORNER_BITS: u32 = 25;
const BLOCK: usize = 32;

/// The cell is itself a corner for a sweep that enters it, and ends that sweep.
const TURN: u32 = 0;
/// A scan from the cell finds the corner. A sweep's own first cell takes only the left one, because the next sweep
/// round has the same scan on its left.
const RIGHT: u32 = 1;
const LEFT: u32 = 2;
/// No step leads on from the cell.
const END: u32 = 3;

#[derive(Debug)]
pub(crate) struct Sightings {
    /// Where each block of each sweep's list starts.
    firsts: Vec<u32>,
    entries: Vec<u32>,
}

/// A place in the lists.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor(usize);

impl Cursor {
    const ENDED: Self = Self(usize::MAX);
}

/// Numbers the cells along one direction's diagonals, one diagonal after another.
#[derive(Clone, Copy)]
struct Diagonals {
    bits: usize,
    step: isize,
    first_place: usize,
}

impl Diagonals {
    #[inline]
    fn new(boards: &Boards, dir: Dir) -> Self {
        let board = boards.along(Dir::EAST);
        Self {
            bits: board.bit_count(),
            step: board.offset(dir),
            first_place: dir.index() / 2 * Self::places(boards),
        }
    }

    /// Enough for any one direction.
    #[inline]
    fn places(boards: &Boards) -> usize {
        let board = boards.along(Dir::EAST);
        (board.bit_count() + board.offset(Dir::new(1)).unsigned_abs()).next_multiple_of(BLOCK)
    }

    /// A step adds a fixed number to a cell's bit, so the remainder names the diagonal and the quotient counts
    /// along it.
    #[inline]
    fn place(self, boards: &Boards, point: Point) -> usize {
        let bit = boards.along(Dir::EAST).bit(point);
        let (bit, step) =
            (if self.step > 0 { bit } else { self.bits - 1 - bit } as u32, self.step.unsigned_abs() as u32);
        self.first_place + ((bit % step) * (self.bits as u32).div_ceil(step) + bit / step) as usize
    }
}

/// The first round of a counting sort: where each block's entries will start. It tells the size of the sightings.
pub(super) struct Counts(Vec<u32>);

impl Counts {
    /// An estimate looks at one row and one corner in this many. It is prime, to be out of step with regular maps.
    const ESTIMATE_STRIDE: usize = 61;

    /// Roughly what [`Counts::bytes`] will be, for a small share of the work.
    pub(super) async fn estimate_bytes(
        view: View<'_>,
        boards: &Boards,
        corners: &Corners,
        meter: &mut Meter,
    ) -> usize {
        let mut entries = 0_usize;
        let count = |_, _| {
            entries = entries.saturating_add(Self::ESTIMATE_STRIDE);
            Some(())
        };
        for_each_entry(view, boards, corners, Self::ESTIMATE_STRIDE, meter, count).await;
        entries.saturating_add(4 * Diagonals::places(boards) / BLOCK).saturating_mul(size_of::<u32>())
    }

    /// `None` if the sightings would pass `limit` bytes.
    pub(super) async fn new(
        view: View<'_>,
        boards: &Boards,
        corners: &Corners,
        limit: usize,
        meter: &mut Meter,
    ) -> Option<Self> {
        let blocks = 4 * Diagonals::places(boards) / BLOCK;
        let most = (limit / 4).checked_sub(blocks + 2).filter(|_| corners.points.len() < 1 << CORNER_BITS)?;
        let mut firsts = vec![0_u32; blocks + 2];
        let mut room = most.min(u32::MAX as usize);
        let count = |place: usize, _| {
            firsts[place / BLOCK + 2] += 1;
            room.checked_sub(1).map(|less| room = less)
        };
        for_each_entry(view, boards, corners, 1, meter, count).await?;
        for block in 1..firsts.len() {
            firsts[block] += firsts[block - 1];
            meter.spend(1).await;
        }
        Some(Self(firsts))
    }

    fn entries(&self) -> usize {
        self.0.last().map_or(0, |&end| end as usize)
    }

    /// The memory that the sightings will take.
    pub(super) fn bytes(&self) -> usize {
        (self.0.len() + self.entries()) * size_of::<u32>()
    }
}

impl Sightings {
    /// The second round of the sort, which puts the entries in place.
    pub(super) async fn build(
        view: View<'_>,
        boards: &Boards,
        corners: &Corners,
        counts: Counts,
        meter: &mut Meter,
    ) -> Self {
        let (mut entries, mut firsts) = (vec![0; counts.entries()], counts.0);
        let put = |place: usize, rest: u32| {
            let next = &mut firsts[place / BLOCK + 1];
            entries[*next as usize] = ((place % BLOCK) as u32) << (CORNER_BITS + 2) | rest;
            *next += 1;
            Some(())
        };
        for_each_entry(view, boards, corners, 1, meter, put).await;
        for block in firsts.windows(2) {
            entries[block[0] as usize..block[1] as usize].sort_unstable();
            meter.spend(1 + (block[1] - block[0]) as usize).await;
        }
        Self { firsts, entries }
    }

    /// Where each sweep from two open cells begins.
    ///
    /// The lists lie far apart in memory, so each round of loads is made for all of them before any is waited for.
    #[inline]
    pub(crate) fn begin(&self, boards: &Boards, points: [Point; 2], sweeps: DirSet) -> [[Cursor; 4]; 2] {
        let mut starts = [[(usize::MAX, 0); 4]; 2];
        for (sweep, dir) in sweeps.take(4).enumerate() {
            let diagonals = Diagonals::new(boards, dir);
            for (starts, point) in starts.iter_mut().zip(points) {
                let place = diagonals.place(boards, point);
                starts[sweep] =
                    (place / BLOCK, ((place % BLOCK) as u32) << (CORNER_BITS + 2) | LEFT << CORNER_BITS);
            }
        }
        let blocks = starts.map(|starts| {
            starts.map(|(number, own)| match self.firsts.get(number..) {
                Some(&[first, end, ..]) => (first as usize, end - first, own),
                _ => (Cursor::ENDED.0, 0, own),
            })
        });
        blocks.as_flattened().iter().for_each(|block| prefetch(self.entries.get(block.0)));
        let mut cursors = [[Cursor::ENDED; 4]; 2];
        for (cursor, &(first, count, own)) in cursors.as_flattened_mut().iter_mut().zip(blocks.as_flattened())
        {
            *cursor = Cursor(first + self.count_below(first, count, own));
        }
        cursors
    }

    /// How many of the `count` entries from `first` on are below `own`.
    #[inline]
    fn count_below(&self, first: usize, count: u32, own: u32) -> usize {
        let entries = self.entries.get(first..).unwrap_or_default();
        // Most blocks are short, and a fixed number of entries is compared with no branch.
        match entries.first_chunk::<16>() {
            Some(window) if count <= 16 => {
                let is_below = |(number, &entry): (u32, &u32)| u32::from((number < count) & (entry < own));
                (0..16).zip(window).map(is_below).sum::<u32>() as usize
            }
            _ => entries[..count as usize].partition_point(|&entry| entry < own),
        }
    }

    /// Reports up to `most` more of a sweep's corners, and returns where to go on unless it has ended.
    #[inline]
    pub(crate) fn read_sweep(
        &self,
        Cursor(first): Cursor,
        most: usize,
        mut found: impl FnMut(u32),
    ) -> Option<Cursor> {
        for &entry in self.entries.get(first..)?.iter().take(most) {
            let kind = entry >> CORNER_BITS & 3;
            if kind == END {
                return None;
            }
            found(entry & ((1 << CORNER_BITS) - 1));
            if kind == TURN {
                return None;
            }
        }
        Some(Cursor(first + most))
    }

    pub(super) fn memory_bytes(&self) -> usize {
        4 * (self.firsts.len() + self.entries.len())
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.list(&self.firsts);
        out.list(&self.entries);
    }

    pub(super) fn read(input: &mut Reader<'_>, corners: usize) -> Result<Self> {
        let (firsts, entries): (Vec<u32>, Vec<u32>) = (input.list()?, input.list()?);
        let names_a_corner = |entry: u32| {
            entry >> CORNER_BITS & 3 == END || ((entry & ((1 << CORNER_BITS) - 1)) as usize) < corners
        };
        let is_sound = firsts.is_sorted()
            && firsts.last().is_some_and(|&end| end as usize == entries.len())
            && entries.iter().fold(true, |all, &entry| all & names_a_corner(entry));
        ensure(is_sound, "the corner lists do not fit the map")?;
        Ok(Self { firsts, entries })
    }
}

/// Calls `add` with each entry's place and the rest of its bits, until that returns `None`. It takes only
/// one row and one corner in every `stride`.
async fn for_each_entry(
    view: View<'_>,
    boards: &Boards,
    corners: &Corners,
    stride: usize,
    meter: &mut Meter,
    mut add: impl FnMut(usize, u32) -> Option<()>,
) -> Option<()> {
    let (frame, rule) = (view.frame, view.layer.rule);
    let mut add = |sweep: Dir, point: Point, kind: u32, corner: u32| {
        add(Diagonals::new(boards, sweep).place(boards, point), kind << CORNER_BITS | corner)
    };
    // The last of each stride, so that no row or corner stands for more than there are.
    let rows = (0..frame.rows).skip(stride - 1).step_by(stride);
    for pos in rows.flat_map(|y| (0..frame.columns).map(move |x| Pos { x, y })) {
        if view.is_open(pos) {
            let ends = DirSet(rule.swept().0 & !view.steps(pos).0);
            ends.into_iter().try_for_each(|sweep| add(sweep, frame.point(pos), END, 0))?;
        }
        meter.spend(1).await;
    }
    for (corner, &point) in (0..).zip(&corners.points).skip(stride - 1).step_by(stride) {
        let pos = frame.pos_of(point);
        for sweep in rule.swept() {
            if is_turn(view, pos, sweep) {
                add(sweep, point, TURN, corner)?;
            }
            for (side, kind) in rule.sides_of(sweep).into_iter().zip([LEFT, RIGHT]) {
                // Back along the scan to every cell for which this corner is the first.
                let (mut at, mut goes_on) = (pos, is_turn(view, pos, side));
                while goes_on {
                    at = frame.ahead(at, side.opposite());
                    add(sweep, frame.point(at), kind, corner)?;
                    goes_on = view.steps(at).contains(side.opposite()) && !is_turn(view, at, side);
                    meter.spend(2).await;
                }
            }
        }
        meter.spend(4).await;
    }
    Some(())
}
