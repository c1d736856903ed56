//! Making a bake: which index, and in how many calls.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::fmt;
use core::pin::Pin;

use super::{Bake, Index, PathIndex};
use crate::angle::Sightlines;
use crate::budget::Budget;
use crate::bytes::{Reader, Writer};
use crate::error::{Error, Result};
use crate::index::labels::Labels;
use crate::map::{ClassId, Map};
use crate::meter::{Meter, Progress, run_sliced, run_whole};
use crate::search::Landmarks;

/// What to bake. A [`ClassId`] converts into the options for that class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct BakeOptions {
    pub(crate) class: ClassId,
    pub(crate) memory_limit: Option<u64>,
    pub(crate) any_angle: bool,
}

impl BakeOptions {
    /// Creates the default options for `class`.
    pub fn new(class: ClassId) -> Self {
        Self { class, ..Self::default() }
    }

    /// Sets the most bytes that the finished bake may use. The default is 64 MiB plus 18 bytes for each cell.
    ///
    /// If hub labels would exceed the limit, the bake holds as many landmarks as fit. A bake with landmarks
    /// takes about 11 bytes for each cell. While it runs, baking needs up to about three times as much
    /// memory.
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = Some(bytes);
        self
    }

    /// Also bakes which corners can see each other, which speeds up the [`AngleFinder`](crate::AngleFinder).
    ///
    /// This index gets its share of the memory limit first. It is [left out](Bake::has_any_angle) if it does
    /// not fit.
    pub fn any_angle(mut self) -> Self {
        self.any_angle = true;
        self
    }

    pub(crate) fn write(&self, out: &mut Writer) {
        out.list(self.memory_limit.as_slice());
        if self.any_angle {
            out.put(1_u8);
        }
    }

    pub(crate) fn read(input: &mut Reader<'_>, class: ClassId) -> Result<Self> {
        Ok(Self { class, memory_limit: input.list()?.pop(), any_angle: input.get() == Ok(1_u8) })
    }
}

impl From<ClassId> for BakeOptions {
    fn from(class: ClassId) -> Self {
        Self::new(class)
    }
}

/// `class` is where `map` keeps the class that `options` name.
pub(super) async fn bake(map: &Map, class: ClassId, options: BakeOptions, mut meter: Meter) -> Result<Bake> {
    let view = map.view(class)?;
    let cells = view.frame.cell_count();
    let limit = options.memory_limit.unwrap_or((64 << 20) + 18 * cells as u64);
    let baseline = map.baseline(class);
    let room = usize::try_from(limit).unwrap_or(usize::MAX).saturating_sub(baseline.memory_bytes());

    let spare = room.saturating_sub(Landmarks::least_bytes(view.frame));
    let sightlines = if options.any_angle { Sightlines::build(view, &mut meter, spare).await } else { None };
    let room = room.saturating_sub(sightlines.as_ref().map_or(0, Sightlines::memory_bytes));

    meter.begin_phase(0.95);
    let paths = if let Some(labels) = Labels::build(view, room, &mut meter).await {
        PathIndex::Labels(Arc::new(labels))
    } else if room >= Landmarks::least_bytes(view.frame) {
        meter.begin_phase(0.99);
        PathIndex::Landmarks(Landmarks::build(view, room, &mut meter).await)
    } else {
        let needed = Landmarks::least_bytes(view.frame) as u64 + baseline.memory_bytes() as u64;
        return Err(Error::BakeTooLarge { needed, limit });
    };
    let sightlines = sightlines.map(Arc::new);
    let print = map.fingerprint.with(limit << 1 | u64::from(options.any_angle));
    Ok(Bake { baseline: Arc::new(baseline), index: Arc::new(Index { options, paths, sightlines }), print })
}

/// Builds a [`Bake`] over several frames, or on another thread.
///
/// It works on its own copy of the map, so the game can still edit the map. The result is the same however
/// the work is divided between calls.
///
/// ```
/// use giljabi::{Baker, Budget, ClassId, Map};
/// let mut map = Map::new(100, 100)?;
/// let mut baker = Baker::new(&map, ClassId::DEFAULT)?;
/// let bake = loop {
///     // Once a frame:
///     if let Some(bake) = baker.step(&mut Budget::work(50_000))? {
///         break bake;
///     }
/// };
/// map.attach(bake)?;
///
/// // Or in the background:
/// let baker = Baker::new(&map, ClassId::DEFAULT)?;
/// let thread = std::thread::spawn(|| baker.finish());
/// map.attach(thread.join().unwrap()?)?;
/// # Ok::<(), giljabi::Error>(())
/// ```
pub struct Baker {
    job: Option<Job>,
    progress: Progress,
}

type Job = Pin<Box<dyn Future<Output = Result<Bake>> + Send + Sync>>;

impl Baker {
    /// Creates a baker. This only copies the map's data, which is a few bytes for each cell; no baking is
    /// done yet.
    ///
    /// # Errors
    /// The class is unknown.
    pub fn new(map: &Map, options: impl Into<BakeOptions>) -> Result<Self> {
        Self::with_options(map, options.into())
    }

    // Not generic, so that baking is compiled here once and not again in each user's crate.
    fn with_options(map: &Map, options: BakeOptions) -> Result<Self> {
        let meter = Meter::default();
        map.view(options.class)?;
        let (copy, progress) = (map.snapshot(options.class), meter.progress());
        Ok(Self {
            job: Some(Box::pin(async move { bake(&copy, ClassId::DEFAULT, options, meter).await })),
            progress,
        })
    }

    /// Continues to bake. Returns the bake when it is finished, or `None` if `budget` runs out first.
    ///
    /// # Errors
    /// As for [`Bake::new`], or the baker has already returned a bake or an error.
    pub fn step(&mut self, budget: &mut Budget) -> Result<Option<Bake>> {
        let ended = run_sliced(self.job.as_mut().ok_or(Error::NotStarted)?.as_mut(), budget);
        if ended.is_some() {
            self.job = None;
        }
        ended.transpose()
    }

    /// Does all the remaining work and returns the bake.
    ///
    /// # Errors
    /// As for [`Baker::step`].
    pub fn finish(self) -> Result<Bake> {
        run_whole(self.job.ok_or(Error::NotStarted)?)
    }

    /// Returns an estimate of how much of the work is done, from 0 to 1. The value never decreases.
    pub fn progress(&self) -> f32 {
        if self.job.is_some() { self.progress.get() } else { 1.0 }
    }
}

impl fmt::Debug for Baker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Baker").field("progress", &self.progress()).finish_non_exhaustive()
    }
}
