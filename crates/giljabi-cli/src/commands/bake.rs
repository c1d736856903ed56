use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use giljabi::BakeKind;
use giljabi_formats::{MapFile, check_save_path, save_map};
use serde::Serialize;

use super::Verdict;
use crate::baking;
use crate::options::{MapSource, Rules};
use crate::output::{Output, bold, note};

/// Index a map for far faster paths, and write a file that serves as MAP in any command
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi bake maps/caves.txt -o caves.giljabi
  giljabi bench maps/caves.scen --map caves.giljabi")]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapSource,

    /// The file to write; it appears whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// The most memory for the bake, such as 8000000, 32MB or 1GiB; a lighter index is chosen if need be
    /// [default: 64 MiB and 18 bytes a cell]
    #[arg(long, value_name = "BYTES", value_parser = size)]
    memory_limit: Option<u64>,

    /// Also index which corners see each other, for --algo any-angle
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
    check_save_path(&args.output)?;
    let file = args.map.read()?;
    ensure!(!args.would_lose(&file), "the output would replace the map {}; name another file", file.name());
    let (name, is_marked) = (file.name().to_owned(), file.start() != Ok(None) || !file.goals().is_empty());
    let mut map = args.rules.build(file)?;
    let (bake, time) = baking::bake(&mut map, args.any_angle, args.memory_limit).context(name)?;
    let landmarks = if let BakeKind::Landmarks(count) = bake.kind() { Some(count) } else { None };
    let report = Report {
        kind: if landmarks.is_some() { "landmarks" } else { "hub_labels" },
        landmarks,
        any_angle: bake.has_any_angle(),
        bytes: bake.memory_bytes() as u64,
        file_bytes: save_map(&args.output, &map)?,
        seconds: time.as_secs_f64(),
    };
    if is_marked {
        note("a baked map has no S or G, so give --from and --to with it");
    }
    output.print(&report, || args.summary(&report, bake.kind()))?;
    Ok(Verdict::Yes)
}

impl Args {
    /// Only a saved map can be had back from the file that replaces it.
    fn would_lose(&self, file: &MapFile) -> bool {
        let [input, output] = [self.map.path(), &self.output].map(|path| path.canonicalize().ok());
        file.saved().is_none() && input.is_some() && input == output
    }

    fn summary(&self, report: &Report, kind: BakeKind) -> String {
        let (index, sightlines) =
            (bold(kind), if report.any_angle { " and any-angle sightlines" } else { "" });
        let why = match report.landmarks {
            Some(_) => {
                "Hub labels are faster, but need even costs, no hexagons, links or wrap, and more memory.\n"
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
