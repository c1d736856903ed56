//! Units that step from cell to cell.

use giljabi::traffic::{self, Agent};
use pyo3::prelude::*;

use crate::arguments::{Bytes, Cell, Int, Unit, UnitClass, Work};
use crate::crowd::values::{Change, Event, change, changes};
use crate::error::Result;
use crate::goal::Target;
use crate::lock::Lock;
use crate::map::Map;
use crate::options::{Options, unknown};
use crate::overlay::Overlay;
use crate::picture;
use crate::results::{Array, Axes, CellTuple, Pickle, Record, pickle};

/// Units that step from cell to cell, with one unit on each cell. You may edit the map at any time.
///
/// Each `step` advances them by `time_step` seconds. With no time step the game is turn-based, and every unit can take one
/// step in each turn. With `friends_swap`, two friends may exchange cells. `speed_at_cost` works as for a `Crowd`.
#[pyclass(module = "giljabi", frozen)]
pub(crate) struct Traffic {
    /// The map that the units move on.
    #[pyo3(get)]
    map: Py<Map>,
    pub(crate) state: Lock<traffic::Traffic>,
}

fn agent_option(name: &str, value: &Bound<'_, PyAny>) -> Result<Change<Agent>> {
    Ok(match name {
        "speed" => change(Agent::speed, value.extract()?),
        "unit_class" => change(Agent::class, value.extract::<UnitClass>()?.0),
        "side" => change(Agent::side, value.extract::<Int<u8>>()?.0),
        _ => return unknown(name),
    })
}

#[derive(IntoPyObject)]
struct UnitFields {
    id: u64,
    cell: CellTuple,
    previous_cell: CellTuple,
    step_fraction: f32,
    destination: Option<CellTuple>,
    has_order: bool,
    is_busy: bool,
    speed: f32,
    unit_class: u8,
    side: u8,
}

impl Traffic {
    fn axes(&self) -> Axes {
        self.map.get().extent.axes()
    }

    fn with_map<T>(
        &self,
        py: Python<'_>,
        call: impl FnOnce(&mut traffic::Traffic, &giljabi::Map) -> giljabi::Result<T>,
    ) -> Result<T> {
        Ok(call(&mut self.state.write(py), &self.map.get().read(py))?)
    }
}

#[pymethods]
impl Traffic {
    #[new]
    #[pyo3(signature = (map, time_step=None, *, friends_swap=false, speed_at_cost=Some(Int(1))))]
    #[pyo3(text_signature = "(map, time_step=None, *, friends_swap=False, speed_at_cost=1)")]
    fn new(
        py: Python<'_>,
        map: Py<Map>,
        time_step: Option<f32>,
        friends_swap: bool,
        speed_at_cost: Option<Int<u16>>,
    ) -> Result<Self> {
        let mut traffic = match time_step {
            Some(seconds) => traffic::Traffic::new(&map.get().read(py), seconds)?,
            None => traffic::Traffic::turn_based(&map.get().read(py)),
        };
        traffic.set_friends_swap(friends_swap);
        traffic.set_speed_at_cost(speed_at_cost.map(|cost| cost.0))?;
        Ok(Self { map, state: Lock::new(traffic) })
    }

    /// Add an idle unit on a free cell, and return its id.
    ///
    /// Args:
    ///     speed: In cells a second. The default is 3.
    ///     unit_class: The id that `Map.add_class` returned.
    ///     side: From 0 to 15. Units of one side make way for each other.
    #[pyo3(signature = (cell, **options))]
    fn add(&self, py: Python<'_>, cell: Cell, options: Option<&Options>) -> Result<u64> {
        let agent = changes(options, agent_option)?(Agent::new());
        Ok(self.with_map(py, |traffic, map| traffic.add(map, &agent, cell))?.into())
    }

    /// Change some of the options that a unit got from `add`.
    #[pyo3(signature = (unit, **options))]
    fn update(&self, py: Python<'_>, unit: Unit, options: Option<&Options>) -> Result<()> {
        let change = changes(options, agent_option)?;
        self.with_map(py, |traffic, map| {
            traffic.set_agent(map, unit.0, &change(traffic.unit(unit.0)?.agent()))
        })
    }

    /// Remove a unit. Its id never refers to another unit.
    fn remove(&self, py: Python<'_>, unit: Unit) -> Result<()> {
        Ok(self.state.write(py).remove(unit.0)?)
    }

    /// Send a unit to a cell or a `Goal`. The order ends with an event "arrived" or "stranded".
    fn order(&self, py: Python<'_>, unit: Unit, goal: Target) -> Result<()> {
        Ok(self.state.write(py).order(unit.0, goal.0)?)
    }

    /// Cancel a unit's order. It finishes the step that it has begun.
    fn stop(&self, py: Python<'_>, unit: Unit) -> Result<()> {
        Ok(self.state.write(py).stop(unit.0)?)
    }

    /// Set whether a unit is busy, for example with work. A busy unit does not move for anybody.
    #[pyo3(signature = (unit, busy=true))]
    fn set_busy(&self, py: Python<'_>, unit: Unit, busy: bool) -> Result<()> {
        Ok(self.state.write(py).set_busy(unit.0, busy)?)
    }

