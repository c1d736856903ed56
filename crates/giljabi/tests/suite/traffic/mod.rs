//! Units that step from cell to cell.

mod corridors;
mod manners;
mod orders;
mod random;
mod referee;
mod rules;
mod saving;
mod timing;
