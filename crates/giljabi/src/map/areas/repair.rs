//! Keeping area ids right through an edit.
//!
//! The edited chunks get new pieces, whose areas are unknown. An area that lost pieces may have split, which
//! shows in whether its *rim*, the pieces that bordered the lost ones, is still connected. Then each new piece
//! joins the largest area that it touches, and brings the smaller ones along.

use alloc::vec::Vec;

use super::{Areas, Edge, Piece, PieceId, Tally};
use crate::geom::Frame;
use crate::map::bits::Bits;
use crate::map::union_find;

/// While a split is sought, a visited piece holds this plus the number of the rim piece that reached it.
const VISITED: u32 = 1 << 27;

impl Areas {
    /// Brings the ids up to date with the cells that were touched. Calls `on_change`, perhaps more than once, with
    /// each chunk in which the id of a cell may have changed.
    pub(crate) fn repair(&mut self, frame: &Frame, open: &Bits, mut on_change: impl FnMut(usize)) {
        let dirty = core::mem::take(&mut self.dirty);
        let chunks = || dirty.iter().map(|&chunk| chunk as usize);
        let mut rim = Vec::new();
        for chunk in chunks() {
            self.detach(chunk, &mut rim);
            self.label(frame, open, chunk);
        }
        let mut edges = Vec::new();
        for chunk in chunks() {
            self.find_edges(frame, open, chunk, &mut edges);
            self.attach(chunk, &edges);
        }

        rim.sort_unstable();
        rim.dedup();
        for same_area in rim.chunk_by(|a, b| a.0 == b.0).filter(|pieces| pieces.len() > 1) {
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

    /// Takes a chunk's pieces out of their areas, and adds the pieces that they touched to `rim`.
    fn detach(&mut self, chunk: usize, rim: &mut Vec<(u32, PieceId)>) {
        while let Some(Edge { to, .. }) = self.chunks[chunk].edges.pop() {
            if !self.is_dirty.get(to.chunk()) {
                rim.push((self.piece(to).area(), to));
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

    /// Floods from all of one area's rim at once, until at most one flood is still spreading. Those that ran
    /// dry are cut off, and get new ids. Usually the floods meet in the edited chunk, at the first step.
    fn split(&mut self, rim: &[(u32, PieceId)], on_change: &mut impl FnMut(usize)) {
        let area = rim[0].0;
        let mut floods: Vec<u32> = (0..rim.len() as u32).collect();
        let mut waiting = alloc::vec![1_u32; rim.len()];
        let mut spreading = rim.len();
        let mut visited: Vec<(u32, PieceId)> = rim.to_vec();
        for (flood, &(_, piece)) in rim.iter().enumerate() {
            self.mark(piece, VISITED + flood as u32);
        }

        let mut next = 0;
        while spreading > 1 {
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

        let mut new_ids = alloc::vec![None; rim.len()];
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
