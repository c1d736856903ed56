//! A whole map as bytes: its terrain, classes and links, and its bakes. `docs/format.md` gives the layout.

use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::bake::{Bake, BakeOptions, Index};
use crate::bytes::{Plain, Reader, Writer, ensure, seal, unseal};
use crate::cost::Cost;
use crate::error::{Error, Result, check_count};
use crate::geom::{Layout, Stagger, Wrap};
use crate::map::{Baseline, Class, ClassId, Hop, Hops, Link, Map, Moves, Terrain, Tiles};

/// The version that is written. [`Map::from_bytes`] keeps a reader for each version up to this one.
const VERSION: u32 = 1;

// A value is stored as its place in one of these lists, so they may only grow at the end.
const LAYOUTS: [Layout; 10] = [
    Layout::Square,
    Layout::Isometric,
    Layout::Hex(Stagger::OddRows),
    Layout::Hex(Stagger::EvenRows),
    Layout::Hex(Stagger::OddColumns),
    Layout::Hex(Stagger::EvenColumns),
    Layout::Staggered(Stagger::OddRows),
    Layout::Staggered(Stagger::EvenRows),
    Layout::Staggered(Stagger::OddColumns),
    Layout::Staggered(Stagger::EvenColumns),
];
const WRAPS: [Wrap; 4] = [Wrap::None, Wrap::X, Wrap::Y, Wrap::Both];
const RULES: [Moves; 4] = [Moves::Four, Moves::Eight, Moves::EightCut, Moves::EightSqueeze];

impl Map {
    /// The first bytes of every saved map.
    ///
    /// No text file starts with them. They contain line ends, so a transfer that rewrites line ends is noticed.
    pub const MAGIC: [u8; 12] = *b"\x89giljabi\r\n\x1a\n";

    /// Saves the map as bytes, with its classes, links and attached bakes.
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
        seal(Self::MAGIC, VERSION, |out| self.write(out))
    }

    /// Loads a map that [`Map::to_bytes`] saved, in this release or an earlier one.
    ///
    /// If a bake in the file has another index version than this release uses, the map is baked again as it loads.
    ///
    /// # Errors
    /// The bytes are not a saved map, are damaged or incomplete, or have a newer version of the format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        match unseal(Self::MAGIC, VERSION, bytes).ok_or(Error::NotAMapFile)?? {
            (1, mut body) => Self::read_version_1(&mut body),
            (version, _) => Err(Error::NewerFile { version, known: VERSION }),
        }
    }

    fn write(&self, out: &mut Writer) {
        out.put([self.width(), self.height()]);
        out.put(<[i32; 2]>::from(self.origin()));
        out.put([code(&LAYOUTS, self.layout()), code(&WRAPS, self.wrap())]);
        out.list(self.tiles().as_slice());
        out.list(&self.links().collect::<Vec<_>>());
        out.list(&self.classes().map(StoredClass::of).collect::<Vec<_>>());
        for id in self.class_ids() {
            out.section(|out| self.attached(id).into_iter().for_each(|bake| self.write_bake(&bake, out)));
        }
    }

    fn read_version_1(input: &mut Reader<'_>) -> Result<Self> {
        let ([width, height], origin, [layout, wrap]) =
            (input.get()?, input.get::<[i32; 2]>()?, input.get()?);
        let (tiles, links) = (Tiles::new(width, height, input.list()?)?, input.list::<Link>()?);
        let classes = input.list::<StoredClass>()?;
        check_count("classes", classes.len(), Self::MAX_CLASSES)?;
        let (first, others) = classes.split_first().ok_or(Error::Damaged { cause: "it has no class" })?;
        let builder =
            Self::builder(tiles).origin(origin).layout(decode(&LAYOUTS, layout)?).wrap(decode(&WRAPS, wrap)?);
        let mut map = builder.class(first.class()?).build()?;
        map.add_links(links)?;
        for class in others {
            map.add_class(class.class()?)?;
        }
        for id in map.class_ids() {
            let mut section = input.section()?;
            if !section.0.is_empty() {
                let bake = map.read_bake(id, &mut section)?;
                map.attach(bake)?;
            }
        }
        Ok(map)
    }

    /// The options come first, so that any release can bake again from them. The rest depends on the index version.
    fn write_bake(&self, bake: &Bake, out: &mut Writer) {
        out.section(|out| bake.index.options.write(out));
        out.put(bake.index.version());
        out.put(bake.print);
        let is_edited = bake.baseline.terrain != self.baseline(bake.class()).terrain;
        out.list(if is_edited { &bake.baseline.terrain } else { &[] });
        let link = |hop: &Hop| Link::new(self.frame.cell(hop.near), self.frame.cell(hop.far), Cost(hop.cost));
        out.list(&bake.baseline.links.0.iter().map(link).collect::<Vec<_>>());
        bake.index.write(out);
    }

    fn read_bake(&self, class: ClassId, input: &mut Reader<'_>) -> Result<Bake> {
        let options = BakeOptions::read(&mut input.section()?, class)?;
        let version = input.get()?;
        if !Index::is_known(version) {
            return Bake::new(self, options);
        }
        let (print, terrain, links) = (input.get()?, input.list::<Terrain>()?, input.list::<Link>()?);
        let hop = |link: &Link| {
            Ok(Hop {
                near: self.frame.pos(link.entry())?,
                far: self.frame.pos(link.exit())?,
                cost: link.cost().0,
            })
        };
        let mut baseline =
            Baseline { links: Hops(links.iter().map(hop).collect::<Result<_>>()?), ..self.baseline(class) };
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

fn code<T: PartialEq>(values: &[T], value: T) -> u8 {
    values.iter().take_while(|&other| *other != value).count() as u8
}

fn decode<T: Copy>(values: &[T], code: u8) -> Result<T> {
    values
        .get(usize::from(code))
        .copied()
        .ok_or(Error::Damaged { cause: "a layout or a rule is of no known kind" })
}

/// The move rule, the size, then each terrain's cost with 0 for forbidden.
#[derive(Clone, Copy)]
struct StoredClass([u8; 2], [u16; 256]);

impl StoredClass {
    fn of(class: &Class) -> Self {
        Self([code(&RULES, class.move_rule()), class.unit_size()], class.cost_table())
    }

    fn class(&self) -> Result<Class> {
        let class = Class::new().moves(decode(&RULES, self.0[0])?).size(self.0[1]);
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
