//! Keeping area ids right through an edit.
//!
//! The edited chunks get new pieces, whose areas are unknown. An area that lost pieces may have split, which
//! shows in whether its *rim*, the pieces that bordered the lost ones, is still connected. Then each new piece
//! joins the largest area that it touches, and brings the smaller ones along.

use alloc::vec::Vec;

use super::{Areas, Edge, Ground, Piece, PieceId, Tally};
use crate::map::union_find;
use crate::work_count::count_work;

/// While a split is sought, a visited piece holds this plus the number of the rim piece that reached it.
const VISITED: u32 = 1 << 27;

/// An edge that led out of a lost piece, to the rim or to another lost piece.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LostEdge {
    area: u32,
    to: PieceId,
    from: PieceId,
}

impl Areas {
    /// Brings the ids up to date with the cells that were touched. Calls `on_change`, perhaps more than once, with
    /// each chunk in which the id of a cell may have changed.
    pub(crate) fn repair(&mut self, ground: Ground<'_>, mut on_change: impl FnMut(usize)) {
        let dirty = core::mem::take(&mut self.dirty);
        let chunks = || dirty.iter().map(|&chunk| chunk as usize);
        let mut lost = Vec::new();
        for chunk in chunks() {
            self.detach(chunk, &mut lost);
            self.label(ground, chunk);
        }
        let mut edges = Vec::new();
        for chunk in chunks() {
            self.find_edges(ground, chunk, &mut edges);
            self.attach(chunk, &edges);
        }

        lost.sort_unstable();
        for same_area in lost.chunk_by(|a, b| a.area == b.area) {
            self.split(same_area, &mut on_change);
        }
        let mut queue = Vec::new();
        for chunk in chunks() {
            for label in 0..self.chunks[chunk].pieces.len() {
                self.adopt(PieceId::new(chunk, label as u8), &mut queue, &mut on_change);
            }
            on_change(chunk);
            self.is_dirty.toggle(chunk);
            debug_assert!(
                self.chunks[chunk]
                    .pieces
                    .iter()
                    .all(|piece| piece.area() < VISITED || piece.area() >= Piece::ALONE),
                "every piece has an area after a repair"
            );
        }
        if dirty.len() == self.chunks.len() {
            self.tallies.shrink_to_fit();
        }
    }

    /// Takes a chunk's pieces out of their areas, and adds their edges to `lost`.
    fn detach(&mut self, chunk: usize, lost: &mut Vec<LostEdge>) {
        lost.reserve(self.chunks[chunk].edges.len());
        while let Some(Edge { from, to }) = self.chunks[chunk].edges.pop() {
            let from = PieceId::new(chunk, from);
            lost.push(LostEdge { area: self.piece(from).area(), to, from });
            if !self.is_dirty.get(to.chunk()) {
                self.chunks[to.chunk()].edges.retain(|edge| edge.to.chunk() != chunk);
            }
        }
        for label in 0..self.chunks[chunk].pieces.len() {
            self.transfer(PieceId::new(chunk, label as u8), Piece::UNKNOWN);
        }
    }

    fn attach(&mut self, chunk: usize, edges: &[Edge]) {
        self.chunks[chunk].edges.reserve_exact(edges.len());
        self.chunks[chunk].edges.extend_from_slice(edges);
        // A dirty neighbour finds the way back for itself.
        for edge in edges.iter().filter(|edge| !self.is_dirty.get(edge.to.chunk())) {
            let list = &mut self.chunks[edge.to.chunk()].edges;
            list.reserve_exact(1);
            list.push(Edge { from: edge.to.label(), to: PieceId::new(chunk, edge.from) });
        }
    }

    /// Floods from all of one area's rim at once, until those that are still spreading are known to be connected.
    /// Those that ran dry are cut off, and get new ids. Usually the floods meet in the edited chunk, at the first step.
    fn split(&mut self, lost: &[LostEdge], on_change: &mut impl FnMut(usize)) {
        let area = lost[0].area;
        let to_rim = lost.iter().filter(|edge| !self.is_dirty.get(edge.to.chunk()));
        let mut visited: Vec<(u32, PieceId)> = to_rim.map(|edge| (area, edge.to)).collect();
        visited.dedup();
        let rim = visited.len();
        if rim < 2 {
            return;
        }
        let mut floods: Vec<u32> = (0..rim as u32).collect();
        let mut waiting = alloc::vec![1_u32; rim];
        let mut spreading = rim;
        for (flood, &(_, piece)) in visited.iter().enumerate() {
            self.mark(piece, VISITED + flood as u32);
        }

        let (mut next, mut next_check) = (0, rim);
        while spreading > 1 {
            if next == next_check {
                if is_bypassed(lost, &visited[..rim], &mut floods, &waiting) {
                    break;
                }
                // Checks grow rarer, so that they never cost much more than the floods.
                next_check *= 2;
            }
            count_work(1);
            let piece = visited[next].1;
            next += 1;
            let mut flood = union_find::root(&mut floods, (self.piece(piece).area() - VISITED) as usize);
            for edge in 0..self.chunks[piece.chunk()].edges.len() {
                let Edge { from, to } = self.chunks[piece.chunk()].edges[edge];
                if from != piece.label() {
                    continue;
                }
                match self.piece(to).area() {
                    old if old == area || self.piece(to).is_unknown() => {
                        self.mark(to, VISITED + flood as u32);
                        visited.push((old, to));
                        waiting[flood] += 1;
                    }
                    other @ VISITED..Piece::UNKNOWN => {
                        if let Some((kept, merged)) =
                            union_find::join(&mut floods, flood, (other - VISITED) as usize)
                        {
                            waiting[kept] += waiting[merged];
                            spreading -= 1;
                            flood = kept;
                        }
                    }
                    _ => {}
                }
            }
            waiting[flood] -= 1;
            spreading -= usize::from(waiting[flood] == 0);
        }

        let mut new_ids = alloc::vec![None; rim];
        for (old, piece) in visited {
            let flood = union_find::root(&mut floods, (self.piece(piece).area() - VISITED) as usize);
            self.mark(piece, old);
            if old == area && waiting[flood] == 0 {
                let id = *new_ids[flood].get_or_insert_with(|| self.new_id());
                self.transfer(piece, id);
                on_change(piece.chunk());
            }
        }
    }

