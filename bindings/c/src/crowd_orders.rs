//! Orders for the units of a crowd.

use giljabi::crowd::{Formation, Order, UnitId};

use crate::choices::{Choice, choice};
use crate::enums::AnyStatus;
use crate::failure::{Result, guard};
use crate::goal::GiljabiGoal;
use crate::handles::{GiljabiCrowd, write};
use crate::pointers::{Out, list, required};
use crate::values::{GiljabiPoint, GiljabiPosition, GiljabiUnitId, id_from_c};

pub type AnyOrderKind = u32;
pub type AnyFormation = u32;

/// What a unit is to do, and which fields of the order count.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
pub enum GiljabiOrderKind {
    /// Go to `position`.
    To,
    /// Go to `position`, or as near as possible. Use this for a player's click.
    Near,
    /// Go to any cell of `goal`.
    Reach,
    /// Stay within `distance` of `leader`.
    Follow,
    /// Pass each of `points`, and stop at the last.
    Through,
    /// Pass each of `points`, and then start again.
    Patrol,
    /// Move at `velocity`, and slide along walls.
    Velocity,
    /// Go towards the nearest enemy.
    Hunt,
    /// Stop, and do not make way for friends.
    Stand,
    /// Stop, and let no unit push.
    Hold,
}

/// The shape in which a group moves and arrives.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
pub enum GiljabiFormation {
    /// No shape. The units only share their speed.
    Loose,
    /// The shape that the units now have.
    Keep,
    /// Ranks of `rank_width` units.
    Ranks,
}

choice!(
    GiljabiOrderKind,
    "kind of order",
    Self { To, Near, Reach, Follow, Through, Patrol, Velocity, Hunt, Stand, Hold }
);
choice!(GiljabiFormation, "formation", Self { Loose, Keep, Ranks });

/// An order for a unit of a crowd. To send a unit to a point, set only `position`.
#[repr(C)]
pub struct GiljabiOrder {
    pub kind: AnyOrderKind,
    pub position: GiljabiPosition,
    pub goal: GiljabiGoal,
    pub points: *const GiljabiPosition,
    pub point_count: usize,
    pub leader: GiljabiUnitId,
    pub distance: f32,
    pub velocity: GiljabiPoint,
}

unsafe fn to_order(order: *const GiljabiOrder) -> Result<Order> {
    let given = required(order, "order")?;
    let points = || list(given.points, given.point_count, "points").map(|points| points.iter().copied());
    Ok(match GiljabiOrderKind::decode(given.kind)? {
        GiljabiOrderKind::To => Order::to(given.position),
        GiljabiOrderKind::Near => Order::near(given.position),
        GiljabiOrderKind::Reach => Order::reach(given.goal.to_goal()?),
        GiljabiOrderKind::Follow => Order::follow(id_from_c(given.leader), given.distance),
        GiljabiOrderKind::Through => Order::through(points()?),
        GiljabiOrderKind::Patrol => Order::patrol(points()?),
        GiljabiOrderKind::Velocity => Order::velocity(given.velocity),
        GiljabiOrderKind::Hunt => Order::hunt(),
        GiljabiOrderKind::Stand => Order::stand(),
        GiljabiOrderKind::Hold => Order::hold(),
    })
}

/// Gives a unit an order, in place of the one that it has. This does not search, so you may repeat it in every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_order(
    crowd: *mut GiljabiCrowd,
    unit: GiljabiUnitId,
    order: *const GiljabiOrder,
) -> AnyStatus {
    guard(|| Ok(write(crowd)?.order(id_from_c(unit), &to_order(order)?)?))
}

/// Gives one order to several units, which then move at the speed of the slowest. `rank_width` counts only for ranks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_order_group(
    crowd: *mut GiljabiCrowd,
    units: *const GiljabiUnitId,
    unit_count: usize,
    order: *const GiljabiOrder,
    formation: AnyFormation,
    rank_width: u16,
) -> AnyStatus {
    guard(|| {
        let units: Vec<UnitId> = list(units, unit_count, "units")?.iter().copied().map(id_from_c).collect();
        let formation = match GiljabiFormation::decode(formation)? {
            GiljabiFormation::Loose => Formation::Loose,
            GiljabiFormation::Keep => Formation::Keep,
            GiljabiFormation::Ranks => Formation::Ranks(rank_width),
        };
        Ok(write(crowd)?.order_group(&units, &to_order(order)?, formation)?)
    })
}

/// Adds a point to the end of a unit's waypoints, as a click with the shift key does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_add_waypoint(
    crowd: *mut GiljabiCrowd,
    unit: GiljabiUnitId,
    position: GiljabiPosition,
) -> AnyStatus {
    guard(|| Ok(write(crowd)?.add_waypoint(id_from_c(unit), position)?))
}

/// Cancels a unit's order. The unit brakes, and then makes way for friends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_stop(crowd: *mut GiljabiCrowd, unit: GiljabiUnitId) -> AnyStatus {
    guard(|| Ok(write(crowd)?.stop(id_from_c(unit))?))
}

/// Makes a unit that stands turn towards a direction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_face(
    crowd: *mut GiljabiCrowd,
    unit: GiljabiUnitId,
    direction: GiljabiPoint,
) -> AnyStatus {
    guard(|| Ok(write(crowd)?.face(id_from_c(unit), direction)?))
}

/// Applies a force to a unit during the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_push(
    crowd: *mut GiljabiCrowd,
    unit: GiljabiUnitId,
    force: GiljabiPoint,
) -> AnyStatus {
    guard(|| Ok(write(crowd)?.push(id_from_c(unit), force)?))
}

/// Keeps a unit in the link that it has entered, for example to play an animation. `is_in_link` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_hold_link(
    crowd: *mut GiljabiCrowd,
    unit: GiljabiUnitId,
    is_in_link: *mut bool,
) -> AnyStatus {
    guard(|| Out::optional(is_in_link, "is_in_link")?.set(write(crowd)?.hold_link(id_from_c(unit))?))
}

/// Makes a unit come out of its link in the next step. `is_in_link` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_finish_link(
    crowd: *mut GiljabiCrowd,
    unit: GiljabiUnitId,
    is_in_link: *mut bool,
) -> AnyStatus {
    guard(|| Out::optional(is_in_link, "is_in_link")?.set(write(crowd)?.finish_link(id_from_c(unit))?))
}
