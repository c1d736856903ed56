//! Round units that move freely.

pub(crate) mod values;

use giljabi::crowd::{self, Agent};
use pyo3::prelude::*;
use values::{Event, Formation, Order, UnitFields, agent_option, changes, describe};

use crate::arguments::{Bytes, Cell, Int, List, Point, Unit, Vector, Work};
use crate::error::Result;
use crate::lock::Lock;
use crate::map::Map;
use crate::options::Options;
use crate::picture;
use crate::results::{Array, Pickle, Record, pickle};

/// Round units that move freely over a map, and steer round each other. You may edit the map at any time.
///
/// Each `step` advances them by `time_step` seconds. More `substeps` make a dense crowd overlap less. Units have their
/// full speed on terrain that costs `speed_at_cost`, or on the cheapest terrain if that is `None`.
#[pyclass(module = "giljabi", frozen)]
pub(crate) struct Crowd {
    /// The map that the units move on.
    #[pyo3(get)]
    map: Py<Map>,
    pub(crate) state: Lock<crowd::Crowd>,
}

impl Crowd {
    fn with_map<T>(
        &self,
        py: Python<'_>,
        call: impl FnOnce(&mut crowd::Crowd, &giljabi::Map) -> giljabi::Result<T>,
    ) -> Result<T> {
        Ok(call(&mut self.state.write(py), &self.map.get().read(py))?)
    }

    fn vectors(&self, py: Python<'_>, vector: impl Fn(crowd::Unit<'_>) -> [f32; 2]) -> Array<f32> {
        Array::rows(self.state.read(py).units().map(vector))
    }
}

#[pymethods]
impl Crowd {
    #[new]
    #[pyo3(signature = (map, time_step, *, substeps=None, speed_at_cost=Some(Int(1))))]
    #[pyo3(text_signature = "(map, time_step, *, substeps=None, speed_at_cost=1)")]
    fn new(
        py: Python<'_>,
        map: Py<Map>,
        time_step: f32,
        substeps: Option<Int<u8>>,
        speed_at_cost: Option<Int<u16>>,
    ) -> Result<Self> {
        // A step refreshes the map's bakes, so a read-only map is refused here.
        let mut crowd = crowd::Crowd::new(&*map.get().write(py)?, time_step)?;
        crowd.set_speed_at_cost(speed_at_cost.map(|cost| cost.0))?;
        if let Some(substeps) = substeps {
            crowd.set_substeps(substeps.0)?;
        }
        Ok(Self { map, state: Lock::new(crowd) })
    }

    /// Add a unit with its centre at `position`, and return its id. The centre of cell (3, 2) is `(3.5, 2.5)`.
    ///
    /// Args:
    ///     radius: In cells. The default is 0.3.
    ///     speed: In cells a second. The default is 3.
    ///     acceleration: The default is 24.
    ///     turn_rate: In radians a second. The default is 10.
    ///     mass: Heavier units push lighter ones aside. The default is 1.
    ///     unit_class: The id that `Map.add_class` returned.
    ///     side: From 0 to 15. Units of one side make way for each other.
    ///     layer: Units in different layers pass through each other.
    ///     immovable: Whether no other unit can push it.
    #[pyo3(signature = (position, **options))]
    fn add(&self, py: Python<'_>, position: Point, options: Option<&Options>) -> Result<u64> {
        let agent = changes(options, agent_option)?(Agent::new());
        Ok(self.with_map(py, |crowd, map| crowd.add(map, &agent, position))?.into())
    }

    /// Add `count` units side by side round a cell, and return their ids. The options are those of `add`.
    #[pyo3(signature = (cell, count, **options))]
    fn add_group(
        &self,
        py: Python<'_>,
        cell: Cell,
        count: Int<u32>,
        options: Option<&Options>,
    ) -> Result<Vec<u64>> {
        let agent = changes(options, agent_option)?(Agent::new());
        let units = self.with_map(py, |crowd, map| crowd.add_group(map, &agent, cell, count.0 as usize))?;
        Ok(units.into_iter().map(u64::from).collect())
    }

