//! State machines from TOML.

use giljabi::Moves;
use giljabi::fsm::{Rule, Table};
use giljabi_formats::RulesFile;

/// One type that takes any name, one whose refusal repeats the name, and one whose refusal does not.
type File = RulesFile<String, Moves, bool>;

const GUARD: &str = r#"initial = "idle"
states = ["chase", "idle", "쉼"]

[[rule]]
from = "idle"
to = "chase"
when = "4"
unless = ["8", "8-cut"]
after = 1_000
action = "true"

[[rule]]
to = "쉼"
priority = -2
"#;

fn guard() -> Table<String, Moves, bool> {
    let [four, eight, cut] = ["4", "8", "8-cut"].map(|name| name.parse().unwrap());
    let rules = [
        Rule::new("idle".into(), "chase".into())
            .when(four)
            .unless(eight)
            .unless(cut)
            .after(1000)
            .action(true),
        Rule::from_any("쉼".into()).priority(-2),
    ];
    Table::new("idle".into(), rules).unwrap()
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    File::parse("r.toml", text.as_ref()).unwrap_err().to_string()
}

#[test]
fn a_file_gives_the_same_table_however_it_was_saved() {
    let marked = format!("\u{feff}{GUARD}");
    let forms = [
        GUARD.into(),
        GUARD.replace('\n', " \t\r\n").into(),
        GUARD.replace('"', "'").replace("1_000", "0x3e8").trim_end().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.into_bytes(),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("GUARD.TOML");
    for bytes in forms {
        std::fs::write(&path, bytes).unwrap();
        let file = File::read(&path).unwrap();
        assert_eq!([0, 1, 2].map(|rule| file.line(rule)), [Some(4), Some(12), None]);
        assert_eq!((file.table(), file.check()), (&guard(), vec![]));
    }
}

#[test]
fn each_fault_is_named_with_its_line() {
    let faults = [
        ("initial = \"idle\"", ""),
        ("initial = \"idle\"", "initial = \"Idle\""),
        ("states", "# states"),
        ("from = \"idle\"", "from = \"idel\""),
        ("from = \"idle\"", "from = [\"idle\"]"),
        ("from = \"idle\"", "from = idle"),
        ("to = \"chase\"", "to = flee"),
        ("from ", "from\u{a0}"),
        ("from", "form"),
        ("to = \"chase\"", "to = \"fight\""),
        ("to = \"chase\"", "to = \"\""),
        ("to = \"쉼\"", ""),
        ("\"8-cut\"", "\n\"9\""),
        ("\"true\"", "\"sing\""),
        ("1_000", "-1"),
        ("1_000", "0.5"),
        ("-2", "99999999999999999999"),
        ("priority", "to"),
        ("priority", "initial"),
        ("[[rule]]", "[rule]"),
        ("[[rule]]", "[[rules]]"),
    ];
    insta::assert_snapshot!(faults.map(|(old, new)| refusal(GUARD.replace(old, new))).join("\n"));
    assert_eq!(
        refusal(b"initial = 'a'\nstates = ['a', 'gef\xe4hrdet']"),
        "r.toml: line 2: the state \"gef\u{fffd}hrdet\" is garbled; save the file as UTF-8"
    );
}

#[test]
fn flaws_point_at_their_lines() {
    let text = GUARD.replace("\"쉼\"]", "\"쉼\",\n\"lost\"]") + "[[rule]]\nto = 'idle'\npriority = -3";
    let flaws = File::parse("r.toml", text.as_bytes()).unwrap().check();
    let expected = [
        "r.toml: line 16: rule 3 never fires: rule 2 always comes first",
        "r.toml: line 3: the state lost is never reached",
    ];
    assert_eq!(Vec::from_iter(flaws.iter().map(ToString::to_string)), expected);
}

#[test]
fn files_past_the_limits_are_refused() {
    let rules = |count| "initial = 'a'\nstates = 'a'\n".to_owned() + &"[[rule]]\nto = 'a'\n".repeat(count);
    assert_eq!(File::parse("r.toml", rules(4096).as_bytes()).unwrap().table().rules().len(), 4096);
    assert_eq!(refusal(rules(4097)), "r.toml: line 8195: 4097 rules pass the limit of 4096");
    assert_eq!(refusal(rules(70_000)), "r.toml: the rules are larger than the limit of 1 MiB");
    assert!(refusal(format!("states = {}", "[".repeat(100_000))).starts_with("r.toml: line 1: not TOML"));
}

#[test]
fn a_file_cut_short_is_read_or_blamed_on_a_line_that_it_has() {
    for end in 0..GUARD.len() {
        let bytes = &GUARD.as_bytes()[..end];
        let line = File::parse("r.toml", bytes).err().and_then(|error| error.line());
        assert!(line <= Some(bytes.split(|&byte| byte == b'\n').count()));
    }
}
