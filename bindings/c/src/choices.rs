//! Converts between the enums of C and those of the library.

use giljabi::crowd::{Hindrance, Progress};
use giljabi::sense::Visibility;
use giljabi::{Algorithm, Estimate, Freshness, Layout, Moves, Outcome, Stagger, Status, Wrap};

use crate::enums::{
    GiljabiAlgorithm, GiljabiEstimate, GiljabiFreshness, GiljabiHindrance, GiljabiJobState, GiljabiLayout,
    GiljabiMoves, GiljabiOutcome, GiljabiProgress, GiljabiStatus, GiljabiVisibility, GiljabiWrap,
};
use crate::failure::{Failure, Result};

/// An enum of C, each of whose variants stands for a value.
pub(crate) trait Choice: Copy + 'static {
    type Value: Copy + PartialEq;
    const NAME: &str;
    const TABLE: &[(Self, Self::Value)];

    fn number(self) -> u32;

    fn decode(number: u32) -> Result<Self::Value> {
        let row = Self::TABLE.iter().find(|(variant, _)| variant.number() == number);
        row.map(|&(_, value)| value).ok_or_else(|| {
            let last = Self::TABLE.len() - 1;
            Failure::bad_argument(format!("the {} is {number}, but it must be from 0 to {last}", Self::NAME))
        })
    }

    fn encode(value: Self::Value) -> Result<Self> {
        let row = Self::TABLE.iter().find(|(_, known)| *known == value);
        row.map(|&(variant, _)| variant).ok_or_else(|| missing_from_header(Self::NAME))
    }
}

/// Implements [`Choice`]. A variant with no `=>` stands for the variant of the same name.
macro_rules! choice {
    ($c:ident, $name:literal, $rust:ty { $($variant:ident $(=> $value:expr)?),+ $(,)? }) => {
        impl $crate::choices::Choice for $c {
            type Value = $rust;
            const NAME: &str = $name;
            const TABLE: &[(Self, Self::Value)] = &[$((Self::$variant, choice!(@value $rust, $variant $(, $value)?))),+];

            fn number(self) -> u32 {
                self as u32
            }
        }
    };
    (@value $rust:ty, $variant:ident) => { <$rust>::$variant };
    (@value $rust:ty, $variant:ident, $value:expr) => { $value };
}

pub(crate) use choice;

/// The library's enums may grow. This is the error if one has, and the C enum has not.
pub(crate) fn missing_from_header(what: &str) -> Failure {
    Failure::new(GiljabiStatus::Internal, format!("giljabi has a bug: C has no name for this {what}"))
}

choice!(GiljabiLayout, "layout", Layout {
    Square,
    Isometric,
    StaggeredOddRows => Layout::Staggered(Stagger::OddRows),
    StaggeredEvenRows => Layout::Staggered(Stagger::EvenRows),
    StaggeredOddColumns => Layout::Staggered(Stagger::OddColumns),
    StaggeredEvenColumns => Layout::Staggered(Stagger::EvenColumns),
    HexOddRows => Layout::Hex(Stagger::OddRows),
    HexEvenRows => Layout::Hex(Stagger::EvenRows),
    HexOddColumns => Layout::Hex(Stagger::OddColumns),
    HexEvenColumns => Layout::Hex(Stagger::EvenColumns),
});
choice!(GiljabiWrap, "wrap", Wrap { None, X, Y, Both });
choice!(GiljabiMoves, "movement rule", Moves { Eight, Four, EightCut, EightSqueeze });
choice!(GiljabiAlgorithm, "algorithm", Algorithm {
    Auto, Astar => Algorithm::AStar, Jump, Blocks, Dijkstra, Bidirectional, BreadthFirst, Turns, Greedy, DepthFirst, Wall,
});
choice!(GiljabiEstimate, "estimate", Estimate { Auto, Octile, StraightLine, Square, CityBlock, None });
choice!(GiljabiJobState, "state", Status { Done, Pending, MapChanged });
choice!(GiljabiFreshness, "freshness", Option<Freshness> {
    NoBake => None,
    Whole => Some(Freshness::Whole),
    Harder => Some(Freshness::Harder),
    Easier => Some(Freshness::Easier),
});
choice!(GiljabiVisibility, "visibility", Visibility { Unseen, Remembered, InView });
choice!(GiljabiProgress, "progress", Progress { Idle, Moving, Blocked, Arrived, Stuck, Buried });
choice!(
    GiljabiHindrance,
    "hindrance",
    Hindrance { GoalBlocked, Unreachable, Stuck, Buried, Blocked, LeaderGone }
);

/// Moves the path of an outcome into `holder`. A paused search leaves the old path there, so a unit can go on with it.
pub(crate) fn store_outcome<P>(outcome: Outcome<P>, holder: &mut Option<P>) -> Result<GiljabiOutcome> {
    let kind = match outcome {
        Outcome::Pending => return Ok(GiljabiOutcome::Pending),
        Outcome::MapChanged => return Ok(GiljabiOutcome::MapChanged),
        Outcome::Found(_) => GiljabiOutcome::Found,
        Outcome::Nearest(_) => GiljabiOutcome::Nearest,
        Outcome::Unreachable => GiljabiOutcome::Unreachable,
        Outcome::StartBlocked => GiljabiOutcome::StartBlocked,
        Outcome::GoalBlocked => GiljabiOutcome::GoalBlocked,
        Outcome::TooFar => GiljabiOutcome::TooFar,
        _ => return Err(missing_from_header("outcome")),
    };
    *holder = outcome.into_path();
    Ok(kind)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_covers<C: Choice>(all: impl IntoIterator<Item = C::Value>) {
        for value in all {
            let number = C::encode(value).unwrap().number();
            assert!(C::decode(number).unwrap() == value, "{} {number}", C::NAME);
        }
    }

    #[test]
    fn c_has_a_name_for_every_variant() {
        assert_covers::<GiljabiLayout>(Layout::ALL.to_vec());
        assert_covers::<GiljabiWrap>(Wrap::ALL.to_vec());
        assert_covers::<GiljabiMoves>(Moves::ALL.to_vec());
        assert_covers::<GiljabiAlgorithm>(Algorithm::ALL.to_vec());
        assert_covers::<GiljabiEstimate>(Estimate::ALL.to_vec());
        assert_covers::<GiljabiJobState>(Status::ALL.to_vec());
        assert_covers::<GiljabiFreshness>(Freshness::ALL.iter().copied().map(Some));
        assert_covers::<GiljabiVisibility>(Visibility::ALL.to_vec());
        assert_covers::<GiljabiProgress>(Progress::ALL.to_vec());
        assert_covers::<GiljabiHindrance>(Hindrance::ALL.to_vec());
    }
}
