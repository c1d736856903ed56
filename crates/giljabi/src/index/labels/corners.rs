//! The corners of a map, and the graph that joins them (Uras, Koenig and Hernández's subgoal graph).

use alloc::{vec, vec::Vec};

use core::mem::take;

use super::line_length;
use crate::geom::{Dir, DirSet, Point, Pos};
use crate::map::bits::Bits;
use crate::map::boards::Boards;
use crate::map::{Rule, View};
use crate::meter::Meter;

/// The open cells at which a shortest path may have to turn, in storage order.
pub(super) struct Corners {
    pub(super) points: Vec<Point>,
    /// Where each row's corners start, and where the last one's end.
    rows: Vec<u32>,
}

/// Whether a path that enters the open cell `pos` in `dir` may have to turn there.
#[inline]
pub(super) fn is_turn(view: View<'_>, pos: Pos, dir: Dir) -> bool {
    let (rule, open) = (view.layer.rule, view.layer.open_neighbours(view.frame.index(pos)));
    rule.steps(open).contains(dir.opposite()) && rule.forced_turns(dir, open).0 != 0
}

/// Two corners are joined if a shortest line runs between them, and no other corner is on any such line.
pub(super) struct Graph {
    firsts: Vec<usize>,
    /// A corner and the distance to it.
    edges: Vec<(u32, u32)>,
}

impl Graph {
    pub(super) fn new() -> Self {
        Self { firsts: vec![0], edges: Vec::new() }
    }

    /// Adds the next corner, with its edges in order.
    pub(super) fn push(&mut self, edges: impl IntoIterator<Item = (u32, u32)>) {
        self.edges.extend(edges);
        self.firsts.push(self.edges.len());
    }

    /// Leaves out the edges that only one end sees. Those have another corner on a line as short. Without them,
    /// either end's line is clear, and a path can be unpacked in either direction.
    pub(super) async fn mutual(self, meter: &mut Meter) -> Self {
        let mut graph = Self::new();
        for from in 0..self.corners() as u32 {
            let is_mutual =
                |&(to, length): &(u32, u32)| self.edges(to).binary_search(&(from, length)).is_ok();
            graph.push(self.edges(from).iter().copied().filter(is_mutual));
            meter.spend(1 + 2 * self.edges(from).len()).await;
        }
        graph
    }

    pub(super) fn corners(&self) -> usize {
        self.firsts.len() - 1
    }

    #[inline]
    pub(super) fn edges(&self, corner: u32) -> &[(u32, u32)] {
        &self.edges[self.firsts[corner as usize]..self.firsts[corner as usize + 1]]
    }
}

impl Corners {
    /// `None` if there are more than `most`.
    pub(super) async fn find(view: View<'_>, most: usize, meter: &mut Meter) -> Option<Self> {
        let mut corners = Self { points: Vec::new(), rows: vec![0] };
        for pos in view.frame.whole().positions() {
            let is_beside_wall = view.layer.open_neighbours(view.frame.index(pos)) != DirSet::ALL;
            if is_beside_wall && view.is_open(pos) && (0..8).any(|dir| is_turn(view, pos, Dir::new(dir))) {
                corners.points.push(view.frame.point(pos));
            }
            if pos.x == view.frame.columns - 1 {
                corners.rows.push(corners.points.len() as u32);
            }
            if corners.points.len() > most {
                return None;
            }
            meter.spend(1).await;
        }
        Some(corners)
    }

    fn number(&self, view: View<'_>, point: Point) -> u32 {
        let pos = view.frame.pos_of(point);
        let (first, end) = (self.rows[pos.y as usize], self.rows[pos.y as usize + 1]);
        let row = &self.points[first as usize..end as usize];
        first + row.partition_point(|&corner| view.frame.pos_of(corner).x < pos.x) as u32
    }

