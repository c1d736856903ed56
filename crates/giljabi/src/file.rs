//! A whole map as bytes: its terrain, classes, links, bakes and named places. `docs/format.md` gives the layout.

use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::bake::{Bake, BakeOptions, Index};
use crate::bytes::{Plain, Reader, Writer, code, decode, ensure, seal, unseal};
use crate::error::{Error, Result, check_count};
use crate::geom::{Layout, Place, Wrap};
use crate::map::{Baseline, Class, ClassId, EdgeKey, EdgeRule, Hop, Hops, Map, Moves, Terrain, Tiles};
use crate::stored_moves::{read_edges, read_links, write_edges, write_links};

/// The newest version. [`Map::from_bytes`] keeps a reader for each version up to this one.
const VERSION: u32 = 2;

/// Begins the optional part that holds the named places. The first release skips that part, so it needs no new version.
const PLACES_TAG: [u8; 8] = *b"places\0\0";

/// A rule is stored as its place in this list, so it may only grow at the end.
const RULES: [Moves; 4] = [Moves::Four, Moves::Eight, Moves::EightCut, Moves::EightSqueeze];

impl Map {
    /// The first bytes of every saved map.
    ///
    /// No text file starts with them. They contain line ends, so a transfer that rewrites line ends is noticed.
    pub const MAGIC: [u8; 12] = *b"\x89giljabi\r\n\x1a\n";

    /// Saves the map as bytes, with its floors, classes, links, edges, named places and attached bakes.
    ///
    /// The format is the same on every platform, and every later release will read it.
    ///
    /// ```
    /// use giljabi::{ClassId, Map};
    /// let mut map: Map = "....\n.##.\n....".parse()?;
    /// map.bake(ClassId::DEFAULT)?;
    /// let loaded = Map::from_bytes(&map.to_bytes())?;
    /// assert_eq!(loaded.path((0, 1), (3, 1)), map.path((0, 1), (3, 1)));
    /// assert!(loaded.attached(ClassId::DEFAULT).is_some());
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        // A map that uses nothing new is saved in version 1, so that an older release can still open it.
        let version = if self.fits_version_1() { 1 } else { VERSION };
        seal(Self::MAGIC, version, |out| self.write(version, out))
    }

    /// Loads a map that [`Map::to_bytes`] saved, in this release or an earlier one.
    ///
    /// If a bake in the file has another index version than this release uses, the map is baked again as it loads.
    ///
    /// # Errors
    /// The bytes are not a saved map, are damaged or incomplete, or have a newer version of the format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        match unseal(Self::MAGIC, VERSION, bytes).ok_or(Error::NotAMapFile)?? {
            (version @ 1..=VERSION, mut body) => Self::read(version, &mut body),
            (version, _) => Err(Error::NewerFile { version, known: VERSION }),
        }
    }

    pub(crate) fn fits_version_1(&self) -> bool {
        let has_baked_edges = |id| self.attached(id).is_some_and(|bake| !bake.baseline.tolls.is_empty());
        !self.frame.has_floors()
            && self.edges.is_empty()
            && self.links.iter().all(|hop| hop.classes.is_all())
            && !self.classes().any(|class| class.has_unit_diagonals)
            && !self.class_ids().any(has_baked_edges)
    }

    fn write(&self, version: u32, out: &mut Writer) {
        out.put([self.width(), self.height()]);
        out.put(<[i32; 2]>::from(self.origin()));
        out.put([code(Layout::ALL, self.layout()), code(Wrap::ALL, self.wrap())]);
        if version >= 2 {
            out.put(self.floors());
        }
        self.floor_tiles().for_each(|tiles| out.list(tiles.as_slice()));
        write_links(version, self.links(), out);
        out.list(&self.classes().map(StoredClass::of).collect::<Vec<_>>());
        if version >= 2 {
            write_edges(self.edges.iter(), &self.frame, out);
        }
        for id in self.class_ids() {
            out.section(|out| {
                self.attached(id).into_iter().for_each(|bake| self.write_bake(version, &bake, out));
            });
        }
        if self.place_names().len() > 0 {
            out.put(PLACES_TAG);
            out.section(|out| self.write_places(out));
        }
    }

    fn write_places(&self, out: &mut Writer) {
        for name in self.place_names() {
            let numbers = |&Place { floor, cell }: &Place| [cell.x, cell.y, floor.into()];
            out.list(name.as_bytes());
            out.list(&self.places(name).iter().map(numbers).collect::<Vec<_>>());
        }
    }

    fn read_places(&mut self, input: &mut Reader<'_>) -> Result<()> {
        while !input.0.is_empty() {
            let name = str::from_utf8(input.section()?.0);
            let name = name.or(Err(Error::Damaged { cause: "the name of a place is not UTF-8" }))?;
            // No map has the last floor, so a number out of range is refused.
            let place = |[x, y, floor]: [i32; 3]| Place::new((x, y), floor.try_into().unwrap_or(u16::MAX));
            self.set_places(name, input.list()?.into_iter().map(place))?;
        }
        Ok(())
    }

    fn read(version: u32, input: &mut Reader<'_>) -> Result<Self> {
        let ([width, height], origin, [layout, wrap]) =
            (input.get()?, input.get::<[i32; 2]>()?, input.get()?);
        let floors: u16 = if version >= 2 { input.get()? } else { 1 };
        let mut read_floor = || Tiles::new(width, height, input.list()?);
        let builder = Self::builder(read_floor()?);
        let builder =
            (1..floors).try_fold(builder, |builder, _| read_floor().map(|tiles| builder.floor(tiles)))?;
        let (links, classes) = (read_links(version, input)?, input.list::<StoredClass>()?);
        check_count("classes", classes.len(), Self::MAX_CLASSES)?;
        let (first, others) = classes.split_first().ok_or(Error::Damaged { cause: "it has no class" })?;
        let builder =
            builder.origin(origin).layout(decode(Layout::ALL, layout)?).wrap(decode(Wrap::ALL, wrap)?);
        let mut map = builder.class(first.class(version)?).build()?;
        map.add_links(links)?;
        for class in others {
            map.add_class(class.class(version)?)?;
        }
        if version >= 2 {
            map.copy_edges(read_edges(input, &map)?);
        }
        for id in map.class_ids() {
            let mut section = input.section()?;
            if !section.0.is_empty() {
                let bake = map.read_bake(version, id, &mut section)?;
                map.attach(bake)?;
            }
        }
        if input.get() == Ok(PLACES_TAG) {
            map.read_places(&mut input.section()?)?;
        }
        Ok(map)
    }

    /// The options come first, so that any release can bake again from them. The rest depends on the index version.
    fn write_bake(&self, version: u32, bake: &Bake, out: &mut Writer) {
        out.section(|out| bake.index.options.write(out));
        out.put(bake.index.version());
        out.put(bake.print);
        let is_edited = bake.baseline.terrain != self.stored_terrain();
        out.list(if is_edited { &bake.baseline.terrain } else { &[] });
        write_links(version, bake.baseline.links.0.iter().map(|hop| hop.link(&self.frame)), out);
        if version >= 2 {
            let edges =
                bake.baseline.tolls.iter().map(|(&key, &toll)| (key, EdgeRule { toll, is_opaque: false }));
            write_edges(edges, &self.frame, out);
        }
        bake.index.write(out);
    }

    fn read_bake(&self, file_version: u32, class: ClassId, input: &mut Reader<'_>) -> Result<Bake> {
        let options = BakeOptions::read(&mut input.section()?, class)?;
        let version = input.get()?;
        if !Index::is_known(version) {
            return Bake::new(self, options);
        }
        let (print, terrain, links) =
            (input.get()?, input.list::<Terrain>()?, read_links(file_version, input)?);
        let links = Hops(links.into_iter().map(|link| Hop::of(&self.frame, link)).collect::<Result<_>>()?);
        let edges = if file_version >= 2 { read_edges(input, self)? } else { Vec::new() };
        let tolls = edges
            .into_iter()
            .map(|(key, rule)| (EdgeKey::new(key.pos, key.dir(), None), rule.toll))
            .collect();
        let mut baseline = Baseline { links, tolls, ..self.baseline(class) };
        ensure(terrain.is_empty() || terrain.len() == baseline.terrain.len(), "a bake is of another size")?;
        ensure(
            baseline.links.0.is_sorted_by(|a, b| (a.near, a.far) < (b.near, b.far)),
            "a bake's links are out of order",
        )?;
        if !terrain.is_empty() {
            baseline.terrain = terrain;
        }
        let Some(index) = Index::read(input, version, &baseline, options)? else {
            return Bake::new(self, options);
        };
        Ok(Bake { index: Arc::new(index), baseline: Arc::new(baseline), print })
    }
}

