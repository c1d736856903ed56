//! The N-queens puzzle: place N queens on an N by N board, so that no two share a row, a column or a
//! diagonal.
//!
//! - [`Queens`] is the textbook search, row by row. Use it to list the solutions or to watch the search.
//! - [`complete`] finds one solution that includes some given queens, even on a very large board.
//! - A [`Counter`] counts the solutions, which is much faster than listing them.
//!
//! Rows and columns are counted from 0. A solution lists the column of the queen in each row.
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
