use anyhow::{Context, Result};
use giljabi::Cell;
use giljabi::sense::Sight;
use giljabi_draw::{Picture, Scene, Shade};
use serde::Serialize;

use super::Verdict;
use crate::draw::{self, Draw};
use crate::ends;
use crate::files::Outputs;
use crate::options::{self, MapSource, Rules};
use crate::output::{Output, bold, counted, drawing};

/// Show every cell that can be seen from a given cell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi sight maps/caves.txt
  giljabi sight maps/marsh.txt --from 17,5 --radius 4 --moves hex-odd-r --json")]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapSource,

    /// Where the viewer stands [default: the map's S]
    #[arg(long, value_name = "X,Y", value_parser = options::cell, allow_hyphen_values = true)]
    from: Option<Cell>,

    /// How far the viewer sees, in cells. With 1, it sees the cells next to it [default: only walls limit the view]
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    radius: Option<u32>,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    draw: Draw,
}

#[derive(Serialize)]
struct Report {
    cells: Vec<Cell>,
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let outputs = Outputs::check([args.draw.output()?])?;
    let file = args.map.read(&outputs)?;
    let (name, from) = (file.name().to_owned(), ends::start(args.from, &file)?);
    let (map, mut sight) = (args.rules.build(file)?, Sight::new());
    let mut report = Report { cells: sight.view(&map, from, args.radius).context(name.clone())?.to_vec() };
    report.cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    args.draw.still(|| {
        let scene =
            Scene::new(&map).shade_where(Shade::Unseen, |_| true).shade(Shade::InSight, &report.cells);
        let caption = format!("{} in sight of {from}.", counted(report.cells.len() as u64, "cell"));
        Picture::new(draw::title("sight", &name), scene.start(from)).caption(caption)
    })?;
    output.print(&report, || {
        let is_wall = |cell: &&Cell| map.terrain(*cell).is_some_and(|terrain| sight.is_opaque(terrain));
        let (walls, ground): (Vec<&Cell>, _) = report.cells.iter().partition(is_wall);
        format!(
            "{}\n{} in sight of {from}, with {} among them.\n",
            drawing(&Scene::new(&map).explored(ground).start(from)),
            bold(counted(report.cells.len() as u64, "cell")),
            counted(walls.len() as u64, "wall"),
        )
    })?;
    Ok(Verdict::Yes)
}
