use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use giljabi::BakeKind;
use giljabi_formats::{MapFile, save_map};
use serde::Serialize;

use super::Verdict;
use crate::baking;
use crate::files::{OutputFile, Outputs};
use crate::options::{MapSource, Rules};
use crate::output::{Output, bold};

/// Build an index that makes searches much faster, and save it with the map. Any command accepts that file as MAP
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi bake maps/caves.txt -o caves.giljabi
  giljabi bench maps/caves.scen --map caves.giljabi")]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapSource,

    /// The file to write. If the command fails, an older file stays as it was
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// The most memory that the index may use, such as 8000000, 32MB or 1GiB. If the fastest index does not fit, a
    /// smaller one is built [default: 64 MiB plus 18 bytes for each cell]
    #[arg(long, value_name = "BYTES", value_parser = size)]
    memory_limit: Option<u64>,

    /// Also record which corners can see each other. This makes --algo any-angle faster
    #[arg(long)]
    any_angle: bool,

    #[command(flatten)]
    rules: Rules,
}

fn size(text: &str) -> Result<u64, &'static str> {
    text.trim().parse().map(|ByteSize(bytes)| bytes).or(Err("a size is written as 8000000, 32MB or 1GiB"))
}

#[derive(Serialize)]
struct Report {
    kind: &'static str,
    landmarks: Option<u8>,
    any_angle: bool,
    bytes: u64,
    file_bytes: u64,
    seconds: f64,
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    ensure!(args.output.as_os_str() != "-", "a baked map cannot go to standard output; name a file with -o");
    let target = OutputFile::new("-o", &args.output);
    let file = args.read_map(&Outputs::check([Some(target)])?)?;
    let name = file.name().to_owned();
    let mut map = args.rules.build(file)?;
    let (bake, time) = baking::bake(&mut map, args.any_angle, args.memory_limit).context(name)?;
    let landmarks = if let BakeKind::Landmarks(count) = bake.kind() { Some(count) } else { None };
    let report = Report {
        kind: if landmarks.is_some() { "landmarks" } else { "hub_labels" },
        landmarks,
        any_angle: bake.has_any_angle(),
        bytes: bake.memory_bytes() as u64,
        file_bytes: target.save(|path| save_map(path, &map))?,
        seconds: time.as_secs_f64(),
    };
    output.print(&report, || args.summary(&report, bake.kind()))?;
    Ok(Verdict::Yes)
}

impl Args {
    /// A saved map may be baked onto itself, because the new file holds the whole map again. Any other may not.
    fn read_map(&self, outputs: &Outputs<'_>) -> Result<MapFile> {
        let file = self.map.read(&Outputs::default())?;
        if file.saved().is_none() {
            outputs.protect_as("map", self.map.path())?;
        }
        file.linked_files().iter().try_for_each(|linked| outputs.protect(linked))?;
        Ok(file)
    }

    fn summary(&self, report: &Report, kind: BakeKind) -> String {
        let (index, sightlines) =
            (bold(kind), if report.any_angle { " and any-angle sightlines" } else { "" });
        let why = match report.landmarks {
            Some(_) => {
                "Hub labels are faster, but need even costs, diagonals of sqrt2, more memory, and no hexagons,\n\
                 floors, edges, links or wrap.\n"
            }
            None => "",
        };
        format!(
            "Baked {index}{sightlines} in {:.2} s, which take {} of memory.\n{why}Wrote {} ({}).\n",
            report.seconds,
            ByteSize(report.bytes),
            self.output.display(),
            ByteSize(report.file_bytes)
        )
    }
}
