//! Movement ranges.

use giljabi::{Budget, Range};

use crate::choices::Choice;
use crate::enums::{AnyStatus, GiljabiJobState};
use crate::failure::guard;
use crate::handles::{GiljabiMap, GiljabiPath, GiljabiRange, allocate, free, read, read_map, write};
use crate::pointers::{Buffer, Out};
use crate::query::{GiljabiSurvey, to_survey};
use crate::values::{GiljabiPlace, GiljabiReached, cost_or_infinity};

/// Makes an empty range.
#[unsafe(no_mangle)]
pub extern "C" fn giljabi_range_new() -> *mut GiljabiRange {
    allocate(Range::new())
}

/// Frees the range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_range_free(range: *mut GiljabiRange) {
    free(range);
}

/// Fills the range with every cell that the survey reaches.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_range_find(
    range: *mut GiljabiRange,
    map: *const GiljabiMap,
    survey: *const GiljabiSurvey,
) -> AnyStatus {
    guard(|| {
        let (mut range, map) = (write(range)?, read_map(map)?);
        range.start(&map, &to_survey(survey)?)?;
        Ok(range.step(&map, &mut Budget::unlimited()).map(drop)?)
    })
}

/// Empties the range, and starts to fill it in slices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_range_start(
    range: *mut GiljabiRange,
    map: *const GiljabiMap,
    survey: *const GiljabiSurvey,
) -> AnyStatus {
    guard(|| Ok(write(range)?.start(&*read_map(map)?, &to_survey(survey)?)?))
}

/// Spends up to `work` on the range. Until it is done, cells may be missing and costs may still fall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_range_step(
    range: *mut GiljabiRange,
    map: *const GiljabiMap,
    work: u64,
    state: *mut GiljabiJobState,
) -> AnyStatus {
    guard(|| {
        let out = Out::required(state, "state")?;
        out.set(GiljabiJobState::encode(write(range)?.step(&*read_map(map)?, &mut Budget::work(work))?)?)
    })
}

/// Lists the cells of the range with their costs. The start comes first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_range_cells(
    range: *const GiljabiRange,
    buffer: *mut GiljabiReached,
    capacity: usize,
    count: *mut usize,
) -> AnyStatus {
    guard(|| Buffer::new(buffer, capacity, count)?.fill(read(range)?.places().map(Into::into)))
}

/// Gives the least cost to a cell. It is infinite if the cell is not in the range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_range_cost_to(
    range: *const GiljabiRange,
    place: GiljabiPlace,
    cost: *mut f64,
) -> AnyStatus {
    guard(|| Out::required(cost, "cost")?.set(cost_or_infinity(read(range)?.cost_to(place))))
}

/// Gives the path to a cell, with no further search. The path is empty if the cell is not in the range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_range_path_to(
    range: *const GiljabiRange,
    place: GiljabiPlace,
    path: *mut GiljabiPath,
) -> AnyStatus {
    guard(|| {
        *write(path)? = read(range)?.path_to(place);
        Ok(())
    })
}
