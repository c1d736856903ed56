use std::collections::BTreeMap;

use anyhow::{Context, Result};
use giljabi::{AreaSummary, ClassId, Place};
use giljabi_draw::{Picture, Scene};
use serde::Serialize;

use super::Verdict;
use crate::coordinates::Coordinates;
use crate::draw::{self, Draw};
use crate::files::Outputs;
use crate::options::{MapSource, Rules};
use crate::output::{Output, bold, counted, drawing};

/// Show a map's size, floors, edges, regions, obstacles and named places
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi info maps/keep.txt
  giljabi info maps/keep.txt --size 2 --json
  giljabi info maps/caves.txt --corners --draw caves.svg")]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapSource,

    /// Also draw the corners at which shortest paths turn, and the lines that join those corners
    #[arg(long, requires = "draw")]
    corners: bool,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    draw: Draw,
}

#[derive(Serialize)]
struct Report {
    width: u32,
    height: u32,
    floors: u16,
    origin: Coordinates,
    moves: &'static str,
    diagonal: &'static str,
    links: usize,
    edges: usize,
    open: u64,
    regions: usize,
    region_list: Vec<Area>,
    obstacles: Vec<Area>,
    places: BTreeMap<String, Vec<Coordinates>>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Area {
    cells: u32,
    borders: u8,
    first: Coordinates,
}

fn areas(summaries: Vec<AreaSummary>, floors: u16) -> Vec<Area> {
    let area = |summary: AreaSummary| Area {
        cells: summary.cell_count(),
        borders: summary.borders().bits(),
        first: Coordinates::of(Place::new(summary.first_cell(), summary.floor()), floors),
    };
    summaries.into_iter().map(area).collect()
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let outputs = Outputs::check([args.draw.output()?])?;
    let file = args.map.read(&outputs)?;
    let (name, notes) = (file.name().to_owned(), file.notes().to_vec());
    let map = args.rules.build(file)?;
    let regions = areas(map.regions(ClassId::DEFAULT)?, map.floors());
    let cells = |name| map.places(name).iter().map(|place| Coordinates::of(place, map.floors())).collect();
    let report = Report {
        width: map.width(),
        height: map.height(),
        floors: map.floors(),
        origin: Coordinates::of(map.origin(), map.floors()),
        moves: Rules::moves_name(&map),
        diagonal: Rules::diagonal_name(&map),
        links: map.links().len(),
        edges: map.edges().count(),
        open: regions.iter().map(|region| u64::from(region.cells)).sum(),
        regions: regions.len(),
        region_list: regions,
        obstacles: areas(map.obstacles(ClassId::DEFAULT)?, map.floors()),
        places: map.place_names().map(|name| (name.to_owned(), cells(name))).collect(),
        notes,
    };
    let graph = args.corners.then(|| map.corner_graph(ClassId::DEFAULT)).transpose().context(name.clone())?;
    args.draw.still(|| {
        let scene = graph.iter().fold(Scene::new(&map).areas(), |scene, graph| scene.corner_graph(graph));
        let counts = [(report.regions, "region"), (report.obstacles.len(), "obstacle")].into_iter();
        let counts = counts.chain(graph.as_ref().map(|graph| (graph.len(), "corner")));
        let counts: Vec<_> = counts.map(|(count, noun)| counted(count as u64, noun)).collect();
        let Report { width, height, moves, .. } = report;
        let caption = format!("{width}×{height} cells, moves {moves}: {}.", counts.join(", "));
        Picture::new(draw::title("info", &name), scene).caption(caption)
    })?;
    output.print(&report, || format!("{}\n{}", drawing(&Scene::new(&map)), summary(&report)))?;
    Ok(Verdict::Yes)
}

fn summary(report: &Report) -> String {
    let Report { width, height, floors, moves, diagonal, links, edges, open, .. } = *report;
    let percent = 100.0 * open as f64 / (f64::from(width) * f64::from(height) * f64::from(floors));
    let floors = if floors > 1 { format!(" on each of {} floors", bold(floors)) } else { String::new() };
    let diagonal = if diagonal == "1" { ", diagonals cost 1" } else { "" };
    let fixtures =
        [(links, "one-way link"), (edges, "one-way edge")].into_iter().filter(|&(count, _)| count > 0);
    let fixtures: String = fixtures.map(|(count, noun)| bold(counted(count as u64, noun)) + "\n").collect();
    format!(
        "{} cells{floors}, {open} open ({percent:.0}%), moves {moves}{diagonal}\n{fixtures}{}{}{}",
        bold(format!("{width}x{height}")),
        largest(&report.region_list, "region"),
        largest(&report.obstacles, "obstacle"),
        places(&report.places)
    )
}

fn places(places: &BTreeMap<String, Vec<Coordinates>>) -> String {
    const SHOWN: usize = 20;
    if places.is_empty() {
        return String::new();
    }
    let mut text = bold(counted(places.len() as u64, "name")) + " for places";
    text += if places.len() > SHOWN { ", which --json lists in full:\n" } else { "\n" };
    for (name, cells) in places.iter().take(SHOWN) {
        let others = if cells.len() > 1 { format!(" and {} more", cells.len() - 1) } else { String::new() };
        text += &format!("  {name:?} at {}{others}\n", cells[0]);
    }
    text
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
