//! Names for cells, such as a spawn point or an exit. No search reads them.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::Map;
use crate::error::Result;
use crate::geom::Place;

/// No list is empty.
pub(super) type NamedPlaces = BTreeMap<String, Vec<Place>>;

impl Map {
    /// Gives a name to one or more cells, in place of those that had it. With no cells, it removes the name.
    ///
    /// Names are saved with the map. They change no search, so a paused search or a bake stays valid.
    ///
    /// ```
    /// use giljabi::{Map, Place};
    /// let mut map = Map::new(8, 8)?;
    /// map.set_places("Exit", [(7, 0), (7, 7)])?;
    /// assert_eq!(Map::from_bytes(&map.to_bytes())?.places("Exit")[1], Place::from((7, 7)));
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    ///
    /// # Errors
    /// A cell is outside the map. The map is not changed.
    pub fn set_places(&mut self, name: &str, cells: impl IntoIterator<Item: Into<Place>>) -> Result<()> {
        let inside = |place: Place| self.frame.pos(place).map(|_| place);
        let places: Vec<_> = cells.into_iter().map(Into::into).map(inside).collect::<Result<_>>()?;
        if places.is_empty() {
            self.places.remove(name);
        } else {
            self.places.insert(name.into(), places);
        }
        Ok(())
    }

    /// Returns the cells that have this name, in the order in which they were given. An unknown name has none.
    #[doc(alias = "marker", alias = "spawn")]
    pub fn places(&self, name: &str) -> &[Place] {
        self.places.get(name).map_or(&[], Vec::as_slice)
    }

    /// Returns every name that a cell has, in the order of their bytes.
    pub fn place_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.places.keys().map(String::as_str)
    }
}
