use anyhow::{Context, Result, ensure};
use clap::value_parser;
use giljabi::Map;
use giljabi_formats::generate::{self, Style};
use serde::Serialize;

use super::Verdict;
use crate::options::one_of;
use crate::output::Output;

/// Enough to show stairs that lead both ways.
const USUAL_FLOORS: u16 = 3;

#[derive(Clone, Copy)]
enum Kind {
    OneFloor(Style),
    Colony,
}

fn kinds() -> impl Iterator<Item = (&'static str, Kind)> {
    Style::ALL.iter().map(|&style| (style.name(), Kind::OneFloor(style))).chain([("colony", Kind::Colony)])
}

/// Print a random text map, with a start and a goal that are connected
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi generate rooms --size 200x100 --seed 7 > dungeon.txt
  giljabi generate colony --floors 10 --size 250x250 > colony.txt
  giljabi generate maze | giljabi path -")]
pub(crate) struct Args {
    /// The kind of map
    #[arg(value_parser = one_of(kinds()))]
    style: Kind,

    /// The width and height. The map may have up to 268,435,456 cells
    #[arg(long, value_name = "WxH", default_value = "71x21", value_parser = size)]
    size: (u32, u32),

    /// The number of floors of a colony [default: 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=Map::MAX_FLOORS as i64))]
    floors: Option<u16>,

    /// The random seed. The same seed gives the same map on every machine
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

#[derive(Serialize)]
struct Report<'a> {
    width: u32,
    height: u32,
    floors: u16,
    /// The lines of the text map, with `---` between floors.
    rows: Vec<&'a str>,
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let (width, height) = args.size;
    let file = match args.style {
        Kind::Colony => generate::colony(width, height, args.floors.unwrap_or(USUAL_FLOORS), args.seed)?,
        Kind::OneFloor(style) => {
            ensure!(
                args.floors.is_none_or(|floors| floors == 1),
                "only a colony can have more than one floor"
            );
            style.generate(width, height, args.seed).context("--size")?
        }
    };
    let (text, floors) = (file.to_string(), file.floors());
    output.print(&Report { width, height, floors, rows: text.lines().collect() }, || text.clone())?;
    Ok(Verdict::Yes)
}

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let parse = || {
        let (width, height) = text.split_once(['x', 'X', '×'])?;
        Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
    };
    parse().ok_or("a size is WIDTHxHEIGHT, such as 80x24, of at most 268,435,456 cells")
}
