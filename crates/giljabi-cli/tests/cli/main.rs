//! The binary, run as its users run it.

mod any_angle;
mod backtrack;
mod bad_input;
mod bake;
mod batch;
mod bench;
mod compare;
mod draw;
mod field;
mod files;
mod floors;
mod fog;
mod game_rules;
mod general;
#[cfg(target_os = "linux")]
mod limits;
mod mms;
mod mouse;
mod path;
mod range;
mod released;
mod roads;
mod traffic;
mod units;
mod untidy;
#[cfg(unix)]
mod writing;

use std::path::Path;
use std::process::{Child, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A working folder that holds the shipped maps and a test's own files.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("maps")).unwrap();
        for map in Path::new(env!("CARGO_MANIFEST_DIR")).join("../../maps").read_dir().unwrap() {
            let map = map.unwrap();
            std::fs::copy(map.path(), folder.path().join("maps").join(map.file_name())).unwrap();
        }
        for (name, contents) in files {
            std::fs::write(folder.path().join(name), contents).unwrap();
        }
        Self(folder)
    }

    fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_giljabi"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    fn feed(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Run {
        Run::of(assert_cmd::Command::from_std(self.command(arguments)).write_stdin(input).output().unwrap())
    }

    fn spawn(&self, arguments: &str) -> Child {
        let mut command = self.command(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }
}

#[derive(Debug, PartialEq)]
struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Run {
    fn of(output: std::process::Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Runs a command on a map from standard input.
fn on_map(map: &str, arguments: &str) -> Run {
    Folder::with(&[]).feed(arguments, map)
}
