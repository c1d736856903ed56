//! `Map`, and who owns its contents.

mod methods;

use std::ops::Deref;
use std::sync::{RwLockReadGuard, RwLockWriteGuard};

use giljabi::{ErrorCode, MapBuilder, Tiles};
pub(crate) use methods::rectangle;
use pyo3::prelude::*;

use crate::error::{Error, Result};
use crate::fog::Fog;
use crate::lock::Lock;
use crate::options::{self, Options};
use crate::results::Extent;

/// A grid of terrain, ready to be searched. The constructor makes a map whose cells are all open.
///
/// A cell is `(x, y)`, where x grows to the right and y downward. On a map with floors it is `(x, y, floor)`. Each
/// cell holds a terrain id from 0 to 255. By default, terrain 0 is a wall and terrain n costs n.
///
/// The options are `layout`, `wrap`, `origin`, and those of `add_class` for the default class.
#[pyclass(module = "giljabi", frozen, weakref)]
pub(crate) struct Map {
    contents: Contents,
    pub(crate) extent: Extent,
}

enum Contents {
    Own(Box<Lock<giljabi::Map>>),
    /// What a side believes. Only the fog may change it.
    OfFog(Py<Fog>),
}

pub(crate) enum MapGuard<'a> {
    Own(RwLockReadGuard<'a, giljabi::Map>),
    OfFog(RwLockReadGuard<'a, giljabi::sense::Fog>),
}

impl Deref for MapGuard<'_> {
    type Target = giljabi::Map;

    fn deref(&self) -> &giljabi::Map {
        match self {
            Self::Own(map) => map,
            Self::OfFog(fog) => fog.map(),
        }
    }
}

impl From<giljabi::Map> for Map {
    fn from(map: giljabi::Map) -> Self {
        let extent = Extent { bounds: map.bounds(), floors: map.floors() };
        Self { contents: Contents::Own(Box::new(Lock::new(map))), extent }
    }
}

impl Map {
    pub(crate) fn of_fog(fog: Py<Fog>) -> Self {
        Self { extent: fog.get().real.get().extent, contents: Contents::OfFog(fog) }
    }

    fn build(py: Python<'_>, builder: MapBuilder, options: Option<&Options>) -> Result<Self> {
        let builder = options::map(builder, options)?;
        Ok(py.detach(|| builder.build())?.into())
    }

    fn of_floors(py: Python<'_>, mut floors: Vec<Tiles>, options: Option<&Options>) -> Result<Self> {
        let builder = giljabi::Map::builder(floors.remove(0));
        Self::build(py, floors.into_iter().fold(builder, MapBuilder::floor), options)
    }

    pub(crate) fn read(&self, py: Python<'_>) -> MapGuard<'_> {
        match &self.contents {
            Contents::Own(map) => MapGuard::Own(map.read(py)),
            Contents::OfFog(fog) => MapGuard::OfFog(fog.get().state.read(py)),
        }
    }

    pub(crate) fn write(&self, py: Python<'_>) -> Result<RwLockWriteGuard<'_, giljabi::Map>> {
        match &self.contents {
            Contents::Own(map) => Ok(map.write(py)),
            Contents::OfFog(_) => {
                Err(Error::new(ErrorCode::Unsupported, "a fog's map is read-only; use its copy()"))
            }
        }
    }

    /// Reads the map with the GIL released.
    pub(crate) fn read_detached<T: Send>(
        &self,
        py: Python<'_>,
        read: impl FnOnce(&giljabi::Map) -> T + Send,
    ) -> T {
        let map = &*self.read(py);
        py.detach(|| read(map))
    }

    /// Edits the map with the GIL released.
    fn edit<T: Send>(
        &self,
        py: Python<'_>,
        edit: impl FnOnce(&mut giljabi::Map) -> giljabi::Result<T> + Send,
    ) -> Result<T> {
        let map = &mut *self.write(py)?;
        Ok(py.detach(|| edit(map))?)
    }
}
