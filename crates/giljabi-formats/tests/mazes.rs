//! Micromouse mazes in each format, and the mice on the public contest mazes.

use std::path::PathBuf;

use giljabi::mouse::{Heading, Maze, Mouse, Simulator, Step, Strategy};
use giljabi_formats::{parse_maze, read_maze};

const DRAWN: &str = "\
o---o---o---o
| G     |   |
o---o   o   o
|     S   G |
o---o---o---o
";

const LISTED: &str = "0 0 1 0 1 1\n0 1 1 0 1 1\n1 0 0 0 1 0\n1 1 1 1 0 0\n2 0 0 1 1 0\n2 1 1 1 0 1\n";

fn parse(text: impl AsRef<[u8]>) -> Maze {
    parse_maze("m", text.as_ref()).unwrap()
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    parse_maze("m", text.as_ref()).unwrap_err().to_string()
}

/// An empty maze with one wall, east of 2,5.
fn binary(side: usize) -> Vec<u8> {
    let walls = |x, y| [y == side - 1, x == side - 1 || (x, y) == (2, 5), y == 0, x == 0 || (x, y) == (3, 5)];
    let byte = |index| {
        walls(index / side, index % side)
            .into_iter()
            .zip([1, 2, 4, 8])
            .map(|(is, bit)| u8::from(is) * bit)
            .sum()
    };
    (0..side * side).map(byte).collect()
}

#[test]
fn a_drawing_has_north_at_the_top_and_prints_as_it_was_read() {
    let maze = parse(DRAWN);
    assert_eq!((maze.width(), maze.height(), maze.start()), (3, 2, (1, 0).into()));
    assert_eq!(maze.goals().collect::<Vec<_>>(), [(2, 0), (0, 1)]);
    assert!(maze.has_wall((0, 0), Heading::North) && !maze.has_wall((1, 0), Heading::North));
    assert_eq!(maze.to_string(), DRAWN);
    let single = Maze::new(1, 1).unwrap();
    assert_eq!(parse(single.to_string()), single);
}

#[test]
fn a_list_in_any_order_is_the_drawing_without_its_marks() {
    let unmarked = parse(DRAWN.replace(['S', 'G'], " "));
    assert_eq!((unmarked.start(), unmarked.goals().count()), ((0, 0).into(), 2));
    assert_eq!(parse(LISTED), unmarked);
    assert_eq!(parse(LISTED.lines().rev().collect::<Vec<_>>().join("\n").replace(' ', "\t")), unmarked);
}

#[test]
fn a_binary_maze_runs_column_by_column() {
    for side in [16, 32] {
        let mut expected = Maze::new(side, side).unwrap();
        expected.set_wall((2, 5), Heading::East, true).unwrap();
        assert_eq!(parse(binary(side as usize)), expected);
    }
}

#[test]
fn files_as_people_save_them_read_the_same() {
    for text in [DRAWN, LISTED] {
        let indented: String = text.lines().map(|line| format!("  {line}\n")).collect();
        let variants = [
            format!("\u{feff}\n{}\n", text.replace('\n', " \r\n")),
            text.trim_end().to_lowercase().replace('o', "+"),
            text.replace(' ', "\u{a0}"),
            indented,
        ];
        variants.iter().for_each(|variant| assert_eq!(parse(variant), parse(text), "{variant}"));
        let wide: Vec<u8> =
            [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        assert_eq!(parse(wide), parse(text));
    }
}

#[test]
fn a_bad_maze_is_refused_with_its_cause() {
    let mut one_sided = binary(16);
    one_sided[16 * 3 + 5] = 0;
    let refusals = [
        refusal(" \r\n"),
        refusal("S..#\n...G"),
        refusal("+-+-+\n| | |\n+-+-+"),
        refusal(DRAWN.replacen("---", "   ", 1)),
        refusal(DRAWN.replace("G |", "G")),
        refusal(DRAWN.replace("| G", "  G")),
        refusal(&DRAWN[..DRAWN.len() - 5]),
        refusal(&DRAWN[..DRAWN.len() - 14]),
        refusal(DRAWN.replace("G |", "G  |")),
        refusal(DRAWN.replace("G     |", "G    | ")),
        refusal(DRAWN.replace("| G", "| S")),
        refusal(format!("o{}\n|\no\n|\n", "---o".repeat(1 << 20))),
        refusal(LISTED.replace("0 0 1 0 1 1", "0 0 1 0 1 0")),
        refusal(LISTED.replace("2 1 1 1 0 1", "2 1 1 1 0 0")),
        refusal(LISTED.replace("1 0 0 0 1 0\n", "")),
        refusal(LISTED.repeat(2)),
        refusal("0 0 1 1 1"),
        refusal("0 0 1 1 1 2"),
        refusal("0 -1 1 1 1 1"),
        refusal("4294967295 9 1 1 1 1"),
        refusal(&binary(16)[..255]),
        refusal(one_sided),
    ];
    insta::assert_snapshot!(refusals.join("\n"));
}

#[test]
#[ignore = "needs the public data in GILJABI_DATA"]
fn speed_runs_in_contest_mazes_have_the_known_lengths() {
    let data = std::env::var_os("GILJABI_DATA").expect("GILJABI_DATA must name the folder of benchmark data");
    let folder = PathBuf::from(data).join("micromouse");
    let table = std::fs::read_to_string(folder.join("shortest.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let [file, width, height, start, goals, _, fewest, _] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };
        let maze = read_maze(folder.join(file)).unwrap();
        assert_eq!(
            format!("{}x{} {}", maze.width(), maze.height(), maze.start()),
            format!("{width}x{height} {start}")
        );
        let sorted = |goals: Vec<String>| std::collections::BTreeSet::from_iter(goals);
        assert_eq!(
            sorted(maze.goals().map(|goal| goal.to_string()).collect()),
            sorted(goals.split(' ').map(String::from).collect())
        );
        if let Some(name) = file.strip_prefix("maz-binary/") {
            assert_eq!(maze, read_maze(folder.join("classic").join(name).with_extension("txt")).unwrap());
        }

        let race = |mut mouse: Mouse| {
            assert_eq!(mouse.finish(&mut Simulator::new(&maze)), Ok(Step::Found), "{file}");
            (mouse.run_moves(), mouse.run_turns())
        };
        for strategy in [Strategy::Flood, Strategy::Full, Strategy::BreadthFirst] {
            assert_eq!(race(Mouse::new(&maze, strategy)).0.to_string(), fewest, "{strategy} in {file}");
        }
        assert_eq!(
            race(Mouse::new(&maze, Strategy::Turns)),
            race(Mouse::knowing(&maze, Strategy::Turns)),
            "{file}"
        );
    }
}

#[test]
fn what_is_written_in_a_cell_is_ignored_as_in_mms() {
    let read = |cells: &str| {
        giljabi_formats::parse_maze("a.map", format!("+---+---+---+\n{cells}\n+---+---+---+").as_bytes())
    };
    assert_eq!(read("| 3  -12|255|").unwrap(), read("|       |   |").unwrap());
    assert_eq!(read("|G 1 go | S |").unwrap(), read("| G     | S |").unwrap());
}
