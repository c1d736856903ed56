//! State machines as tables of rules, over your own types for states, conditions and actions.
//!
//! One [`Table`] serves any number of units, each of which keeps only a [`Machine`].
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
