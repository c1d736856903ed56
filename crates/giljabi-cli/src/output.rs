//! Standard output and standard error. Nothing here panics on a closed pipe, as `println!` would.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use giljabi_draw::{Scene, Terminal};
use serde::Serialize;

pub(crate) const CANNOT_WRITE: &str = "cannot write to standard output";

/// Where a command's result goes: to a person, or to a program as JSON.
#[derive(Clone, Copy)]
pub(crate) struct Output {
    json: bool,
}

impl Output {
    pub(crate) fn new(json: bool) -> Self {
        Self { json }
    }

    pub(crate) fn is_json(self) -> bool {
        self.json
    }

    /// Prints `report` as JSON, or else the text, whose colours reach only a terminal that wants them.
    pub(crate) fn print(self, report: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        let written = if self.json {
            let mut out = BufWriter::new(io::stdout().lock());
            write_json_line(&mut out, report).and_then(|()| out.flush())
        } else {
            anstream::stdout().write_all(text().as_bytes())
        };
        written.context(CANNOT_WRITE)
    }
}

pub(crate) fn write_json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// In a low pane, scrolling is better than a picture shrunk past recognition.
const FEWEST_ROWS: u16 = 24;

/// Draws a scene to fit the terminal.
pub(crate) fn drawing(scene: &Scene<'_>) -> String {
    let (columns, rows) = screen();
    Terminal::new(columns, rows).colour(true).draw(scene)
}

/// Draws titled scenes of one map, each kept low because there are many.
pub(crate) fn panels(panels: &[(&str, Scene<'_>)]) -> String {
    Terminal::new(screen().0, FEWEST_ROWS).colour(true).draw_panels(panels)
}

/// The terminal's columns and rows, or a size that suits a log when there is none.
pub(crate) fn screen() -> (u16, u16) {
    const LINES_FOR_SUMMARY_AND_PROMPT: u16 = 5;
    terminal_size::terminal_size_of(io::stdout()).map_or((100, 50), |(width, height)| {
        (width.0, height.0.saturating_sub(LINES_FOR_SUMMARY_AND_PROMPT).max(FEWEST_ROWS))
    })
}

pub(crate) fn bold(text: impl Display) -> String {
    let style = Style::new().bold();
    format!("{style}{text}{style:#}")
}

/// A count and its noun: "1 step", "2 steps", "2 queries".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{count} {stem}ies"),
        None => format!("{count} {noun}s"),
    }
}

pub(crate) fn error(message: impl Display) {
    tell("error", AnsiColor::Red, message);
}

pub(crate) fn note(message: impl Display) {
    tell("note", AnsiColor::Yellow, message);
}

fn tell(label: &str, colour: AnsiColor, message: impl Display) {
    let style = colour.on_default().bold();
    // If standard error is closed too, the exit code is all that is left.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
}
