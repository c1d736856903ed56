//! An outside program as a contender, over the line protocol that the README describes.

use std::fmt::Write as _;
use std::io::{BufRead, BufReader, Write as _};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use giljabi::{Terrain, Tiles};

use crate::race::{Contender, Pass};
use crate::workload::Trip;

/// The `NAME=COMMAND` of an `--external` flag.
#[derive(Clone)]
pub(crate) struct External {
    pub(crate) name: String,
    program: String,
    arguments: Vec<String>,
}

impl FromStr for External {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, command) = text.split_once('=').context("expected NAME=COMMAND")?;
        let mut words = shlex::split(command).context("the command has an unclosed quote")?.into_iter();
        let program = words.next().context("the command is empty")?;
        Ok(Self { name: name.to_owned(), program, arguments: words.collect() })
    }
}

impl External {
    /// Starts the program and waits until it has loaded the map and finished any preprocessing.
    pub(crate) fn contender(&self, tiles: &Tiles, trips: &[Trip], rounds: u32) -> Result<Contender<'static>> {
        let mut process = Process::start(self, &describe(tiles, trips))
            .with_context(|| format!("cannot start {} ({})", self.name, self.program))?;
        Ok(Contender::new(&self.name, rounds, move || parse_pass(&process.ask("run\n")?)))
    }
}

struct Process {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Process {
    fn start(external: &External, workload: &str) -> Result<Self> {
        let mut child = Command::new(&external.program)
            .args(&external.arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let input = child.stdin.take().expect("stdin is piped");
        let output = BufReader::new(child.stdout.take().expect("stdout is piped"));
        let mut process = Self { child, input, output };
        let reply = process.ask(workload)?;
        ensure!(reply.trim() == "ready", "expected \"ready\", not {:?}", reply.trim());
        Ok(process)
    }

    fn ask(&mut self, request: &str) -> Result<String> {
        self.input.write_all(request.as_bytes()).context("the program stopped reading")?;
        let mut reply = String::new();
        if self.output.read_line(&mut reply)? == 0 {
            bail!("the program ended with no reply");
        }
        Ok(reply)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A program left running would disturb the timings of the next map.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn describe(tiles: &Tiles, trips: &[Trip]) -> String {
    let mut text = format!("{} {} {}\n", tiles.width(), tiles.height(), trips.len());
    for row in tiles.as_slice().chunks(tiles.width() as usize) {
        text.extend(row.iter().map(|&terrain| match terrain {
            Terrain::WALL => '@',
            Terrain::OPEN => '.',
            _ => char::from_digit(terrain.id().into(), 10).expect("no benchmark map costs more than 9"),
        }));
        text.push('\n');
    }
    for (start, goal) in trips {
        writeln!(text, "{} {} {} {}", start.x, start.y, goal.x, goal.y).expect("a String takes any text");
    }
    text
}

fn parse_pass(reply: &str) -> Result<Pass> {
    let mut words = reply.split_whitespace();
    let nanos = words.next().unwrap_or_default();
    let nanos = nanos.parse().with_context(|| format!("{nanos:?} is not a count of nanoseconds"))?;
    let lengths = words.map(|word| word.parse().with_context(|| format!("{word:?} is not a length")));
    Ok(Pass { time: Duration::from_nanos(nanos), lengths: lengths.collect::<Result<_>>()? })
}

#[cfg(test)]
mod tests {
    use giljabi::Cell;

    use super::*;

    #[test]
    fn the_messages_are_those_of_the_readme() {
        let trips = [(Cell::new(0, 0), Cell::new(2, 0)), (Cell::new(0, 1), Cell::new(2, 1))];
        assert_eq!(describe(&".#.\n...".parse().unwrap(), &trips), "3 2 2\n.@.\n...\n0 0 2 0\n0 1 2 1\n");
        assert_eq!(describe(&"2.9".parse().unwrap(), &[]), "3 1 0\n2.9\n");
        let pass = parse_pass("1250 4 2\r\n").unwrap();
        assert_eq!((pass.time.as_nanos(), pass.lengths), (1250, vec![4.0, 2.0]));
        assert!(parse_pass("\n").is_err());
        assert!(parse_pass("1250 four").is_err());
    }

    #[test]
    fn a_command_keeps_its_quoted_words_and_equals_signs() {
        let external: External = "jps 2='my folder/driver' --pool=grid".parse().unwrap();
        assert_eq!((&*external.name, &*external.program), ("jps 2", "my folder/driver"));
        assert_eq!(external.arguments, ["--pool=grid"]);
        for bad in ["driver", "name=", "name='driver"] {
            assert!(bad.parse::<External>().is_err(), "{bad}");
        }
    }
}