    /// Change some of the options that a unit got from `add`.
    #[pyo3(signature = (unit, **options))]
    fn update(&self, py: Python<'_>, unit: Unit, options: Option<&Options>) -> Result<()> {
        let change = changes(options, agent_option)?;
        self.with_map(py, |crowd, map| crowd.set_agent(map, unit.0, &change(crowd.unit(unit.0)?.agent())))
    }

    /// Remove a unit. Its id never refers to another unit.
    fn remove(&self, py: Python<'_>, unit: Unit) -> Result<()> {
        Ok(self.state.write(py).remove(unit.0)?)
    }

    /// Give a unit an `Order`, a `Goal` to reach, or a point to go to. This replaces its order, and does not search yet.
    fn order(&self, py: Python<'_>, unit: Unit, order: Order) -> Result<()> {
        Ok(self.state.write(py).order(unit.0, &order.0)?)
    }

    /// Give one order to a group, which moves at the speed of its slowest unit.
    ///
    /// The formation is "loose", "keep" to keep the present shape, or the number of units in each rank.
    #[pyo3(signature = (units, order, formation=Formation(crowd::Formation::Loose)))]
    #[pyo3(text_signature = "($self, units, order, formation='loose')")]
    fn order_group(
        &self,
        py: Python<'_>,
        units: List<Unit>,
        order: Order,
        formation: Formation,
    ) -> Result<()> {
        let units: Vec<_> = units.0.iter().map(|unit| unit.0).collect();
        Ok(self.state.write(py).order_group(&units, &order.0, formation.0)?)
    }

    /// Add a point to the end of a unit's waypoints, as a click with the shift key does.
    fn add_waypoint(&self, py: Python<'_>, unit: Unit, point: Point) -> Result<()> {
        Ok(self.state.write(py).add_waypoint(unit.0, point)?)
    }

    /// Cancel a unit's order.
    fn stop(&self, py: Python<'_>, unit: Unit) -> Result<()> {
        Ok(self.state.write(py).stop(unit.0)?)
    }

    /// Make a unit turn towards a direction.
    fn face(&self, py: Python<'_>, unit: Unit, direction: Vector) -> Result<()> {
        Ok(self.state.write(py).face(unit.0, direction.0)?)
    }

    /// Apply a force to a unit during the next step.
    fn push(&self, py: Python<'_>, unit: Unit, force: Vector) -> Result<()> {
        Ok(self.state.write(py).push(unit.0, force.0)?)
    }

    /// Move a unit to a position at once, or put it back on the map there.
    fn place(&self, py: Python<'_>, unit: Unit, position: Point) -> Result<()> {
        self.with_map(py, |crowd, map| crowd.place(map, unit.0, position))
    }

    /// Take a unit off the map, for example into a transport, until you `place` it again.
    fn take_off_map(&self, py: Python<'_>, unit: Unit) -> Result<()> {
        Ok(self.state.write(py).take_off_map(unit.0)?)
    }

    /// Keep a unit in the link that it has entered, until `finish_link`. Return whether it is in a link.
    fn hold_link(&self, py: Python<'_>, unit: Unit) -> Result<bool> {
        Ok(self.state.write(py).hold_link(unit.0)?)
    }

    /// Make a unit come out of its link in the next step. Return whether it is in a link.
    fn finish_link(&self, py: Python<'_>, unit: Unit) -> Result<bool> {
        Ok(self.state.write(py).finish_link(unit.0)?)
    }

    /// Set whether the units of two sides make way for each other.
    #[pyo3(signature = (side, other, allied=true))]
    fn set_allied(&self, py: Python<'_>, side: Int<u8>, other: Int<u8>, allied: bool) -> Result<()> {
        Ok(self.state.write(py).set_allied(side.0, other.0, allied)?)
    }

