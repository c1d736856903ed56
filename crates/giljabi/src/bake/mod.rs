//! Indexes that are worked out once for a map as it stands, and make its queries far faster.

mod baker;
mod refresh;

use alloc::sync::Arc;
use core::any::Any;
use core::fmt;

pub use baker::{BakeOptions, Baker};

use crate::angle::Sightlines;
use crate::bytes::{Reader, Writer};
use crate::error::{Error, Result};
use crate::index::labels::Labels;
use crate::map::{Baked, Baseline, ClassId, Freshness, Map};
use crate::meter::{Meter, run_whole};
use crate::search::Landmarks;

/// Which index a [`Bake`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BakeKind {
    /// Hub labels on the corners of obstacles, which answer a query without a search. They are used if the
    /// map has uniform costs, square or diamond cells, no links, edges, floors or wrap, and if they fit in the memory
    /// limit.
    HubLabels,
    /// Distances to this many landmarks, which give block search a more accurate heuristic. They are used for every
    /// other map.
    Landmarks(u8),
}

impl fmt::Display for BakeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::HubLabels => f.write_str("hub labels"),
            Self::Landmarks(count) => write!(f, "{count} landmarks"),
        }
    }
}

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "there is one, behind an `Arc`")]
pub(crate) enum PathIndex {
    Labels(Arc<Labels>),
    Landmarks(Landmarks),
}

#[derive(Clone, Debug)]
pub(crate) struct Index {
    pub(crate) options: BakeOptions,
    pub(crate) paths: PathIndex,
    pub(crate) sightlines: Option<Arc<Sightlines>>,
}

/// A precomputed index of one map for one class. After you [attach](Map::attach) it,
/// [`Algorithm::Auto`](crate::Algorithm::Auto) uses it. Queries then give the same costs and outcomes, but
/// much faster.
///
/// A bake never changes and is cheap to clone. A [`Baker`] can build one on another thread or over several
/// frames. You may still edit the map: an outdated bake never gives a wrong result, but it
/// [helps less](crate::Freshness).
///
/// ```
/// use giljabi::{ClassId, Freshness, Map, Terrain};
/// let mut map: Map = "....\n.##.\n....".parse()?;
/// map.bake(ClassId::DEFAULT)?;
/// assert_eq!(map.path((0, 1), (3, 1))?.cost().to_f64(), 5.0);
/// map.set((1, 0), Terrain::WALL)?;
/// assert_eq!(map.freshness(ClassId::DEFAULT), Some(Freshness::Harder));
/// assert_eq!(map.path((0, 0), (3, 0))?.cost().to_f64(), 7.0);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone)]
pub struct Bake {
    pub(crate) baseline: Arc<Baseline>,
    pub(crate) index: Arc<Index>,
    /// Of the map that was baked, and the options.
    pub(crate) print: u64,
}

impl Bake {
    /// Builds a bake in one call. Pass a [`ClassId`] or [`BakeOptions`].
    ///
    /// # Errors
    /// The class is unknown, or even the smallest index does not fit in the memory limit.
    pub fn new(map: &Map, options: impl Into<BakeOptions>) -> Result<Self> {
        let options = options.into();
        run_whole(baker::bake(map, options.class, options, Meter::default()))
    }

    /// Returns the class that was baked.
    pub fn class(&self) -> ClassId {
        self.index.options.class
    }

    /// Returns the options of this bake, so that you can bake with them again after edits.
    pub fn options(&self) -> BakeOptions {
        self.index.options
    }

    /// Returns which kind of index the bake holds.
    pub fn kind(&self) -> BakeKind {
        match &self.index.paths {
            PathIndex::Labels(_) => BakeKind::HubLabels,
            PathIndex::Landmarks(landmarks) => BakeKind::Landmarks(landmarks.count() as u8),
        }
    }

    /// Returns whether the bake speeds up any-angle searches. It does if you
    /// [asked for that](BakeOptions::any_angle), the map supports such searches, and their index fitted in
    /// the memory limit.
    pub fn has_any_angle(&self) -> bool {
        self.index.sightlines.is_some()
    }

    /// Returns the memory that the bake uses, in bytes, including its copy of the terrain.
    pub fn memory_bytes(&self) -> usize {
        self.baseline.memory_bytes()
            + self.index.sightlines.as_ref().map_or(0, |sightlines| sightlines.memory_bytes())
            + match &self.index.paths {
                PathIndex::Labels(labels) => labels.memory_bytes(),
                PathIndex::Landmarks(landmarks) => landmarks.memory_bytes(),
            }
    }
}

impl fmt::Debug for Bake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bake")
            .field("class", &self.class())
            .field("kind", &self.kind())
            .finish_non_exhaustive()
    }
}

