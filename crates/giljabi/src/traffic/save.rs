//! Saving and loading a traffic, and its checksum. `docs/format.md` gives the layout.

use alloc::vec::Vec;

use super::Traffic;
use super::clock::{LATEST_TIME, TICK};
use super::ground::all_under;
use super::jam::MAX_WINDOW_SIDE;
use crate::bytes::{Reader, Writer, ensure, seal, unseal};
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::geom::Pos;

use crate::map::Map;
use crate::overlay::Overlay;
use crate::stored::{Anywhere, Stored};

const MAGIC: [u8; 12] = *b"\x89gtraffc\r\n\x1a\n";
/// The version that is written. [`Traffic::from_bytes`] keeps a reader for each version up to this one.
const VERSION: u32 = 1;

impl Traffic {
    /// Saves the traffic as bytes, without its map. Save the map with [`Map::to_bytes`].
    ///
    /// If the same release loads the bytes, with the same map, the loaded traffic continues exactly as this one does.
    /// For an unfinished search for a route, only the amount of work done so far is saved. The first step after loading
    /// repeats that work.
    ///
    /// ```
    /// use giljabi::traffic::{Agent, Traffic};
    /// let map = "....".parse()?;
    /// let mut traffic = Traffic::turn_based(&map);
    /// let unit = traffic.add(&map, &Agent::new(), (0, 0))?;
    /// traffic.order(unit, (3, 0))?;
    /// let loaded = Traffic::from_bytes(&map, &traffic.to_bytes())?;
    /// assert_eq!(loaded.checksum(), traffic.checksum());
    /// assert_eq!(loaded.unit(unit)?.order(), Some(&(3, 0).into()));
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        seal(MAGIC, VERSION, |out| {
            out.put([self.frame().columns, self.frame().floor_rows, self.frame().floors.into()]);
            self.clock.time_step.store(out);
            self.clock.full_speed_cost.store(out);
            out.put([self.clock.now, self.stamp, self.overlay_changes]);
            let cells = (0..).zip(&self.clock.left_at).filter(|&(_, &left_at)| left_at > self.clock.now);
            out.list(&cells.map(|(index, &left_at)| [index, left_at]).collect::<Vec<[u64; 2]>>());
            self.manners.store(out);
            self.overlays.store(out);
            self.roster.store(out);
            self.units.store(out);
            self.router.store(out);
            self.jams.store(out);
        })
    }

    /// Loads a traffic that [`Traffic::to_bytes`] saved. The map may have been edited since then.
    ///
    /// # Errors
    /// The bytes are not a saved traffic, are damaged or incomplete, or have a newer version of the format. Or the map
    /// is of another size, or lacks the class of a unit.
    pub fn from_bytes(map: &Map, bytes: &[u8]) -> Result<Self> {
        match unseal(MAGIC, VERSION, bytes).ok_or(Error::NotATrafficFile)?? {
            (1, mut body) => Self::read_version_1(map, &mut body),
            (version, _) => Err(Error::NewerFile { version, known: VERSION }),
        }
    }

    fn read_version_1(map: &Map, input: &mut Reader<'_>) -> Result<Self> {
        if input.get::<[i32; 3]>()? != [map.frame.columns, map.frame.floor_rows, map.frame.floors.into()] {
            return Err(Error::MapReplaced);
        }
        let mut traffic = match Stored::restore(input, map)? {
            Some(time_step) => Self::new(map, time_step)?,
            None => Self::turn_based(map),
        };
        traffic.set_speed_at_cost(Option::<u16>::restore(input, map)?)?;
        [traffic.clock.now, traffic.stamp, traffic.overlay_changes] = input.get()?;
        for [index, time] in input.list::<[u64; 2]>()? {
            let left_at = usize::try_from(index).ok().and_then(|index| traffic.clock.left_at.get_mut(index));
            *left_at
                .filter(|_| time < LATEST_TIME)
                .ok_or(Error::Damaged { cause: "a step is out of range" })? = time;
        }
        traffic.manners = Stored::restore(input, map)?;
        traffic.overlays = Stored::restore(input, map)?;
        traffic.roster = Stored::restore(input, map)?;
        traffic.units = Stored::restore(input, map)?;
        traffic.router = Stored::restore(input, map)?;
        traffic.jams = Stored::restore(input, map)?;
        ensure(input.0.is_empty(), "it goes on past its end")?;
        traffic.place_loaded_units(map)?;
        traffic.join_loaded_jams()?;
        Ok(traffic)
    }

    /// Checks the units, and enters them in the grid.
    fn place_loaded_units(&mut self, map: &Map) -> Result<()> {
        let (frame, now) = (&map.frame, self.clock.now);
        ensure(now < LATEST_TIME && now.is_multiple_of(TICK), "its time is out of range")?;
        ensure(self.roster.matches(self.units.iter().map(|unit| unit.id)), "its ids do not match its units")?;
        for (place, unit) in self.units.iter().enumerate() {
            unit.agent.check()?;
            if map.view(unit.agent.class)?.layer.class.size != unit.size {
                return Err(Error::MapReplaced);
            }
            ensure(
                unit.starts <= unit.ends && unit.ends.max(unit.since) < LATEST_TIME,
                "a step is out of range",
            )?;
            ensure(unit.guide.is_whole(frame, MAX_WINDOW_SIDE), "a route is not whole")?;
            ensure(
                unit.watch.is_in_range() && (unit.order.is_some() || !unit.is_routed),
                "a unit is not whole",
            )?;
            let is_free = all_under(frame, unit.at, unit.size, |cell| self.grid.occupant(cell).is_none());
            ensure(is_free, "two units share a cell")?;
            self.grid.set_occupant(unit.at, unit.size, Some(place));
        }
        Ok(())
    }

    /// Checks the jams, and marks their members.
    fn join_loaded_jams(&mut self) -> Result<()> {
        for jam in &self.jams {
            let is_new = |&id| {
                let place = self.roster.place(id);
                place.is_ok_and(|place| !core::mem::replace(&mut self.units[place].is_in_jam, true))
            };
            ensure(jam.is_whole() && jam.members.iter().all(is_new), "a jam is not whole")?;
        }
        Ok(())
    }

    /// Returns a hash of the units' cells, steps and destinations. Compare it between the machines of a lockstep game,
    /// to check that they still agree. Another release may give another hash.
    pub fn checksum(&self) -> u64 {
        let mix = |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let word = |pos: Pos| (pos.y as u64) << 32 | pos.x as u64;
        let words = self.units.iter().flat_map(|unit| {
            let flags = u64::from(unit.order.is_some()) << 1 | u64::from(unit.is_busy);
            let kind = u64::from(unit.agent.class.0) << 16 | u64::from(unit.agent.side) << 8;
            let speed = u64::from(unit.agent.speed.to_bits()) << 32;
            [
                unit.id.into(),
                word(unit.at),
                word(unit.guide.end()),
                unit.ends,
                unit.since,
                speed | kind | flags,
            ]
        });
        words.fold(mix(self.stamp, self.clock.now), mix)
    }
}

/// The overlays of a traffic have only extra costs.
impl Stored for Overlay {
    fn store(&self, out: &mut Writer) {
        let costs = self.marks().into_iter().map(|(place, mark)| (Anywhere(place), mark.extra.0));
        costs.collect::<Vec<_>>().store(out);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        let mut overlay = Self::new();
        for (Anywhere(place), cost) in Vec::<(Anywhere, u64)>::restore(input, map)? {
            overlay.add_cost(place, Cost(cost));
        }
        Ok(overlay)
    }
}
