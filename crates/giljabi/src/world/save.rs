//! A world as bytes, and as one number. `docs/format.md` gives the layout.

use alloc::vec::Vec;

use super::World;
use crate::bytes::{Reader, Writer, ensure, seal, unseal};
use crate::error::{Error, Result};
use crate::map::Map;
use crate::sense::{Fog, Sight};
use crate::stored::Stored;

const VERSION: u32 = 1;

impl World {
    /// What [`World::to_bytes`] starts with.
    pub const MAGIC: [u8; 12] = *b"\x89gworld \r\n\x1a\n";

    /// The whole world, in a format that is the same on every platform and that every later release will read.
    ///
    /// Loaded by the same release, it goes on exactly as this one will. A search that is under way is stored as its
    /// request and the work spent on it, which the first tick after loading does again.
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

    /// Reads what [`World::to_bytes`] wrote.
    ///
    /// # Errors
    /// The bytes are no saved world, are damaged or cut short, or are of a newer version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let input = &mut unseal(Self::MAGIC, VERSION, bytes).ok_or(Error::NotAWorldFile)??;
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

    /// A hash of the map, the units and the missiles, to compare between machines that play in lockstep. It takes a
    /// small part of a tick, and may differ between releases.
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

    /// Checks what each part of a loaded world says of the others.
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
