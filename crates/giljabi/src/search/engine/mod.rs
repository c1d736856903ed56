//! The best-first loop and its data structures. It knows nothing of maps.

mod best_first;
mod node;
mod node_table;
mod open_list;
mod order;
mod space;

pub(crate) use best_first::{BATCH_WIDENING, Frontier, Progress};
pub(crate) use node::{NO_NODE, Node, NodeId, VIA_HOP, VIA_START, Via};
pub(crate) use node_table::{Key, Spread, Table};
pub(crate) use order::Order;
pub(crate) use space::{Space, Successors};
