//! The library as the TypeScript classes in `../src` call it. Users never see these types.
//!
//! TypeScript checks the type and range of each value before it gets here, and copies options into plain objects. So no
//! code of the user's runs, and nothing is thrown, while Rust is on the stack. An error is returned, and then thrown.
//!
//! A place is three numbers: x, y and the floor.

#![allow(
    unreachable_pub,
    missing_debug_implementations,
    reason = "`pub` exports an item to JavaScript, not to Rust"
)]

mod common;
mod crowd;
mod fields;
mod fog;
mod jobs;
mod map;
mod overlay;
mod path;
mod projection;
mod requests;
mod search;
mod traffic;
mod values;
