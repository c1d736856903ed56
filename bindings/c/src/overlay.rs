//! Overlays.

use giljabi::{Cost, Overlay};

use crate::choices::{Choice, choice};
use crate::enums::{AnyMark, AnyStatus, GiljabiMark};
use crate::failure::guard;
use crate::handles::{GiljabiOverlay, allocate, free, write};
use crate::values::{GiljabiPlace, place_list};

choice!(GiljabiMark, "mark", Self { Occupied, PassOnly, EndsMove, Clear });

/// Makes an overlay that changes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn giljabi_overlay_new() -> *mut GiljabiOverlay {
    allocate(Overlay::new())
}

/// Frees the overlay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_overlay_free(overlay: *mut GiljabiOverlay) {
    free(overlay);
}

/// Makes each move that enters one of the cells cost this much more. Searches are fastest with whole numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_overlay_add_cost(
    overlay: *mut GiljabiOverlay,
    places: *const GiljabiPlace,
    place_count: usize,
    cost: f64,
) -> AnyStatus {
    guard(|| {
        let (mut overlay, cost) = (write(overlay)?, Cost::from_f64(cost)?);
        place_list(places, place_count, "places")?.for_each(|place| overlay.add_cost(place, cost));
        Ok(())
    })
}

/// Marks cells as obstacles of some kind, or clears them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_overlay_mark(
    overlay: *mut GiljabiOverlay,
    places: *const GiljabiPlace,
    place_count: usize,
    mark: AnyMark,
) -> AnyStatus {
    guard(|| {
        let (mut overlay, mark) = (write(overlay)?, GiljabiMark::decode(mark)?);
        place_list(places, place_count, "places")?.for_each(|place| match mark {
            GiljabiMark::Occupied => overlay.occupy(place),
            GiljabiMark::PassOnly => overlay.pass_only(place),
            GiljabiMark::EndsMove => overlay.end_move(place),
            GiljabiMark::Clear => overlay.remove(place),
        });
        Ok(())
    })
}

/// Removes every cost and every mark.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_overlay_clear(overlay: *mut GiljabiOverlay) -> AnyStatus {
    guard(|| write(overlay).map(|mut overlay| overlay.clear()))
}
