//! A path as bytes, which need no map to be read. `docs/format.md` gives the layout.

use alloc::vec::Vec;

use super::{Path, Reached};
use crate::bytes::{Reader, Writer, code, decode, ensure, seal, unseal};
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::geom::{Frame, Layout, Place, Rect, Wrap};
use crate::map::{ClassId, Fingerprint, Tiles};

const MAGIC: [u8; 12] = *b"\x89gpath  \r\n\x1a\n";
const VERSION: u32 = 1;

impl Path {
    /// Saves the path as bytes, without its map. Every later release will read them.
    pub fn to_bytes(&self) -> Vec<u8> {
        seal(MAGIC, VERSION, |out| {
            write_frame(&self.frame, out);
            out.put(self.cost.0);
            out.put([self.class.0, self.covered]);
            match self.reached {
                Reached::Nothing => out.put(0_u8),
                Reached::Goal(index) => {
                    out.put(1_u8);
                    out.put(index);
                }
                Reached::Wanted(place) => {
                    out.put(2_u8);
                    out.put(numbers(place));
                }
            }
            write_places((0..self.waypoints.len()).map(|index| self.place(index)), out);
            out.list(&self.hops);
            write_places(self.turn_ends.iter().copied(), out);
        })
    }

    /// Loads a path that [`Path::to_bytes`] saved. Use [`Path::is_valid`] to learn whether a unit can walk it on a map.
    ///
    /// # Errors
    /// The bytes are not a saved path, are damaged or incomplete, or have a newer version of the format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (_, mut input) = unseal(MAGIC, VERSION, bytes).ok_or(Error::NotAPathFile)??;
        let frame = read_frame(&mut input)?;
        let place = |[x, y, floor]: [i32; 3]| {
            let place = Place::new([x, y], u16::try_from(floor).unwrap_or(u16::MAX));
            ensure(frame.pos(place).is_ok(), "a cell of the path is outside its map").map(|()| place)
        };
        let places =
            |input: &mut Reader<'_>| input.list()?.into_iter().map(place).collect::<Result<Vec<_>>>();

        let (cost, [class, covered]) = (Cost::from_bits(input.get()?), input.get()?);
        let reached = match input.get::<u8>()? {
            0 => Reached::Nothing,
            1 => Reached::Goal(input.get()?),
            _ => Reached::Wanted(place(input.get()?)?),
        };
        let waypoints = places(&mut input)?;
        let path = Self {
            waypoints: waypoints.iter().map(|place| place.cell).collect(),
            floors: waypoints.iter().map(|place| place.floor).filter(|_| frame.has_floors()).collect(),
            hops: input.list()?,
            turn_ends: places(&mut input)?,
            class: ClassId(class),
            // No map has this one, so `is_valid` reads every step.
            fingerprint: Fingerprint::default(),
            cost,
            covered,
            frame,
            reached,
        };
        let is_joined = (1..waypoints.len()).all(|index| path.hops_to(index) || path.runs_straight_to(index));
        ensure(!waypoints.is_empty() && is_joined, "the path does not run straight between its waypoints")?;
        Ok(path)
    }

    /// Whether a straight line of cells of the map leads to this waypoint from the one before it.
    fn runs_straight_to(&self, waypoint: usize) -> bool {
        let frame = &self.frame;
        let [from, to] = [waypoint - 1, waypoint].map(|index| frame.point(self.pos(index)));
        let (dir, length) = from.line_to(to);
        from.moved(dir, length) == to
            && (1..length).all(|steps| frame.holds(frame.pos_of(from.moved(dir, steps))))
    }
}

fn numbers(place: Place) -> [i32; 3] {
    [place.cell.x, place.cell.y, place.floor.into()]
}

fn write_places(places: impl ExactSizeIterator<Item = Place>, out: &mut Writer) {
    out.put(places.len() as u64);
    places.for_each(|place| out.put(numbers(place)));
}

fn write_frame(frame: &Frame, out: &mut Writer) {
    out.put([frame.bounds.width(), frame.bounds.height()]);
    out.put(<[i32; 2]>::from(frame.bounds.corner()));
    out.put([code(Layout::ALL, frame.layout), code(Wrap::ALL, frame.wrap)]);
    out.put(frame.floors);
}

fn read_frame(input: &mut Reader<'_>) -> Result<Frame> {
    let ([width, height], origin, [layout, wrap]) =
        (input.get::<[u32; 2]>()?, input.get::<[i32; 2]>()?, input.get()?);
    Tiles::check_size(width.into(), height.into())?;
    let frame = Frame::new(
        Rect::new(origin, [width, height]),
        decode(Layout::ALL, layout)?,
        decode(Wrap::ALL, wrap)?,
    )?;
    frame.with_floors(input.get::<u16>()?.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Map;

    #[test]
    fn changed_bytes_with_a_right_checksum_are_refused_or_make_a_path_that_ends() {
        let map: Map = "...>\n.#..\n---\n...<\n.2..".parse().unwrap();
        let whole = map.path((0, 1), Place::new((0, 1), 1)).unwrap().to_bytes();
        let end = whole.len() - size_of::<u32>();
        for (place, flip) in (0..end).flat_map(|place| [1, 2, 0x80, 0xff].map(|flip| (place, flip))) {
            let mut bytes = whole[..end].to_vec();
            bytes[place] ^= flip;
            bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
            if let Ok(path) = Path::from_bytes(&bytes) {
                assert_eq!(path.places().take(1000).last(), Some(path.end_place()));
                assert_eq!(path.smooth(&map, 0.0).is_ok(), path.is_valid(&map));
            }
        }
    }
}
