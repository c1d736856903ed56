//! `mouse --mms` as a child process of a stand-in for the mms simulator, which follows its documented protocol.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader, Write};

use crate::{Folder, Run, on_map};

const MAZE: &str = include_str!("../../../../maps/mouse.txt");
const SIDE: i32 = 12;
/// North, east, south and west.
const WAYS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

type Xy = (i32, i32);

/// Looks at the drawing, as mms does: the middle character of the side.
fn has_wall((x, y): Xy, way: usize) -> bool {
    let (row, column) = (2 * (SIDE - y) - 1 - WAYS[way].1, 4 * x + 2 + 2 * WAYS[way].0);
    MAZE.lines().nth(row as usize).unwrap().as_bytes()[column as usize] != b' '
}

fn is_goal((x, y): Xy) -> bool {
    [x, y].iter().all(|place| ((SIDE - 1) / 2..=SIDE / 2).contains(place))
}

#[derive(Default)]
struct StandIn {
    cell: Xy,
    way: usize,
    moves: u64,
    /// Since it was last on the start.
    run: u64,
    /// The length of each of those moves, and the turns between them.
    straights: Vec<u64>,
    turns: u64,
    crashes: u64,
    resets: u64,
    moves_at_reset: u64,
    walls: BTreeSet<(Xy, usize)>,
    texts: BTreeMap<Xy, String>,
    colours: BTreeMap<Xy, String>,
    /// The user presses Reset after this many moves.
    reset_at: Option<u64>,
    /// The user closes the simulator after this many moves.
    close_at: Option<u64>,
    /// The front sensor never sees a wall.
    is_blind: bool,
}

impl StandIn {
    fn reply(&mut self, command: &str) -> Option<String> {
        if let Some(cells) = command.strip_prefix("moveForward ") {
            let (cells, before) = (cells.parse().unwrap(), self.straights.len());
            let has_crashed = (0..cells).any(|_| self.reply("moveForward").unwrap() == "crash");
            self.straights.splice(before.., [cells]);
            return Some(if has_crashed { "crash" } else { "ack" }.to_owned());
        }
        self.turns += u64::from(command.starts_with("turn") && self.run > 0);
        let wall = |turn: usize| has_wall(self.cell, (self.way + turn) % 4);
        let reply = match command {
            "mazeWidth" | "mazeHeight" => SIDE.to_string(),
            "wallFront" => (wall(0) && !self.is_blind).to_string(),
            "wallRight" => wall(1).to_string(),
            "wallLeft" => wall(3).to_string(),
            "wasReset" => self.reset_at.is_some_and(|moves| self.moves >= moves).to_string(),
            "moveForward" if wall(0) => {
                self.crashes += 1;
                "crash".to_owned()
            }
            "moveForward" | "turnRight" | "turnLeft" | "ackReset" => {
                self.obey(command);
                "ack".to_owned()
            }
            _ => {
                self.display(command);
                return None;
            }
        };
        Some(reply)
    }

    fn obey(&mut self, command: &str) {
        match command {
            "turnRight" => self.way = (self.way + 1) % 4,
            "turnLeft" => self.way = (self.way + 3) % 4,
            "moveForward" => {
                self.cell = (self.cell.0 + WAYS[self.way].0, self.cell.1 + WAYS[self.way].1);
                self.moves += 1;
                self.run = if self.cell == (0, 0) { 0 } else { self.run + 1 };
                self.straights.push(1);
                if self.run == 0 {
                    (self.straights, self.turns) = (Vec::new(), 0);
                }
            }
            _ => {
                self.reset_at.take().expect("Reset was not pressed");
                self.moves_at_reset = self.moves;
                (self.cell, self.way, self.run, self.resets) = ((0, 0), 0, 0, self.resets + 1);
            }
        }
    }

    fn display(&mut self, command: &str) {
        let words: Vec<_> = command.split(' ').collect();
        let cell = (words[1].parse().unwrap(), words[2].parse().unwrap());
        match (words[0], &words[3..]) {
            ("setWall", [side]) => _ = self.walls.insert((cell, "nesw".find(side).unwrap())),
            ("setText", [text]) if text.len() <= 10 => _ = self.texts.insert(cell, (*text).to_owned()),
            ("clearText", []) => _ = self.texts.remove(&cell),
            ("setColor", [colour]) if "kbacgorwyBCAGRY".contains(colour) => {
                self.colours.insert(cell, (*colour).to_owned());
            }
            _ => panic!("mms does not know {command:?}"),
        }
    }

