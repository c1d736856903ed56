//! Bit boards for jump search.
//!
//! Each of the four straight directions has its own board, laid out so that moving ahead is moving to the next
//! higher bit. Beside the open cells it keeps the cells at which a scan must stop, ready made, so that a scan
//! is one load and a count of trailing zeros.

use super::bits::{self, Bits};
use super::class::Rule;
use crate::geom::{Dir, Frame, Point, Pos, Shape};

#[derive(Clone, Debug)]
pub(crate) struct Board {
    open: Bits,
    /// Blocked cells, and open ones at which a shortest path may have to turn or take a link.
    stops: Bits,
    /// A point's bit is `base + u * per_u + v * per_v`.
    base: isize,
    per_u: isize,
    per_v: isize,
    offsets: [isize; 8],
    /// The distance to the same place in the next line.
    stride: usize,
    /// The bits of the map and of the blocked cells that rim it.
    used: core::ops::Range<usize>,
}

impl Board {
    /// Room at both ends for the words that `stops_from` reads.
    const MARGIN: usize = 64;

    fn new(frame: &Frame, dir: Dir) -> Self {
        // Lines are packed end to end, with just enough blocked bits between them that no cell sees another
        // line's cell as its neighbour. A staggered map's lines are its diagonals.
        let (du, dv) = dir.delta();
        let stride = match frame.shape {
            Shape::Diamond => (frame.rows + 3).min(2 * frame.columns + 1),
            _ if du != 0 => frame.columns + 1,
            _ => frame.rows + 1,
        } as isize;
        let sign = (du + dv) as isize;
        let (per_u, per_v) = if du != 0 { (sign, sign * stride) } else { (sign * stride, sign) };

        let last = frame.rows - 1;
        let corners = [0, 1.min(last), (last - 1).max(0), last]
            .into_iter()
            .flat_map(|y| [0, frame.columns - 1].map(|x| frame.point(Pos { x, y })))
            .map(|point| point.u as isize * per_u + point.v as isize * per_v);
        let (lowest, highest) =
            corners.fold((isize::MAX, isize::MIN), |(low, high), bit| (low.min(bit), high.max(bit)));

        let stride = stride as usize;
        let first = stride + Self::MARGIN;
        let used = first..first + (highest - lowest) as usize + 2 * (stride + 1) + 1;
        let len = used.end + stride + Self::MARGIN;
        let base = (first + stride + 1) as isize - lowest;
        let offsets = core::array::from_fn(|index| {
            let (du, dv) = Dir::new(index as u8).delta();
            du as isize * per_u + dv as isize * per_v
        });
        Self { open: Bits::new(len), stops: Bits::new(len), base, per_u, per_v, offsets, stride, used }
    }

    #[inline]
    pub(crate) fn bit(&self, point: Point) -> usize {
        (self.base + point.u as isize * self.per_u + point.v as isize * self.per_v) as usize
    }

    #[inline(always)]
    pub(crate) fn lane(&self) -> Lane<'_> {
        let open = self.open.bytes();
        // With one length for both, one bounds check serves both loads.
        Lane { open, stops: &self.stops.bytes()[..open.len()] }
    }

    /// More than any bit's number.
    #[inline]
    pub(crate) fn bit_count(&self) -> usize {
        self.used.end
    }

    /// Which cells are open, from `bit` on, as [`Bits::word`] gives them.
    #[inline]
    pub(crate) fn open_word(&self, bit: usize) -> u64 {
        self.open.word(bit)
    }

    /// The open cells, a bit each.
    #[inline]
    pub(crate) fn open_bytes(&self) -> &[u8] {
        self.open.bytes()
    }

    /// What a step in `dir` adds to a bit's number.
    #[inline]
    pub(crate) fn offset(&self, dir: Dir) -> isize {
        self.offsets[dir.index()]
    }

    /// Works out 32 stop bits from the open cells alone. `bit` is a multiple of 8.
    #[inline]
    fn stops_from(&self, rule: Rule, bit: usize) -> u32 {
        let here = self.open.word(bit);
        let turns = |side: usize| match rule {
            // A wall beside the line has just ended.
            Rule::Four | Rule::Eight | Rule::Hex => {
                let behind = self.open.word(side - 1);
                !behind & behind >> 1
            }
            // It ends at the next cell, and its corner may be cut.
            Rule::Cut | Rule::Squeeze => {
                let beside = self.open.word(side);
                !beside & beside >> 1 & if rule == Rule::Cut { here >> 1 } else { !0 }
            }
        };
        (!here | turns(bit - self.stride) | turns(bit + self.stride)) as u32
    }

    /// Works out the three stop bits from `bit` again. The others stay, since a link may have set them.
    #[inline]
    fn refresh(&mut self, rule: Rule, bit: usize) {
        let (first, mask) = (bit & !7, 0b111 << (bit & 7));
        let kept = self.stops.word(first) as u32 & !mask;
        self.stops.set_u32(first, kept | self.stops_from(rule, first) & mask);
    }
}

