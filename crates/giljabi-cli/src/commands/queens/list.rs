//! Every solution, printed as it is found.

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};
use giljabi::Budget;
use giljabi::backtrack::queens::Queens;
use giljabi::backtrack::{Search, Step};

use crate::commands::Verdict;
use crate::output::{CANNOT_WRITE, Output, note};

/// A millisecond or so.
const WORK_BETWEEN_FLUSHES: u64 = 1 << 20;

pub(super) fn run(size: u32, output: Output) -> Result<Verdict> {
    let mut search = Search::new(Queens::new(size)?);
    write_all(&mut search, output.is_json()).context(CANNOT_WRITE)?;
    if search.counts().solutions > 0 {
        return Ok(Verdict::Yes);
    }
    note(format_args!("{size} queens have no solution"));
    Ok(Verdict::No)
}

fn write_all(search: &mut Search<Queens>, json: bool) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    if json {
        write!(out, r#"{{"boards":["#)?;
    }
    let mut budget = Budget::work(WORK_BETWEEN_FLUSHES);
    loop {
        match search.step(&mut budget) {
            Step::Found if json => {
                out.write_all(if search.counts().solutions > 1 { b"," } else { b"" })?;
                serde_json::to_writer(&mut out, search.puzzle().columns())?;
            }
            Step::Found => writeln!(out, "{}", super::board(search.puzzle().columns()))?,
            Step::Pending => {
                out.flush()?;
                budget = Budget::work(WORK_BETWEEN_FLUSHES);
            }
            _ => break,
        }
    }
    if json {
        writeln!(out, r#"],"solutions":{}}}"#, search.counts().solutions)?;
    }
    out.flush()
}
