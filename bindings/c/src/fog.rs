//! Fog of war.

use std::ptr;

use giljabi::sense::Fog;

use crate::choices::Choice;
use crate::enums::{AnyStatus, GiljabiVisibility};
use crate::failure::guard;
use crate::handles::{GiljabiFog, GiljabiMap, GiljabiSight, create, free, read, read_map, write};
use crate::map_info::all_places;
use crate::pointers::{Buffer, Out, list, optional, required};
use crate::values::{GiljabiCone, GiljabiPlace, GiljabiRect};

/// How a side sees and forgets. Zero is the default of every field.
#[repr(C)]
pub struct GiljabiFogOptions {
    /// Which terrains are opaque, or null for walls only. The fog copies it.
    pub sight: *const GiljabiSight,
    /// For how many ticks a cell stays in view after a look. 0 stands for 1.
    pub in_view_for: u32,
    /// After how many ticks the side forgets a cell that it has not seen. With 0, it never forgets.
    pub forget_after: u32,
}

/// Makes the fog of a side that has seen nothing of `map` yet. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_fog_new(
    map: *const GiljabiMap,
    options: *const GiljabiFogOptions,
    fog: *mut *mut GiljabiFog,
) -> AnyStatus {
    create(fog, || {
        let mut fog = Fog::new(&*read_map(map)?);
        if let Some(options) = optional(options, "options")? {
            fog.set_in_view_for(options.in_view_for.max(1));
            if options.forget_after != 0 {
                fog.set_forget_after(options.forget_after);
            }
            if !options.sight.is_null() {
                fog.set_sight(read(options.sight)?.clone());
            }
        }
        Ok(fog)
    })
}

/// Loads a saved fog. `map` is the real map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_fog_load(
    map: *const GiljabiMap,
    bytes: *const u8,
    byte_count: usize,
    fog: *mut *mut GiljabiFog,
) -> AnyStatus {
    create(fog, || Ok(Fog::from_bytes(&*read_map(map)?, list(bytes, byte_count, "bytes")?)?))
}

/// Saves the fog, without the real map. Every later release can load the bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_fog_save(
    fog: *const GiljabiFog,
    buffer: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> AnyStatus {
    guard(|| Buffer::new(buffer, capacity, count)?.fill(read(fog)?.to_bytes()))
}

/// Frees the fog.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_fog_free(fog: *mut GiljabiFog) {
    free(fog);
}

/// Gives the map as the side believes it to be, with every unseen cell open. It is not a copy, so it follows the fog.
/// You can search it, but not edit it. Free it with `giljabi_map_free`, before or after you free the fog.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_fog_map(fog: *const GiljabiFog, map: *mut *mut GiljabiMap) -> AnyStatus {
    guard(|| {
        let out = Out::required(map, "map")?;
        out.set(ptr::null_mut())?;
        out.set(Box::into_raw(Box::new(required(fog, "fog")?.map())))
    })
}

/// Shows the side what a viewer sees of the real map. `changed` tells whether the fog's map has changed, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_fog_look(
    fog: *mut GiljabiFog,
    map: *const GiljabiMap,
    from: GiljabiPlace,
    cone: GiljabiCone,
    changed: *mut bool,
) -> AnyStatus {
    guard(|| Out::optional(changed, "changed")?.set(write(fog)?.look(&*read_map(map)?, from, cone)?))
}

/// Shows the side a whole rectangle of the real map, even behind walls. `changed` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_fog_reveal(
    fog: *mut GiljabiFog,
    map: *const GiljabiMap,
    area: GiljabiRect,
    changed: *mut bool,
) -> AnyStatus {
    guard(|| Out::optional(changed, "changed")?.set(write(fog)?.reveal(&*read_map(map)?, area.into())?))
}

/// Advances the fog's clock. Call it once in each frame or turn, before the looks. `changed` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_fog_tick(fog: *mut GiljabiFog, changed: *mut bool) -> AnyStatus {
    guard(|| Out::optional(changed, "changed")?.set(write(fog)?.tick()))
}

/// Tells how well the side knows a cell. A cell outside the map is unseen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_fog_visibility(
    fog: *const GiljabiFog,
    place: GiljabiPlace,
    visibility: *mut GiljabiVisibility,
) -> AnyStatus {
    guard(|| {
        Out::required(visibility, "visibility")?.set(GiljabiVisibility::encode(read(fog)?.visibility(place))?)
    })
}

/// Lists the visibility of every cell, row by row and then floor by floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_fog_visibilities(
    fog: *const GiljabiFog,
    buffer: *mut GiljabiVisibility,
    capacity: usize,
    count: *mut usize,
) -> AnyStatus {
    guard(|| {
        let fog = read(fog)?;
        let visibilities =
            all_places(fog.map()).map(|place| GiljabiVisibility::encode(fog.visibility(place)));
        Buffer::new(buffer, capacity, count)?.try_fill(visibilities)
    })
}
