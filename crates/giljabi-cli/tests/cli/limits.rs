//! Input past each limit of `docs/limits.md` is refused, by a process that is allowed little memory and time.

use std::fs::{self, File};
use std::process::Command;

use giljabi::Map;

use crate::Folder;

const MEMORY_KIB: u32 = 192 << 10;
const CPU_SECONDS: u32 = 3;

/// Runs `arguments`, which may redirect the input, and expects a refusal that holds `cause`.
#[track_caller]
fn assert_refused(folder: &Folder, arguments: &str, cause: &str) {
    let script = format!("ulimit -v {MEMORY_KIB} && ulimit -t {CPU_SECONDS} && exec \"$0\" {arguments}");
    let mut shell = Command::new("sh");
    let run =
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_giljabi")]).current_dir(&folder.0).output().unwrap();
    let message = String::from_utf8_lossy(&run.stderr);
    assert!(
        run.status.code() == Some(2) && message.contains(cause),
        "{arguments:.60}: {}: {message}",
        run.status
    );
}

/// `command` names the file as `{}`.
#[track_caller]
fn assert_file_refused(command: &str, name: &str, contents: impl AsRef<[u8]>, cause: &str) {
    let folder = Folder::with(&[]);
    fs::write(folder.0.path().join(name), contents).unwrap();
    assert_refused(&folder, &command.replace("{}", name), cause);
}

#[test]
fn arguments_past_a_limit() {
    let folder = Folder::with(&[("long.txt", &format!("S{}G", ".".repeat(40_000)))]);
    for (arguments, cause) in [
        ("generate caves --size 16385x16384", "268435456"),
        ("path maps/yard.txt --size 9", "1..=8"),
        (&format!("path maps/yard.txt{}", " --via 0,0".repeat(1025)), "limit of 1024"),
        (&format!("path maps/yard.txt --algo any-angle{}", " --to 0,0".repeat(1025)), "limit of 1024"),
        ("batch maps/yard.txt --threads 257", "1..=256"),
        ("march maps/keep.txt --units 4194305", "4194304"),
        ("march long.txt", "32768"),
        ("skirmish --units 4194305", "4194304"),
        ("queens 33", "1 to 32"),
        ("queens 29 --count", "1 to 28"),
        ("queens 10000001 --first", "1 to 10000000"),
        ("queens 15 --tree tree.dot", "1 to 14"),
        ("queens 10 --tree tree.dot --no-pruning", "1 to 9"),
        ("queens 4 --tree tree.dot --tree-nodes 1000001", "1..=1000000"),
        ("queens 26 --draw board.gif", "1 to 25"),
        ("queens 1001 --first --draw board.png", "up to 1000"),
    ] {
        assert_refused(&folder, arguments, cause);
    }
}

#[test]
fn a_file_or_a_line_that_is_too_long() {
    let folder = Folder::with(&[]);
    for (name, length) in [("huge.gr", 1 << 30), ("line", 16 << 20), ("rules", 1 << 20)] {
        File::create(folder.0.path().join(name)).unwrap().set_len(length + 1).unwrap();
    }
    for command in ["info", "bench", "mouse", "sudoku", "path --from 1 --to 2", "skirmish --load"] {
        assert_refused(&folder, &format!("{command} huge.gr"), "limit of 1 GiB");
    }
    assert_refused(&folder, "batch maps/yard.txt < line", "limit of 16 MiB");
    assert_refused(&folder, "skirmish --rules rules", "limit of 1 MiB");
}

#[test]
fn a_header_that_claims_too_much() {
    let tiled = |side: u32, layers: usize| {
        let layer =
            format!(r#"<layer name="Walls" width="{side}" height="{side}"><data encoding="csv"/></layer>"#);
        tmx(side, &layer.repeat(layers))
    };
    let ldtk = r#"{"layerInstances": [
        {"__identifier": "Walls", "__type": "IntGrid", "__cWid": 8193, "__cHei": 8193, "__gridSize": 8}]}"#;
    for (name, contents, cause) in [
        ("a.map", "type octile\nheight 16385\nwidth 16384\nmap\n", "268435456"),
        ("a.tmx", &tiled(8193, 1), "limit of 67108864"),
        ("a.tmx", &tiled(4096, 5), "limit of 67108864"),
        ("a.ldtkl", ldtk, "limit of 67108864"),
    ] {
        assert_file_refused("info {}", name, contents, cause);
    }
    assert_file_refused("info {}", "a.png", png_header(8193), "limit of 67108864");
    assert_file_refused("path {} --from 1 --to 2", "a.gr", "p sp 67108865 0", "limit of 67108864");
    assert_file_refused("path {} --from 1 --to 2", "a.gr", "p sp 2 268435457", "limit of 268435456");
    assert_file_refused("mouse {}", "a.num", "1024 1023 1 1 1 1", "1048576");
}

#[test]
fn a_header_within_the_limits_is_not_trusted_beyond_its_data() {
    assert_file_refused(
        "info {}",
        "a.map",
        "type octile\nheight 16384\nwidth 16384\nmap\n",
        "ends after 0 rows",
    );
    assert_file_refused("info {}", "a.png", png_header(8192), "truncated");
    assert_file_refused("path {} --from 1 --to 2", "a.gr", "p sp 67108864 268435456", "truncated");
    // A Zstandard frame, whose blocks each repeat a zero 131,072 times: 6 GiB in all.
    let data = format!("KLUv/QA4{}", "AgAQAAIAEAACABAA".repeat(1 << 14));
    let layer = format!(
        r#"<layer name="Walls" width="2" height="2"><data encoding="base64" compression="zstd">{data}</data></layer>"#
    );
    assert_file_refused("info {}", "a.tmx", tmx(2, &layer), "goes on after 2x2 tiles");
}

