//! Text maps and Moving AI maps: clean, untidy and broken.

use giljabi::Cell;
use giljabi_formats::{MapFile, read_map};

const TEXT: &str = "S.#9\n.2.G\n";
const MOVING_AI: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

fn reprint(name: &str, contents: impl AsRef<[u8]>) -> String {
    MapFile::parse(name, contents.as_ref()).unwrap().to_string()
}

#[track_caller]
fn assert_refused(name: &str, contents: impl AsRef<[u8]>, line: usize, cause: &str) {
    let error = MapFile::parse(name, contents.as_ref()).unwrap_err();
    assert_eq!((error.file(), error.line()), (name, Some(line)), "{error}");
    assert!(error.cause().contains(cause), "{error}");
}

#[test]
fn a_text_map_gives_terrain_and_marks() {
    let file = MapFile::parse("a.txt", TEXT.as_bytes()).unwrap();
    assert_eq!(file.start(), Ok(Some(Cell::new(0, 0))));
    assert_eq!(file.goals(), [Cell::new(3, 1)]);
    let ids: Vec<u8> = file.tiles().as_slice().iter().map(|terrain| terrain.id()).collect();
    assert_eq!(ids, [1, 1, 0, 9, 1, 2, 1, 1]);
}

#[test]
fn two_starts_are_ambiguous_only_for_a_caller_that_needs_one() {
    let file = MapFile::parse("a.txt", b"S.G\nG.S\n").unwrap();
    assert_eq!(file.goals(), [Cell::new(2, 0), Cell::new(0, 1)]);
    assert_eq!(file.to_string(), "S.G\nG.S\n");
    assert_eq!(
        file.start().unwrap_err().to_string(),
        "a.txt: line 2: the start is ambiguous: there is an S at 0,0 and another at 2,1"
    );
}

#[test]
fn moving_ai_letters_are_terrain_and_never_marks() {
    assert_eq!(reprint("a.map", MOVING_AI), "...#\n###.\n");
}

#[test]
fn the_header_tells_the_format_whatever_the_name() {
    for name in ["a.map", "A.MAP", "a.txt", "standard input"] {
        assert_eq!(reprint(name, MOVING_AI), "...#\n###.\n");
        assert_eq!(reprint(name, TEXT), TEXT);
    }
}

#[test]
fn untidy_files_read_as_clean_ones() {
    for clean in [TEXT, MOVING_AI] {
        let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let untidy: [Vec<u8>; 7] = [
            clean.replace('\n', "\r\n").into(),
            format!("\u{feff}{clean}").into(),
            clean.replace('\n', " \t\n").into(),
            format!("{clean}\n  \r\n\n").into(),
            format!("\n{clean}").into(),
            clean.trim_end().into(),
            utf16,
        ];
        for contents in untidy {
            assert_eq!(reprint("a.map", &contents), reprint("a.map", clean), "{contents:?}");
        }
    }
}

#[test]
fn a_broken_text_map_names_the_line_and_the_cause() {
    assert_refused("a.txt", "...\n...\n..\n", 3, "2 cells");
    assert_refused("a.txt", "...\n.x.\n", 2, "'x'");
    assert_refused("a.txt", b"...\n.\xff.\n", 2, "'\u{fffd}'");
    assert!(MapFile::parse("a.txt", b" \n").is_err());
}

#[test]
fn a_broken_moving_ai_map_names_the_line_and_the_cause() {
    for (clean, broken, line, cause) in [
        ("type octile", "tpye octile", 1, "expected `type octile`, found \"tpye octile\""),
        ("octile", "hex", 1, "expected `type octile`, found \"type hex\""),
        ("type octile\n", "", 1, "expected `type octile`, found \"height 2\""),
        ("height 2", "height two", 2, "the height must be a whole number"),
        ("height 2", "height -2", 2, "the height must be a whole number"),
        ("height 2", "height 99999999999999999999", 2, "too large"),
        ("2\nwidth 4", "4294967298\nwidth 4294967300", 3, "4294967300"),
        ("height 2", "height 0", 3, "no cells"),
        ("2\nwidth 4", "16384\nwidth 16384", 5, "the row has 4 cells, but the header's width is 16384"),
        ("map\n", "", 4, "expected `map`"),
        ("OTW.", "OTW", 6, "the row has 3 cells"),
        ("OTW.", "OT#.", 6, "unknown letter '#' in column 3"),
        ("OTW.\n", "", 5, "ends after 1 rows"),
        ("OTW.\n", "OTW.\n....\n", 7, "more rows"),
    ] {
        assert_refused("a.MAP", MOVING_AI.replace(clean, broken), line, cause);
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((1 << 30) + 1).unwrap();
    assert!(read_map(file.path()).unwrap_err().cause().contains("1 GiB"));
}
