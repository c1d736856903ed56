//! Baking, in one call or in slices.

use giljabi::BakeOptions;
use pyo3::prelude::*;

use crate::arguments::{Int, UnitClass, Work};
use crate::error::Result;
use crate::lock::{Lock, run_slice};
use crate::map::Map;

/// The work of a few hundredths of a second, after which a whole bake looks for Ctrl-C.
const WORK_BETWEEN_SIGNALS: Work = Work(1 << 22);

/// A bake that is built in slices. It works on a copy, so you may use and edit the map meanwhile.
#[pyclass(module = "giljabi", frozen)]
pub(crate) struct Baker {
    map: Py<Map>,
    /// `None` once the bake is attached.
    baker: Lock<Option<giljabi::Baker>>,
}

impl Baker {
    pub(crate) fn start(
        map: &Bound<'_, Map>,
        class: UnitClass,
        any_angle: bool,
        limit: Option<Int<u64>>,
    ) -> Result<Self> {
        let options = BakeOptions::new(class.0);
        let options = if any_angle { options.any_angle() } else { options };
        let options = limit.map_or(options, |bytes| options.memory_limit(bytes.0));
        // Taking the map for writing refuses a read-only one before the work, and not after it.
        let baker = giljabi::Baker::new(&*map.get().write(map.py())?, options)?;
        Ok(Self { map: map.clone().unbind(), baker: Lock::new(Some(baker)) })
    }

    pub(crate) fn finish(&self, py: Python<'_>) -> Result<()> {
        while !self.step(py, Some(WORK_BETWEEN_SIGNALS))? {
            py.check_signals()?;
        }
        Ok(())
    }
}

#[pymethods]
impl Baker {
    /// Continue with at most this much work. Return whether the bake is finished. The map then uses it.
    #[pyo3(signature = (work=None))]
    fn step(&self, py: Python<'_>, work: Option<Work>) -> Result<bool> {
        let mut state = self.baker.write(py);
        if let Some(baker) = state.as_mut()
            && let Some(bake) = run_slice(py, work, |budget| baker.step(budget))?
        {
            self.map.get().write(py)?.attach(bake)?;
            *state = None;
        }
        Ok(state.is_none())
    }

    /// An estimate of how much of the work is done, from 0 to 1.
    #[getter]
    fn progress(&self, py: Python<'_>) -> f32 {
        self.baker.read(py).as_ref().map_or(1.0, giljabi::Baker::progress)
    }
}
