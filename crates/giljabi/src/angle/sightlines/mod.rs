//! The baked form: which corners see each other, and how far each is from some landmarks.

mod build;
mod fans;
mod landmarks;

use alloc::vec::Vec;

use super::plane::Plane;
use super::spot::Fine;
use crate::bytes::{Reader, Writer, ensure};
use crate::error::Result;
use crate::geom::{Frame, Point, Pos, Shape};
use crate::map::Rule;
use crate::map::boards::Boards;
pub(super) use fans::Fans;
pub(super) use landmarks::{Bearings, Landmarks};

#[derive(Debug)]
pub(crate) struct Sightlines {
    /// The open cells as they were baked. A route that is shortest among them, and still clear on a harder map,
    /// is shortest there too.
    boards: Boards,
    squeezes: bool,
    /// The same cells in storage order, as the places at which they turn from blocked to open or back.
    flips: Vec<u32>,
    pub(super) corners: CornerList,
    /// Only the lines that graze the corners at both their ends.
    pub(super) fans: Fans,
    pub(super) landmarks: Landmarks,
}

/// The corners in reading order, which numbers them.
#[derive(Debug, Default)]
pub(super) struct CornerList {
    points: Vec<Point>,
    first_row: i32,
    /// The number of the first corner of each row from `first_row` on.
    rows: Vec<u32>,
}

impl CornerList {
    /// It comes after all the others.
    fn push(&mut self, corner: Point) {
        if self.points.is_empty() {
            self.first_row = corner.v;
        }
        self.rows.resize((corner.v - self.first_row) as usize + 1, self.points.len() as u32);
        self.points.push(corner);
    }

    #[inline(always)]
    pub(super) fn at(&self, number: u32) -> Point {
        self.points[number as usize]
    }

    #[inline]
    pub(super) fn number(&self, corner: Point) -> Option<u32> {
        let row = usize::try_from(corner.v - self.first_row).ok()?;
        let first = *self.rows.get(row)?;
        let end = self.rows.get(row + 1).map_or(self.points.len(), |&end| end as usize);
        let place = self.points[first as usize..end].binary_search_by_key(&corner.u, |point| point.u);
        Some(first + place.ok()? as u32)
    }

    fn len(&self) -> usize {
        self.points.len()
    }

    fn memory_bytes(&self) -> usize {
        size_of_val(&self.points[..]) + size_of_val(&self.rows[..])
    }
}

impl Sightlines {
    pub(super) fn plane(&self) -> Plane<'_> {
        Plane { boards: &self.boards, squeezes: self.squeezes }
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.boards.memory_bytes()
            + size_of_val(&self.flips[..])
            + self.corners.memory_bytes()
            + self.fans.memory_bytes()
            + self.landmarks.memory_bytes()
    }

    pub(crate) fn write(&self, out: &mut Writer) {
        out.put(u8::from(self.squeezes));
        out.list(&self.flips);
        out.list(&self.corners.points.iter().map(|point| [point.u, point.v]).collect::<Vec<_>>());
        self.fans.write(out);
        self.landmarks.write(out);
    }

    pub(crate) fn read(input: &mut Reader<'_>, frame: &Frame) -> Result<Self> {
        ensure(frame.shape != Shape::Hex && !frame.wraps(), "sightlines are for a layout that has none")?;
        let squeezes = input.get::<u8>()? != 0;
        let flips: Vec<u32> = input.list()?;
        let on_map = flips.last().is_none_or(|&last| last as usize <= frame.cell_count());
        ensure(flips.is_sorted() && on_map, "the open cells of sightlines are out of order")?;
        let mut boards = Boards::new(frame, Rule::Eight);
        for &[first, end] in flips.as_chunks().0 {
            let mut pos = Pos { x: first as i32 % frame.columns, y: first as i32 / frame.columns };
            for _ in first..end {
                boards.toggle(frame.point(pos));
                pos = if pos.x + 1 < frame.columns {
                    Pos { x: pos.x + 1, ..pos }
                } else {
                    Pos { x: 0, y: pos.y + 1 }
                };
            }
        }

        let (mut corners, span) =
            (CornerList::default(), -1 - frame.columns..=frame.columns + frame.rows + 1);
        for [u, v] in input.list::<[i32; 2]>()? {
            let corner = Point { u, v };
            let follows = corners.points.last().is_none_or(|last| (last.v, last.u) < (v, u));
            let on_map =
                span.contains(&u) && span.contains(&v) && Fine::from(corner).cells(frame).next().is_some();
            ensure(follows && on_map, "a corner of sightlines is out of place")?;
            corners.push(corner);
        }
        let fans = Fans::read(input, corners.len())?;
        Ok(Self { boards, squeezes, flips, fans, landmarks: Landmarks::read(input, corners.len())?, corners })
    }
}