/// Added to the move rule if a diagonal step has length 1.
const UNIT_DIAGONALS: u8 = 128;

/// The move rule, the size, then each terrain's cost with 0 for forbidden.
#[derive(Clone, Copy)]
struct StoredClass([u8; 2], [u16; 256]);

impl StoredClass {
    fn of(class: &Class) -> Self {
        Self(
            [
                code(&RULES, class.move_rule()) + UNIT_DIAGONALS * u8::from(class.has_unit_diagonals),
                class.unit_size(),
            ],
            class.cost_table(),
        )
    }

    fn class(&self, version: u32) -> Result<Class> {
        let flag = if version >= 2 { self.0[0] & UNIT_DIAGONALS } else { 0 };
        let mut class = Class::new().moves(decode(&RULES, self.0[0] - flag)?).size(self.0[1]);
        class.has_unit_diagonals = flag != 0;
        Ok((0..=u8::MAX).map(Terrain::new).zip(self.1).fold(class, |class, (terrain, cost)| match cost {
            0 => class.forbid(terrain),
            _ => class.cost(terrain, cost),
        }))
    }
}

impl Plain for StoredClass {
    const SIZE: usize = 514;

    fn decode(bytes: &[u8]) -> Self {
        Self(Plain::decode(&bytes[..2]), Plain::decode(&bytes[2..]))
    }

    fn encode(self, bytes: &mut [u8]) {
        self.0.encode(&mut bytes[..2]);
        self.1.encode(&mut bytes[2..]);
    }
}

impl Plain for Terrain {
    const SIZE: usize = 1;

    #[inline]
    fn decode(bytes: &[u8]) -> Self {
        Self::new(bytes[0])
    }

    #[inline]
    fn encode(self, bytes: &mut [u8]) {
        bytes[0] = self.id();
    }
}
