//! Programs that were written for a release keep working: no command loses a flag, an exit code or a JSON field.
//!
//! The files in `version_1` record what the release did. They may only gain lines.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::Folder;

const RUNS: &str = include_str!("../version_1/runs.jsonl");
const FLAGS: &str = include_str!("../version_1/flags.txt");

/// Fields whose text a program compares with fixed words.
const KEYWORDS: [&str; 5] = ["algo", "kind", "moves", "status", "value"];

/// The files that the runs read. The shipped maps are not used, so that they are free to change.
const FILES: [(&str, &str); 6] = [
    ("yard.txt", "S.#..#.\n.....#.\n..#.G#.\n"),
    ("marsh.txt", "S.3\n.5G\n"),
    ("yard.scen", "version 1\n1 yard.txt 7 3 0 0 1 0 1\n"),
    ("town.gr", "p sp 3 1\na 1 2 3\n"),
    (
        "edits.scen",
        "version 2\nheight 1\nwidth 3\ncost 1 octile\npatch edits.patch\ncommands\nP 0 0 2 0\nQ 0 0 0 1 0 1\n",
    ),
    ("edits.patch", "type patch\npatches 1\npatch 0\nheight 1\nwidth 1\nmap\n@\n"),
];

/// A line of `runs.jsonl`.
#[derive(Deserialize)]
struct Recorded {
    arguments: String,
    #[serde(default)]
    input: String,
    code: i32,
    fields: BTreeSet<String>,
}

fn recorded() -> impl Iterator<Item = Recorded> {
    RUNS.lines().map(|line| serde_json::from_str(line).unwrap())
}

/// Adds the path and the type of each value in `json`, such as `.results[].cost: float`.
fn add_fields(path: &str, json: &Value, fields: &mut BTreeSet<String>) {
    let name = path.rsplit('.').next().unwrap();
    let kind = match json {
        Value::Object(object) => {
            object.iter().for_each(|(key, value)| add_fields(&format!("{path}.{key}"), value, fields));
            return;
        }
        Value::Array(items) if !items.is_empty() => {
            // In a list such as `[x, y, cost]`, each place has its own meaning.
            let is_tuple = name.ends_with("[]") || ["alive", "first", "origin"].contains(&name);
            for (index, item) in items.iter().enumerate() {
                let index = if is_tuple { index.to_string() } else { String::new() };
                add_fields(&format!("{path}[{index}]"), item, fields);
            }
            return;
        }
        Value::Array(_) => "empty list",
        Value::String(word) => {
            fields.extend(KEYWORDS.contains(&name).then(|| format!("{path}: '{word}'")));
            "string"
        }
        Value::Number(number) if number.is_f64() => "float",
        Value::Number(_) => "integer",
        Value::Bool(_) => "bool",
        Value::Null => "null",
    };
    fields.insert(format!("{path}: {kind}"));
}

#[test]
fn no_command_loses_a_json_field_or_changes_an_exit_code() {
    let (folder, mut faults) = (Folder::with(&FILES), Vec::new());
    for Recorded { arguments, input, code, fields } in recorded() {
        let run = folder.feed(&arguments, input.as_str());
        let mut present = BTreeSet::new();
        run.json_lines().iter().for_each(|json| add_fields("", json, &mut present));
        assert!(!fields.is_empty(), "give `{arguments}` these fields in runs.jsonl: {}", json!(present));
        let lost: Vec<_> = fields.difference(&present).collect();
        if run.code != code {
            faults.push(format!("`{arguments}` {input:?} exits with {}, not {code}: {}", run.code, run.err));
        } else if !lost.is_empty() {
            let new: Vec<_> = present.difference(&fields).collect();
            faults.push(format!("`{arguments}` {input:?} has lost {lost:?}, and gained {new:?}"));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// The parser reads from left to right, so it refuses a wrong flag or value before `--help` ends the run.
#[test]
fn no_command_loses_a_flag_or_a_value() {
    let folder = Folder::with(&[]);
    let is_accepted = |arguments: &str| folder.run(&format!("{arguments} --help")).code == 0;
    assert!(!is_accepted("path --no-such-flag") && !is_accepted("path --algo no-such-value"));

    let mut refused = Vec::new();
    for line in FLAGS.lines() {
        // A line is `command,command flag value|value`, and stands for each command with each value.
        let (commands, flag) = line.split_once(' ').unwrap();
        let (flag, values) = flag.split_once(' ').unwrap_or((flag, ""));
        for command in commands.split(',') {
            let calls = values.split('|').map(|value| format!("{command} {flag} {value}"));
            refused.extend(calls.filter(|arguments| !is_accepted(arguments)));
        }
    }
    assert!(refused.is_empty(), "the release accepted {refused:#?}");
}

#[test]
fn every_command_has_a_recorded_run() {
    let help = Folder::with(&[]).run("--help").exits(0).out;
    let rows = help.lines().skip_while(|line| *line != "Commands:").take_while(|line| !line.is_empty());
    // A row that starts with more than two spaces is the rest of a long description.
    let names = rows.filter_map(|row| row.strip_prefix("  ")?.split(' ').next());
    let commands: BTreeSet<_> = names.filter(|name| !["", "help"].contains(name)).collect();
    let runs: Vec<_> = recorded().collect();
    let covered: BTreeSet<_> =
        runs.iter().filter_map(|run| run.arguments.split(' ').find(|word| *word != "--json")).collect();
    assert_eq!(commands, covered, "a new command needs a line in runs.jsonl");
}
