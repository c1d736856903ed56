//! Files of Sudokus, and the public answers to Sudokus and N-Queens.

mod data;

use giljabi::backtrack::Solutions;
use giljabi::backtrack::queens::Counter;
use giljabi_formats::{parse_sudokus, read_sudokus};

const ROWS: [&str; 9] = [
    "12.456789",
    "456.89123",
    "7891234.6",
    ".........",
    "567891234",
    "891234567",
    "345678912",
    "678912345",
    "91234567.",
];

#[test]
fn every_way_to_type_a_puzzle_reads_the_same() {
    let ruled = ROWS.map(|row| format!("{} | {} | {}", &row[..3], &row[3..6], &row[6..]));
    let commas = ROWS.map(|row| row.chars().map(String::from).collect::<Vec<_>>().join(","));
    let forms = [
        (1, ROWS.concat()),
        (1, ROWS.join(" ") + "  # easy"),
        (3, format!("\u{feff}# a comment\r\n\r\n{}  \r\n\r\n", ROWS.concat())),
        (2, format!("Grid 01\n{}", ROWS.join("\n").replace('.', "0"))),
        (1, ruled.join("\n----+-----+----\n")),
        (1, commas.join("\n")),
        (2, format!("# lone returns\r{}", ROWS.join("\r"))),
    ];
    for (line, text) in forms {
        let expected = vec![(line, ROWS.concat().parse().unwrap())];
        assert_eq!(parse_sudokus("a.txt", text.as_bytes()), Ok(expected), "{text}");
    }
}

#[test]
fn a_bad_file_names_the_line_and_the_cause() {
    let (whole, part) = (ROWS.concat(), ROWS[..4].join("\n"));
    let cases = [
        ("# nothing\n".to_owned(), "there is no puzzle in it"),
        (format!("{whole}\n{part}"), "line 2: the puzzle has only 4 of its 9 rows"),
        (format!("{part}\n{whole}"), "line 1: the puzzle has only 4 of its 9 rows"),
        (
            format!("{whole}\n{whole}1"),
            "line 2: a line has the 81 squares of a puzzle or the 9 of a row, not 82",
        ),
        (whole.replace('.', "x"), "line 1: unknown letter 'x'"),
        (format!("\n{}", whole.replacen('.', "1", 1)), "line 2: the givens clash: there is a 1 in row 1"),
    ];
    for (text, cause) in cases {
        let message = parse_sudokus("a.txt", text.as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with(&format!("a.txt: {cause}")), "{message}");
    }
}

#[test]
#[ignore = "needs GILJABI_DATA"]
fn the_public_sudokus_have_just_their_published_solutions() {
    for (set, count) in [("top95", 95), ("hardest", 11)] {
        let read = |end| read_sudokus(data::data().join(format!("puzzles/sudoku-{set}.{end}"))).unwrap();
        let found: Vec<_> = read("txt").iter().map(|(_, puzzle)| puzzle.solve()).collect();
        let published = read("solutions.txt").into_iter().map(|(_, grid)| Solutions::One(grid));
        assert_eq!((found.len(), found), (count, published.collect()));
    }
}

#[test]
#[ignore = "needs GILJABI_DATA"]
fn queens_have_their_published_counts() {
    let table = std::fs::read_to_string(&data::files("puzzles", "tsv")[0]).unwrap();
    for size in 1..=15 {
        let tally = Counter::new(size).unwrap().count();
        let counted = format!("{size}\t{}\t{}", tally.solutions, tally.distinct);
        assert_eq!(table.lines().nth(size as usize), Some(&*counted));
    }
}

#[test]
fn an_empty_field_of_a_spreadsheet_is_an_empty_square() {
    let read = |text: &str| {
        let puzzles = giljabi_formats::parse_sudokus("a.csv", text.as_bytes()).unwrap();
        puzzles.into_iter().map(|(_, puzzle)| puzzle).collect::<Vec<_>>()
    };
    let full = "53..7.... 6..195... .98....6. 8...6...3 4..8.3..1 7...2...6 .6....28. ...419..5 ....8..79";
    let failed = giljabi_formats::parse_sudokus("a.csv", b"5,3,#REF!,,7,,,,").unwrap_err();
    assert!(failed.cause().contains("a spreadsheet's error"), "{failed}");
    let first_row_empty = full.replacen("53..7....", ".........", 1);
    for rows in [full, &first_row_empty, &full.replace("....8..79", ".........")] {
        let clean = read(&rows.replace(' ', ""));
        for separator in [",", ";", "\t"] {
            let fields = |row: &str| {
                row.chars().map(|own| own.to_string().replace('.', "")).collect::<Vec<_>>().join(separator)
            };
            let text = rows.split(' ').map(|row| fields(row) + "\r\n").collect::<String>();
            assert_eq!(read(&text), clean, "{text}");
            assert_eq!(read(&(text.clone() + &separator.repeat(8))), clean, "{text}");
            assert_eq!(read(&text.replace('\r', separator)), clean, "{text}");
            assert_eq!(read(&fields(&rows.replace(' ', ""))), clean);
        }
    }
}