/// A board, borrowed for scanning.
#[derive(Clone, Copy)]
pub(crate) struct Lane<'a> {
    open: &'a [u8],
    stops: &'a [u8],
}

impl Lane<'_> {
    /// A scan ends after this many steps as if at a stop, so that its work is bounded.
    const LONGEST_SCAN: usize = 6 * Bits::WORD;

    #[inline(always)]
    pub(crate) fn is_open(self, bit: usize) -> bool {
        bits::word(self.open, bit) & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn is_stop(self, bit: usize) -> bool {
        bits::word(self.stops, bit) & 1 != 0
    }

    /// How many steps ahead of `bit` the next stop is, and whether it is open. Adds each word after the first
    /// to `work`. A `near` scan reads one word, and takes the end of that for a wall.
    #[inline(always)]
    pub(crate) fn scan(self, bit: usize, near: bool, work: &mut u64) -> (usize, bool) {
        let mut steps = 1;
        loop {
            let (stops, open) = (bits::word(self.stops, bit + steps), bits::word(self.open, bit + steps));
            if stops != 0 {
                let clear = stops.trailing_zeros();
                return (steps + clear as usize, open >> clear & 1 != 0);
            }
            if near || steps + Bits::WORD > Self::LONGEST_SCAN {
                return (steps + Bits::WORD - 1, !near);
            }
            steps += Bits::WORD;
            *work += 1;
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Boards {
    boards: [Board; 4],
    rule: Rule,
}

impl Boards {
    /// Boards with every cell blocked, whose stops await [`Boards::refresh_all`].
    pub(crate) fn new(frame: &Frame, rule: Rule) -> Self {
        Self { boards: [0, 2, 4, 6].map(|dir| Board::new(frame, Dir::new(dir))), rule }
    }

    /// The board for a straight direction.
    #[inline]
    pub(crate) fn along(&self, dir: Dir) -> &Board {
        &self.boards[dir.index() / 2]
    }

    /// Which cells of the 3×3 block round `point` are open, in reading order from the lowest bit.
    #[inline]
    pub(crate) fn block(&self, point: Point) -> usize {
        let board = self.along(Dir::EAST);
        let left = board.bit(point) - 1;
        let row = |bit: usize| board.open.word(bit) as usize & 7;
        row(left - board.stride) | row(left) << 3 | row(left + board.stride) << 6
    }

    /// Opens a blocked cell or blocks an open one. The stops are stale until refreshed.
    #[inline]
    pub(crate) fn toggle(&mut self, point: Point) {
        for board in &mut self.boards {
            board.open.toggle(board.bit(point));
        }
    }

    /// Makes every scan stop at a cell, until the cell is next refreshed.
    #[inline]
    pub(super) fn add_stop(&mut self, point: Point) {
        for board in &mut self.boards {
            board.stops.set(board.bit(point));
        }
    }

    /// Works out the stops of the 3×3 block round `point` again.
    pub(crate) fn refresh_near(&mut self, point: Point) {
        for board in &mut self.boards {
            let behind = board.bit(point) - 1;
            for bit in [behind - board.stride, behind, behind + board.stride] {
                board.refresh(self.rule, bit);
            }
        }
    }

    pub(crate) fn refresh_all(&mut self) {
        for board in &mut self.boards {
            for bit in (board.used.start & !7..board.used.end).step_by(32) {
                board.stops.set_u32(bit, board.stops_from(self.rule, bit));
            }
        }
    }

    /// Whether every board has the cell as `is_open`, and stops a scan there if it is blocked or a link's entry.
    pub(super) fn agree_at(&self, point: Point, is_open: bool, is_entry: bool) -> bool {
        self.boards.iter().all(|board| {
            let bit = board.bit(point);
            board.open.get(bit) == is_open && (is_open && !is_entry || board.stops.get(bit))
        })
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.boards.iter().map(|board| board.open.memory_bytes() + board.stops.memory_bytes()).sum()
    }
}
