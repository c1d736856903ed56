//! giljabi as a contender.

use std::hint::black_box;

use anyhow::Result;
use giljabi::{Algorithm, Finder, Map, Outcome, Query};

use crate::race::{Contender, Pass};
use crate::workload::Trip;

/// Answers `trips` with one reused [`Finder`].
pub(crate) fn contender<'a>(
    map: &'a Map,
    trips: &'a [Trip],
    algorithm: Algorithm,
    rounds: u32,
) -> Contender<'a> {
    let mut finder = Finder::new();
    Contender::new(&format!("giljabi {algorithm}"), rounds, move || pass(&mut finder, map, trips, algorithm))
}

/// Times one run over `trips`.
pub(crate) fn pass(finder: &mut Finder, map: &Map, trips: &[Trip], algorithm: Algorithm) -> Result<Pass> {
    Pass::time(trips, |(start, goal)| {
        Ok(length(&finder.find(map, &Query::new(start, goal).algorithm(algorithm))?))
    })
}

/// The length of the outcome's path, whose waypoints the optimiser must then treat as used.
pub(crate) fn length(outcome: &Outcome) -> Option<f64> {
    black_box(outcome).path().map(|path| path.cost().to_f64())
}
