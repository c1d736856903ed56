//! The C interface of giljabi. `cargo run -p giljabi-generate` turns this crate and its comments into the header, and
//! into the declarations for C#.
//!
//! # Safety
//! All the functions have one contract, which the top of the header states: a pointer is null, or it points to a live
//! value of its type, or to as many values as the count beside it says. Only `pointers.rs` and `handles.rs` follow
//! pointers, and each of their functions passes that contract on to its caller.

// The crate is one unsafe boundary, with the contract above.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn, clippy::missing_safety_doc)]
// C reaches the public items, and Rust does not.
#![allow(unreachable_pub, missing_debug_implementations)]

mod angle;
mod bake;
mod choices;
mod crowd;
mod crowd_orders;
mod crowd_units;
mod edit;
mod enums;
mod failure;
mod field;
mod finder;
mod fog;
mod goal;
mod handles;
mod map;
mod map_info;
mod overlay;
mod path;
mod pointers;
mod projection;
mod query;
mod range;
mod sight;
mod traffic;
mod traffic_units;
mod values;
