//! Costs as single digits.

use giljabi::{Cost, Place};

use crate::scene::Mark;

/// At most ten bands of cost, all of one round width.
#[derive(Clone, Copy)]
pub(super) struct Bands {
    width: u64,
}

impl Bands {
    /// The narrowest bands that cover the marks' costs, if they have any.
    pub(super) fn of(marks: impl Iterator<Item = (Place, Mark)>) -> Option<Self> {
        let costs = marks.filter_map(|(_, mark)| if let Mark::Cost(cost) = mark { Some(cost) } else { None });
        let least_width = costs.max()?.to_f64() as u64 / 10 + 1;
        Some(Self { width: least_width.next_multiple_of(10_u64.pow(least_width.ilog10())) })
    }

    pub(super) fn number(self, cost: Cost) -> u8 {
        (cost.to_f64() as u64 / self.width) as u8
    }

    pub(super) fn legend(self) -> String {
        match self.width {
            1 => "a digit is the cost, rounded down".to_owned(),
            width => {
                format!("a digit is the cost in {width}s: 2 is from {} to under {}", 2 * width, 3 * width)
            }
        }
    }
}
