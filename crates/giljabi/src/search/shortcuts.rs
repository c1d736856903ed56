//! Searching a map with no [`Finder`] of one's own.

use super::{Finder, Outcome, Query};
use crate::error::Result;
use crate::geom::Cell;
use crate::map::Map;
use crate::path::Path;

impl Map {
    /// The cheapest path between two cells, for the default class.
    ///
    /// # Errors
    /// A cell is outside the map, or there is no path: [`StartBlocked`](crate::Error::StartBlocked),
    /// [`GoalBlocked`](crate::Error::GoalBlocked) or [`Unreachable`](crate::Error::Unreachable).
    pub fn path(&self, from: impl Into<[i32; 2]>, to: impl Into<[i32; 2]>) -> Result<Path> {
        self.find(&Query::new(from, Cell::of(to)))?.into_result()
    }

    /// Answers a query. For many in a row, a [`Finder`] saves allocating the search's memory each time.
    ///
    /// # Errors
    /// As for [`Finder::find`].
    pub fn find(&self, query: &Query) -> Result<Outcome> {
        Finder::new().find(self, query)
    }

    /// Answers many queries on the current rayon pool, in order. The answers are those of [`Map::find`], whatever
    /// the number of threads.
    #[cfg(feature = "rayon")]
    pub fn find_many(&self, queries: &[Query]) -> alloc::vec::Vec<Result<Outcome>> {
        use rayon::prelude::*;
        queries.par_iter().map_init(Finder::new, |finder, query| finder.find(self, query)).collect()
    }
}