impl Baked for Index {
    #[inline]
    fn parts(&self) -> [&dyn Any; 2] {
        let paths: &dyn Any = match &self.paths {
            PathIndex::Labels(labels) => &**labels,
            PathIndex::Landmarks(landmarks) => landmarks,
        };
        [paths, self.sightlines.as_deref().map_or(&(), |sightlines| sightlines)]
    }

    fn freshness(&self) -> Freshness {
        match &self.paths {
            PathIndex::Landmarks(landmarks) if landmarks.is_repairing() => Freshness::Easier,
            PathIndex::Landmarks(landmarks) if landmarks.is_stale() => Freshness::Harder,
            _ => Freshness::Whole,
        }
    }
}

/// Each kind of index has a version, and then a tag. The version changes whenever the bytes of that kind do, or come to
/// mean something else. A release that does not know the pair bakes again.
const LABELS: (u32, u8) = (3, 0);
const LANDMARKS: (u32, u8) = (4, 1);

impl Index {
    pub(crate) fn version(&self) -> u32 {
        if let PathIndex::Labels(_) = self.paths { LABELS.0 } else { LANDMARKS.0 }
    }

    pub(crate) fn is_known(version: u32) -> bool {
        [LABELS.0, LANDMARKS.0].contains(&version)
    }

    pub(crate) fn write(&self, out: &mut Writer) {
        match &self.paths {
            PathIndex::Labels(labels) => {
                out.put(LABELS.1);
                labels.write(out);
            }
            PathIndex::Landmarks(landmarks) => {
                out.put(LANDMARKS.1);
                landmarks.write(out);
            }
        }
        if self.options.any_angle {
            out.section(|out| self.sightlines.iter().for_each(|sightlines| sightlines.write(out)));
        }
    }

    /// `None` if the index is of another release.
    pub(crate) fn read(
        input: &mut Reader<'_>,
        version: u32,
        baseline: &Baseline,
        options: BakeOptions,
    ) -> Result<Option<Self>> {
        let paths = match (version, input.get()?) {
            LABELS => PathIndex::Labels(Arc::new(Labels::read(input, &baseline.frame)?)),
            LANDMARKS => PathIndex::Landmarks(Landmarks::read(input, &baseline.frame)?),
            (_, 0 | 1) => return Ok(None),
            _ => return Err(Error::Damaged { cause: "a bake is of no known kind" }),
        };
        let section =
            options.any_angle.then(|| input.section()).transpose()?.filter(|bytes| !bytes.0.is_empty());
        let sightlines =
            section.map(|mut bytes| Sightlines::read(&mut bytes, &baseline.frame)).transpose()?;
        Ok(Some(Self { options, paths, sightlines: sightlines.map(Arc::new) }))
    }
}

impl Map {
    /// Builds a bake and attaches it to the map. Pass a [`ClassId`] or [`BakeOptions`].
    ///
    /// # Errors
    /// As for [`Bake::new`].
    pub fn bake(&mut self, options: impl Into<BakeOptions>) -> Result<()> {
        self.attach(Bake::new(self, options)?)
    }

    /// Attaches a bake, so that queries use it. It replaces any earlier bake of the same class. It is fine if
    /// the map has been edited since the bake was built.
    ///
    /// A paused [`Finder`](crate::Finder) goes on without the bake. A paused [`AngleFinder`](crate::AngleFinder) ends
    /// with [`MapChanged`](crate::Outcome::MapChanged).
    ///
    /// # Errors
    /// The bake is for a different size, origin, layout, wrap or class.
    pub fn attach(&mut self, bake: Bake) -> Result<()> {
        let (baked, frame) = (&bake.baseline.frame, &self.frame);
        let differences = [
            (baked.bounds != frame.bounds, "size or origin"),
            (baked.floors != frame.floors, "number of floors"),
            (baked != frame, "layout or wrap"),
            (self.class(bake.class()) != Some(&bake.baseline.class), "class"),
        ];
        if let Some(&(_, what)) = differences.iter().find(|(differs, _)| *differs) {
            return Err(Error::ForeignBake { what });
        }
        self.hold(bake.class(), bake.baseline, bake.index, bake.print);
        Ok(())
    }

    /// Returns the bake of a class, or `None` if the class has no bake.
    pub fn attached(&self, class: ClassId) -> Option<Bake> {
        let attachment = self.view(class).ok()?.layer.attachment.clone()?;
        Some(Bake {
            baseline: attachment.baseline,
            index: Arc::<dyn Any + Send + Sync>::downcast(attachment.index).ok()?,
            print: attachment.print,
        })
    }

    /// Removes the bake of a class and returns it, or returns `None` if the class has no bake.
    pub fn detach(&mut self, class: ClassId) -> Option<Bake> {
        let bake = self.attached(class);
        self.take_attachment(class);
        bake
    }
}
