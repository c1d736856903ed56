//! The file readers as `../src/reading.ts` calls them. A map goes to the other module as a saved map.

#![allow(
    unreachable_pub,
    missing_debug_implementations,
    reason = "`pub` exports an item to JavaScript, not to Rust"
)]

#[path = "../../core/src/common.rs"]
mod common;
mod reader;
mod summary;
