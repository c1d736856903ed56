//! Flow fields.

use giljabi::{Budget, Cost, Field, FieldQuery};

use crate::choices::Choice;
use crate::enums::{AnyStatus, GiljabiJobState};
use crate::failure::{Result, guard};
use crate::handles::{
    GiljabiField, GiljabiMap, GiljabiOverlay, GiljabiPath, allocate, free, read, read_map, write,
};
use crate::map_info::all_places;
use crate::pointers::{Buffer, Out, list, required};
use crate::values::{GiljabiFlow, GiljabiPlace, cost_or_infinity, place_list};

/// A request for a flow field. Set `goals`. Zero is the default of every other field.
#[repr(C)]
pub struct GiljabiFieldQuery {
    pub goals: *const GiljabiPlace,
    pub goal_count: usize,
    /// Null, or a cost for each goal. A unit walks up to that much farther to reach a goal of cost 0 instead.
    pub goal_costs: *const f64,
    /// Extra costs and obstacles, or null.
    pub overlay: *const GiljabiOverlay,
    /// Cells that count as walls in this field only.
    pub avoid: *const GiljabiPlace,
    pub avoid_count: usize,
    /// Unless this is 0, the field leads away from the goals. 1.2 is usual. With more, a unit takes more risk to get far.
    pub flee: f32,
    pub class_id: u8,
}

unsafe fn to_query(query: *const GiljabiFieldQuery) -> Result<FieldQuery> {
    let given = required(query, "query")?;
    let goals = place_list(given.goals, given.goal_count, "goals")?;
    let mut query = FieldQuery::default();
    if given.goal_costs.is_null() {
        query = FieldQuery::new(goals);
    } else {
        for (goal, &cost) in goals.zip(list(given.goal_costs, given.goal_count, "goal_costs")?) {
            query = query.goal(goal, Cost::from_f64(cost)?);
        }
    }
    if !given.overlay.is_null() {
        query = query.overlay(&*read(given.overlay)?);
    }
    if given.flee != 0.0 {
        query = query.flee(given.flee);
    }
    Ok(query.class(given.class_id.into()).avoid(place_list(given.avoid, given.avoid_count, "avoid")?))
}

/// Makes an empty field.
#[unsafe(no_mangle)]
pub extern "C" fn giljabi_field_new() -> *mut GiljabiField {
    allocate(Field::new())
}

/// Frees the field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_field_free(field: *mut GiljabiField) {
    free(field);
}

/// Builds the whole field. After an edit, the field still describes the map as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_field_build(
    field: *mut GiljabiField,
    map: *const GiljabiMap,
    query: *const GiljabiFieldQuery,
) -> AnyStatus {
    guard(|| {
        let (mut field, map) = (write(field)?, read_map(map)?);
        field.start_with(&map, &to_query(query)?)?;
        Ok(field.step(&map, &mut Budget::unlimited()).map(drop)?)
    })
}

/// Empties the field, and starts to build it in slices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_field_start(
    field: *mut GiljabiField,
    map: *const GiljabiMap,
    query: *const GiljabiFieldQuery,
) -> AnyStatus {
    guard(|| Ok(write(field)?.start_with(&*read_map(map)?, &to_query(query)?)?))
}

/// Spends up to `work` on the field. Until it is done, cells may be missing and costs may still fall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_field_step(
    field: *mut GiljabiField,
    map: *const GiljabiMap,
    work: u64,
    state: *mut GiljabiJobState,
) -> AnyStatus {
    guard(|| {
        let out = Out::required(state, "state")?;
        out.set(GiljabiJobState::encode(write(field)?.step(&*read_map(map)?, &mut Budget::work(work))?)?)
    })
}

/// Tells whether the field is complete, and the map is the same as when the field was built.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_field_is_current(
    field: *const GiljabiField,
    map: *const GiljabiMap,
    is_current: *mut bool,
) -> AnyStatus {
    guard(|| Out::required(is_current, "is_current")?.set(read(field)?.is_current(&*read_map(map)?)))
}

/// Tells a unit on a cell where to go next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_field_at(
    field: *const GiljabiField,
    place: GiljabiPlace,
    flow: *mut GiljabiFlow,
) -> AnyStatus {
    guard(|| {
        let field = read(field)?;
        let next = field.next_place(place);
        Out::required(flow, "flow")?.set(GiljabiFlow {
            cost: cost_or_infinity(field.cost_from(place)),
            next: next.map_or(place, Into::into),
            has_next: next.is_some().into(),
            is_hop: field.hops_from(place).into(),
        })
    })
}

/// Lists the cost from every cell of the map, row by row and then floor by floor. With no path, it is infinite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_field_costs(
    field: *const GiljabiField,
    map: *const GiljabiMap,
    buffer: *mut f64,
    capacity: usize,
    count: *mut usize,
) -> AnyStatus {
    guard(|| {
        let (field, places) = (read(field)?, all_places(&*read_map(map)?));
        Buffer::new(buffer, capacity, count)?
            .fill(places.map(|place| cost_or_infinity(field.cost_from(place))))
    })
}

/// Gives the whole path from a cell to a goal, with no further search. The path is empty if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_field_path_from(
    field: *const GiljabiField,
    place: GiljabiPlace,
    path: *mut GiljabiPath,
) -> AnyStatus {
    guard(|| {
        *write(path)? = read(field)?.path_from(place);
        Ok(())
    })
}