    /// Advance every unit by one time step, and return what happened.
    ///
    /// `work` limits the searches for routes. Those that do not fit go on in the next step.
    #[pyo3(signature = (work=None))]
    fn step(&self, py: Python<'_>, work: Option<Work>) -> Result<Vec<Record<Event>>> {
        let (crowd, map) = (&mut *self.state.write(py), &mut *self.map.get().write(py)?);
        let events = py.detach(|| crowd.step(map, &mut Work::budget(work)))?.iter();
        let axes = self.map.get().extent.axes();
        Ok(events.filter_map(|event| Event::of(event, axes)).map(|event| Record("Event", event)).collect())
    }

    /// Return the state of one unit as it is now. To read many units, use the arrays such as `positions`.
    fn unit(&self, py: Python<'_>, unit: Unit) -> Result<Record<UnitFields>> {
        Ok(describe(self.state.read(py).unit(unit.0)?, self.map.get().extent.axes()))
    }

    /// Return the ids of the units within `radius` of a point, nearest first.
    fn within(&self, py: Python<'_>, point: Point, radius: f32) -> Result<Vec<u64>> {
        Ok(self.state.read(py).within(point, radius)?.into_iter().map(u64::from).collect())
    }

    /// The id of each unit. The other arrays have the same order, which changes when a unit is removed.
    #[getter]
    fn ids(&self, py: Python<'_>) -> Array<u64> {
        Array::list(self.state.read(py).units().map(|unit| unit.id().into()))
    }

    /// The centre `(x, y)` of each unit.
    #[getter]
    fn positions(&self, py: Python<'_>) -> Array<f32> {
        self.vectors(py, |unit| unit.position())
    }

    /// Where each unit was before the last step. Interpolate from there to draw more frames than there are steps.
    #[getter]
    fn previous_positions(&self, py: Python<'_>) -> Array<f32> {
        self.vectors(py, |unit| unit.previous_position())
    }

    /// The velocity of each unit, in cells a second.
    #[getter]
    fn velocities(&self, py: Python<'_>) -> Array<f32> {
        self.vectors(py, |unit| unit.velocity())
    }

    /// The direction that each unit faces, as a vector of length 1.
    #[getter]
    fn facings(&self, py: Python<'_>) -> Array<f32> {
        self.vectors(py, |unit| unit.facing())
    }

    /// The floor of each unit.
    #[getter]
    fn floors(&self, py: Python<'_>) -> Array<u16> {
        Array::list(self.state.read(py).units().map(|unit| unit.floor()))
    }

    /// The number of steps so far.
    #[getter]
    fn ticks(&self, py: Python<'_>) -> u64 {
        self.state.read(py).ticks()
    }

    /// Return a hash of the units, to compare between the machines of a lockstep game.
    fn checksum(&self, py: Python<'_>) -> u64 {
        self.state.read(py).checksum()
    }

    /// Return the crowd as bytes, without its map.
    fn to_bytes(&self, py: Python<'_>) -> Vec<u8> {
        self.state.read(py).to_bytes()
    }

    /// Load a crowd that `to_bytes` saved. It continues exactly as the saved one would.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, map: Py<Map>, data: Bytes) -> Result<Self> {
        let crowd = map.get().read_detached(py, |map| crowd::Crowd::from_bytes(map, &data.0))?;
        Ok(Self { map, state: Lock::new(crowd) })
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.state.read(py).units().len()
    }

    fn __contains__(&self, py: Python<'_>, unit: &Bound<'_, PyAny>) -> bool {
        unit.extract().is_ok_and(|Unit(unit)| self.state.read(py).unit(unit).is_ok())
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("<Crowd of {} units>", self.__len__(py))
    }

    fn _repr_png_(this: &Bound<'_, Self>) -> Result<Vec<u8>> {
        picture::preview(this.py(), this.get().map.get(), Some(this))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickle<'py, (Py<Map>, Vec<u8>)> {
        pickle::<Self, _>(py, "from_bytes", (self.map.clone_ref(py), self.to_bytes(py)))
    }
}
