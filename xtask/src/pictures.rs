//! The pictures in `docs/pictures`, each of which is one run of the command line.

use std::fs;
use std::process::Stdio;

use anyhow::{Result, ensure};

use crate::{cargo, root, run_to};

const FOLDER: &str = "docs/pictures";

/// Every clone carries them, in every version.
const MOST_BYTES: u64 = 300_000;

/// A file's name, the exit code of its command, and the command.
const PICTURES: &[(&str, i32, &str)] = &[
    ("race.gif", 0, "compare maps/grotto.txt --algo dijkstra,astar,jump --draw-width 890"),
    ("textbook.png", 0, "path maps/yard.txt --algo astar"),
    (
        "compare.png",
        0,
        "compare maps/grotto.txt --algo bidirectional,astar,jump,greedy,wall,any-angle --draw-width 890",
    ),
    ("blocks.png", 0, "compare maps/valley.txt --algo astar,blocks --draw-width 890"),
    ("any-angle.png", 0, "path maps/caves.txt --algo any-angle --draw-width 900"),
    ("range.png", 0, "range maps/marsh.txt --from 17,5 --within 9 --moves hex-odd-r --draw-width 980"),
    ("field.png", 0, "field maps/marsh.txt --draw-width 880"),
    ("floors.png", 0, "path maps/tower.txt --per-turn 6 --draw-width 890"),
    ("regions.png", 0, "info maps/grotto.txt --draw-width 590"),
    ("corners.png", 0, "info maps/caves.txt --corners --draw-width 900"),
    ("gap.png", 1, "path maps/court.tmj --walls Walls --size 3 --from 2,11 --to 13,1 --draw-width 760"),
    ("sight.png", 0, "sight maps/grotto.txt --from 28,27 --radius 18 --draw-width 590"),
    ("explore.png", 0, "explore maps/grotto.txt --sight 6 --draw-width 640"),
    ("mouse.png", 0, "mouse maps/mouse.txt --draw-width 560"),
    ("march.png", 0, "march maps/caves.txt --units 60 --counter 60 --ticks 390 --draw-width 900"),
    ("skirmish.png", 0, "skirmish --units 400 --seed 7 --ticks 420 --draw-width 760"),
    ("traffic.gif", 0, "traffic maps/depot.scen --moves 4 --draw-width 600"),
    ("queens.gif", 0, "queens 6 --draw-width 360"),
];

pub(crate) fn run() -> Result<()> {
    fs::create_dir_all(root().join(FOLDER))?;
    for &(name, code, arguments) in PICTURES {
        let (file, mut command) = (format!("{FOLDER}/{name}"), cargo());
        command.args(["run", "--quiet", "--package", "giljabi-cli", "--"]).args(arguments.split(' '));
        run_to(code, command.args(["--draw", &file]).stdout(Stdio::null()))?;
        let bytes = root().join(&file).metadata()?.len();
        ensure!(bytes <= MOST_BYTES, "{file} has {bytes} bytes, and the limit is {MOST_BYTES}");
        println!("{bytes:>7} {file}");
    }
    Ok(())
}
