//! The plain structs that cross in arrays. C# has a public struct with the same layout for each of them, so change the
//! two together.

use giljabi::crowd::Position;
use giljabi::sense::Cone;
use giljabi::{Cost, Place, Rect};

use crate::enums::{GiljabiEventKind, GiljabiHindrance, GiljabiProgress};
use crate::failure::Result;
use crate::pointers::list;

/// The work for a call that may run to its end.
#[expect(dead_code, reason = "only the header uses it")]
pub const GILJABI_UNLIMITED: u64 = 0xFFFF_FFFF_FFFF_FFFF;

/// The radius of a cone that has no limit.
pub const GILJABI_ANY_DISTANCE: u32 = 0xFFFF_FFFF;

/// A truth value in a struct. Every value except 0 is true.
pub type GiljabiBool = u8;

/// Identifies a unit of one crowd or one traffic. After the unit is removed, its id never refers to another unit.
/// No unit has the id 0. The low 32 bits are a small number that no other living unit has, to index your own arrays.
pub type GiljabiUnitId = u64;

/// The library's first id is 0, which C programs expect to mean no unit. So the ids of C are one generation ahead.
const ONE_GENERATION: u64 = 1 << 32;

pub(crate) fn id_from_c<Id: From<u64>>(id: GiljabiUnitId) -> Id {
    id.wrapping_sub(ONE_GENERATION).into()
}

pub(crate) fn id_to_c(id: impl Into<u64>) -> GiljabiUnitId {
    id.into().wrapping_add(ONE_GENERATION)
}

/// A cell and its floor. x grows to the right, and y grows downward.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct GiljabiPlace {
    pub x: i32,
    pub y: i32,
    pub floor: u16,
}

/// A rectangle of cells, named by its top-left cell.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GiljabiRect {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub floor: u16,
}

/// A point or a vector. On a square map, the centre of the cell (x, y) is the point (x + 0.5, y + 0.5).
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GiljabiPoint {
    pub x: f32,
    pub y: f32,
}

/// A point and its floor.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GiljabiPosition {
    pub x: f32,
    pub y: f32,
    pub floor: u16,
}

/// A move between any two cells, such as a staircase or a teleporter.
#[repr(C)]
pub struct GiljabiLink {
    pub from: GiljabiPlace,
    pub to: GiljabiPlace,
    /// The whole cost of the move. The terrain at the exit adds nothing.
    pub cost: f64,
    /// Adds the link in the opposite direction too.
    pub both_ways: GiljabiBool,
}

/// A rule for the step from a cell to its neighbour, such as a fence, a river or a road.
#[repr(C)]
pub struct GiljabiEdge {
    pub from: GiljabiPlace,
    pub to: GiljabiPlace,
    /// The step costs this much more.
    pub extra_cost: f64,
    /// Unless this is 0, the step pays it in place of the cost of the terrain.
    pub fixed_cost: u16,
    /// Forbids the step.
    pub closed: GiljabiBool,
    /// Blocks sight, both ways and for every class.
    pub opaque: GiljabiBool,
    /// Applies the rule to the opposite step too.
    pub both_ways: GiljabiBool,
}

/// The start of a path, its end, or a cell where it turns.
#[repr(C)]
pub struct GiljabiWaypoint {
    pub place: GiljabiPlace,
    /// The path gets here in one move, through a link or across a wrapped border.
    pub is_hop: GiljabiBool,
}

/// A cell, and the cost of getting there.
#[repr(C)]
pub struct GiljabiReached {
    pub place: GiljabiPlace,
    pub cost: f64,
}

/// What a flow field says about one cell.
#[repr(C)]
pub struct GiljabiFlow {
    /// The cost from the cell to the nearest goal. It is infinite if there is no path.
    pub cost: f64,
    /// The next cell on the way, or the cell itself if there is none.
    pub next: GiljabiPlace,
    /// False at a goal, and if there is no path.
    pub has_next: GiljabiBool,
    /// The move goes through a link or across a wrapped border, so a unit cannot steer there.
    pub is_hop: GiljabiBool,
}

