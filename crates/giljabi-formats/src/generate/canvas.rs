//! The grid that generators carve, and the choice of a start and a goal on it.

use std::collections::VecDeque;
use std::ops::Range;

use giljabi::{Cell, Terrain, Tiles};

pub(super) type Point = (u32, u32);

#[derive(Clone)]
pub(super) struct Canvas {
    pub(super) width: u32,
    pub(super) height: u32,
    open: Vec<bool>,
}

impl Canvas {
    pub(super) fn solid(width: u32, height: u32) -> Self {
        Self { width, height, open: vec![false; (width * height) as usize] }
    }

    pub(super) fn is_open(&self, (x, y): Point) -> bool {
        self.open[(y * self.width + x) as usize]
    }

    pub(super) fn set_open(&mut self, (x, y): Point, open: bool) {
        self.open[(y * self.width + x) as usize] = open;
    }

    /// Opens the rectangle with these opposite corners.
    pub(super) fn open_between(&mut self, a: Point, b: Point) {
        for point in points(a.0.min(b.0)..a.0.max(b.0) + 1, a.1.min(b.1)..a.1.max(b.1) + 1) {
            self.set_open(point, true);
        }
    }

    /// The columns and rows inside the outer wall. A map too thin for that wall goes without.
    pub(super) fn interior(&self) -> (Range<u32>, Range<u32>) {
        let inside = |length: u32| if length < 5 { 0..length } else { 1..length - 1 };
        (inside(self.width), inside(self.height))
    }

    /// The cells that share a side with `point`.
    pub(super) fn neighbours(&self, (x, y): Point) -> impl Iterator<Item = Point> + use<> {
        let (width, height) = (self.width, self.height);
        [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))]
            .into_iter()
            .filter(move |&(x, y)| x < width && y < height)
    }

    /// Two cells far apart in the largest region, the left one first. If no two open cells touch, the whole
    /// interior is opened.
    pub(super) fn far_ends(&mut self) -> (Cell, Cell) {
        let mut unvisited = self.clone();
        let (mut largest, mut one_end) = (0, (0, 0));
        for point in points(0..self.width, 0..self.height) {
            if unvisited.is_open(point) {
                let (cells, farthest) = unvisited.fill_region(point);
                if cells > largest {
                    (largest, one_end) = (cells, farthest);
                }
            }
        }
        if largest < 2 {
            let (columns, rows) = self.interior();
            one_end = (columns.start, rows.start);
            self.open_between(one_end, (columns.end - 1, rows.end - 1));
        }
        unvisited.open.copy_from_slice(&self.open);
        let (_, other_end) = unvisited.fill_region(one_end);
        let cell = |(x, y): Point| Cell::new(x as i32, y as i32);
        (cell(one_end.min(other_end)), cell(one_end.max(other_end)))
    }

    /// Walls up the region round `from`, and returns its size and its farthest cell.
    fn fill_region(&mut self, from: Point) -> (u32, Point) {
        let (mut cells, mut farthest) = (0, from);
        let mut wave = VecDeque::from([from]);
        self.set_open(from, false);
        while let Some(point) = wave.pop_front() {
            (cells, farthest) = (cells + 1, point);
            for next in self.neighbours(point) {
                if self.is_open(next) {
                    self.set_open(next, false);
                    wave.push_back(next);
                }
            }
        }
        (cells, farthest)
    }

    /// The walls of the canvas, over `ground`, which has a terrain for each cell in reading order.
    pub(super) fn into_tiles(self, ground: Vec<Terrain>) -> giljabi::Result<Tiles> {
        let terrain = |(ground, open)| if open { ground } else { Terrain::WALL };
        Tiles::new(self.width, self.height, ground.into_iter().zip(self.open).map(terrain).collect())
    }
}

/// The points of a rectangle in reading order.
pub(super) fn points(columns: Range<u32>, rows: Range<u32>) -> impl Iterator<Item = Point> {
    rows.flat_map(move |y| columns.clone().map(move |x| (x, y)))
}
