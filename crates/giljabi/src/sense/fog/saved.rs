//! A fog as bytes: its settings, what was seen and when.

use alloc::vec::Vec;

use super::recency::{NEVER, Recency};
use super::{Chart, Fog, Sight, Visibility};
use crate::bytes::{Reader, Writer, ensure, seal, unseal};
use crate::error::{Error, Result};
use crate::map::{Map, Terrain};
use crate::stored_moves::{read_edges, read_links, write_edges, write_links};

/// The first bytes of a fog that is saved on its own, and the version that is written.
const MAGIC: [u8; 12] = *b"\x89gfog   \r\n\x1a\n";
const VERSION: u32 = 1;
/// In place of a span, for a side that does not forget.
const FOR_EVER: u32 = u32::MAX;
/// Bits above the number of classes. Version 1 has neither, and refuses a fog that has one.
const HAS_NEW_MOVES: u32 = 1 << 16;
const CLOSES_GAPS: u32 = 1 << 17;

impl Fog {
    /// Saves the fog as bytes, without the real map. Every later release will read them.
    pub fn to_bytes(&self) -> Vec<u8> {
        seal(MAGIC, VERSION, |out| self.write(out))
    }

    /// Loads a fog that [`Fog::to_bytes`] saved. The real map may have been edited since then.
    ///
    /// # Errors
    /// The bytes are not a saved fog, are damaged or incomplete, or have a newer version of the format. Or `real` has
    /// another number of cells than the fog, or fewer classes.
    pub fn from_bytes(real: &Map, bytes: &[u8]) -> Result<Self> {
        match unseal(MAGIC, VERSION, bytes).ok_or(Error::NotAFogFile)?? {
            (1, mut body) => Self::read(&mut body, real),
            (version, _) => Err(Error::NewerFile { version, known: VERSION }),
        }
    }

    pub(crate) fn write(&self, out: &mut Writer) {
        let (map, recency) = (self.map(), &self.recency);
        let (has_new_moves, closes_gaps) = (!map.fits_version_1(), self.sight.opacity().closes_gaps);
        self.sight.write(out);
        out.put([
            self.in_view_for,
            recency.span.unwrap_or(FOR_EVER),
            recency.now,
            map.classes().len() as u32
                + HAS_NEW_MOVES * u32::from(has_new_moves)
                + CLOSES_GAPS * u32::from(closes_gaps),
        ]);
        out.put(self.chart.unseen);
        out.list(&recency.stamps);
        let seen = map.stored_terrain().iter().zip(&recency.stamps).filter(|&(_, &stamp)| stamp != NEVER);
        out.list(&seen.map(|(&tile, _)| tile).collect::<Vec<_>>());
        write_links(1 + u32::from(has_new_moves), map.links(), out);
        if has_new_moves {
            write_edges(map.edges.iter(), &map.frame, out);
        }
    }

