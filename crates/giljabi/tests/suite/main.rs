//! The library's tests, as one program so that they link once.

#![allow(unreachable_pub)]

mod areas;
mod bad_input;
mod budgets;
mod faults;
mod goals;
mod oracle;
mod paths;
mod scenes;
mod shortest;
