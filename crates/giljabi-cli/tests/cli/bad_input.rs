//! Bad input exits with 2 and names the file, the line and the cause; untidy input is not bad.

use crate::Folder;

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n...\n.@.\n";

#[test]
fn bad_files_and_arguments_exit_2_with_a_message() {
    let folder = Folder::with(&[
        ("a.map", MAP),
        ("ragged.txt", "S..\n..\n..G\n"),
        ("ragged.map", &MAP.replace(".@.", ".@..")),
        ("header.map", &MAP.replace("height", "hight")),
        ("letter.txt", "S..\n.x.\n..G\n"),
        ("letter.map", &MAP.replace('@', "x")),
        ("huge.map", &MAP.replace(['2', '3'], "4000000000")),
        ("empty.txt", ""),
        ("starts.txt", "S.G\n..S\n"),
        ("outside.scen", "version 1\n0 a.map 3 2 0 0 1 0 1\n0 a.map 3 2 0 0 3 0 3\n"),
        ("size.scen", "version 1\n0 a.map 30 20 0 0 1 0 1\n"),
    ]);
    let commands = [
        "path ragged.txt",
        "info ragged.map",
        "info header.map",
        "batch letter.txt",
        "info letter.map",
        "info huge.map",
        "info empty.txt",
        "path starts.txt",
        "path a.map --to 1,0",
        "path a.map --from 0,0",
        "path a.map --from 0,0 --to 3,0",
        "path a.map --from -1,-2 --to 0,0",
        "path a.map --from 0 --to 1,0",
        "path maps/keep.txt --algo jump",
        "path maps/keep.txt --budget 0",
        "path maps/keep.txt --moves 6",
        "path maps/keep.txt --size 9",
        "path maps/keep.txt --size 2 --moves hex-odd-r",
        "path maps/keep.txt --via 60,0",
        "path maps/keep.txt --avoid -1,0",
        "path maps/keep.txt --estimate taxi",
        "path maps/keep.txt --weight -1",
        "path maps/keep.txt --weight NaN",
        "range a.map --within 3",
        "range a.map --from 3,0 --within 3",
        "range maps/keep.txt --within -1",
        "range maps/keep.txt --within far",
        "field a.map",
        "field a.map --to 0,2",
        "compare a.map --from 0,0 --to 3,0",
        "batch -",
        "bench outside.scen",
        "bench size.scen",
        "bench size.scen --map maps/keep.txt",
        "bench a.map",
        "generate maze --size 100000x100000",
        "generate maze --size 0x5",
        "generate maze --size 80",
    ];
    let transcript = commands.map(|command| {
        let run = folder.run(&format!("{command} --json")).exits(2);
        assert_eq!(run.out, "");
        format!("$ giljabi {command}\n{}\n", run.err.lines().next().unwrap())
    });
    insta::assert_snapshot!(transcript.join("\n"));
}

#[test]
fn a_missing_file_is_named() {
    assert!(Folder::with(&[]).run("info nowhere.txt").exits(2).err.starts_with("error: nowhere.txt: "));
}

#[test]
fn untidy_files_give_the_same_answer() {
    for clean in [MAP, "...\n.#.\n"] {
        let untidy = format!("\u{feff}{}\r\n\n", clean.replace('\n', "  \r\n"));
        let folder = Folder::with(&[("clean.map", clean), ("UNTIDY.MAP", &untidy)]);
        let path = |map| format!("path {map} --from 0,1 --to 2,1 --json");
        let expected = folder.run(&path("clean.map")).exits(0);
        assert_eq!(expected.json()["cost"], 4.0);
        assert_eq!(folder.run(&path("UNTIDY.MAP")), expected);
        assert_eq!(folder.feed(&path("-"), untidy), expected);
    }
}
