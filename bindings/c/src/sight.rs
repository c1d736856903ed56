//! Line of sight and field of view.

use std::mem;

use giljabi::sense::Sight;
use giljabi::{Place, Terrain};

use crate::enums::AnyStatus;
use crate::failure::guard;
use crate::handles::{GiljabiMap, GiljabiSight, allocate, free, read, read_map, write};
use crate::pointers::{Buffer, Out};
use crate::values::{GiljabiCone, GiljabiPlace};

/// Makes a sight in which only terrain 0 is opaque. With `close_gaps`, sight does not pass between two opaque cells
/// that touch at a corner.
#[unsafe(no_mangle)]
pub extern "C" fn giljabi_sight_new(close_gaps: bool) -> *mut GiljabiSight {
    allocate(if close_gaps { Sight::new().close_gaps() } else { Sight::new() })
}

/// Frees the sight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_sight_free(sight: *mut GiljabiSight) {
    free(sight);
}

/// Sets whether a terrain blocks sight. This does not affect movement.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_sight_set_opaque(
    sight: *mut GiljabiSight,
    terrain: u8,
    is_opaque: bool,
) -> AnyStatus {
    guard(|| {
        let (mut sight, terrain) = (write(sight)?, Terrain::new(terrain));
        let old = mem::take(&mut *sight);
        *sight = if is_opaque { old.opaque(terrain) } else { old.transparent(terrain) };
        Ok(())
    })
}

/// Tells whether a viewer on one cell sees another cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_sight_sees(
    sight: *const GiljabiSight,
    map: *const GiljabiMap,
    from: GiljabiPlace,
    to: GiljabiPlace,
    cone: GiljabiCone,
    sees: *mut bool,
) -> AnyStatus {
    guard(|| Out::required(sees, "sees")?.set(read(sight)?.sees(&*read_map(map)?, from, to, cone)?))
}

/// Lists every cell that a viewer sees, with the walls at the edge of the view.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_sight_view(
    sight: *mut GiljabiSight,
    map: *const GiljabiMap,
    from: GiljabiPlace,
    cone: GiljabiCone,
    buffer: *mut GiljabiPlace,
    capacity: usize,
    count: *mut usize,
) -> AnyStatus {
    guard(|| {
        let (mut sight, buffer) = (write(sight)?, Buffer::new(buffer, capacity, count)?);
        let cells = sight.view(&*read_map(map)?, from, cone)?;
        buffer.fill(cells.iter().map(|&cell| Place::new(cell, from.floor).into()))
    })
}
