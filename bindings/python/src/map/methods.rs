//! The methods of `Map`. PyO3 needs them in one block, so those that do more than one call leave it to other modules.

use std::collections::BTreeMap;
use std::path::PathBuf;

use giljabi::{Class, ErrorCode, Link, Place, Rect, Terrain, Tiles};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::Map;
use crate::arguments::{
    Bytes, Cell, Cost, Floors, Int, List, Pair, TerrainId, UnitClass, Vector, Work, check_size,
};
use crate::baker::Baker;
use crate::error::{Error, Result};
use crate::field::Field;
use crate::files::existing;
use crate::goal::Target;
use crate::lock::run_slice;
use crate::options::{self, Limit, Options, Sight, apply, class_ids, cone};
use crate::path::Path;
use crate::picture::{self, Picture};
use crate::polyline::Polyline;
use crate::range::Range;
use crate::results::{Array, CellTuple, Pickle, pickle};
use crate::search::{self, Outcome, Search};

/// The rectangle with this top-left cell and this width and height.
pub(crate) fn rectangle(corner: Cell, size: Pair<u32>) -> Rect {
    Rect::new(corner.0.cell, size.0).on_floor(corner.0.floor)
}

#[pymethods]
impl Map {
    #[new]
    #[pyo3(signature = (width, height, floors=Int(1), **options), text_signature = "(width, height, floors=1, **options)")]
    fn new(
        py: Python<'_>,
        width: Int<u32>,
        height: Int<u32>,
        floors: Int<u32>,
        options: Option<&Options>,
    ) -> Result<Self> {
        check_size(width.0.into(), height.0.into(), floors.0.into())?;
        Self::of_floors(
            py,
            vec![Tiles::filled(width.0, height.0, Terrain::OPEN)?; floors.0 as usize],
            options,
        )
    }

    /// Make a map from rows of text, with the same options as `Map`.
    ///
    /// `.` is open ground, `#` is a wall, and a digit is that terrain. A line `---` begins the next floor, and a `>`
    /// with a `<` on the next floor is a staircase.
    #[staticmethod]
    #[pyo3(signature = (text, **options))]
    fn parse(py: Python<'_>, text: &str, options: Option<&Options>) -> Result<Self> {
        Self::build(py, text.parse()?, options)
    }

    /// Make a map from terrain ids that are indexed `[y, x]` or `[floor, y, x]`, with the same options as `Map`.
    ///
    /// The map keeps a copy. In an array of booleans, `True` is open ground and `False` is a wall.
    #[staticmethod]
    #[pyo3(signature = (array, **options))]
    fn from_array(py: Python<'_>, array: Floors, options: Option<&Options>) -> Result<Self> {
        Self::of_floors(py, array.0, options)
    }

