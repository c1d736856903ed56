//! Saving and loading a world, and its checksum. `docs/format.md` gives the layout.

mod version_1;

use alloc::vec::Vec;

use super::World;
use crate::bytes::{Reader, Writer, ensure, seal, unseal};
use crate::crowd::{Crowd, Task, mix};
use crate::error::{Error, Result};
use crate::map::Map;
use crate::sense::{Fog, Sight};
use crate::stored::Stored;

/// The version that is written. [`World::from_bytes`] keeps a reader for each version up to this one.
const VERSION: u32 = 2;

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
            self.crowd.write(out);
            self.sight.write(out);
            self.maps.fogs.store(out);
            self.rulebooks.store(out);
            self.schedule.store(out);
            self.actors.store(out);
            self.missiles.store(out);
            self.missiles.iter().for_each(|missile| missile.floor.store(out));
        })
    }

    /// Loads a world that [`World::to_bytes`] saved, in this release or an earlier one.
    ///
    /// # Errors
    /// The bytes are not a saved world, are damaged or incomplete, or have a newer version of the format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut world = match unseal(Self::MAGIC, VERSION, bytes).ok_or(Error::NotAWorldFile)?? {
            (1, mut body) => version_1::read(&mut body),
            (2, mut body) => Self::read_version_2(&mut body),
            (version, _) => Err(Error::NewerFile { version, known: VERSION }),
        }?;
        world.check_actors()?;
        world.crowd.update_index(&world.maps.real).map(|()| world)
    }

    fn read_version_2(input: &mut Reader<'_>) -> Result<Self> {
        let map = Map::from_bytes(input.section()?.0)?;
        let crowd = Crowd::read(input, &map)?;
        let mut world = Self { crowd, ..Self::new(map, 1.0)? }.sight(Sight::read(input)?);
        let map = &world.maps.real;
        world.maps.fogs = Stored::restore(input, map)?;
        world.rulebooks = Stored::restore(input, map)?;
        world.schedule = Stored::restore(input, map)?;
        world.actors = Stored::restore(input, map)?;
        world.missiles = Stored::restore(input, map)?;
        for missile in &mut world.missiles {
            missile.floor = input.get()?;
        }
        ensure(input.0.is_empty(), "it goes on past its end").map(|()| world)
    }

    /// A hash of the map, the units and the missiles. Compare it between the machines of a lockstep game, to check that
    /// they still have the same world.
    ///
    /// Computing it takes much less time than a tick. Another release may give another hash for the same world.
    pub fn checksum(&self) -> u64 {
        let bits = |[x, y]: [f32; 2]| u64::from(x.to_bits()) << 32 | u64::from(y.to_bits());
        let units = self.actors.iter().flat_map(|actor| {
            [
                u64::from(actor.health.to_bits()) << 32 | u64::from(actor.flags),
                actor
                    .postponed
                    .point(&self.crowd.space, 0)
                    .map_or(u64::from(actor.postponed == Task::None), |at| {
                        bits(at.point) ^ u64::from(at.floor)
                    }),
                actor.target.map_or(u64::MAX, u64::from),
                actor.ready_at << 16 ^ u64::from(actor.state),
            ]
        });
        let missiles = self.missiles.iter().map(|missile| bits(missile.position()));
        self.map().fingerprint.with(units.chain(missiles).fold(self.crowd.checksum(), mix))
    }

    /// Checks that the actors of a loaded world agree with its other parts.
    fn check_actors(&self) -> Result<()> {
        ensure(self.crowd.bodies.len() == self.actors.len(), "its units are not whole")?;
        self.actors.iter().try_for_each(|actor| {
            actor.postponed.check(&self.crowd.space)?;
            actor.stats.check(self.rulebooks.len())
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
