//! Runs `cases.txt`, whose format the README describes. With `--write`, it stores the answers in that file.

mod arguments;
mod maps;
mod searches;
mod senses;
mod units;

use std::process::ExitCode;
use std::{env, fs, io};

use giljabi::sense::{Fog, Sight};
use giljabi::{Map, Overlay, Path, Result, crowd, traffic};

use crate::arguments::Arguments;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/cases.txt");

/// What the commands have made so far.
struct Game {
    map: Map,
    overlay: Overlay,
    sight: Sight,
    path: Option<Path>,
    fog: Fog,
    crowd: crowd::Crowd,
    crowd_units: Vec<crowd::UnitId>,
    traffic: traffic::Traffic,
    traffic_units: Vec<traffic::UnitId>,
}

impl Game {
    fn new() -> Result<Self> {
        let map = Map::new(1, 1)?;
        Ok(Self {
            overlay: Overlay::new(),
            sight: Sight::new(),
            path: None,
            fog: Fog::new(&map),
            crowd: crowd::Crowd::new(&map, 1.0)?,
            crowd_units: Vec::new(),
            traffic: traffic::Traffic::turn_based(&map),
            traffic_units: Vec::new(),
            map,
        })
    }

    fn answer(&mut self, question: &str) -> String {
        let (command, rest) = question.split_once(' ').unwrap_or((question, ""));
        let args = Arguments::new(rest);
        let answer = match command {
            "overlay" | "path" | "valid" | "range" | "field" | "angle" => self.search(command, &args),
            "sight" | "sees" | "view" | "fog" | "look" | "reveal" | "fog-tick" | "fog-reload"
            | "visibility" => self.sense(command, &args),
            _ if command.starts_with("crowd") => self.command_crowd(command, &args),
            _ if command.starts_with("traffic") => self.command_traffic(command, &args),
            _ => self.command_map(command, &args),
        };
        answer.unwrap_or_else(|error| format!("error {}", error.code().name()))
    }
}

fn ok<T>(_: T) -> String {
    "ok".into()
}

fn truth(value: bool) -> String {
    u8::from(value).to_string()
}

fn or_none(value: Option<impl ToString>) -> String {
    value.map_or("none".into(), |value| value.to_string())
}

fn place_words(place: giljabi::Place) -> String {
    format!("{} {} {}", place.cell.x, place.cell.y, place.floor)
}

fn main() -> io::Result<ExitCode> {
    let mut game = Game::new().map_err(io::Error::other)?;
    let (mut answered, mut count, mut wrong) = (String::new(), 0, 0);
    for (number, line) in (1..).zip(fs::read_to_string(FILE)?.lines()) {
        if line.is_empty() || line.starts_with('#') {
            answered += &format!("{line}\n");
            continue;
        }
        let (question, expected) = line.split_once(" => ").unwrap_or((line, ""));
        let answer = game.answer(question);
        if answer != expected {
            println!("line {number}: expected `{expected}`, but got `{answer}`");
            wrong += 1;
        }
        answered += &format!("{question} => {answer}\n");
        count += 1;
    }
    println!("{} of {count} answers agree", count - wrong);
    if env::args().any(|argument| argument == "--write") {
        fs::write(FILE, answered)?;
    } else if wrong > 0 {
        println!("If the new answers are right, run `cargo run -p giljabi-cases -- --write`.");
        return Ok(ExitCode::FAILURE);
    }
    Ok(ExitCode::SUCCESS)
}