    /// `None` if there are more than `most` edges, or one is too long for a label.
    pub(super) async fn connect(
        &self,
        scanner: Scanner<'_>,
        most: usize,
        meter: &mut Meter,
    ) -> Option<Graph> {
        let (mut seen, mut found) = (Graph::new(), Vec::new());
        for from in 0..self.points.len() as u32 {
            scanner.add_edges(self, from, &mut found, &mut seen.edges, meter).await?;
            seen.firsts.push(Some(seen.edges.len()).filter(|&count| count / 2 <= most)?);
        }
        Some(seen.mutual(meter).await)
    }
}

/// Finds the corners that a corner sees.
pub(super) struct Scanner<'a> {
    view: View<'a>,
    boards: &'a Boards,
    /// The corners, laid out as on each board.
    marks: [Bits; 4],
}

impl<'a> Scanner<'a> {
    pub(super) async fn new(
        view: View<'a>,
        boards: &'a Boards,
        corners: &Corners,
        meter: &mut Meter,
    ) -> Self {
        let mut marks = [0, 2, 4, 6].map(|dir| Bits::new(boards.along(Dir::new(dir)).bit_count()));
        for &point in &corners.points {
            for (dir, marks) in DirSet::SIDES.zip(&mut marks) {
                marks.toggle(boards.along(dir).bit(point));
            }
            meter.spend(2).await;
        }
        Self { view, boards, marks }
    }

    /// Appends the edges that `corner` sees, in order. `found` is spare room. `None` if one is too long for a label.
    pub(super) async fn add_edges(
        &self,
        corners: &Corners,
        corner: u32,
        found: &mut Vec<Point>,
        edges: &mut Vec<(u32, u32)>,
        meter: &mut Meter,
    ) -> Option<()> {
        let (view, from, first) = (self.view, corners.points[corner as usize], edges.len());
        self.look_round(from, found, meter).await;
        for to in found.drain(..) {
            edges.push((corners.number(view, to), line_length(view.layer.rule, from, to).try_into().ok()?));
        }
        edges[first..].sort_unstable();
        meter.spend(4 * (edges.len() - first)).await;
        Some(())
    }

    /// Finds the corners that a line from `from` meets before any other.
    async fn look_round(&self, from: Point, found: &mut Vec<Point>, meter: &mut Meter) {
        let (view, rule) = (self.view, self.view.layer.rule);
        let (mut reaches, mut work) = ([0; 8], 0);
        for dir in rule.scanned() {
            reaches[dir.index()] = self.scan(from, dir, usize::MAX, found, &mut work);
            meter.spend(take(&mut work)).await;
        }
        for dir in rule.swept() {
            let sides = rule.sides_of(dir);
            // A corner beyond where an earlier scan ended is reached as quickly by way of what ended it.
            let mut reaches = sides.map(|side| reaches[side.index()]);
            let mut at = from;
            while view.steps(view.frame.pos_of(at)).contains(dir) {
                at = at.moved(dir, 1);
                if self.marks[0].get(self.boards.along(Dir::EAST).bit(at)) {
                    found.push(at);
                    break;
                }
                reaches = [0, 1].map(|side| self.scan(at, sides[side], reaches[side], found, &mut work));
                meter.spend(1 + take(&mut work)).await;
            }
        }
    }

    /// Adds the first corner ahead if it is at most `reach` steps away. Returns how far the next scan alongside
    /// need go.
    #[inline]
    fn scan(&self, from: Point, dir: Dir, reach: usize, found: &mut Vec<Point>, work: &mut usize) -> usize {
        let (board, marks) = (self.boards.along(dir), &self.marks[dir.index() / 2]);
        let bit = board.bit(from);
        let mut steps = 1;
        while steps <= reach {
            let stops = (!board.open_word(bit + steps) | marks.word(bit + steps)).trailing_zeros() as usize;
            *work += 1;
            steps += stops.min(Bits::WORD);
            if stops < Bits::WORD && steps <= reach {
                if !marks.get(bit + steps) {
                    // A line that may cut corners can slip past the wall that ends this scan.
                    return if matches!(self.view.layer.rule, Rule::Cut | Rule::Squeeze) {
                        reach
                    } else {
                        steps - 1
                    };
                }
                found.push(from.moved(dir, steps as i32));
                return steps - 1;
            }
        }
        reach
    }
}
