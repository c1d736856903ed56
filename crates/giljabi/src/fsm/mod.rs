//! Finite state machines, written as tables of rules. You choose the types of the states, conditions and
//! actions.
//!
//! Any number of units can share one [`Table`]. Each unit stores only its own [`Machine`].
//!
//! ```
//! use giljabi::fsm::{Rule, Table};
//!
//! let table = Table::new("idle", [
//!     Rule::new("idle", "chase").when("enemy_seen").action("shout"),
//!     Rule::new("chase", "idle").unless("enemy_seen").after(30),
//!     Rule::from_any("flee").when("surrounded").priority(1),
//! ])?;
//! assert!(table.check().is_empty());
//!
//! let mut guard = table.start();
//! let change = table.step(&mut guard, 1, |&condition| condition == "enemy_seen").expect("a rule matches");
//! assert_eq!((*guard.state(), change.action()), ("chase", Some(&"shout")));
//! assert_eq!(change.to_string(), "rule 1: idle -> chase after 1 tick, because enemy_seen; do shout");
//! # Ok::<(), giljabi::Error>(())
//! ```

mod check;
mod diagram;
mod machine;
mod rule;
mod table;

pub use check::Flaw;
pub use machine::{Machine, Transition};
pub use rule::Rule;
pub use table::Table;
