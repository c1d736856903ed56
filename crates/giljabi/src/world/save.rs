//! Saving and loading a world, and its checksum. `docs/format.md` gives the layout.

use alloc::vec::Vec;

use super::World;
use crate::bytes::{Reader, Writer, ensure, seal, unseal};
use crate::error::{Error, Result};
use crate::map::Map;
use crate::sense::{Fog, Sight};
use crate::stored::Stored;

/// The version that is written. [`World::from_bytes`] keeps a reader for each version up to this one.
const VERSION: u32 = 1;

impl World {
    /// The first bytes of every saved world.
    pub const MAGIC: [u8; 12] = *b"\x89gworld \r\n\x1a\n";

    /// Saves the whole world as bytes.
    ///
    /// The format is the same on every platform, and every later release will read it. If the same release loads the
    /// bytes, the loaded world continues exactly as this one does.
    ///
    /// For an unfinished search, only the request and the amount of work done so far are saved. The first tick after
    /// loading repeats that work.
    ///
    /// ```
    /// use giljabi::world::{UnitDef, World};
    /// let mut world = World::new("....".parse()?, 0.1)?;
    /// let unit = world.spawn(&UnitDef::new(), (0.5, 0.5))?;
    /// world.send(unit, (3, 0))?;
    /// let loaded = World::from_bytes(&world.to_bytes())?;
    /// assert_eq!(loaded.checksum(), world.checksum());
    /// assert_eq!(loaded.unit(unit)?.order().unwrap(), (3, 0));
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        seal(Self::MAGIC, VERSION, |out| {
            out.list(&self.map().to_bytes());
            self.motion.time_step.store(out);
            self.motion.substeps.store(out);
            self.sight.write(out);
            self.theatre.fogs.store(out);
            self.rulebooks.store(out);
            self.now.store(out);
            self.rota.store(out);
            self.roster.store(out);
            self.bodies.store(out);
            self.minds.store(out);
            self.missiles.store(out);
            self.crowds.store(out);
            self.departures.store(out);
            self.lanes.store(out);
        })
    }

    /// Loads a world that [`World::to_bytes`] saved, in this release or an earlier one.
    ///
    /// # Errors
    /// The bytes are not a saved world, are damaged or incomplete, or have a newer version of the format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        match unseal(Self::MAGIC, VERSION, bytes).ok_or(Error::NotAWorldFile)?? {
            (1, mut body) => Self::read_version_1(&mut body),
            (version, _) => Err(Error::NewerFile { version, known: VERSION }),
        }
    }

    /// Version 1 is the fields of today's private structs, in the order of their `stored!` lists. Before such a struct
    /// changes, copy its old form for this reader, and convert the old form to the new one here.
    fn read_version_1(input: &mut Reader<'_>) -> Result<Self> {
        let map = Map::from_bytes(input.section()?.0)?;
        let time_step = f32::restore(input, &map)?;
        let mut world = Self::new(map, time_step)?.substeps(input.get()?)?.sight(Sight::read(input)?);
        let map = &world.theatre.map;
        world.theatre.fogs = Stored::restore(input, map)?;
        world.rulebooks = Stored::restore(input, map)?;
        world.now = Stored::restore(input, map)?;
        world.rota = Stored::restore(input, map)?;
        world.roster = Stored::restore(input, map)?;
        world.bodies = Stored::restore(input, map)?;
        world.minds = Stored::restore(input, map)?;
        world.missiles = Stored::restore(input, map)?;
        world.crowds = Stored::restore(input, map)?;
        world.departures = Stored::restore(input, map)?;
        world.lanes = Stored::restore(input, map)?;
        ensure(input.0.is_empty(), "it goes on past its end")?;
        world.check_parts().map(|()| world)
    }

    /// A hash of the map, the units and the missiles. Compare it between the machines of a lockstep game, to check that
    /// they still have the same world.
    ///
    /// Computing it takes much less time than a tick. Another release may give another hash for the same world.
    pub fn checksum(&self) -> u64 {
        let mix = |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bits = |[x, y]: [f32; 2]| u64::from(x.to_bits()) << 32 | u64::from(y.to_bits());
        let units = self.bodies.iter().zip(&self.minds).flat_map(|(body, mind)| {
            let order = mind.order.map_or(u64::MAX, |cell| (cell.x as u64) << 32 ^ cell.y as u64);
            [
                mind.id.into(),
                bits(body.position()),
                bits(body.velocity()),
                u64::from(mind.health.to_bits()) << 32 | u64::from(mind.flags),
                order,
                mind.target.map_or(u64::MAX, u64::from),
                mind.ready_at << 24 ^ u64::from(mind.state) << 8 ^ body.progress as u64,
            ]
        });
        let missiles = self.missiles.iter().map(|missile| bits(missile.position()));
        self.map().fingerprint.with(units.chain(missiles).fold(self.now, mix))
    }

    /// Checks that the parts of a loaded world agree with each other.
    fn check_parts(&self) -> Result<()> {
        ensure(self.bodies.len() == self.minds.len(), "its units are not whole")?;
        ensure(self.roster.matches(self.minds.iter().map(|mind| mind.id)), "its ids do not match its units")?;
        let travellers = self.minds.iter().filter_map(|mind| Some(mind.trip?.crowd));
        ensure(self.crowds.counts(travellers), "its crowds do not match its units")?;
        self.bodies.iter().zip(&self.minds).try_for_each(|(body, mind)| {
            body.check_loaded(self.map())?;
            mind.nature.check(self.rulebooks.len())
        })
    }
}

impl Stored for Fog {
    fn store(&self, out: &mut Writer) {
        self.write(out);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        Self::read(input, map)
    }
}
