use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::{Value, json};

use crate::Folder;

const QUERY: &str = r#"{"from": [0,0], "to": [2,0]}"#;

fn corridor() -> Folder {
    Folder::with(&[("a.txt", "...\n")])
}

fn field(answers: &[Value], name: &str) -> Value {
    answers.iter().map(|answer| answer[name].clone()).collect()
}

#[test]
fn a_query_is_answered_as_by_path() {
    let folder = Folder::with(&[]);
    let options = "maps/keep.txt --moves 4 --algo astar --budget 20";
    let batch = folder.feed(&format!("batch {options}"), r#"{"from": [2,1], "to": [20,1], "nearest": true}"#);
    assert_eq!(batch.exits(0), folder.run(&format!("path {options} --to 20,1 --nearest --json")));
}

#[test]
fn an_edit_affects_only_the_queries_after_it() {
    let stamp = |row| json!({"at": [1, 0], "rows": [row]});
    let input = format!("{QUERY}\n{}\n{QUERY}\n{}\n{QUERY}\n", stamp("#"), stamp("92"));
    let answers = corridor().feed("batch a.txt", input).exits(0).json_lines();
    assert_eq!(field(&answers, "status"), json!(["found", "edited", "unreachable", "edited", "found"]));
    assert_eq!(field(&answers, "cost"), json!([2.0, null, null, null, 11.0]));
    assert_eq!(answers[1], json!({"status": "edited"}));
}

#[test]
fn a_bad_line_is_answered_changes_nothing_and_the_run_goes_on() {
    let too_long = vec![b'x'; (16 << 20) + 1];
    let bad_lines: [(&[u8], &str); 16] = [
        (b"hello", "not a JSON object"),
        (b"[[0,0], [2,0], null, null, null]", "not a JSON object"),
        (br#"{"from": [0,0], "to": [2,0]"#, "EOF"),
        (br#"{"from": [0,0]}"#, "a field is missing"),
        (br#"{"from": [0,0], "to": [2,0], "neerest": true}"#, "unknown field `neerest`"),
        (br#"{"from": [0,0,0], "to": [2,0]}"#, "two numbers"),
        (br#"{"from": [0.5,0], "to": [2,0]}"#, "0.5"),
        (br#"{"from": [0,0], "to": [4294967296,0]}"#, "4294967296"),
        (br#"{"from": [0,0], "to": [-1,0]}"#, "-1,0"),
        (br##"{"from": [0,0], "to": [2,0], "at": [1,0], "rows": ["#"]}"##, "out of place"),
        (br####"{"at": [1,0], "rows": ["###"]}"####, "not wholly inside"),
        (br##"{"at": [1,0], "rows": ["#x"]}"##, "'x'"),
        (br##"{"at": [1,0], "rows": ["", "#"]}"##, "one row"),
        (br#"{"at": [1,0], "rows": []}"#, "in `rows`"),
        (b"{\"from\xff\": 1}", "not UTF-8"),
        (&too_long, "limit of 16 MiB"),
    ];
    let input = bad_lines.map(|(line, _)| [line, b"\n", QUERY.as_bytes(), b"\n"].concat()).concat();
    let run = corridor().feed("batch a.txt", input).exits(2);
    let answers = run.json_lines();
    assert_eq!(answers.len(), 2 * bad_lines.len());
    for (index, (_, cause)) in bad_lines.iter().enumerate() {
        let (refusal, next) = (&answers[2 * index], &answers[2 * index + 1]);
        let message = refusal["message"].as_str().unwrap();
        assert!(
            message.starts_with(&format!("line {}: ", 2 * index + 1)) && message.contains(cause),
            "{message}"
        );
        assert_eq!((&refusal["status"], &next["cost"]), (&json!("error"), &json!(2.0)));
    }
    assert!(run.err.contains("standard input: line 1: ") && run.err.contains("16 bad lines"), "{}", run.err);
}

#[test]
fn untidy_input_reads_as_clean_input() {
    let folder = corridor();
    let clean = folder.feed("batch a.txt", format!("{QUERY}\n{QUERY}")).exits(0);
    assert_eq!(clean.out.lines().count(), 2);
    assert_eq!(folder.feed("batch a.txt", format!("\u{feff}{QUERY} \r\n\r\n {QUERY}\r\n \n\n")), clean);
    assert_eq!(folder.feed("batch a.txt", format!("{QUERY}\n{}", QUERY.replace(']', ".0]"))), clean);
}

#[test]
fn the_thread_count_does_not_show_in_the_output() {
    let cell = |n: u32| [n * 7 % 61, n * 5 % 14];
    let line = |n: u32| match n % 900 {
        0 => json!({"at": [n / 90, 13], "rows": ["#9"]}),
        _ => json!({"from": cell(n), "to": cell(n * n), "nearest": n.is_multiple_of(3)}),
    };
    let input: String = (0..3000).map(|n| format!("{}\n", line(n))).collect();
    let folder = Folder::with(&[]);
    let run = |threads| folder.feed(&format!("batch maps/keep.txt --threads {threads}"), input.clone());
    let single = run(1);
    assert_eq!(single.out.lines().count(), 3000);
    for status in ["found", "nearest", "start_blocked", "edited", "error"] {
        assert!(single.out.contains(&format!(r#""status":"{status}""#)), "{status}");
    }
    assert!(run(2) == single && run(7) == single);
}

#[test]
fn each_answer_arrives_before_the_next_line_is_whole() {
    let folder = corridor();
    let mut child = folder.spawn("batch a.txt --threads 2");
    let (mut input, output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let (sender, answers) = mpsc::channel();
    std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
    let mut exchange = |text: &str| {
        input.write_all(text.as_bytes()).unwrap();
        // The limit only turns a deadlock into a failure.
        answers.recv_timeout(Duration::from_secs(60)).unwrap()
    };
    assert!(exchange(&format!("{QUERY}\n")).contains("found"));
    assert!(exchange(&format!("{QUERY}\n\n{{\"at\": [1,0], ")).contains("found"));
    assert!(exchange("\"rows\": [\"#\"]}\n").contains("edited"));
    assert!(exchange(&format!("{QUERY}\n")).contains("unreachable"));
    drop(input);
    assert!(child.wait().unwrap().success());
}