/// The part of its surroundings that a viewer looks at. Set only the radius to look all the way round.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GiljabiCone {
    /// In cells, or `GILJABI_ANY_DISTANCE`.
    pub radius: u32,
    /// The offset of any cell that lies straight ahead.
    pub facing_x: i32,
    pub facing_y: i32,
    /// The whole width of the cone, up to 360.
    pub degrees: f32,
}

/// Something that has happened to a unit during a step.
#[repr(C)]
pub struct GiljabiEvent {
    pub unit: GiljabiUnitId,
    pub kind: GiljabiEventKind,
    /// Why the unit is stranded.
    pub why: GiljabiHindrance,
    /// The index of the waypoint that the unit has passed.
    pub waypoint: u32,
    /// The exit of the link that the unit has entered.
    pub exit: GiljabiPlace,
}

/// The state of a unit of a crowd.
#[repr(C)]
pub struct GiljabiCrowdUnit {
    pub id: GiljabiUnitId,
    /// The position of its centre.
    pub position: GiljabiPosition,
    /// Where it was before the last step. To draw more frames than there are steps, interpolate from here.
    pub previous_position: GiljabiPoint,
    /// In cells a second.
    pub velocity: GiljabiPoint,
    /// A vector of length 1.
    pub facing: GiljabiPoint,
    /// The cell to use for the unit in a query.
    pub place: GiljabiPlace,
    pub progress: GiljabiProgress,
    pub radius: f32,
    pub side: u8,
    pub has_order: GiljabiBool,
    pub is_on_map: GiljabiBool,
}

/// The state of a unit of a traffic.
#[repr(C)]
pub struct GiljabiTrafficUnit {
    pub id: GiljabiUnitId,
    /// Its cell. During a step, that is the cell that it steps to.
    pub place: GiljabiPlace,
    /// The cell that it is leaving.
    pub previous_place: GiljabiPlace,
    /// How much of the step is done, from 0 to 1. Draw the unit that far along.
    pub step_fraction: f32,
    pub side: u8,
    pub has_order: GiljabiBool,
    pub is_busy: GiljabiBool,
}

impl From<GiljabiPlace> for Place {
    fn from(place: GiljabiPlace) -> Self {
        Self::new([place.x, place.y], place.floor)
    }
}

impl From<Place> for GiljabiPlace {
    fn from(place: Place) -> Self {
        Self { x: place.cell.x, y: place.cell.y, floor: place.floor }
    }
}

impl From<GiljabiRect> for Rect {
    fn from(rect: GiljabiRect) -> Self {
        Self::new([rect.x, rect.y], [rect.width, rect.height]).on_floor(rect.floor)
    }
}

impl From<GiljabiPoint> for [f32; 2] {
    fn from(point: GiljabiPoint) -> Self {
        [point.x, point.y]
    }
}

impl From<[f32; 2]> for GiljabiPoint {
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<GiljabiPosition> for Position {
    fn from(position: GiljabiPosition) -> Self {
        Self::new([position.x, position.y], position.floor)
    }
}

impl From<(Place, Cost)> for GiljabiReached {
    fn from((place, cost): (Place, Cost)) -> Self {
        Self { place: place.into(), cost: cost.to_f64() }
    }
}

impl From<GiljabiCone> for Cone {
    fn from(cone: GiljabiCone) -> Self {
        let radius = (cone.radius != GILJABI_ANY_DISTANCE).then_some(cone.radius);
        let facing = [cone.facing_x, cone.facing_y];
        if facing == [0, 0] && cone.degrees == 0.0 {
            radius.into()
        } else {
            Self::new(radius, facing, cone.degrees)
        }
    }
}

impl GiljabiEvent {
    pub(crate) fn new(kind: GiljabiEventKind, unit: impl Into<u64>) -> Self {
        Self {
            unit: id_to_c(unit),
            kind,
            why: GiljabiHindrance::None,
            waypoint: 0,
            exit: GiljabiPlace::default(),
        }
    }
}

pub(crate) fn cost_or_infinity(cost: Option<Cost>) -> f64 {
    cost.map_or(f64::INFINITY, Cost::to_f64)
}

pub(crate) unsafe fn place_list<'a>(
    places: *const GiljabiPlace,
    count: usize,
    name: &str,
) -> Result<impl Iterator<Item = Place> + use<'a>> {
    Ok(list(places, count, name)?.iter().map(|&place| place.into()))
}