    fn host(&mut self, strategy: &str) -> Run {
        let folder = Folder::with(&[]);
        let mut child = folder.spawn(&format!("mouse --mms --strategy {strategy}"));
        let mut replies = child.stdin.take();
        for command in BufReader::new(child.stdout.take().unwrap()).lines() {
            if self.close_at == Some(self.moves) {
                replies = None;
            }
            if let Some(replies) = &mut replies
                && let Some(reply) = self.reply(&command.unwrap())
            {
                writeln!(replies, "{reply}").unwrap();
            }
        }
        let output = child.wait_with_output().unwrap();
        Run {
            code: output.status.code().unwrap(),
            out: String::new(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

/// The search moves and run moves with no simulator.
fn alone(strategy: &str) -> [u64; 2] {
    let report = on_map(MAZE, &format!("mouse - --json --strategy {strategy}")).json();
    ["search_moves", "run_moves"].map(|field| report[field].as_u64().unwrap_or(0))
}

#[test]
fn every_strategy_walks_as_it_does_alone() {
    for strategy in ["left", "right", "dfs", "bfs", "full", "flood", "turns"] {
        let (mut mms, [search, run]) = (StandIn::default(), alone(strategy));
        mms.host(strategy).exits(if run > 0 { 0 } else { 1 });
        assert_eq!((mms.moves, mms.crashes, is_goal(mms.cell)), (search + run, 0, run > 0), "{strategy}");
    }
}

#[test]
fn the_speed_run_drives_each_straight_in_one_move() {
    let mut mms = StandIn::default();
    mms.host("full").exits(0);
    assert_eq!((mms.straights.len() as u64, mms.straights.iter().sum::<u64>()), (mms.turns + 1, mms.run));
    assert!(mms.straights.iter().any(|&cells| cells > 2));
}

#[test]
fn the_window_shows_its_walls_distances_and_run() {
    let mut mms = StandIn::default();
    mms.host("full").exits(0);
    let sides = (0..SIDE * SIDE * 4).map(|index| ((index / 4 % SIDE, index / 4 / SIDE), index as usize % 4));
    assert_eq!(mms.walls, sides.filter(|&(cell, way)| has_wall(cell, way)).collect());
    let distance = |cell: Xy| mms.texts[&cell].parse::<u64>().unwrap();
    for &cell in mms.texts.keys() {
        let beside = (0..4)
            .filter(|&way| !has_wall(cell, way))
            .map(|way| (cell.0 + WAYS[way].0, cell.1 + WAYS[way].1));
        assert_eq!(distance(cell), if is_goal(cell) { 0 } else { beside.map(distance).min().unwrap() + 1 });
    }
    assert_eq!(distance((0, 0)), mms.run);
    assert_eq!(mms.colours.values().filter(|&colour| colour == "c").count() as u64, mms.run - 1);
}

#[test]
fn a_reset_at_any_stage_is_acknowledged_and_the_run_is_still_shortest() {
    let [search, run] = alone("flood");
    for moves in [0, 7, search - 3, search + 3, search + run] {
        let mut mms = StandIn { reset_at: Some(moves), ..StandIn::default() };
        mms.host("flood").exits(0);
        assert_eq!((mms.resets, mms.crashes, mms.run, is_goal(mms.cell)), (1, 0, run, true), "after {moves}");
        if moves >= search {
            assert_eq!(mms.moves, mms.moves_at_reset + run, "it searched again");
        }
    }
}

#[test]
fn a_crash_teaches_it_a_wall() {
    let mut mms = StandIn { is_blind: true, ..StandIn::default() };
    let said = mms.host("flood").exits(0).err;
    assert!(mms.crashes > 0 && said.matches("crashed").count() as u64 == mms.crashes, "{said}");
    assert_eq!((mms.run, is_goal(mms.cell)), (alone("flood")[1], true));
}

#[test]
fn the_end_of_input_ends_it() {
    for moves in [0, 9] {
        let mut mms = StandIn { close_at: Some(moves), ..StandIn::default() };
        assert!(mms.host("flood").exits(0).err.contains("closed"));
    }
}

#[test]
fn replies_may_end_in_crlf_and_a_wrong_one_is_named() {
    on_map("1\r\n1\r\n\r\nfalse\r\n", "mouse --mms").exits(0);
    for (replies, cause) in [
        ("wide\n", r#"reply to mazeWidth is "wide", not a whole number"#),
        ("0\n16\n", "not 0x16"),
        ("16\n16\nmaybe\n", r#"reply to wasReset is "maybe", not true or false"#),
        (&"9".repeat(1000), "reply to mazeWidth"),
    ] {
        let run = on_map(replies, "mouse --mms").exits(2);
        assert!(run.err.contains(cause), "{run:?}");
    }
}
