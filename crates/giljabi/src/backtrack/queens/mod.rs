//! N queens on a board of N by N, of which no two share a row, a column or a diagonal.
//!
//! - [`Queens`] is the textbook puzzle, row by row, to list the solutions or to watch the search.
//! - [`complete`] finds one solution on a board of any size, round queens that are given.
//! - A [`Counter`] counts the solutions, far faster than they can be listed.
//!
//! Rows and columns count from 0, and a solution is the column of the queen in each row.
//!
//! ```
//! use giljabi::backtrack::Search;
//! use giljabi::backtrack::queens::{Counter, Queens};
//!
//! assert_eq!(Search::new(Queens::new(4)?).collect::<Vec<_>>(), [[1, 3, 0, 2], [2, 0, 3, 1]]);
//! assert_eq!(Counter::new(10)?.count().solutions, 724);
//! # Ok::<(), giljabi::Error>(())
//! ```

mod board;
mod complete;
mod count;
mod repair;
mod tightest;

pub use board::Queens;
pub use complete::{Completion, complete};
pub use count::{Counter, Tally, Vectors};

use crate::error::{Error, Result};

fn check_size(job: &'static str, size: u32, limit: u32) -> Result<()> {
    if (1..=limit).contains(&size) { Ok(()) } else { Err(Error::QueenCount { job, size, limit }) }
}
