//! Runs contenders in interleaved rounds, checks every answer and keeps the best pass of each.

use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// How often each side of a race against the pathfinding crate runs.
#[derive(clap::Args)]
pub(crate) struct Rounds {
    /// Rounds for giljabi
    #[arg(long = "rounds", value_name = "ROUNDS", default_value = "2")]
    pub(crate) ours: NonZeroU32,
    /// Rounds for the pathfinding crate, which is slow; 0 leaves it out
    #[arg(long = "pathfinding-rounds", value_name = "ROUNDS", default_value = "1")]
    pub(crate) theirs: u32,
}

/// One run over all the queries of a map.
pub(crate) struct Pass {
    pub(crate) time: Duration,
    /// Negative where no path was found.
    pub(crate) lengths: Vec<f64>,
}

impl Pass {
    /// Times `solve`, which returns the length of the path that it found, over all of `trips`.
    pub(crate) fn time<Trip: Copy>(
        trips: &[Trip],
        mut solve: impl FnMut(Trip) -> Result<Option<f64>>,
    ) -> Result<Self> {
        let mut lengths = Vec::with_capacity(trips.len());
        let began = Instant::now();
        for &trip in trips {
            lengths.push(solve(trip)?.unwrap_or(-1.0));
        }
        Ok(Self { time: began.elapsed(), lengths })
    }

    /// Fails unless every length is the expected one, to the six digits that scenario files give.
    pub(crate) fn check(&self, expected: &[f64]) -> Result<()> {
        let count = self.lengths.len();
        ensure!(count == expected.len(), "{count} lengths for {} queries", expected.len());
        for (number, (&found, &expected)) in (1..).zip(self.lengths.iter().zip(expected)) {
            ensure!(found >= 0.0, "query {number} found no path");
            ensure!(
                (found - expected).abs() <= f64::max(1e-4, 6e-6 * expected),
                "query {number} has length {found}, not {expected}"
            );
        }
        Ok(())
    }

    /// The mean time of a query.
    pub(crate) fn micros_a_query(&self) -> f64 {
        self.time.as_secs_f64() * 1e6 / self.lengths.len() as f64
    }
}

/// A pathfinder with its map and queries loaded.
pub(crate) struct Contender<'a> {
    name: String,
    rounds: u32,
    has_other_costs: bool,
    pass: Box<dyn FnMut() -> Result<Pass> + 'a>,
}

impl<'a> Contender<'a> {
    /// A contender that takes part in the first `rounds` rounds.
    pub(crate) fn new(name: &str, rounds: u32, pass: impl FnMut() -> Result<Pass> + 'a) -> Self {
        Self { name: name.to_owned(), rounds, has_other_costs: false, pass: Box::new(pass) }
    }

    /// The same contender under another name.
    pub(crate) fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// If `other` is set, the contender charges for steps by another rule, so it only has to find every path.
    pub(crate) fn with_other_costs(self, other: bool) -> Self {
        Self { has_other_costs: other, ..self }
    }
}

/// A contender's best pass.
pub(crate) struct Score {
    pub(crate) name: String,
    pub(crate) micros_a_query: f64,
}

/// Scores the contenders, in their order, leaving out those with no rounds.
///
/// With no `published` lengths, every pass must agree with the first.
pub(crate) fn race(mut contenders: Vec<Contender>, published: Option<&[f64]>) -> Result<Vec<Score>> {
    contenders.retain(|contender| contender.rounds > 0);
    let mut expected = published.map(<[f64]>::to_vec);
    let mut scores: Vec<Score> = contenders
        .iter()
        .map(|contender| Score { name: contender.name.clone(), micros_a_query: f64::INFINITY })
        .collect();
    for round in 0..contenders.iter().map(|contender| contender.rounds).max().unwrap_or(0) {
        for (contender, score) in contenders.iter_mut().zip(&mut scores) {
            if round < contender.rounds {
                let pass = (contender.pass)().with_context(|| format!("{} failed", score.name))?;
                let expected = if contender.has_other_costs {
                    &pass.lengths
                } else {
                    expected.get_or_insert_with(|| pass.lengths.clone())
                };
                pass.check(expected).with_context(|| format!("{} gave a wrong answer", score.name))?;
                score.micros_a_query = score.micros_a_query.min(pass.micros_a_query());
            }
        }
    }
    Ok(scores)
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    fn answering(name: &str, lengths: &'static [f64]) -> Contender<'static> {
        Contender::new(name, 1, || Ok(Pass { time: Duration::ZERO, lengths: lengths.to_vec() }))
    }

    #[test]
    fn rounds_interleave_and_the_best_pass_counts() {
        let order = &RefCell::new(String::new());
        let scripted = |name: &'static str, seconds: &'static [u64]| {
            let mut passes = seconds.iter();
            Contender::new(name, seconds.len() as u32, move || {
                order.borrow_mut().push_str(name);
                Ok(Pass { time: Duration::from_secs(*passes.next().unwrap()), lengths: vec![1.0, 2.0] })
            })
        };
        let contenders = vec![scripted("a", &[6, 2, 4]), scripted("b", &[]), scripted("c", &[8, 10])];
        let scores = race(contenders, Some(&[1.0, 2.0])).unwrap();
        assert_eq!(*order.borrow(), "acaca");
        let scores: Vec<_> = scores.iter().map(|score| (&*score.name, score.micros_a_query)).collect();
        assert_eq!(scores, [("a", 1e6), ("c", 4e6)]);
    }

    #[test]
    fn a_contender_with_other_costs_must_still_find_every_path() {
        let run = |lengths| race(vec![answering("other", lengths).with_other_costs(true)], Some(&[10.0]));
        assert!(run(&[9.0]).is_ok());
        assert!(run(&[-1.0]).is_err());
    }

    #[test]
    fn a_long_short_or_missing_path_fails_the_race() {
        assert!(race(vec![answering("right", &[10.000_05])], Some(&[10.0])).is_ok());
        for lengths in [&[10.001][..], &[9.999], &[-1.0], &[f64::NAN], &[], &[10.0, 10.0]] {
            assert!(race(vec![answering("wrong", lengths)], Some(&[10.0])).is_err(), "{lengths:?}");
            assert!(race(vec![answering("right", &[10.0]), answering("wrong", lengths)], None).is_err());
        }
    }
}
