//! Links and edges as bytes, for saved maps and for what a fog knows. `docs/format.md` gives the layout.

use alloc::vec::Vec;

use crate::bytes::{Plain, Reader, Writer, ensure};
use crate::cost::Cost;
use crate::error::{Error, Result, check_count};
use crate::geom::{Dir, DirSet, Frame, Place, Shape};
use crate::map::{ClassId, ClassSet, EdgeKey, EdgeRule, Link, Map, Toll};

const DAMAGED_EDGE: Error = Error::Damaged { cause: "an edge is not a step of the map" };

/// Version 1 has no floors and no classes. Version 2 has them in a second list.
pub(crate) fn write_links(version: u32, links: impl Iterator<Item = Link>, out: &mut Writer) {
    let links: Vec<Link> = links.collect();
    out.list(&links);
    if version >= 2 {
        out.list(&links.iter().map(|link| link.places().map(|end| end.floor)).collect::<Vec<_>>());
        out.list(&links.iter().map(|link| link.classes.0).collect::<Vec<_>>());
    }
}

pub(crate) fn read_links(version: u32, input: &mut Reader<'_>) -> Result<Vec<Link>> {
    let mut links = input.list::<Link>()?;
    if version >= 2 {
        let (floors, classes) = (input.list::<[u16; 2]>()?, input.list::<[u64; 4]>()?);
        ensure([floors.len(), classes.len()] == [links.len(); 2], "the lists of links differ in length")?;
        for (link, ([from, to], classes)) in links.iter_mut().zip(floors.into_iter().zip(classes)) {
            *link = Link::new(Place::new(link.entry(), from), Place::new(link.exit(), to), link.cost());
            link.classes = ClassSet(classes);
        }
    }
    Ok(links)
}

pub(crate) fn write_edges(edges: impl Iterator<Item = (EdgeKey, EdgeRule)>, frame: &Frame, out: &mut Writer) {
    let store = |(key, rule): (EdgeKey, EdgeRule)| {
        let (Place { floor, cell }, (kind, amount)) = (frame.place(key.pos), rule.toll.to_parts());
        let class = key.class.map_or(u16::MAX, |class| class.0.into());
        StoredEdge(
            cell.into(),
            [floor, class],
            [key.dir().index() as u8, kind, rule.is_opaque.into()],
            amount,
        )
    };
    out.list(&edges.map(store).collect::<Vec<_>>());
}

/// Each is a step of `map`, for a class that it has.
pub(crate) fn read_edges(input: &mut Reader<'_>, map: &Map) -> Result<Vec<(EdgeKey, EdgeRule)>> {
    let (frame, edges) = (&map.frame, input.list::<StoredEdge>()?);
    check_count("edges", edges.len(), Map::MAX_EDGES)?;
    let dirs = if frame.shape == Shape::Hex { DirSet::HEX } else { DirSet::ALL };
    let restore = |StoredEdge(cell, [floor, class], [dir, kind, opaque], amount)| {
        let (pos, step) = (frame.pos(Place::new(cell, floor)).ok()?, Dir::new(dir));
        let class = u8::try_from(class).ok().map(ClassId);
        let is_step = dir < 8 && dirs.contains(step) && frame.step(pos, step).is_some_and(|to| to != pos);
        let toll = Toll::from_parts(kind, amount).filter(|&toll| toll != Toll::Fixed(0))?;
        let is_valid = is_step && class.is_none_or(|class| map.class(class).is_some());
        is_valid.then_some((EdgeKey::new(pos, step, class), EdgeRule { toll, is_opaque: opaque != 0 }))
    };
    edges.into_iter().map(|edge| restore(edge).ok_or(DAMAGED_EDGE)).collect()
}

/// The cell; the floor and the class; the direction, the kind of toll and whether it is opaque; the amount.
#[derive(Clone, Copy)]
struct StoredEdge([i32; 2], [u16; 2], [u8; 3], u64);

impl Plain for StoredEdge {
    const SIZE: usize = 23;

    fn decode(bytes: &[u8]) -> Self {
        let (cell, numbers) = (Plain::decode(&bytes[..8]), Plain::decode(&bytes[8..12]));
        Self(cell, numbers, Plain::decode(&bytes[12..15]), Plain::decode(&bytes[15..]))
    }

    fn encode(self, bytes: &mut [u8]) {
        self.0.encode(&mut bytes[..8]);
        self.1.encode(&mut bytes[8..12]);
        self.2.encode(&mut bytes[12..15]);
        self.3.encode(&mut bytes[15..]);
    }
}

impl Plain for Link {
    const SIZE: usize = 24;

    fn decode(bytes: &[u8]) -> Self {
        let [entry, exit] = <[[i32; 2]; 2]>::decode(&bytes[..16]);
        Self::new(entry, exit, Cost(u64::decode(&bytes[16..])))
    }

    fn encode(self, bytes: &mut [u8]) {
        [self.entry(), self.exit()].map(<[i32; 2]>::from).encode(&mut bytes[..16]);
        self.cost().0.encode(&mut bytes[16..]);
    }
}
