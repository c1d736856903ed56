use anyhow::Result;
use giljabi::{AreaSummary, Cell, ClassId};
use giljabi_draw::Scene;
use serde::Serialize;

use super::Verdict;
use crate::options::{MapSource, Rules};
use crate::output::{Output, bold, counted, drawing};

/// Show a map's size, regions and obstacles
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi info maps/keep.txt
  giljabi info maps/keep.txt --size 2 --json")]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapSource,

    #[command(flatten)]
    rules: Rules,
}

#[derive(Serialize)]
struct Report {
    width: u32,
    height: u32,
    origin: Cell,
    moves: &'static str,
    open: u64,
    regions: usize,
    region_list: Vec<Area>,
    obstacles: Vec<Area>,
}

#[derive(Serialize)]
struct Area {
    cells: u32,
    borders: u8,
    first: Cell,
}

impl From<AreaSummary> for Area {
    fn from(area: AreaSummary) -> Self {
        Self { cells: area.cells(), borders: area.borders().bits(), first: area.first_cell() }
    }
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let map = args.rules.build(args.map.read()?)?;
    let regions: Vec<Area> = map.regions(ClassId::DEFAULT)?.into_iter().map(Area::from).collect();
    let report = Report {
        width: map.width(),
        height: map.height(),
        origin: map.origin(),
        moves: Rules::moves_name(&map),
        open: regions.iter().map(|region| u64::from(region.cells)).sum(),
        regions: regions.len(),
        region_list: regions,
        obstacles: map.obstacles(ClassId::DEFAULT)?.into_iter().map(Area::from).collect(),
    };
    output.print(&report, || format!("{}\n{}", drawing(&Scene::new(&map)), summary(&report)))?;
    Ok(Verdict::Yes)
}

fn summary(report: &Report) -> String {
    let Report { width, height, moves, open, .. } = *report;
    let percent = 100.0 * open as f64 / (f64::from(width) * f64::from(height));
    format!(
        "{} cells, {open} open ({percent:.0}%), moves {moves}\n{}{}",
        bold(format!("{width}x{height}")),
        largest(&report.region_list, "region"),
        largest(&report.obstacles, "obstacle")
    )
}

fn largest(areas: &[Area], noun: &str) -> String {
    const SHOWN: usize = 3;
    let mut areas: Vec<_> = areas.iter().collect();
    areas.sort_by_key(|area| std::cmp::Reverse(area.cells));
    let mut text = bold(counted(areas.len() as u64, noun));
    text += if areas.len() > SHOWN { ", the largest:\n" } else { "\n" };
    for Area { cells, borders, first } in areas.into_iter().take(SHOWN) {
        let sides = [(8, "north"), (1, "east"), (4, "south"), (2, "west")];
        let touched: Vec<_> = sides.iter().filter(|(bit, _)| borders & bit != 0).map(|side| side.1).collect();
        let touched = if touched.is_empty() { "no border".to_owned() } else { touched.join(", ") };
        text += &format!("  {} from {first}, touching {touched}\n", counted((*cells).into(), "cell"));
    }
    text
}
