//! Searches for paths.

use giljabi::{Budget, Finder};

use crate::choices::store_outcome;
use crate::enums::{AnyStatus, GiljabiOutcome};
use crate::failure::guard;
use crate::handles::{GiljabiFinder, GiljabiMap, GiljabiPath, allocate, free, read, read_map, write};
use crate::pointers::Out;
use crate::query::{GiljabiQuery, to_query};
use crate::values::GiljabiPlace;

/// Finds the cheapest path between two cells, for class 0. If there is none, the status says why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_path(
    map: *const GiljabiMap,
    from: GiljabiPlace,
    to: GiljabiPlace,
    path: *mut GiljabiPath,
) -> AnyStatus {
    guard(|| {
        let mut path = write(path)?;
        *path = Some(read_map(map)?.path(from, to)?);
        Ok(())
    })
}

/// Answers a query. Having no path is an outcome and not an error, and it leaves `path` empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_find(
    map: *const GiljabiMap,
    query: *const GiljabiQuery,
    path: *mut GiljabiPath,
    outcome: *mut GiljabiOutcome,
) -> AnyStatus {
    guard(|| {
        let (mut path, out) = (write(path)?, Out::required(outcome, "outcome")?);
        out.set(store_outcome(read_map(map)?.find(&to_query(query)?)?, &mut path)?)
    })
}

/// Makes a finder. Use one for each thread, and one for each search that is paused.
#[unsafe(no_mangle)]
pub extern "C" fn giljabi_finder_new() -> *mut GiljabiFinder {
    allocate(Finder::new())
}

/// Frees the finder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_finder_free(finder: *mut GiljabiFinder) {
    free(finder);
}

/// Works like `giljabi_map_find`, but is faster for many queries, because the finder reuses its memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_finder_find(
    finder: *mut GiljabiFinder,
    map: *const GiljabiMap,
    query: *const GiljabiQuery,
    path: *mut GiljabiPath,
    outcome: *mut GiljabiOutcome,
) -> AnyStatus {
    guard(|| {
        let (mut path, out) = (write(path)?, Out::required(outcome, "outcome")?);
        out.set(store_outcome(write(finder)?.find(&*read_map(map)?, &to_query(query)?)?, &mut path)?)
    })
}

/// Starts a search that runs in slices, and drops any unfinished one. The finder copies the query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_finder_start(
    finder: *mut GiljabiFinder,
    map: *const GiljabiMap,
    query: *const GiljabiQuery,
) -> AnyStatus {
    guard(|| Ok(write(finder)?.start(&*read_map(map)?, &to_query(query)?)?))
}

/// Continues the search until it ends or has spent `work`. You may edit the map between two steps.
/// `path` keeps its old contents until the search has an answer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_finder_step(
    finder: *mut GiljabiFinder,
    map: *const GiljabiMap,
    work: u64,
    path: *mut GiljabiPath,
    outcome: *mut GiljabiOutcome,
) -> AnyStatus {
    guard(|| {
        let (mut path, out) = (write(path)?, Out::required(outcome, "outcome")?);
        out.set(store_outcome(write(finder)?.step(&*read_map(map)?, &mut Budget::work(work))?, &mut path)?)
    })
}

/// Tells how much work the current or last search has used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_finder_work(finder: *const GiljabiFinder, work: *mut u64) -> AnyStatus {
    guard(|| Out::required(work, "work")?.set(read(finder)?.work()))
}
