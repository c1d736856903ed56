//! Connected areas: regions of open cells and obstacles of blocked ones.
//!
//! The map is cut into chunks of 16×16. A *piece* is a connected set of like cells within one chunk, each cell
//! is labelled with its piece, and pieces that touch across chunks are joined by edges. Each piece holds the id
//! of its area, so a look-up is two loads. An edit labels its own chunks again, and walks the graph of pieces
//! only as far as it takes to learn whether an area has split.

mod label;
mod repair;

use alloc::{vec, vec::Vec};

use super::bits::Bits;
use super::class::Rule;
use super::edges::StepTable;
use crate::geom::{Borders, Frame, Pos, Window};

pub(crate) const CHUNK: i32 = 16;

/// Equal for the cells of one area. The number itself depends on the order of past edits.
pub(crate) type AreaId = u32;

/// What joins the cells of an area, or parts them.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub(crate) frame: &'a Frame,
    pub(crate) open: &'a Bits,
    /// Open cells are joined only if a unit can step both ways between them.
    pub(crate) table: Option<&'a StepTable>,
}

/// A piece's name: its chunk, then its label in the low byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct PieceId(u32);

impl PieceId {
    fn new(chunk: usize, label: u8) -> Self {
        Self((chunk as u32) << 8 | u32::from(label))
    }

    fn chunk(self) -> usize {
        (self.0 >> 8) as usize
    }

    fn label(self) -> u8 {
        self.0 as u8
    }
}

/// A piece's area, and in the top four bits the borders that it touches.
#[derive(Clone, Copy, Debug)]
struct Piece(u32);

impl Piece {
    /// The area of a piece with no edges. It takes no tally, which keeps a chequered map small.
    const ALONE: u32 = (1 << 28) - 256;
    /// The area of a piece that has just been labelled.
    const UNKNOWN: u32 = Self::ALONE - 256;
    /// In those two areas, these bits hold the row and the column of the piece's first cell in its chunk.
    const FIRST_CELL: u32 = 255;

    fn new(area: u32, borders: Borders) -> Self {
        Self(area | u32::from(borders.0) << 28)
    }

    fn area(self) -> u32 {
        self.0 & ((1 << 28) - 1)
    }

    fn is_unknown(self) -> bool {
        self.area() & !Self::FIRST_CELL == Self::UNKNOWN
    }

    fn borders(self) -> Borders {
        Borders((self.0 >> 28) as u8)
    }

    fn is_tallied(self) -> bool {
        self.area() < Self::UNKNOWN
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    from: u8,
    to: PieceId,
}

#[derive(Clone, Debug, Default)]
struct Chunk {
    pieces: Vec<Piece>,
    edges: Vec<Edge>,
}

impl Chunk {
    fn neighbours(&self, label: u8) -> impl Iterator<Item = PieceId> {
        self.edges.iter().filter(move |edge| edge.from == label).map(|edge| edge.to)
    }
}

/// How many pieces an area has, and how many of them touch each border.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    pieces: u32,
    borders: [u32; 4],
}

#[derive(Clone, Debug)]
pub(crate) struct Areas {
    rule: Rule,
    chunks_across: i32,
    labels: Vec<u8>,
    chunks: Vec<Chunk>,
    tallies: Vec<Tally>,
    unused_ids: Vec<u32>,
    /// The chunks to label again, and the same as a set.
    dirty: Vec<u32>,
    is_dirty: Bits,
}

impl Areas {
    /// Areas with every chunk awaiting [`Areas::repair`].
    pub(crate) fn new(frame: &Frame, rule: Rule) -> Self {
        let chunks_across = (frame.columns + CHUNK - 1) / CHUNK;
        let count = (chunks_across * ((frame.rows + CHUNK - 1) / CHUNK)) as usize;
        let mut is_dirty = Bits::new(count);
        (0..count).for_each(|chunk| is_dirty.toggle(chunk));
        Self {
            rule,
            chunks_across,
            labels: vec![0; frame.cell_count()],
            chunks: vec![Chunk::default(); count],
            tallies: Vec::new(),
            unused_ids: Vec::new(),
            dirty: (0..count as u32).collect(),
            is_dirty,
        }
    }

    /// Notes that a cell has been opened or blocked.
    #[inline]
    pub(crate) fn touch(&mut self, pos: Pos) {
        let chunk = self.chunk_at(pos);
        if !self.is_dirty.get(chunk) {
            self.is_dirty.toggle(chunk);
            self.dirty.push(chunk as u32);
        }
    }

