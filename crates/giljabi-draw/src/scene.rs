use giljabi::{Cell, Cost, Map, Path};

/// A map and what to mark on it, apart from any one way to draw it. Marks outside the map are not shown.
#[derive(Clone, Debug)]
pub struct Scene<'a> {
    pub(crate) map: &'a Map,
    marks: Vec<(Cell, Mark)>,
}

/// Where marks coincide, the greatest shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Explored,
    Cost(Cost),
    Avoided,
    Path,
    Stop,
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
    pub fn path(self, path: &Path) -> Self {
        self.mark(path.cells(), Mark::Path)
    }

    /// Marks a start.
    #[must_use]
    pub fn start(self, cell: impl Into<[i32; 2]>) -> Self {
        self.mark([cell], Mark::Start)
    }

    /// Marks a goal. There may be several.
    #[must_use]
    pub fn goal(self, cell: impl Into<[i32; 2]>) -> Self {
        self.mark([cell], Mark::Goal)
    }

    /// Marks cells to pass on the way.
    #[must_use]
    pub fn via(self, cells: impl IntoIterator<Item = impl Into<[i32; 2]>>) -> Self {
        self.mark(cells, Mark::Stop)
    }

    /// Marks cells to keep out of.
    #[must_use]
    pub fn avoid(self, cells: impl IntoIterator<Item = impl Into<[i32; 2]>>) -> Self {
        self.mark(cells, Mark::Avoided)
    }

    /// Marks the cells that a search expanded.
    #[must_use]
    pub fn explored(self, cells: impl IntoIterator<Item = impl Into<[i32; 2]>>) -> Self {
        self.mark(cells, Mark::Explored)
    }

    /// Shades cells by cost: a movement range, or a distance field.
    #[must_use]
    pub fn costs(mut self, costs: impl IntoIterator<Item = (Cell, Cost)>) -> Self {
        self.marks.extend(costs.into_iter().map(|(cell, cost)| (cell, Mark::Cost(cost))));
        self
    }

    fn mark(mut self, cells: impl IntoIterator<Item = impl Into<[i32; 2]>>, mark: Mark) -> Self {
        self.marks.extend(cells.into_iter().map(|cell| (cell.into().into(), mark)));
        self
    }

    /// The marks that are on the map.
    pub(crate) fn marks(&self) -> impl Iterator<Item = (Cell, Mark)> {
        self.marks.iter().copied().filter(|&(cell, _)| self.map.bounds().contains(cell))
    }
}