    /// Gives a new piece, and all that it joins, the id of the largest area among them.
    fn adopt(&mut self, piece: PieceId, queue: &mut Vec<PieceId>, on_change: &mut impl FnMut(usize)) {
        if !self.piece(piece).is_unknown() {
            return;
        }
        if self.chunks[piece.chunk()].neighbours(piece.label()).next().is_none() {
            return self.mark(piece, Piece::ALONE | self.piece(piece).area() & Piece::FIRST_CELL);
        }
        // Gather the connected new pieces, marking them as alone to visit each once.
        let mut largest = None;
        self.mark(piece, Piece::ALONE);
        self.spread(piece, queue, |areas, to| {
            let neighbour = areas.piece(to);
            if neighbour.is_tallied() {
                largest =
                    largest.max(Some((areas.tallies[neighbour.area() as usize].pieces, neighbour.area())));
            }
            let is_new = neighbour.is_unknown();
            if is_new {
                areas.mark(to, Piece::ALONE);
            }
            is_new
        });
        let id = largest.map_or_else(|| self.new_id(), |(_, id)| id);
        self.transfer(piece, id);
        self.spread(piece, queue, |areas, to| {
            let differs = areas.piece(to).area() != id;
            if differs {
                areas.transfer(to, id);
                on_change(to.chunk());
            }
            differs
        });
    }

    /// Walks the graph from `piece`, going on from each neighbour for which `enter` is true.
    fn spread(
        &mut self,
        piece: PieceId,
        stack: &mut Vec<PieceId>,
        mut enter: impl FnMut(&mut Self, PieceId) -> bool,
    ) {
        stack.push(piece);
        while let Some(piece) = stack.pop() {
            for edge in 0..self.chunks[piece.chunk()].edges.len() {
                let Edge { from, to } = self.chunks[piece.chunk()].edges[edge];
                if from == piece.label() && enter(self, to) {
                    stack.push(to);
                }
            }
        }
    }

    fn new_id(&mut self) -> u32 {
        self.unused_ids.pop().unwrap_or_else(|| {
            self.tallies.push(Tally::default());
            self.tallies.len() as u32 - 1
        })
    }

    /// Sets a piece's area and leaves the tallies alone.
    #[inline]
    fn mark(&mut self, piece: PieceId, area: u32) {
        let slot = &mut self.chunks[piece.chunk()].pieces[usize::from(piece.label())];
        *slot = Piece::new(area, slot.borders());
    }

    /// Moves a piece from one area's tally to another's.
    #[inline]
    fn transfer(&mut self, piece: PieceId, area: u32) {
        let old = self.piece(piece);
        self.mark(piece, area);
        for (entry, change) in [(old, -1), (self.piece(piece), 1)] {
            if entry.is_tallied() {
                let tally = &mut self.tallies[entry.area() as usize];
                debug_assert!(change > 0 || tally.pieces > 0, "a piece leaves only an area that counts it");
                tally.pieces = tally.pieces.wrapping_add_signed(change);
                for (side, count) in tally.borders.iter_mut().enumerate() {
                    *count = count.wrapping_add_signed(change * i32::from(entry.borders().0 >> side & 1));
                }
                if tally.pieces == 0 {
                    self.unused_ids.push(entry.area());
                }
            }
        }
    }
}

/// Whether the floods that are still spreading are connected, though they have not met.
///
/// Two corridors of a maze may cross one chunk and join only far away. That join is untouched by the edit, so
/// there is no need to find it. The lost pieces and the floods that ran dry make *holes* in the area. If only one
/// spreading flood borders each hole, any old way through a hole has a way round it.
fn is_bypassed(lost: &[LostEdge], rim: &[(u32, PieceId)], floods: &mut [u32], waiting: &[u32]) -> bool {
    let mut pieces: Vec<PieceId> = lost.iter().flat_map(|edge| [edge.from, edge.to]).collect();
    pieces.sort_unstable();
    pieces.dedup();
    let place = |piece: PieceId| pieces.partition_point(|&other| other < piece);
    // Each hole, with its rim.
    let mut holes: Vec<u32> = (0..pieces.len() as u32).collect();
    for edge in lost {
        union_find::join(&mut holes, place(edge.from), place(edge.to));
    }
    let mut spreading = Vec::new();
    for (source, &(_, piece)) in rim.iter().enumerate() {
        let flood = union_find::root(floods, source);
        if waiting[flood] == 0 {
            union_find::join(&mut holes, place(piece), place(rim[flood].1));
        } else {
            spreading.push((place(piece), flood));
        }
    }
    let mut borders = alloc::vec![None; pieces.len()];
    spreading
        .into_iter()
        .all(|(place, flood)| *borders[union_find::root(&mut holes, place)].get_or_insert(flood) == flood)
}
