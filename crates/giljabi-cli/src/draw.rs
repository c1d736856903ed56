//! `--draw`, which every command that has something to show takes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::RangedU64ValueParser;
use giljabi::{Cost, Place};
use giljabi_draw::{Format, Picture, Scene, Trace};

use crate::files::OutputFile;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct Draw {
    /// Also write a picture to this file. Its name must end in .svg, .png or .gif. A GIF is animated
    #[arg(long = "draw", id = "draw", value_name = "FILE")]
    file: Option<PathBuf>,

    /// Draw the picture as large as possible within this width, from 320 to 4096 [default: a width that suits the
    /// map]
    #[arg(long, value_name = "PIXELS", requires = "draw", value_parser = widths())]
    draw_width: Option<u32>,
}

fn widths() -> RangedU64ValueParser<u32> {
    RangedU64ValueParser::new().range(u64::from(*Picture::WIDTHS.start())..=u64::from(*Picture::WIDTHS.end()))
}

impl Draw {
    pub(crate) fn is_wanted(&self) -> bool {
        self.file.is_some()
    }

    pub(crate) fn is_animated(&self) -> bool {
        self.file.as_ref().and_then(Format::of) == Some(Format::Gif)
    }

    /// The picture's file, if one is wanted. It is an error if its name has no known extension.
    pub(crate) fn output(&self) -> Result<Option<OutputFile<'_>>> {
        let Some(file) = &self.file else { return Ok(None) };
        format(file)?;
        Ok(Some(OutputFile::new("--draw", file)))
    }

    /// Writes a picture that does not move, if one is wanted.
    pub(crate) fn still<'a>(&self, picture: impl Fn() -> Picture<'a>) -> Result<()> {
        self.film(0, |_| picture())
    }

    /// Writes a picture that changes from step 0 to step `last`, if one is wanted.
    pub(crate) fn film<'a>(&self, last: usize, mut picture: impl FnMut(usize) -> Picture<'a>) -> Result<()> {
        let (Some(path), Some(file)) = (&self.file, self.output()?) else { return Ok(()) };
        let sized = |step| self.draw_width.into_iter().fold(picture(step), Picture::width);
        file.write(&format(path)?.film(last, sized))
    }
}

fn format(file: &Path) -> Result<Format> {
    Format::of(file)
        .with_context(|| format!("cannot draw {}: its name must end in .svg, .png or .gif", file.display()))
}

/// What is drawn, and the name of its file without the folders.
pub(crate) fn title(subject: &str, file: &str) -> String {
    format!("{subject} · {}", Path::new(file).file_name().map_or(file.into(), |name| name.to_string_lossy()))
}

/// A cost to two decimals at most.
pub(crate) fn rounded(cost: f64) -> f64 {
    (cost * 100.0).round() / 100.0
}

/// The steps of an animation in which a wave of costs spreads.
pub(crate) const WAVE_STEPS: usize = 48;

/// The costs that the wave has reached at a step.
pub(crate) fn wave(
    costs: impl Iterator<Item = (Place, Cost)>,
    most: Cost,
    step: usize,
) -> impl Iterator<Item = (Place, Cost)> {
    let limit = most.to_f64() * (step as f64 / WAVE_STEPS as f64);
    costs.filter(move |(_, cost)| cost.to_f64() <= limit)
}

/// The timing of a search's animation: a step an expansion, and then some in which the path is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Replay {
    longest: usize,
}

impl Replay {
    pub(crate) fn of<'a>(traces: impl IntoIterator<Item = &'a Trace>) -> Self {
        Self { longest: traces.into_iter().map(Trace::expanded).max().unwrap_or(0) }
    }

    fn path_steps(self) -> usize {
        (self.longest / 8).max(10)
    }

    pub(crate) fn last(self) -> usize {
        self.longest + self.path_steps()
    }

    /// A scene that has its path, as it was at a step.
    pub(crate) fn at<'a>(self, scene: Scene<'a>, trace: &'a Trace, step: usize) -> Scene<'a> {
        let share = step.saturating_sub(trace.expanded()) as f32 / self.path_steps() as f32;
        scene.search(trace, step).path_share(share)
    }
}
