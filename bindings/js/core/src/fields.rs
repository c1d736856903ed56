//! The objects in which TypeScript passes options, goals and orders.

use wasm_bindgen::prelude::*;

use crate::overlay::Overlay;

macro_rules! fields {
    ($($name:ident $(as $key:ident)?: $type:ty,)+) => {
        #[wasm_bindgen]
        extern "C" {
            /// An object whose fields TypeScript has checked. Each kind of object has only some of them.
            #[wasm_bindgen(typescript_type = "object")]
            pub type Fields;

            $(
                #[wasm_bindgen(method, getter $(, js_name = $key)?)]
                pub fn $name(this: &Fields) -> Option<$type>;
            )+
        }
    };
}

fields! {
    // A map and a class.
    layout: String,
    wrap: String,
    origin: Vec<i32>,
    moves: String,
    size: u8,
    diagonals_cost_one as diagonalsCostOne: bool,
    costs: Vec<i32>,
    // A link and an edge.
    cost: f64,
    closed: bool,
    blocks_sight as opaque: bool,
    extra_cost as extraCost: f64,
    fixed_cost as fixedCost: u16,
    only_for as onlyFor: Vec<u8>,
    both_ways as bothWays: bool,
    // A search.
    unit_class as unitClass: u8,
    avoid: Vec<i32>,
    overlay: Overlay,
    turn_cost as turnCost: f64,
    facing: Vec<i32>,
    leave_blocked_start as leaveBlockedStart: bool,
    via: Vec<i32>,
    algorithm: String,
    estimate: String,
    weight: f32,
    or_nearest as orNearest: bool,
    max_cost as maxCost: f64,
    per_turn as perTurn: f64,
    beside: bool,
    goal_costs as goalCosts: Vec<f64>,
    flee: f32,
    any_angle as anyAngle: bool,
    memory_limit as memoryLimit: f64,
    // A goal and an order.
    kind: String,
    cells: Vec<i32>,
    parts: Vec<Fields>,
    least: u32,
    most: u32,
    area: Vec<f64>,
    points: Vec<f32>,
    goal: Fields,
    leader: f64,
    distance: f32,
    // Sight and fog.
    sight: Fields,
    opaque: Vec<u8>,
    transparent: Vec<u8>,
    close_gaps as closeGaps: bool,
    sight_radius as radius: u32,
    degrees: f32,
    in_view_for as inViewFor: u32,
    forget_after as forgetAfter: u32,
    // Units.
    time_step as timeStep: f32,
    substeps: u8,
    speed_at_cost as speedAtCost: u16,
    friends_swap as friendsSwap: bool,
    radius: f32,
    mass: f32,
    speed: f32,
    acceleration: f32,
    turn_rate as turnRate: f32,
    side: u8,
    layer: u8,
    immovable: bool,
    // A projection.
    hex_side as hexSide: f32,
    offset: Vec<f32>,
    y_up as yUp: bool,
}

/// Calls a builder's method if its option is present.
pub(crate) trait Optional: Sized {
    fn with<T>(self, option: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match option {
            Some(value) => set(self, value),
            None => self,
        }
    }

    fn when(self, switch: Option<bool>, turn_on: impl FnOnce(Self) -> Self) -> Self {
        if switch == Some(true) { turn_on(self) } else { self }
    }
}

impl<T> Optional for T {}