    /// Put a unit on a free cell at once. It keeps its order.
    fn place(&self, py: Python<'_>, unit: Unit, cell: Cell) -> Result<()> {
        self.with_map(py, |traffic, map| traffic.place(map, unit.0, cell))
    }

    /// Set whether the units of two sides make way for each other.
    #[pyo3(signature = (side, other, allied=true))]
    fn set_allied(&self, py: Python<'_>, side: Int<u8>, other: Int<u8>, allied: bool) -> Result<()> {
        Ok(self.state.write(py).set_allied(side.0, other.0, allied)?)
    }

    /// Give one side the extra costs that an overlay has now. The overlay must have no obstacles.
    fn set_overlay(&self, py: Python<'_>, side: Int<u8>, overlay: &Overlay) -> Result<()> {
        let overlay = overlay.contents(py);
        Ok(self.state.write(py).set_overlay(side.0, &overlay)?)
    }

    /// Advance by one time step or one turn, and return what happened.
    ///
    /// `work` limits the searches for routes. Those that do not fit go on in the next step.
    #[pyo3(signature = (work=None))]
    fn step(&self, py: Python<'_>, work: Option<Work>) -> Result<Vec<Record<Event>>> {
        let traffic = &mut *self.state.write(py);
        self.map.get().read_detached(py, |map| traffic.step(map, &mut Work::budget(work)).map(drop))?;
        let events = traffic.events().iter().filter_map(|event| match *event {
            traffic::Event::Arrived { unit, .. } => Some(Event::new("arrived", unit)),
            traffic::Event::Stranded { unit, why, .. } => Some(Event::stranded(unit, why)),
            _ => None,
        });
        Ok(events.map(|event| Record("Event", event)).collect())
    }

    /// Return the state of one unit as it is now. To read many units, use the arrays such as `cells`.
    fn unit(&self, py: Python<'_>, unit: Unit) -> Result<Record<UnitFields>> {
        let (traffic, axes) = (self.state.read(py), self.axes());
        let unit = traffic.unit(unit.0)?;
        let fields = UnitFields {
            id: unit.id().into(),
            cell: axes.cell(unit.place()),
            previous_cell: axes.cell(unit.previous_place()),
            step_fraction: unit.step_fraction(),
            destination: unit.destination().map(|place| axes.cell(place)),
            has_order: unit.order().is_some(),
            is_busy: unit.is_busy(),
            speed: unit.agent().top_speed(),
            unit_class: unit.agent().class_id().into(),
            side: unit.agent().side_number(),
        };
        Ok(Record("TrafficUnit", fields))
    }

    /// Return the id of the unit that covers a cell, or `None` if the cell is free.
    fn unit_at(&self, py: Python<'_>, cell: Cell) -> Option<u64> {
        self.state.read(py).unit_at(cell).map(|unit| unit.id().into())
    }

    /// The id of each unit. The other arrays have the same order, which changes when a unit is removed.
    #[getter]
    fn ids(&self, py: Python<'_>) -> Array<u64> {
        Array::list(self.state.read(py).units().map(|unit| unit.id().into()))
    }

    /// The cell that each unit stands on or steps to.
    #[getter]
    fn cells(&self, py: Python<'_>) -> Array<i32> {
        self.axes().cells(self.state.read(py).units().map(|unit| unit.place()))
    }

    /// The cell that each unit is leaving.
    #[getter]
    fn previous_cells(&self, py: Python<'_>) -> Array<i32> {
        self.axes().cells(self.state.read(py).units().map(|unit| unit.previous_place()))
    }

    /// How far each unit is on its way from `previous_cells` to `cells`, from 0 to 1.
    #[getter]
    fn step_fractions(&self, py: Python<'_>) -> Array<f32> {
        Array::list(self.state.read(py).units().map(|unit| unit.step_fraction()))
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

    /// Return the traffic as bytes, without its map.
    fn to_bytes(&self, py: Python<'_>) -> Vec<u8> {
        self.state.read(py).to_bytes()
    }

    /// Load a traffic that `to_bytes` saved. It continues exactly as the saved one would.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, map: Py<Map>, data: Bytes) -> Result<Self> {
        let traffic = map.get().read_detached(py, |map| traffic::Traffic::from_bytes(map, &data.0))?;
        Ok(Self { map, state: Lock::new(traffic) })
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.state.read(py).units().len()
    }

    fn __contains__(&self, py: Python<'_>, unit: &Bound<'_, PyAny>) -> bool {
        unit.extract().is_ok_and(|Unit(unit)| self.state.read(py).unit(unit).is_ok())
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("<Traffic of {} units>", self.__len__(py))
    }

    fn _repr_png_(this: &Bound<'_, Self>) -> Result<Vec<u8>> {
        picture::preview(this.py(), this.get().map.get(), Some(this))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickle<'py, (Py<Map>, Vec<u8>)> {
        pickle::<Self, _>(py, "from_bytes", (self.map.clone_ref(py), self.to_bytes(py)))
    }
}
