//! What a bake holds for paths on the grid, and a search reads: hub labels, or landmarks.

mod cells;
pub(crate) mod labels;

pub(crate) use cells::{Bounds, CellLandmarks};
use labels::Labels;

use crate::bytes::{Reader, Writer};
use crate::error::{Error, Result};
use crate::map::Baseline;

#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "there is one, behind an `Arc`")]
pub(crate) enum PathIndex {
    Labels(Labels),
    Landmarks(CellLandmarks),
}

impl PathIndex {
    pub(crate) fn memory_bytes(&self) -> usize {
        match self {
            Self::Labels(labels) => labels.memory_bytes(),
            Self::Landmarks(landmarks) => landmarks.memory_bytes(),
        }
    }

    pub(crate) fn write(&self, out: &mut Writer) {
        match self {
            Self::Labels(labels) => {
                out.put(0_u8);
                labels.write(out);
            }
            Self::Landmarks(landmarks) => {
                out.put(1_u8);
                landmarks.write(out);
            }
        }
    }

    pub(crate) fn read(input: &mut Reader<'_>, baseline: &Baseline) -> Result<Self> {
        match input.get::<u8>()? {
            0 => Labels::read(input, &baseline.frame).map(Self::Labels),
            1 => CellLandmarks::read(input, baseline).map(Self::Landmarks),
            _ => Err(Error::Damaged { cause: "a bake is of no known kind" }),
        }
    }
}