    /// The frame and the classes are not stored, and come from `real`.
    pub(crate) fn read(input: &mut Reader<'_>, real: &Map) -> Result<Self> {
        let sight = Sight::read(input)?;
        let [in_view_for, span, now, flags] = input.get::<[u32; 4]>()?;
        let (classes, has_new_moves) = (flags & !(HAS_NEW_MOVES | CLOSES_GAPS), flags & HAS_NEW_MOVES != 0);
        let sight = if flags & CLOSES_GAPS != 0 { sight.close_gaps() } else { sight };
        let (unseen, stamps) = (input.get::<Terrain>()?, input.list::<u32>()?);
        let (seen, links) = (input.list::<Terrain>()?, read_links(1 + u32::from(has_new_moves), input)?);
        ensure(stamps.len() == real.frame.cell_count(), "a fog is of another size than its map")?;
        ensure(
            (1..=real.classes().len()).contains(&(classes as usize)),
            "a fog has classes that its map lacks",
        )?;
        ensure(now != NEVER && stamps.iter().all(|&stamp| stamp <= now), "a fog has seen the future")?;
        ensure(
            seen.len() == stamps.iter().filter(|&&stamp| stamp != NEVER).count(),
            "a fog's terrain does not match what it has seen",
        )?;

        let mut tiles = seen.iter().copied();
        let terrain =
            stamps.iter().map(|&stamp| if stamp == NEVER { unseen } else { tiles.next().unwrap_or(unseen) });
        let chart = Chart::new(real.frame, real.classes().take(classes as usize), terrain.collect(), unseen);
        let mut fog = Self::of(chart, Recency::of(now, stamps)).sight(sight).in_view_for(in_view_for);
        let holds = links.iter().all(|link| fog.visibility(link.places()[0]) != Visibility::Unseen);
        ensure(
            holds && fog.chart.map.add_links(links).is_ok(),
            "a fog knows a link that it cannot have seen",
        )?;
        if has_new_moves {
            let edges = read_edges(input, fog.map())?;
            fog.chart.map.copy_edges(edges);
        }
        Ok(if span == FOR_EVER { fog } else { fog.forget_after(span) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Class, Edge, Layout, Link, Stagger};

    fn bytes(fog: &Fog) -> Vec<u8> {
        let mut out = Writer::default();
        fog.write(&mut out);
        out.0
    }

    fn real() -> Map {
        let tiles = "..#..2\n.3#...\n....#.\n2#..#9".parse().unwrap();
        let mut real = Map::builder(tiles).layout(Layout::Hex(Stagger::OddColumns)).build().unwrap();
        real.add_class(Class::new().forbid(Terrain::OPEN)).unwrap();
        real.add_links(Link::new((0, 0), (5, 2), 3).both_ways()).unwrap();
        real.add_edges(Edge::new((0, 1), (0, 2)).closed().opaque().both_ways()).unwrap();
        real.set((3, 3), Terrain::new(255)).unwrap();
        real
    }

    /// Looks and ticks, and returns all that could be told from outside.
    fn play(fog: &mut Fog, real: &Map, turn: i32) -> impl PartialEq + core::fmt::Debug + use<> {
        let changes = (fog.look(real, (turn * 5 % 6, turn * 3 % 4), 1), fog.tick());
        (
            changes,
            fog.map().to_bytes(),
            real.bounds().cells().map(|cell| fog.visibility(cell)).collect::<Vec<_>>(),
        )
    }

    #[test]
    fn a_fog_that_is_read_continues_as_the_original() {
        let real = real();
        let fog = Fog::new(&real).sight(Sight::new().opaque(Terrain::new(2)).close_gaps()).in_view_for(2);
        for mut fog in [fog.clone().forget_after(3), fog] {
            for start in 0..12 {
                let (mut original, mut copy) =
                    (fog.clone(), Fog::read(&mut Reader(&bytes(&fog)), &real).unwrap());
                for turn in start..start + 8 {
                    assert_eq!(play(&mut copy, &real, turn), play(&mut original, &real, turn));
                }
                assert_eq!(bytes(&copy), bytes(&original));
                play(&mut fog, &real, start);
            }
        }
    }

    #[test]
    fn damaged_bytes_are_refused_or_make_a_fog_that_works() {
        let real = real();
        let mut fog = Fog::new(&real).forget_after(3);
        play(&mut fog, &real, 0);
        let whole = bytes(&fog);
        let read = |bytes: &[u8]| Fog::read(&mut Reader(bytes), &real);
        for place in 0..whole.len() {
            assert!(matches!(read(&whole[..place]), Err(Error::Damaged { .. })));
            for flip in [1, 2, 0x80, 0xff] {
                let mut damaged = whole.clone();
                damaged[place] ^= flip;
                match read(&damaged) {
                    Ok(mut fog) => (0..5).for_each(|turn| drop(play(&mut fog, &real, turn))),
                    Err(error) => assert!(matches!(error, Error::Damaged { .. })),
                }
            }
        }
        assert!(Fog::read(&mut Reader(&whole), &Map::new(2, 2).unwrap()).is_err());
    }

    #[test]
    fn the_clock_runs_past_the_largest_stamp() {
        let real = real();
        let mut young = Fog::new(&real).in_view_for(2).forget_after(4);
        let mut old = young.clone();
        old.recency.now = u32::MAX - 5;
        for turn in 0..12 {
            assert_eq!(play(&mut old, &real, turn), play(&mut young, &real, turn));
        }
    }
}