    #[inline]
    pub(crate) fn id(&self, frame: &Frame, pos: Pos) -> AreaId {
        self.id_of(frame, self.piece_at(frame, pos))
    }

    /// The areas that have a cell in the same chunk as `pos`.
    pub(crate) fn ids_in_chunk(&self, frame: &Frame, pos: Pos) -> impl Iterator<Item = AreaId> {
        let chunk = self.chunk_at(pos);
        (0..self.chunks[chunk].pieces.len())
            .map(move |label| self.id_of(frame, PieceId::new(chunk, label as u8)))
    }

    /// The borders that the area of `pos` touches.
    pub(crate) fn borders(&self, frame: &Frame, pos: Pos) -> Borders {
        let piece = self.piece(self.piece_at(frame, pos));
        if !piece.is_tallied() {
            return piece.borders();
        }
        let counts = self.tallies[piece.area() as usize].borders;
        Borders((0..4).map(|side| u8::from(counts[side] > 0) << side).sum())
    }

    /// The cells of the chunk that holds `pos`. A chunk between two floors has none.
    pub(crate) fn chunk_window(frame: &Frame, pos: Pos) -> Window {
        let min = Pos { x: pos.x & -CHUNK, y: pos.y & -CHUNK };
        Window { min, end: Pos { x: min.x + CHUNK, y: min.y + CHUNK } }
            .clipped_to(frame.floor_window(frame.floor_of(min)))
    }

    #[inline]
    fn id_of(&self, frame: &Frame, piece: PieceId) -> AreaId {
        match self.piece(piece).area() {
            // Its first cell names it, and not its label, so that edits elsewhere in the chunk leave its id alone.
            area @ Piece::ALONE.. => {
                let (min, first) = (self.window(frame, piece.chunk()).min, (area & Piece::FIRST_CELL) as i32);
                let pos = Pos { x: min.x + first % CHUNK, y: min.y + first / CHUNK };
                1 << 28 | frame.index(pos) as u32
            }
            area => area,
        }
    }

    #[inline]
    fn chunk_at(&self, pos: Pos) -> usize {
        ((pos.y as u32 / CHUNK as u32) * self.chunks_across as u32 + pos.x as u32 / CHUNK as u32) as usize
    }

    pub(super) fn window(&self, frame: &Frame, chunk: usize) -> Window {
        let (x, y) = (chunk as i32 % self.chunks_across, chunk as i32 / self.chunks_across);
        Self::chunk_window(frame, Pos { x: x * CHUNK, y: y * CHUNK })
    }

    #[inline]
    fn piece_at(&self, frame: &Frame, pos: Pos) -> PieceId {
        PieceId::new(self.chunk_at(pos), self.labels[frame.index(pos)])
    }

    #[inline]
    fn piece(&self, piece: PieceId) -> Piece {
        self.chunks[piece.chunk()].pieces[usize::from(piece.label())]
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        fn bytes<T>(items: &Vec<T>) -> usize {
            items.capacity() * size_of::<T>()
        }
        let lists: usize = self.chunks.iter().map(|chunk| bytes(&chunk.pieces) + bytes(&chunk.edges)).sum();
        lists
            + bytes(&self.labels)
            + bytes(&self.chunks)
            + bytes(&self.tallies)
            + bytes(&self.unused_ids)
            + bytes(&self.dirty)
            + self.is_dirty.memory_bytes()
    }
}

#[cfg(test)]
mod tests {
    use crate::work_count::work_of;
    use crate::{ClassId, Map, Terrain, Tiles};

    #[test]
    fn an_edit_does_not_follow_corridors_that_join_far_away() {
        // Teeth three cells wide hang from the top row.
        let is_open = |cell: u32| cell % 4 != 3 || cell < 64;
        let terrain = (0..64 * 2048).map(|cell| Terrain::new(is_open(cell).into()));
        let mut map = Map::from(Tiles::new(64, 2048, terrain.collect()).unwrap());
        for x in [20, 21] {
            assert!(work_of(|| map.set((x, 2020), Terrain::WALL).unwrap()) < 50);
        }
        assert_eq!(map.reachable(ClassId::DEFAULT, (20, 2047), (0, 0)), Ok(true));
        // Cutting off the end of a tooth costs as much as that end is long.
        assert!(work_of(|| map.set((22, 2020), Terrain::WALL).unwrap()) < 50);
        assert_eq!(map.reachable(ClassId::DEFAULT, (20, 2047), (0, 0)), Ok(false));
    }
}
