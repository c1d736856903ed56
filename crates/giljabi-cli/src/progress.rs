//! Progress on standard error. It shows only on a terminal, and only once a run has proved to be long.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

const QUIET_START: Duration = Duration::from_millis(300);

/// Fine enough for the smallest piece of the largest count of queens.
const WHOLE: u64 = 1 << 60;

/// Clears itself when dropped.
pub(crate) struct Progress {
    bar: ProgressBar,
    show_at: Option<Instant>,
}

impl Progress {
    /// A bar if the total is known, else a count.
    pub(crate) fn new(total: Option<u64>, things: &'static str) -> Self {
        let template = match total {
            Some(_) => "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left",
            None => "{spinner} {human_pos} {msg} in {elapsed}",
        };
        Self::with_template(total, template, things)
    }

    /// A bar for work that is reported in fractions of the whole.
    pub(crate) fn of_fractions() -> Self {
        Self::with_template(Some(WHOLE), "{wide_bar} {percent}% in {elapsed}, {eta} left", "")
    }

    fn with_template(total: Option<u64>, template: &str, things: &'static str) -> Self {
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
            .with_style(ProgressStyle::with_template(template).expect("the template is well formed"))
            .with_message(things)
            .with_finish(ProgressFinish::AndClear);
        Self { bar, show_at: Some(Instant::now() + QUIET_START) }
    }

    /// Never shows, for when the terminal is in other use.
    pub(crate) fn hidden() -> Self {
        Self { bar: ProgressBar::hidden(), show_at: None }
    }

    pub(crate) fn advance(&mut self, done: usize) {
        self.add(done as u64);
    }

    pub(crate) fn advance_by_fraction(&mut self, fraction: f64) {
        self.add((fraction * WHOLE as f64) as u64);
    }

    fn add(&mut self, done: u64) {
        if self.show_at.take_if(|time| *time <= Instant::now()).is_some() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(done);
    }
}
