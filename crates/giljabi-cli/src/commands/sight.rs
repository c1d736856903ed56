use anyhow::{Context, Result};
use giljabi::Cell;
use giljabi::sense::{Cone, Sight};
use giljabi_draw::{Picture, Scene, Shade};
use serde::Serialize;

use super::Verdict;
use crate::coordinates::Coordinates;
use crate::draw::{self, Draw};
use crate::ends;
use crate::files::Outputs;
use crate::options::{MapSource, Rules};
use crate::output::{Output, bold, counted, drawing};

/// Show every cell that can be seen from a given cell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi sight maps/caves.txt
  giljabi sight maps/caves.txt --facing 1,0 --angle 120 --close-gaps
  giljabi sight maps/marsh.txt --from 17,5 --radius 4 --moves hex-odd-r --json")]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapSource,

    /// Where the viewer stands: a cell, or the name of a place [default: the map's S]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<ends::End>,

    /// How far the viewer sees, in cells. With 1, it sees the cells next to it [default: only walls limit the view]
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    radius: Option<u32>,

    /// See only a cone in this direction. Give the offset of a cell that lies straight ahead: 1,0 is east, and 0,1 is south
    #[arg(long, value_name = "DX,DY", value_parser = offset, allow_hyphen_values = true)]
    facing: Option<Cell>,

    /// The whole width of the cone, from 0 to 360
    #[arg(
        long,
        value_name = "DEGREES",
        default_value_t = 90.0,
        requires = "facing",
        allow_negative_numbers = true
    )]
    angle: f32,

    /// Do not see between two walls that touch only at a corner
    #[arg(long)]
    close_gaps: bool,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    draw: Draw,
}

fn offset(text: &str) -> Result<Cell, &'static str> {
    match text.parse() {
        Ok(Coordinates { cell, floor: None }) if cell != Cell::default() => Ok(cell),
        _ => Err("a direction is two whole numbers that are not both 0, such as 1,0 for east"),
    }
}

#[derive(Serialize)]
struct Report {
    cells: Vec<Coordinates>,
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let outputs = Outputs::check([args.draw.output()?])?;
    let file = args.map.read(&outputs)?;
    let (name, from) = (file.name().to_owned(), ends::start(args.from.as_ref(), &file)?);
    let map = args.rules.build(file)?;
    let mut sight = if args.close_gaps { Sight::new().close_gaps() } else { Sight::new() };
    let cone = args.facing.map_or(args.radius.into(), |facing| Cone::new(args.radius, facing, args.angle));
    let seen = sight.view(&map, from, cone).context(name.clone())?;
    let mut report = Report { cells: seen.iter().map(|&cell| Coordinates { cell, ..from }).collect() };
    report.cells.sort_unstable_by_key(|cell| cell.reading_order());
    args.draw.still(|| {
        let scene =
            Scene::new(&map).shade_where(Shade::Unseen, |_| true).shade(Shade::InSight, &report.cells);
        let caption = format!("{} in sight of {from}.", counted(report.cells.len() as u64, "cell"));
        Picture::new(draw::title("sight", &name), scene.start(from)).caption(caption)
    })?;
    output.print(&report, || {
        let is_wall =
            |cell: &&Coordinates| map.terrain(*cell).is_some_and(|terrain| sight.is_opaque(terrain));
        let (walls, ground): (Vec<&Coordinates>, _) = report.cells.iter().partition(is_wall);
        format!(
            "{}\n{} in sight of {from}, with {} among them.\n",
            drawing(&Scene::new(&map).explored(ground).start(from)),
            bold(counted(report.cells.len() as u64, "cell")),
            counted(walls.len() as u64, "wall"),
        )
    })?;
    Ok(Verdict::Yes)
}
