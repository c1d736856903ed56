//! The labels that a look-up reads, and the map that it reads them for.

use crate::index::labels::Labels;
use crate::map::View;
use crate::map::boards::Boards;

/// What a look-up is given in each slice.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) view: View<'a>,
    pub(crate) boards: &'a Boards,
    pub(crate) labels: &'a Labels,
    /// The map is as it was baked and no cells are to be avoided, so that a path stands with no check.
    pub(crate) is_current: bool,
}
