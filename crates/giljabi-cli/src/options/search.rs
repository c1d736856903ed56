//! The flags that choose a search and tune it.

use std::fmt;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use giljabi::{Algorithm, Estimate};

use super::values::one_of;

/// A value of `--algo`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Algo {
    Cells(Algorithm),
    AnyAngle,
}

impl Algo {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Algorithm::ALL.iter().copied().map(Self::Cells).chain([Self::AnyAngle])
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Cells(algorithm) => algorithm.name(),
            Self::AnyAngle => "any-angle",
        }
    }
}

impl fmt::Display for Algo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Where in its cell an any-angle path starts or ends.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum At {
    Centres,
    Corners,
}

impl At {
    pub(crate) fn parser() -> impl TypedValueParser<Value = Self> {
        one_of([("centres", Self::Centres), ("centers", Self::Centres), ("corners", Self::Corners)])
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct Search {
    /// The search algorithm. With auto, giljabi picks the fastest exact one that works on this map
    #[arg(long, value_name = "A", default_value = "auto")]
    #[arg(value_parser = one_of(Algo::all().map(|algo| (algo.name(), algo))))]
    pub(crate) algo: Algo,

    /// Whether any-angle paths start and end at the centres of cells or at their top-left corners [default: centres,
    /// but corners in bench]
    #[arg(long, value_name = "WHERE", value_parser = At::parser())]
    pub(crate) at: Option<At>,

    /// Build an index of the map before the first search. It makes auto and any-angle searches much faster
    #[arg(long)]
    pub(crate) bake: bool,

    /// The heuristic with which astar and greedy estimate the remaining cost. If diagonal steps are allowed,
    /// city-block may miss the cheapest path
    #[arg(long, value_name = "E", default_value = "auto", value_parser = estimate())]
    pub(crate) estimate: Estimate,

    /// Multiply astar's estimate by W. Above 1, it searches less, but the path may cost up to W times as much as the
    /// cheapest one
    #[arg(long, value_name = "W", default_value_t = 1.0, value_parser = weight, allow_negative_numbers = true)]
    pub(crate) weight: f32,
}

impl Search {
    pub(crate) fn is_any_angle(&self) -> bool {
        self.algo == Algo::AnyAngle
    }

    pub(crate) fn check(&self) -> Result<()> {
        ensure!(self.at != Some(At::Corners) || self.is_any_angle(), "--at corners needs --algo any-angle");
        Ok(())
    }

    pub(crate) fn has_estimate(&self) -> bool {
        self.estimate != Estimate::Auto || self.weight != 1.0
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct Slicing {
    /// Pause the search after every N units of work, as a game would between frames, and count these slices
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub(crate) budget: Option<u64>,
}

/// Other names under which textbooks and engines know the estimates.
const ESTIMATE_SYNONYMS: [(&str, Estimate); 5] = [
    ("euclidean", Estimate::StraightLine),
    ("straight", Estimate::StraightLine),
    ("manhattan", Estimate::CityBlock),
    ("chebyshev", Estimate::Square),
    ("zero", Estimate::None),
];

fn estimate() -> impl TypedValueParser<Value = Estimate> {
    let names = Estimate::ALL.iter().map(|estimate| PossibleValue::new(estimate.name()));
    let synonyms = ESTIMATE_SYNONYMS.map(|(synonym, _)| PossibleValue::new(synonym).hide(true));
    PossibleValuesParser::new(names.chain(synonyms)).try_map(|typed| {
        let synonym = ESTIMATE_SYNONYMS.iter().find(|(synonym, _)| *synonym == typed);
        synonym.map_or_else(|| typed.parse(), |&(_, estimate)| Ok(estimate))
    })
}

/// Checked here, or `batch` would refuse every line for it.
fn weight(text: &str) -> Result<f32, giljabi::Error> {
    text.parse()
        .ok()
        .filter(|weight| (0.0..=giljabi::Query::MAX_WEIGHT).contains(weight))
        .ok_or(giljabi::Error::WeightOutOfRange)
}
