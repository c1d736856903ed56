//! The opaque objects.
//!
//! Each holds its value behind a lock that never waits. So a call that would race with another thread gets an error,
//! and so does a call on an object that a panic has left half changed.

use std::ops::Deref;
use std::ptr;
use std::sync::{Arc, RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError};

use giljabi::crowd::Crowd;
use giljabi::sense::{Fog, Sight};
use giljabi::traffic::Traffic;
use giljabi::{AngleFinder, Field, Finder, Map, Overlay, Path, Polyline, Range};

use crate::bake::Baking;
use crate::enums::{AnyStatus, GiljabiStatus};
use crate::failure::{Failure, Result, guard};
use crate::pointers::{Out, required};

/// A grid of terrain, with its classes, links, edges and bakes.
pub struct GiljabiMap(MapSource);

/// Extra costs and obstacles for the searches that you give it to, such as danger or other units. It belongs to no map.
pub struct GiljabiOverlay(RwLock<Overlay>);

/// Holds one path from cell to cell, or none. A search replaces its contents, so you can use it again and again.
pub struct GiljabiPath(RwLock<Option<Path>>);

/// Runs one search at a time, at once or in slices, and keeps its memory for the next.
pub struct GiljabiFinder(RwLock<Finder>);

/// The cells that a unit can reach within some cost, with the path to each.
pub struct GiljabiRange(RwLock<Range>);

/// A flow field: for every cell, the cost to the nearest goal and the next cell on the way.
pub struct GiljabiField(RwLock<Field>);

/// Holds one any-angle route, or none. A route is made of straight lines in any direction.
pub struct GiljabiRoute(RwLock<Option<Polyline>>);

/// Runs one search for an any-angle route at a time, at once or in slices.
pub struct GiljabiRouteFinder(RwLock<AngleFinder>);

/// Builds a bake over several frames, or on another thread. It works on its own copy of the map.
pub struct GiljabiBaker(RwLock<Baking>);

/// Knows which terrains block sight, and computes lines of sight and fields of view.
pub struct GiljabiSight(RwLock<Sight>);

/// Fog of war: what one side knows about a map.
pub struct GiljabiFog(Arc<RwLock<Fog>>);

/// Round units that move freely over a map.
pub struct GiljabiCrowd(RwLock<Crowd>);

/// Units that step from cell to cell, with at most one unit on each cell.
pub struct GiljabiTraffic(RwLock<Traffic>);

pub(crate) trait Handle: Send + Sync {
    type Value;
    const NAME: &str;

    fn new(value: Self::Value) -> Self;

    fn lock(&self) -> Result<&RwLock<Self::Value>>;
}

macro_rules! handles {
    ($($handle:ident($value:ty) = $name:literal,)+) => {$(
        impl Handle for $handle {
            type Value = $value;
            const NAME: &str = $name;

            fn new(value: $value) -> Self {
                Self(RwLock::new(value).into())
            }

            fn lock(&self) -> Result<&RwLock<$value>> {
                Ok(&self.0)
            }
        }
    )+};
}

handles! {
    GiljabiOverlay(Overlay) = "overlay",
    GiljabiPath(Option<Path>) = "path",
    GiljabiFinder(Finder) = "finder",
    GiljabiRange(Range) = "range",
    GiljabiField(Field) = "field",
    GiljabiRoute(Option<Polyline>) = "route",
    GiljabiRouteFinder(AngleFinder) = "finder",
    GiljabiBaker(Baking) = "baker",
    GiljabiSight(Sight) = "sight",
    GiljabiFog(Fog) = "fog",
    GiljabiCrowd(Crowd) = "crowd",
    GiljabiTraffic(Traffic) = "traffic",
}

fn refusal<Guard>(error: TryLockError<Guard>, name: &str) -> Failure {
    match error {
        TryLockError::WouldBlock => {
            Failure::new(GiljabiStatus::Busy, format!("the {name} is already in use"))
        }
        TryLockError::Poisoned(_) => {
            Failure::new(GiljabiStatus::Internal, format!("a bug in an earlier call has damaged the {name}"))
        }
    }
}

pub(crate) unsafe fn read<'a, H: Handle + 'a>(handle: *const H) -> Result<RwLockReadGuard<'a, H::Value>> {
    required(handle, H::NAME)?.lock()?.try_read().map_err(|error| refusal(error, H::NAME))
}

pub(crate) unsafe fn write<'a, H: Handle + 'a>(handle: *mut H) -> Result<RwLockWriteGuard<'a, H::Value>> {
    required(handle, H::NAME)?.lock()?.try_write().map_err(|error| refusal(error, H::NAME))
}

pub(crate) fn allocate<H: Handle>(value: H::Value) -> *mut H {
    Box::into_raw(Box::new(H::new(value)))
}

/// The body of a constructor that can fail. It then leaves null, which is safe to free.
pub(crate) unsafe fn create<H: Handle>(
    out: *mut *mut H,
    make: impl FnOnce() -> Result<H::Value>,
) -> AnyStatus {
    guard(|| {
        let out = Out::required(out, H::NAME)?;
        out.set(ptr::null_mut())?;
        out.set(allocate(make()?))
    })
}

pub(crate) unsafe fn free<H: Handle>(handle: *mut H) {
    if !handle.is_null() {
        drop(Box::from_raw(handle));
    }
}

enum MapSource {
    Own(Box<RwLock<Map>>),
    Fog(Arc<RwLock<Fog>>),
}

/// Use [`read_map`] to read a map, because it also accepts the map of a fog.
impl Handle for GiljabiMap {
    type Value = Map;
    const NAME: &str = "map";

    fn new(map: Map) -> Self {
        Self(MapSource::Own(RwLock::new(map).into()))
    }

    fn lock(&self) -> Result<&RwLock<Map>> {
        match &self.0 {
            MapSource::Own(map) => Ok(map),
            MapSource::Fog(_) => {
                Err(Failure::new(GiljabiStatus::ReadOnly, "only a fog can change the fog's map"))
            }
        }
    }
}

impl GiljabiFog {
    pub(crate) fn map(&self) -> GiljabiMap {
        GiljabiMap(MapSource::Fog(Arc::clone(&self.0)))
    }
}

pub(crate) enum MapGuard<'a> {
    Own(RwLockReadGuard<'a, Map>),
    Fog(RwLockReadGuard<'a, Fog>),
}

impl Deref for MapGuard<'_> {
    type Target = Map;

    fn deref(&self) -> &Map {
        match self {
            Self::Own(map) => map,
            Self::Fog(fog) => fog.map(),
        }
    }
}

pub(crate) unsafe fn read_map<'a>(map: *const GiljabiMap) -> Result<MapGuard<'a>> {
    match &required(map, "map")?.0 {
        MapSource::Own(_) => read(map).map(MapGuard::Own),
        MapSource::Fog(fog) => fog.try_read().map(MapGuard::Fog).map_err(|error| refusal(error, "fog")),
    }
}