    /// Load a map that `to_bytes` saved, in this release or an earlier one.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: Bytes) -> Result<Self> {
        Ok(py.detach(|| giljabi::Map::from_bytes(&data.0))?.into())
    }

    /// Load a file that `save` wrote. To open other files, use `read_map`.
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> Result<Self> {
        let path = existing(py, path)?;
        Ok(py.detach(|| giljabi_formats::load_map(path))?.into())
    }

    /// Return the map as bytes, with its classes, links, edges and bakes.
    fn to_bytes(&self, py: Python<'_>) -> Vec<u8> {
        self.read_detached(py, giljabi::Map::to_bytes)
    }

    /// Write the whole map to a file. If that fails, an older file stays as it was.
    fn save(&self, py: Python<'_>, path: PathBuf) -> Result<()> {
        Ok(self.read_detached(py, |map| giljabi_formats::save_map(path, map)).map(drop)?)
    }

    /// Return a copy of the terrain ids, indexed `[y, x]` or `[floor, y, x]` from the map's top-left cell.
    fn to_array(&self, py: Python<'_>) -> Array<u8> {
        self.read_detached(py, |map| self.extent.table(|place| map.terrain(place).map_or(0, Terrain::id)))
    }

    /// Return a copy that you can edit without changing this map.
    fn copy(&self, py: Python<'_>) -> Self {
        self.read_detached(py, giljabi::Map::clone).into()
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> u32 {
        self.extent.bounds.width()
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> u32 {
        self.extent.bounds.height()
    }

    /// The number of floors.
    #[getter]
    fn floors(&self) -> u16 {
        self.extent.floors
    }

    /// The top-left cell.
    #[getter]
    fn origin(&self) -> (i32, i32) {
        self.extent.bounds.corner().into()
    }

    /// The shape and arrangement of the cells.
    #[getter]
    fn layout(&self, py: Python<'_>) -> &'static str {
        self.read(py).layout().name()
    }

    /// Which edges of the map are joined to the opposite edge.
    #[getter]
    fn wrap(&self, py: Python<'_>) -> &'static str {
        self.read(py).wrap().name()
    }

    /// Return the terrain id of a cell, or `None` outside the map.
    fn terrain(&self, py: Python<'_>, cell: Cell) -> Option<u8> {
        self.read(py).terrain(cell).map(Terrain::id)
    }

    /// Change the terrain of one cell.
    fn set(&self, py: Python<'_>, cell: Cell, terrain: TerrainId) -> Result<()> {
        Ok(self.write(py)?.set(cell, terrain.0)?)
    }

    /// Give one terrain to many cells, in one edit.
    fn set_many(&self, py: Python<'_>, cells: List<Cell>, terrain: TerrainId) -> Result<()> {
        self.edit(py, |map| map.set_many(cells.0.into_iter().map(|cell| (cell, terrain.0))))
    }

    /// Give one terrain to the rectangle with the top-left cell `corner` and the size `(width, height)`.
    fn fill(&self, py: Python<'_>, corner: Cell, size: Pair<u32>, terrain: TerrainId) -> Result<()> {
        self.edit(py, |map| map.fill(rectangle(corner, size), terrain.0))
    }

    /// Copy terrain ids that are indexed `[y, x]` onto the map, with the first one at `corner`.
    fn stamp(&self, py: Python<'_>, corner: Cell, array: Floors) -> Result<()> {
        let [tiles] = &array.0[..] else {
            return Err(Error::new(ErrorCode::Unsupported, "a stamp has one floor"));
        };
        self.edit(py, |map| map.stamp(corner, tiles))
    }

    /// The named places, such as the objects of an editor's file. This is a copy, from each name to its cells.
    #[getter]
    fn places(&self, py: Python<'_>) -> BTreeMap<String, Vec<CellTuple>> {
        let (map, axes) = (self.read(py), self.extent.axes());
        let cells = |name: &str| map.places(name).iter().map(|&place| axes.cell(place)).collect();
        map.place_names().map(|name| (name.to_owned(), cells(name))).collect()
    }

    /// Give a name to some cells, in place of those that had it. The names are saved with the map.
    fn set_places(&self, py: Python<'_>, name: &str, cells: List<Cell>) -> Result<()> {
        Ok(self.write(py)?.set_places(name, cells.0)?)
    }

    /// Add a class of unit, and return the id to pass as `unit_class`. The default class has the id 0.
    ///
    /// Args:
    ///     moves: When a unit may step diagonally: "4", "8" (the default), "8-cut" or "8-squeeze".
    ///     size: The side of the square that a unit covers, from 1 to 8 cells.
    ///     costs: A dict from a terrain id to its cost, from 1 to 65535. `None` forbids the terrain.
    ///     diagonals_cost_one: Whether a diagonal step is as long as a straight one.
    #[pyo3(signature = (**options))]
    fn add_class(&self, py: Python<'_>, options: Option<&Options>) -> Result<u32> {
        let class = apply(Class::new(), options, options::class)?;
        Ok(u8::from(self.edit(py, |map| map.add_class(class))?).into())
    }

    /// Return what a terrain costs a class, or `None` if the class may not enter it.
    #[pyo3(signature = (terrain, *, unit_class=None))]
    fn cost(&self, py: Python<'_>, terrain: TerrainId, unit_class: Option<UnitClass>) -> Result<Option<u16>> {
        let (map, UnitClass(id)) = (self.read(py), unit_class.unwrap_or_default());
        let unknown =
            || Error::new(ErrorCode::UnknownClass, format!("the map has no class number {}", u8::from(id)));
        Ok(map.class(id).ok_or_else(unknown)?.cost_of(terrain.0))
    }

    /// Return the start, the end and the cost of every one-way link.
    fn links(&self, py: Python<'_>) -> Vec<(CellTuple, CellTuple, f64)> {
        let (map, axes) = (self.read(py), self.extent.axes());
        let links =
            map.links().map(|link| (link.places().map(|place| axes.cell(place)), link.cost().to_f64()));
        links.map(|([start, end], cost)| (start, end, cost)).collect()
    }

    /// Add a teleporter, a ladder or a staircase. `only_for` lists the classes that may use it.
    #[pyo3(signature = (start, end, cost=Cost(1.into()), *, both_ways=false, only_for=None))]
    #[pyo3(text_signature = "($self, start, end, cost=1, *, both_ways=False, only_for=None)")]
    fn add_link(
        &self,
        py: Python<'_>,
        start: Cell,
        end: Cell,
        cost: Cost,
        both_ways: bool,
        only_for: Option<List<UnitClass>>,
    ) -> Result<()> {
        let link = Link::new(start, end, cost.0);
        let link = only_for.map_or(link, |classes| link.only_for(class_ids(classes)));
        Ok(self.write(py)?.add_links(link.both_ways().into_iter().take(1 + usize::from(both_ways)))?)
    }

    /// Remove the link from `start` to `end`, and return whether there was one. The opposite link stays.
    fn remove_link(&self, py: Python<'_>, start: Cell, end: Cell) -> Result<bool> {
        Ok(self.write(py)?.remove_link(start, end).is_some())
    }

    /// Set a rule for the step from `start` to its neighbour `end`, such as a fence, a cliff or a river.
    ///
    /// Args:
    ///     closed: Whether the step is forbidden.
    ///     opaque: Whether the edge blocks sight.
    ///     extra_cost: How much more the step costs.
    ///     fixed_cost: What the step pays in place of the terrain's cost.
    ///     only_for: The classes to which the rule applies. The default is all.
    ///     both_ways: Whether the rule also applies to the opposite step.
    #[pyo3(signature = (start, end, **options))]
    fn add_edge(&self, py: Python<'_>, start: Cell, end: Cell, options: Option<&Options>) -> Result<()> {
        let edges = options::edges(vec![(start, end)], options)?;
        Ok(self.write(py)?.add_edges(edges)?)
    }

    /// Set the same rule for many steps `(start, end)` in one edit. The options are those of `add_edge`.
    #[pyo3(signature = (steps, **options))]
    fn add_edges(&self, py: Python<'_>, steps: List<[Cell; 2]>, options: Option<&Options>) -> Result<()> {
        let edges = options::edges(steps.0.into_iter().map(Into::into).collect(), options)?;
        self.edit(py, |map| map.add_edges(edges))
    }

    /// Remove the rules of the step from `start` to `end`, and return whether it had any.
    fn remove_edge(&self, py: Python<'_>, start: Cell, end: Cell) -> Result<bool> {
        Ok(self.write(py)?.remove_edge(start, end))
    }

    /// Return whether a unit may stand on a cell.
    #[pyo3(signature = (cell, *, unit_class=None))]
    fn is_open(&self, py: Python<'_>, cell: Cell, unit_class: Option<UnitClass>) -> bool {
        self.read(py).is_open(unit_class.unwrap_or_default().0, cell)
    }

    /// Return whether there is a path between two cells. This needs no search.
    #[pyo3(signature = (start, goal, *, unit_class=None))]
    fn reachable(
        &self,
        py: Python<'_>,
        start: Cell,
        goal: Cell,
        unit_class: Option<UnitClass>,
    ) -> Result<bool> {
        Ok(self.read(py).reachable(unit_class.unwrap_or_default().0, start, goal)?)
    }

    /// Return the destination and the cost of each step or link that a unit may take from a cell.
    #[pyo3(signature = (cell, *, unit_class=None))]
    fn moves_from(
        &self,
        py: Python<'_>,
        cell: Cell,
        unit_class: Option<UnitClass>,
    ) -> Result<Vec<(CellTuple, f64)>> {
        let map = self.read(py);
        let moves = map.moves_to_places(unit_class.unwrap_or_default().0, cell)?;
        Ok(moves.map(|(place, cost)| (self.extent.axes().cell(place), cost.to_f64())).collect())
    }

    /// Return the number of steps between two cells on open ground, for example for the range of a weapon.
    #[pyo3(signature = (start, end, *, unit_class=None))]
    fn distance(&self, py: Python<'_>, start: Cell, end: Cell, unit_class: Option<UnitClass>) -> Result<u32> {
        Ok(self.read(py).distance(unit_class.unwrap_or_default().0, start, end)?)
    }

    /// Return a cheapest path from `start` to `goal`, which is a cell or a `Goal`.
    ///
    /// Args:
    ///     unit_class: The id that `add_class` returned.
    ///     avoid: Cells that count as walls in this search.
    ///     overlay: An `Overlay` of extra costs and obstacles.
    ///     via: Cells that the path must pass, in order.
    ///     or_nearest: If the goal cannot be reached, end as near to it as possible.
    ///     max_cost: Give up if every path costs more than this.
    ///     per_turn: The unit's points in each turn. The path then takes the fewest turns.
    ///     turn_cost: The cost of changing direction by a quarter turn.
    ///     facing: The direction at the start, as an offset such as `(0, 1)`.
    ///     leave_blocked_start: Let the unit walk out of a wall that covers it.
    ///     algorithm: A name such as "astar". The default is the fastest exact one.
    ///     estimate: The name of the heuristic of A*.
    ///     weight: A factor for that heuristic. Above 1, the path may not be the cheapest.
    ///
    /// Raises:
    ///     NoPathError: There is no path. Use `find` if that is an ordinary case.
    #[pyo3(signature = (start, goal, **options))]
    fn path(this: &Bound<'_, Self>, start: Cell, goal: Target, options: Option<&Options>) -> Result<Path> {
        let outcome = search::find(this, &search::query(start, goal, options)?)?;
        Ok(Path::new(search::found(outcome)?, this))
    }

    /// Search with the same options as `path`, and return an `Outcome` that says why if there is no path.
    #[pyo3(signature = (start, goal, **options))]
    fn find(this: &Bound<'_, Self>, start: Cell, goal: Target, options: Option<&Options>) -> Result<Outcome> {
        Ok(search::outcome(search::find(this, &search::query(start, goal, options)?)?, this))
    }

    /// Start a search that you run in slices with `Search.step`. It has the same options as `path`.
    #[pyo3(signature = (start, goal, **options))]
    fn search(
        this: &Bound<'_, Self>,
        start: Cell,
        goal: Target,
        options: Option<&Options>,
    ) -> Result<Search> {
        Search::start(this, &search::query(start, goal, options)?)
    }

    /// Find the path to the cheapest cell of one terrain, or to a cell `beside` it. The options are those of `range`.
    #[pyo3(signature = (start, terrain, max_cost=None, *, beside=false, **options))]
    fn nearest(
        this: &Bound<'_, Self>,
        start: Cell,
        terrain: TerrainId,
        max_cost: Option<Limit>,
        beside: bool,
        options: Option<&Options>,
    ) -> Result<Outcome> {
        let survey = Range::survey(start, max_cost, options)?;
        let survey = if beside { survey.beside() } else { survey };
        let nearest =
            |map: &giljabi::Map| map.nearest_place(&survey, |place| map.terrain(place) == Some(terrain.0));
        Ok(search::outcome(this.get().read_detached(this.py(), nearest)?, this))
    }

    /// Return every cell that a unit can reach for `max_cost` or less.
    ///
    /// The options are `unit_class`, `avoid`, `overlay`, `turn_cost`, `facing` and `leave_blocked_start`, as in `path`.
    /// With `work`, the search pauses after that much work, and `Range.step` continues it.
    #[pyo3(signature = (start, max_cost=None, *, work=None, **options))]
    fn range(
        this: &Bound<'_, Self>,
        start: Cell,
        max_cost: Option<Limit>,
        work: Option<Work>,
        options: Option<&Options>,
    ) -> Result<Range> {
        Range::start(this, &Range::survey(start, max_cost, options)?, work)
    }

    /// Return the flow field that leads from every cell to the nearest of `goals`.
    ///
    /// `goals` is a list of cells, or a dict from each cell to the cost at which it starts. The options are
    /// `unit_class`, `avoid` and `overlay`, as in `path`, and `flee`. With `flee=1.2` the field leads away from the goals.
    /// With `work`, the search pauses after that much work, and `Field.step` continues it.
    #[pyo3(signature = (goals, *, work=None, **options))]
    fn field(
        this: &Bound<'_, Self>,
        goals: &Bound<'_, PyAny>,
        work: Option<Work>,
        options: Option<&Options>,
    ) -> Result<Field> {
        Field::start(this, &Field::query(goals, options)?, work)
    }

    /// Return the shortest line through open space between two points. The centre of cell (3, 2) is `(3.5, 2.5)`.
    ///
    /// The map must have even costs, square or diamond cells, and no links or wrap.
    ///
    /// Raises:
    ///     NoPathError: There is no such line.
    #[pyo3(signature = (start, goal, *, unit_class=None, or_nearest=false))]
    fn any_angle_path(
        &self,
        py: Python<'_>,
        start: Vector,
        goal: Vector,
        unit_class: Option<UnitClass>,
        or_nearest: bool,
    ) -> Result<Polyline> {
        Polyline::find(py, self, [start, goal], unit_class.unwrap_or_default(), or_nearest)
    }

    /// Return whether two cells see each other. The other arguments are those of `view`.
    #[pyo3(signature = (start, end, radius=None, *, facing=None, degrees=None, sight=None))]
    fn sees(
        this: &Bound<'_, Self>,
        start: Cell,
        end: Cell,
        radius: Option<Int<u32>>,
        facing: Option<Pair<i32>>,
        degrees: Option<f32>,
        sight: Option<Sight>,
    ) -> Result<bool> {
        let cone = cone(radius, facing, degrees)?;
        Ok(sight.unwrap_or_default().0.sees(&this.get().read(this.py()), start, end, cone)?)
    }

    /// Return the cells that are seen from `cell` within `radius`, one in each row. They include the walls.
    ///
    /// With `facing` and `degrees`, the view is a cone. `sight` says which terrains are opaque.
    #[pyo3(signature = (cell, radius=None, *, facing=None, degrees=None, sight=None))]
    fn view(
        &self,
        py: Python<'_>,
        cell: Cell,
        radius: Option<Int<u32>>,
        facing: Option<Pair<i32>>,
        degrees: Option<f32>,
        sight: Option<Sight>,
    ) -> Result<Array<i32>> {
        let (cone, Sight(mut sight)) = (cone(radius, facing, degrees)?, sight.unwrap_or_default());
        self.read_detached(py, |map| {
            let cells = sight.view(map, cell, cone)?.iter();
            Ok(self.extent.axes().cells(cells.map(|&seen| Place::new(seen, cell.0.floor))))
        })
    }

    /// Build an index that makes the paths of one class much faster. The answers stay exact after edits.
    ///
    /// `any_angle` speeds up `any_angle_path` too. `memory_limit` is in bytes.
    #[pyo3(signature = (*, unit_class=None, any_angle=false, memory_limit=None))]
    fn bake(
        this: &Bound<'_, Self>,
        unit_class: Option<UnitClass>,
        any_angle: bool,
        memory_limit: Option<Int<u64>>,
    ) -> Result<()> {
        Self::start_bake(this, unit_class, any_angle, memory_limit)?.finish(this.py())
    }

    /// Start the same work as `bake`, to run it in slices with `Baker.step`.
    #[pyo3(signature = (*, unit_class=None, any_angle=false, memory_limit=None))]
    fn start_bake(
        this: &Bound<'_, Self>,
        unit_class: Option<UnitClass>,
        any_angle: bool,
        memory_limit: Option<Int<u64>>,
    ) -> Result<Baker> {
        Baker::start(this, unit_class.unwrap_or_default(), any_angle, memory_limit)
    }

    /// Return how edits have changed the map since a class was baked, or `None` if the class has no bake.
    #[pyo3(signature = (*, unit_class=None))]
    fn freshness(&self, py: Python<'_>, unit_class: Option<UnitClass>) -> Option<&'static str> {
        self.read(py).freshness(unit_class.unwrap_or_default().0).map(|freshness| freshness.name())
    }

    /// Bring the bakes up to date after edits, with at most this much work. Return whether they are up to date.
    #[pyo3(signature = (work=None))]
    fn refresh(&self, py: Python<'_>, work: Option<Work>) -> Result<bool> {
        let map = &mut *self.write(py)?;
        Ok(run_slice(py, work, |budget| map.refresh(budget)) == giljabi::Status::Done)
    }

    /// Draw the map with any paths, any-angle routes, ranges, fields, crowds and traffic. `width` is in pixels.
    #[pyo3(signature = (*items, title="", width=None))]
    fn draw(&self, items: &Bound<'_, PyTuple>, title: &str, width: Option<Int<u32>>) -> Result<Picture> {
        picture::draw(self, items, title, width)
    }

    fn _repr_png_(&self, py: Python<'_>) -> Result<Vec<u8>> {
        picture::preview(py, self, None)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let floors = if self.floors() > 1 { format!(", {} floors", self.floors()) } else { String::new() };
        format!("<Map {}x{}{floors}, {}>", self.width(), self.height(), self.layout(py))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickle<'py, (Vec<u8>,)> {
        pickle::<Self, _>(py, "from_bytes", (self.to_bytes(py),))
    }
}
