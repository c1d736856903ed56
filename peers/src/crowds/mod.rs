//! `peers crowds`: how well and how fast a `Crowd` moves, against ORCA from the `dodgy_2d` crate.

mod corners;
mod film;
mod orca;
mod ours;
mod quality;
mod scenes;

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use dodgy_2d::Vec2;

use crate::report::{figure, print_table, row};
use crate::samples::{Samples, timed};
use orca::Orca;
use ours::Ours;
use scenes::Scene;

const TIME_STEP: f32 = 1.0 / 30.0;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The scenes to play [default: all]
    #[arg(long, value_delimiter = ',')]
    scenes: Vec<String>,
    /// For how many seconds ORCA looks ahead. It plays each scene once with each value, or never if there is none
    #[arg(long, value_delimiter = ',', num_args = 0.., default_value = "0.5,2")]
    horizons: Vec<f32>,
    /// Write an animation of each run into this folder
    #[arg(long, value_name = "FOLDER")]
    draw: Option<PathBuf>,
    /// Units in the scene whose ticks are timed. With 0, nothing is timed
    #[arg(long, default_value = "10000")]
    units: usize,
    /// Ticks to time
    #[arg(long, default_value = "150")]
    ticks: NonZeroU32,
    /// Rounds, of which each tick's best counts
    #[arg(long, default_value = "3")]
    rounds: NonZeroU32,
}

/// A library that moves the units of a scene.
trait Contender {
    fn name(&self) -> String;
    fn step(&mut self) -> Result<()>;
    /// In the order of the scene's units.
    fn positions(&self) -> Vec<Vec2>;
}

fn contenders<'a>(scene: &'a Scene, horizons: &[f32]) -> Result<Vec<Box<dyn Contender + 'a>>> {
    let mut all: Vec<Box<dyn Contender>> = vec![Box::new(Ours::new(scene)?)];
    for &horizon in horizons {
        all.push(Box::new(Orca::new(scene, horizon)?));
    }
    Ok(all)
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let mut scenes = scenes::all();
    for name in &options.scenes {
        let known = Vec::from_iter(scenes.iter().map(|scene| scene.name));
        ensure!(known.contains(&name.as_str()), "there is no scene `{name}`; try {}", known.join(", "));
    }
    ensure!(
        options.horizons.iter().all(|horizon| (0.01..=100.0).contains(horizon)),
        "a horizon is from 0.01 to 100"
    );
    scenes.retain(|scene| options.scenes.is_empty() || options.scenes.iter().any(|name| name == scene.name));

    let mut rows = Vec::new();
    for scene in &scenes {
        for mut contender in contenders(scene, &options.horizons)? {
            let (quality, frames) = quality::measure(scene, &mut *contender)?;
            if let Some(folder) = &options.draw {
                film::write(folder, scene, &contender.name(), &frames)?;
            }
            let ratios =
                [quality.mean_time, quality.last_time, quality.detour].map(|ratio| format!("{ratio:.2}"));
            let rest = [format!("{:.0}%", 100.0 * quality.overlap), quality.stranded.to_string()];
            rows.push([&[scene.name.to_owned(), contender.name()], &ratios[..], &rest].concat());
        }
    }
    let header = ["scene", "library", "mean time", "last time", "length", "worst overlap", "stranded"];
    print_table("Movement. Times and lengths are multiples of the ideal:", &header, &rows);
    if options.units > 0 { time_ticks(options).and_then(|()| time_piles(options)) } else { Ok(()) }
}

fn time_ticks(options: &Options) -> Result<()> {
    let scene = scenes::armies(options.units);
    let mut results = Vec::new();
    for _ in 0..options.rounds.get() {
        let all = contenders(&scene, &options.horizons)?;
        results.resize_with(all.len(), || (String::new(), Samples::default()));
        for (mut contender, (name, samples)) in all.into_iter().zip(&mut results) {
            samples.keep_best(time_round(&mut *contender, options)?)?;
            *name = contender.name();
        }
    }
    let rows = Vec::from_iter(results.iter().map(|(name, samples)| {
        let mean = samples.total() / f64::from(options.ticks.get());
        row(name, [mean, samples.percentiles()[2], samples.total() / results[0].1.total()])
    }));
    let caption =
        format!("Two armies of {} units in all walk through each other:", figure(options.units as f64));
    print_table(&caption, &["library", "mean tick, µs", "worst tick, µs", "÷ giljabi"], &rows);
    Ok(())
}

fn time_piles(options: &Options) -> Result<()> {
    let mut rows = Vec::new();
    for units in [options.units.div_ceil(10), options.units] {
        let mut samples = Samples::default();
        for _ in 0..options.rounds.get() {
            let mut ours = Ours::new(&scenes::pile(units))?;
            samples.keep_best(time_round(&mut ours, options)?)?;
        }
        rows.push(row(&units.to_string(), [samples.percentiles()[2]]));
    }
    print_table("Units that start on one point:", &["units", "worst tick, µs"], &rows);
    Ok(())
}

fn time_round(contender: &mut dyn Contender, options: &Options) -> Result<Vec<Duration>> {
    let ticks = (0..options.ticks.get()).map(|_| timed(|| contender.step()));
    ticks.map(|(done, time)| done.map(|()| time)).collect()
}
