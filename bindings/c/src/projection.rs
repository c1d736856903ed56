//! Converts between a map and the screen.

use giljabi::{Place, Projection};

use crate::choices::Choice;
use crate::enums::{AnyLayout, AnyStatus, GiljabiLayout};
use crate::failure::{Result, guard};
use crate::pointers::Out;
use crate::values::{GiljabiBool, GiljabiPlace, GiljabiPoint};

/// How a layout is drawn. The top-left corner of the box round cell (0, 0) is at the point (0, 0).
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GiljabiProjection {
    pub layout: AnyLayout,
    /// The size of the box round one cell.
    pub tile_width: f32,
    pub tile_height: f32,
    /// Makes y grow upward on the screen. The later rows of the map then have a lower y.
    pub y_up: GiljabiBool,
}

impl GiljabiProjection {
    fn checked(self) -> Result<Projection> {
        let projection =
            Projection::new(GiljabiLayout::decode(self.layout)?, [self.tile_width, self.tile_height])?;
        Ok(if self.y_up != 0 { projection.y_up() } else { projection })
    }
}

/// Gives the point on the screen at the centre of a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_projection_centre(
    projection: GiljabiProjection,
    place: GiljabiPlace,
    on_screen: *mut GiljabiPoint,
) -> AnyStatus {
    guard(|| {
        Out::required(on_screen, "on_screen")?.set(projection.checked()?.centre([place.x, place.y]).into())
    })
}

/// Gives the cell at a point on the screen. It is on floor 0, and may be outside the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_projection_cell_at(
    projection: GiljabiProjection,
    on_screen: GiljabiPoint,
    place: *mut GiljabiPlace,
) -> AnyStatus {
    guard(|| {
        Out::required(place, "place")?.set(Place::new(projection.checked()?.cell_at(on_screen)?, 0).into())
    })
}

/// Converts a point on the map, such as the position of a unit, to a point on the screen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_projection_to_screen(
    projection: GiljabiProjection,
    on_map: GiljabiPoint,
    on_screen: *mut GiljabiPoint,
) -> AnyStatus {
    guard(|| Out::required(on_screen, "on_screen")?.set(projection.checked()?.to_screen(on_map).into()))
}

/// Converts a point on the screen to a point on the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_projection_to_map(
    projection: GiljabiProjection,
    on_screen: GiljabiPoint,
    on_map: *mut GiljabiPoint,
) -> AnyStatus {
    guard(|| Out::required(on_map, "on_map")?.set(projection.checked()?.to_map(on_screen).into()))
}
