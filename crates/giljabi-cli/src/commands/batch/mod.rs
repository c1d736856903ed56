mod edit;
mod input;
mod request;
mod values;

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use anyhow::{Context, Result, bail, ensure};
use giljabi::Map;
use serde::Serialize;

use super::Verdict;
use crate::answer::Answer;
use crate::baking;
use crate::files::Outputs;
use crate::options::{At, Constraints, MapSource, Rules, Search, Slicing, thread_count};
use crate::output::{CANNOT_WRITE, counted, write_json_line};
use crate::progress::Progress;
use crate::question::{Finders, Goals, Question};
use crate::workers::{Workers, cores};
use input::{Input, Line};
use request::{PathRequest, Request};
use values::To;

/// Read queries and edits from standard input, one JSON object on each line, and answer them
///
/// Each answer is one line, and the answers come in the order of the requests. They are flushed whenever no more
/// input is waiting, so a program in any language can run this command as a child process.
///
/// A bad line gets an error as its answer and changes nothing. The command continues, and exits with code 2 at the
/// end. Blank lines are skipped. A line may be up to 16 MiB long.
#[derive(clap::Args)]
#[command(mut_arg("path", |map| map.help("The map file: text, Moving AI, Tiled, LDtk, PNG, CSV or baked")), after_help = r###"Lines:
  {"from": [1,1], "to": [57,12], "nearest": false}   gets the same answer as `path --json`
  {"at": [4,2], "rows": ["..#", "#.9"]}              writes these text-map rows at that cell
  {"link": [[1,1], [57,12]], "cost": 3}              adds a one-way link; a cost of null removes it
  {"edge": [[1,1], [2,1]], "cost": 3}                that step costs 3 more; null closes it, 0 clears it

A query may also have:
  "to": [[57,12], [30,13]]                           the cheapest goal; goal_index says which it is
  "via": [[30,13]], "avoid": [[4,2]]                 as --via and --avoid in `path`
  "max_cost": 40                                     answers too_far if every path costs more
  "extra": [[4,2,10]]                                entering 4,2 costs 10 more, in this query alone
  "per_turn": 6                                      as --per-turn; the answer has turn_ends

On a map with floors, each cell is [x,y,z].

Example:
  echo '{"from": [1,1], "to": [57,12]}' | giljabi batch maps/keep.txt"###)]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapSource,

    /// Share the queries among N threads. The output is the same for any N [default: one thread for each core]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    search: Search,

    #[command(flatten)]
    slicing: Slicing,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "snake_case")]
enum Reply {
    Edited,
    Error { message: String },
}

pub(crate) fn run(args: &Args) -> Result<Verdict> {
    ensure!(
        !args.map.is_standard_input(),
        "batch reads its queries from standard input, so MAP must be a file"
    );
    args.search.check()?;
    let mut session = Session::new(args)?;
    let mut input = Input::new(io::stdin().lock());
    for number in 1.. {
        // This also happens at the end of each bufferful, which bounds the bytes of the queries that are held back.
        if input.may_wait() {
            session.flush()?;
        }
        match input.next().context("cannot read standard input")? {
            None => break,
            Some(Line::Text([])) => {}
            Some(line) => session.accept(number, Request::parse(line))?,
        }
    }
    session.flush()?;
    if let Some(first) = session.first_error {
        bail!("standard input: {first} ({} in all)", counted(session.bad_lines, "bad line"));
    }
    Ok(Verdict::Yes)
}

/// Holds queries back until an edit, a pause in the input or a full group, then answers them side by side.
struct Session<'a> {
    args: &'a Args,
    map: Map,
    workers: Workers,
    /// Each with its line number.
    waiting: Vec<(u64, Question)>,
    out: BufWriter<StdoutLock<'static>>,
    progress: Progress,
    bad_lines: u64,
    first_error: Option<String>,
}

impl<'a> Session<'a> {
    fn new(args: &'a Args) -> Result<Self> {
        let terminal_in_use = io::stdin().is_terminal() || io::stdout().is_terminal();
        Ok(Self {
            args,
            map: baking::prepare(args.rules.build(args.map.read(&Outputs::default())?)?, &args.search)?,
            workers: Workers::new(args.threads.unwrap_or_else(cores))?,
            waiting: Vec::new(),
            out: BufWriter::with_capacity(1 << 16, io::stdout().lock()),
            progress: if terminal_in_use { Progress::hidden() } else { Progress::new(None, "queries") },
            bad_lines: 0,
            first_error: None,
        })
    }

    fn accept(&mut self, line: u64, request: Result<Request>) -> Result<()> {
        match request {
            Ok(Request::Path(request)) => {
                match self.question(request) {
                    Ok(question) => self.waiting.push((line, question)),
                    Err(error) => return self.accept(line, Err(error)),
                }
                if self.waiting.len() == self.workers.group_size() {
                    self.answer_waiting()?;
                }
                Ok(())
            }
            Ok(Request::Edit(edit)) => {
                self.answer_waiting()?;
                match edit.apply(&mut self.map) {
                    Ok(()) => self.reply(&Reply::Edited),
                    Err(error) => self.refuse(line, &error),
                }
            }
            Err(error) => {
                self.answer_waiting()?;
                self.refuse(line, &error)
            }
        }
    }

    fn question(&self, request: PathRequest) -> Result<Question> {
        let PathRequest { start, to, nearest, via, avoid, extra, max_cost, per_turn } = request;
        let goals = match &to {
            To::Cell(goal) => Goals::Named(std::slice::from_ref(goal)),
            To::List(goals) => Goals::Listed(goals),
        };
        let question = self.args.search.question(&self.map, (start, goals), At::Centres, nearest)?;
        question.constrained(&self.map, &Constraints { via, avoid, extra, max_cost, per_turn })
    }

    fn answer_waiting(&mut self) -> Result<()> {
        let waiting = std::mem::take(&mut self.waiting);
        let mut rest = &waiting[..];
        while !rest.is_empty() {
            let (map, budget) = (&self.map, self.args.slicing.budget);
            // Writing a path's cells can take longer than finding it, so the workers do that too.
            let answer = |finders: &mut Finders, (_, question): &(u64, Question)| -> Result<Vec<u8>> {
                let mut json = Vec::with_capacity(512);
                write_json_line(&mut json, &Answer::find(finders, map, question, budget)?)?;
                Ok(json)
            };
            let answers = self.workers.run_some(rest, answer, |json| json.as_ref().map_or(0, Vec::capacity));
            let answered;
            (answered, rest) = rest.split_at(answers.len());
            for ((line, _), answer) in answered.iter().zip(answers) {
                match answer {
                    Ok(json) => self.out.write_all(&json).context(CANNOT_WRITE)?,
                    Err(error) => self.refuse(*line, &error)?,
                }
            }
            self.progress.advance(answered.len());
        }
        Ok(())
    }

    fn refuse(&mut self, line: u64, error: &anyhow::Error) -> Result<()> {
        let message = format!("line {line}: {error:#}");
        self.bad_lines += 1;
        self.first_error.get_or_insert_with(|| message.clone());
        self.reply(&Reply::Error { message })
    }

    fn reply(&mut self, reply: &Reply) -> Result<()> {
        write_json_line(&mut self.out, reply).context(CANNOT_WRITE)
    }

    fn flush(&mut self) -> Result<()> {
        self.answer_waiting()?;
        self.out.flush().context(CANNOT_WRITE)
    }
}
