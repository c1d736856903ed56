//! Percentiles of single operations, too short to be timed as a pass.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

/// The best time of each operation in a sequence that every round repeats.
///
/// The best is taken for each operation, not each round, so that the worst one reflects the library
/// and not a moment when the process was switched out.
#[derive(Default)]
pub(crate) struct Samples(Vec<Duration>);

impl Samples {
    /// Takes in one round.
    pub(crate) fn keep_best(&mut self, round: Vec<Duration>) -> Result<()> {
        if self.0.is_empty() {
            self.0 = round;
        } else {
            ensure!(round.len() == self.0.len(), "{} operations, then {}", self.0.len(), round.len());
            self.0.iter_mut().zip(round).for_each(|(best, time)| *best = time.min(*best));
        }
        Ok(())
    }

    /// The median, the 99th percentile and the worst, in microseconds, by nearest rank.
    pub(crate) fn percentiles(&self) -> [f64; 3] {
        let mut sorted = self.0.clone();
        sorted.sort_unstable();
        [50, 99, 100].map(|percent| micros(sorted[(sorted.len() * percent).div_ceil(100) - 1]))
    }

    /// The sum, in microseconds.
    pub(crate) fn total(&self) -> f64 {
        micros(self.0.iter().sum())
    }
}

/// The result of `operation`, and how long it took.
pub(crate) fn timed<T>(operation: impl FnOnce() -> T) -> (T, Duration) {
    let began = Instant::now();
    let result = operation();
    (result, began.elapsed())
}

fn micros(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e3
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spike_in_one_round_does_not_count() {
        let steady: Vec<_> = (1..=200).rev().map(Duration::from_micros).collect();
        let mut spiked = steady.clone();
        spiked[7] = Duration::from_secs(1);
        let mut samples = Samples::default();
        samples.keep_best(spiked).unwrap();
        samples.keep_best(steady).unwrap();
        assert_eq!(samples.percentiles(), [100.0, 198.0, 200.0]);
        assert!(samples.keep_best(vec![Duration::ZERO]).is_err());
    }
}
