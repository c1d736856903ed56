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
fn goals_stops_avoided_cells_and_a_cost_limit_are_answered_as_by_path() {
    let folder = Folder::with(&[("a.txt", ".....\n.###.\n.....\n")]);
    for (fields, flags, status, cost) in [
        (r#""to": [[4,2], [4,2]]"#, "--to 4,2 --to 4,2", "found", Some(6.0)),
        (r#""to": [[4,2], [3.0,0]]"#, "--to 4,2 --to 3,0", "found", Some(3.0)),
        (r#""to": [4,0], "avoid": [[2,0]]"#, "--to 4,0 --avoid 2,0", "found", Some(8.0)),
        (r#""to": [4,0], "via": [[0,2], [1,0]]"#, "--to 4,0 --via 0,2 --via 1,0", "found", Some(8.0)),
        (r#""to": [4,0], "via": [], "avoid": [], "max_cost": null"#, "--to 4,0", "found", Some(4.0)),
        (r#""to": [4,0], "max_cost": 4"#, "--to 4,0 --max-cost 4", "found", Some(4.0)),
        (r#""to": [4,0], "max_cost": 3.9"#, "--to 4,0 --max-cost 3.9", "too_far", None),
        (r#""to": [4,0], "via": [[0,1]], "max_cost": 5"#, "--to 4,0 --via 0,1 --max-cost 5", "too_far", None),
    ] {
        let answer = folder.feed("batch a.txt", format!(r#"{{"from": [0,0], {fields}}}"#)).exits(0).json();
        assert_eq!((&answer["status"], answer["cost"].as_f64()), (&json!(status), cost), "{fields}");
        let path = folder.run(&format!("path a.txt --from 0,0 {flags} --json"));
        assert_eq!(path.exits(i32::from(cost.is_none())).json(), answer, "{fields}");
    }
}

#[test]
fn an_any_angle_query_takes_several_goals_but_no_constraint() {
    let fields =
        [r#""to": [[2,0], [1,0]]"#, r#""to": [2,0], "via": [[1,0]]"#, r#""to": [2,0], "max_cost": 9"#];
    let input = fields.map(|fields| format!("{{\"from\": [0,0], {fields}}}\n")).concat();
    let answers = corridor().feed("batch a.txt --algo any-angle", input).exits(2).json_lines();
    assert_eq!(field(&answers, "status"), json!(["found", "error", "error"]));
    assert_eq!(answers[0]["cost"], 1.0);
}

#[test]
fn a_link_goes_one_way_and_can_be_replaced_and_removed() {
    let folder = Folder::with(&[("a.txt", ".#.\n")]);
    let link = |cost: Option<f64>| json!({"link": [[0, 0], [2, 0]], "cost": cost}).to_string();
    let (there, back) = (QUERY.to_owned(), json!({"from": [2, 0], "to": [0, 0]}).to_string());
    let lines =
        [link(Some(7.0)), there.clone(), back, link(Some(0.5)), there.clone(), link(None), there, link(None)];
    for flags in ["", "--bake"] {
        let answers = folder.feed(&format!("batch a.txt {flags}"), lines.join("\n")).exits(0).json_lines();
        assert_eq!(
            field(&answers, "status"),
            json!(["edited", "found", "unreachable", "edited", "found", "edited", "unreachable", "edited"])
        );
        assert_eq!([&answers[1]["cost"], &answers[4]["cost"]], [7.0, 0.5]);
    }
}

/// The answers add up to over 40 MB, and one group of queries holds them all.
#[test]
#[cfg(target_os = "linux")]
fn long_answers_come_in_order_and_in_bounded_memory() {
    const LINES: usize = 100;
    const MOST_KIB: u64 = 36 << 10;
    let (open, wall) = (".".repeat(301), "#".repeat(300));
    let zigzag = format!("{open}\n{wall}.\n{open}\n.{wall}\n").repeat(75);
    let folder = Folder::with(&[("a.txt", &zigzag)]);
    let input: String =
        (0..LINES).map(|x| format!("{}\n", json!({"from": [x, 0], "to": [0, 299]}))).collect();
    let checksums = [1, 2].map(|threads| {
        let mut child = folder.spawn(&format!("batch a.txt --threads {threads}"));
        let mut requests = child.stdin.take().unwrap();
        requests.write_all(input.as_bytes()).unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut checksum = crc32fast::Hasher::new();
        for x in 0..LINES {
            let answer = answers.next().unwrap().unwrap();
            assert!(
                answer.contains(&format!(r#""cells":[[{x},0],"#)) && answer.len() > 400_000,
                "{answer:.80}"
            );
            checksum.update(answer.as_bytes());
        }
        // The child is still waiting for input, so its peak can be read.
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB")).unwrap();
        assert!(peak.trim().parse::<u64>().unwrap() < MOST_KIB, "{peak} KiB with {threads} threads");
        drop(requests);
        assert!(child.wait().unwrap().success());
        checksum.finalize()
    });
    assert_eq!(checksums[0], checksums[1]);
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
    let bad_lines: [(&[u8], &str); 34] = [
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
        (br#"{"from": [0,0], "to": [[2,0], 1]}"#, "a list of cells"),
        (br#"{"from": [0,0], "to": [[2,0], [1]]}"#, "two numbers"),
        (br#"{"from": [0,0], "to": ["2,0"]}"#, "a coordinate or a cell"),
        (br#"{"from": [0,0], "to": [2,0], "via": [1,0]}"#, "a list of cells"),
        (br#"{"from": [0,0], "to": [2,0], "via": [[1,7]]}"#, "1,7"),
        (br#"{"from": [0,0], "to": [2,0], "avoid": [[1.5,0]]}"#, "1.5"),
        (br#"{"from": [0,0], "to": [2,0], "max_cost": -1}"#, "-1"),
        (br#"{"from": [0,0], "to": [2,0], "max_cost": "9"}"#, "invalid type"),
        (br#"{"from": [0,0], "to": [2,0], "cost": null}"#, "out of place"),
        (br##"{"at": [1,0], "rows": ["#"], "max_cost": 1}"##, "out of place"),
        (br#"{"link": [[0,0], [2,0]], "cost": 1, "avoid": []}"#, "out of place"),
        (br#"{"link": [[0,0], [2,0]]}"#, "needs a `cost`"),
        (br#"{"cost": 1}"#, "a field is missing"),
        (br#"{"link": [[0,0]], "cost": 1}"#, "two cells"),
        (br#"{"link": [[0,0], [2,0]], "cost": -1}"#, "-1"),
        (br#"{"link": [[0,0], [2,0]], "cost": 1e10}"#, "10000000000"),
        (br#"{"link": [[0,0], [3,0]], "cost": 1}"#, "3,0"),
        (br#"{"link": [[0,0], [3,0]], "cost": null}"#, "3,0"),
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
    assert!(run.err.contains("standard input: line 1: ") && run.err.contains("34 bad lines"), "{}", run.err);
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
