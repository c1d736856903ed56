//! Bakes, at once or in slices.

use giljabi::{Bake, BakeOptions, Baker, Budget, Status};

use crate::choices::Choice;
use crate::enums::{AnyStatus, GiljabiFreshness, GiljabiJobState};
use crate::failure::{Failure, Result, guard};
use crate::handles::{GiljabiBaker, GiljabiMap, create, free, read, read_map, write};
use crate::map::known_class;
use crate::pointers::{Out, optional};
use crate::values::GiljabiBool;

/// What to bake. Zero is the default of every field.
#[repr(C)]
pub struct GiljabiBakeOptions {
    /// The most bytes that the bake may use. The default is 64 MiB plus 18 bytes for each cell.
    pub memory_limit: u64,
    pub class_id: u8,
    /// Also bakes the index that speeds up any-angle routes.
    pub any_angle: GiljabiBool,
}

pub(crate) struct Baking {
    baker: Baker,
    finished: Option<Bake>,
}

unsafe fn to_options(options: *const GiljabiBakeOptions) -> Result<BakeOptions> {
    let Some(given) = optional(options, "options")? else { return Ok(BakeOptions::default()) };
    let mut options = BakeOptions::new(given.class_id.into());
    if given.memory_limit != 0 {
        options = options.memory_limit(given.memory_limit);
    }
    Ok(if given.any_angle != 0 { options.any_angle() } else { options })
}

/// Builds an index that makes the queries of one class much faster, and attaches it to the map. The answers stay exact
/// after edits. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_bake(
    map: *mut GiljabiMap,
    options: *const GiljabiBakeOptions,
) -> AnyStatus {
    guard(|| Ok(write(map)?.bake(to_options(options)?)?))
}

/// Removes the bake of a class, if it has one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_remove_bake(map: *mut GiljabiMap, class_id: u8) -> AnyStatus {
    guard(|| {
        let mut map = write(map)?;
        known_class(&map, class_id)?;
        map.detach(class_id.into());
        Ok(())
    })
}

/// Tells how well the bake of a class still fits the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_freshness(
    map: *const GiljabiMap,
    class_id: u8,
    freshness: *mut GiljabiFreshness,
) -> AnyStatus {
    guard(|| {
        let map = read_map(map)?;
        known_class(&map, class_id)?;
        Out::required(freshness, "freshness")?.set(GiljabiFreshness::encode(map.freshness(class_id.into()))?)
    })
}

/// Spends up to `work` on bringing outdated bakes up to date. You may call it in every frame. `state` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_refresh(
    map: *mut GiljabiMap,
    work: u64,
    state: *mut GiljabiJobState,
) -> AnyStatus {
    guard(|| {
        Out::optional(state, "state")?
            .set(GiljabiJobState::encode(write(map)?.refresh(&mut Budget::work(work)))?)
    })
}

/// Copies the map for baking. You may edit or free the map afterwards. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_baker_new(
    map: *const GiljabiMap,
    options: *const GiljabiBakeOptions,
    baker: *mut *mut GiljabiBaker,
) -> AnyStatus {
    create(baker, || {
        Ok(Baking { baker: Baker::new(&*read_map(map)?, to_options(options)?)?, finished: None })
    })
}

/// Frees the baker.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_baker_free(baker: *mut GiljabiBaker) {
    free(baker);
}

/// Spends up to `work` on the bake.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_baker_step(
    baker: *mut GiljabiBaker,
    work: u64,
    state: *mut GiljabiJobState,
) -> AnyStatus {
    guard(|| {
        let (mut baking, out) = (write(baker)?, Out::required(state, "state")?);
        if baking.finished.is_none() {
            baking.finished = baking.baker.step(&mut Budget::work(work))?;
        }
        out.set(GiljabiJobState::encode(if baking.finished.is_some() {
            Status::Done
        } else {
            Status::Pending
        })?)
    })
}

/// Estimates how much of the bake is done, from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_baker_progress(baker: *const GiljabiBaker, progress: *mut f32) -> AnyStatus {
    guard(|| Out::required(progress, "progress")?.set(read(baker)?.baker.progress()))
}

/// Attaches the finished bake to a map, in place of the one that its class had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_baker_attach(baker: *const GiljabiBaker, map: *mut GiljabiMap) -> AnyStatus {
    guard(|| {
        let bake =
            read(baker)?.finished.clone().ok_or_else(|| Failure::bad_argument("the bake is not finished"))?;
        Ok(write(map)?.attach(bake)?)
    })
}