#[test]
fn a_file_that_holds_too_many_of_something() {
    let column = |count: u32| (1..=count).map(|value| format!("{value}\n")).collect::<String>();
    assert_file_refused("info {} --cost-values", "a.csv", column(256), "different costs");
    assert_file_refused("info {} --walls 1", "a.csv", column((1 << 18) + 1), "limit of 262144");
    assert_file_refused("path {}", "a.txt", format!("S{}", "G".repeat(65_537)), "limit of 65536");
    let rules = "initial = 'a'\nstates = ['a']\n".to_owned() + &"[[rule]]\nto = 'a'\n".repeat(4097);
    assert_file_refused("skirmish --rules {}", "a.toml", rules, "4096");
    assert_file_refused("info {}", "a.giljabi", saved_map(0, 257), "limit of 256");
    assert_file_refused("info {}", "a.giljabi", saved_map(16_385, 1), "limit of 16384");
}

#[test]
fn shapes_and_names_that_would_multiply() {
    let layer = |objects: String| format!(r#"<objectgroup name="Walls">{objects}</objectgroup>"#);
    let zigzag = format!(r#"<object><polygon points="{}"/></object>"#, "0,0 4096,4096 ".repeat(50_000));
    let covers = r#"<object width="1e6" height="1e6"/>"#.repeat(10_000);
    let long = "n".repeat(1025);
    for (side, layers, cause) in [
        (512, layer(zigzag), "limit of 8388608 corners and cells"),
        (
            2048,
            layer(r#"<object><polyline points="0,0 16384,16380"/></object>"#.repeat(3000)),
            "limit of 8388608",
        ),
        (2048, layer(covers.clone()), "limit of 83886080 cells"),
        (64, layer(covers), "limit of 16842752 cells"),
        (8, layer(r#"<object width="1e30" height="8"/>"#.to_owned()), "limit of 4294967296 cells"),
        (8, format!(r#"<group name="{long}">{}</group>"#, layer(String::new())), "limit of 1024 bytes"),
        (8, layer(format!(r#"<object type="{long}"/>"#)), "limit of 1024 bytes"),
        (8, "<objectgroup/>".repeat(65_537), "limit of 65536 layers"),
    ] {
        assert_file_refused("info {}", "a.tmx", tmx(side, &layers), cause);
    }
    let members = |class| {
        (0..10)
            .map(|name| format!(r#"{{"name": "{name}", "propertyType": "{class}", "value": {{}}}}"#))
            .collect::<Vec<_>>()
    };
    let classes = (0..30)
        .map(|class| format!(r#"{{"name": "{class}", "members": [{}]}}"#, members(class + 1).join(",")));
    let folder = Folder::with(&[
        ("types", &format!(r#"{{"propertyTypes": [{}]}}"#, classes.collect::<Vec<_>>().join(","))),
        ("a.tmx", &tmx(8, &layer(r#"<object type="0"/>"#.to_owned()))),
        ("large.tmx", &tmx(8, &(layer(String::new()) + &" ".repeat(1 << 20)))),
        ("a.world", &format!(r#"{{"maps": [{}]}}"#, [r#"{"fileName": "large.tmx"}"#; 100].join(","))),
    ]);
    assert_refused(&folder, "info a.tmx --project types", "limit of 64 MiB");
    assert_refused(&folder, "info a.world", "limit of 16 MiB");
}

#[test]
fn a_maze_too_large_for_a_strategy() {
    let maze = giljabi::mouse::Maze::new(129, 128).unwrap().to_string();
    for (strategy, cause) in
        [("bfs", "limit of 16384"), ("flood", "limit of 16384"), ("turns", "limit of 4096")]
    {
        assert_file_refused(&format!("mouse {{}} --strategy {strategy}"), "a.txt", &maze, cause);
    }
    let folder = Folder::with(&[("a.txt", &maze)]);
    assert_eq!(folder.run("mouse a.txt --strategy full --json").exits(0).json()["run_moves"], 64 + 63);
    assert_eq!(folder.run("mouse a.txt --known --json").exits(0).json()["run_moves"], 64 + 63);
}

fn tmx(side: u32, layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="8" tileheight="8">{layers}</map>"#
    )
}

/// The start of a square image in 8-bit grey.
fn png_header(side: u32) -> Vec<u8> {
    let chunk = [b"IHDR".as_slice(), &side.to_be_bytes(), &side.to_be_bytes(), &[8, 0, 0, 0, 0]].concat();
    [b"\x89PNG\r\n\x1a\n\0\0\0\x0d".as_slice(), &chunk, &crc32fast::hash(&chunk).to_be_bytes()].concat()
}

/// A map of 1024x1024 cells, with links from its first cells to their neighbours below, as `docs/format.md` lays it out.
fn saved_map(links: u32, classes: usize) -> Vec<u8> {
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let list = |count: usize, items: Vec<u8>| [(count as u64).to_le_bytes().to_vec(), items].concat();
    let link = |index: u32| words(&[index % 1024, index / 1024, index % 1024, index / 1024 + 1, 0, 1]);
    let body = [
        words(&[1024, 1024, 0, 0]),
        vec![0, 0],
        list(1 << 20, vec![1; 1 << 20]),
        list(links as usize, (0..links).flat_map(link).collect()),
        list(classes, vec![1; 514 * classes]),
        vec![0; 8 * classes],
    ]
    .concat();
    let sealed = [Map::MAGIC.to_vec(), words(&[1]), list(body.len(), body)].concat();
    [&sealed[..], &crc32fast::hash(&sealed).to_le_bytes()].concat()
}
