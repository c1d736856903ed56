use anyhow::{Context, Result};
use giljabi_formats::generate::Style;
use serde::Serialize;

use super::Verdict;
use crate::options::one_of;
use crate::output::Output;

/// Print a random text map, with a start and a goal that are connected
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi generate rooms --size 200x100 --seed 7 > dungeon.txt
  giljabi generate maze | giljabi path -")]
pub(crate) struct Args {
    /// The kind of map
    #[arg(value_parser = one_of(Style::ALL.iter().map(|&style| (style.name(), style))))]
    style: Style,

    /// The width and height. The map may have up to 268,435,456 cells
    #[arg(long, value_name = "WxH", default_value = "71x21", value_parser = size)]
    size: (u32, u32),

    /// The random seed. The same seed gives the same map on every machine
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

#[derive(Serialize)]
struct Report<'a> {
    width: u32,
    height: u32,
    rows: Vec<&'a str>,
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let (width, height) = args.size;
    let text = args.style.generate(width, height, args.seed).context("--size")?.to_string();
    output.print(&Report { width, height, rows: text.lines().collect() }, || text.clone())?;
    Ok(Verdict::Yes)
}

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let parse = || {
        let (width, height) = text.split_once(['x', 'X', '×'])?;
        Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
    };
    parse().ok_or("a size is WIDTHxHEIGHT, such as 80x24, of at most 268,435,456 cells")
}
