use giljabi::{Cell, Map, Path};

/// A map and what to mark on it, apart from any one way to draw it. Marks outside the map are not shown.
#[derive(Clone, Debug)]
pub struct Scene<'a> {
    pub(crate) map: &'a Map,
    marks: Vec<(Cell, Mark)>,
}

/// Where marks coincide, the greatest shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Path,
    Goal,
    Start,
}

impl<'a> Scene<'a> {
    /// The bare map.
    pub fn new(map: &'a Map) -> Self {
        Self { map, marks: Vec::new() }
    }

    /// Marks every cell of a path.
    #[must_use]
    pub fn path(mut self, path: &Path) -> Self {
        self.marks.extend(path.cells().map(|cell| (cell, Mark::Path)));
        self
    }

    /// Marks a start.
    #[must_use]
    pub fn start(mut self, cell: impl Into<[i32; 2]>) -> Self {
        self.marks.push((cell.into().into(), Mark::Start));
        self
    }

    /// Marks a goal. There may be several.
    #[must_use]
    pub fn goal(mut self, cell: impl Into<[i32; 2]>) -> Self {
        self.marks.push((cell.into().into(), Mark::Goal));
        self
    }

    /// The marks that are on the map.
    pub(crate) fn marks(&self) -> impl Iterator<Item = (Cell, Mark)> {
        self.marks.iter().copied().filter(|&(cell, _)| self.map.bounds().contains(cell))
    }
}
