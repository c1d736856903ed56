//! `--draw`, on every command that takes it.

use std::fs;

use crate::Folder;

/// A command, its exit code, and words that its picture has.
const COMMANDS: &[(&str, i32, &str)] = &[
    ("path maps/yard.txt --algo astar", 0, "Expanded 19 nodes, for a path of cost 9.24."),
    ("path maps/yard.txt --algo any-angle --budget 3", 0, "leap"),
    ("path maps/yard.txt --to 2,3", 0, "Cost 1, found with no search."),
    ("path maps/yard.txt --to 5,3 --nearest", 0, "the goal is blocked"),
    ("path maps/caves.txt --size 3 --from 6,14 --to 62,4", 1, "size 2 fits here, not 3"),
    ("compare maps/yard.txt --algo astar,greedy", 0, "19 expanded, cost 9.24"),
    ("compare maps/yard.txt --from 5,3", 1, "the start is blocked"),
    ("range maps/yard.txt --within 1 --moves hex-odd-q", 0, "7 cells within a cost of 1 from 1,3."),
    ("field maps/yard.txt", 0, "next step"),
    ("info maps/caves.txt --corners", 0, "NESW 15"),
    ("maze maps/caves.txt", 0, "stepped back from"),
    ("sight maps/yard.txt --radius 1", 0, "9 cells in sight of 1,3."),
    ("explore maps/yard.txt --sight 2", 0, "remembered"),
    ("mouse maps/mouse.txt", 0, "wall not sensed"),
    (
        "march maps/yard.txt --units 3 --counter 2 --ticks 30",
        0,
        "30 ticks (1.0 s of game time), 3 blue, 2 orange",
    ),
    ("queens 4", 0, "2 solutions."),
    ("queens 3", 1, "No solution."),
    ("queens 30 --first --given 0,0", 0, "30 queens"),
];

#[test]
fn each_command_draws_and_answers_as_it_would_without() {
    let folder = Folder::with(&[]);
    for &(command, code, words) in COMMANDS {
        let plain = folder.run(&format!("{} --json", command.replace("--corners", ""))).exits(code);
        assert_eq!(folder.run(&format!("{command} --json --draw out.svg")), plain);
        let picture = fs::read_to_string(folder.0.path().join("out.svg")).unwrap();
        assert!(picture.contains(&format!(">{words}</text>")), "{command}");
    }
}

#[test]
fn traffic_is_drawn_at_its_last_step() {
    let (folder, command) = (Folder::with(&[]), "traffic maps/depot.scen --agents 3 --json");
    let (plain, drawn) =
        (folder.run(command).json(), folder.run(&format!("{command} --draw out.svg")).json());
    assert_eq!(plain["paths"], drawn["paths"]);
    let picture = fs::read_to_string(folder.0.path().join("out.svg")).unwrap();
    assert!(picture.contains(&format!("step {}: 3 on their goals (blue), 0 on the way", plain["steps"])));
}

#[test]
fn a_skirmish_is_drawn_with_its_survivors_and_its_fallen() {
    let (folder, command) = (Folder::with(&[]), "skirmish --units 40 --json");
    let (plain, drawn) =
        (folder.run(command).json(), folder.run(&format!("{command} --draw out.svg")).json());
    assert_eq!(plain["checksum"], drawn["checksum"]);
    let picture = fs::read_to_string(folder.0.path().join("out.svg")).unwrap();
    assert!(picture.contains(&format!(" {} blue, {} orange<", plain["alive"][0], plain["alive"][1])));
    assert!(picture.contains(">fallen<"));
}

#[test]
fn the_extension_chooses_the_format_in_either_case() {
    let folder = Folder::with(&[]);
    for (name, magic) in [("a.SVG", &b"<svg"[..]), ("a.Png", b"\x89PNG"), ("a.gif", b"GIF89a")] {
        folder.run(&format!("queens 4 --draw {name} --draw-width 320")).exits(0);
        assert!(fs::read(folder.0.path().join(name)).unwrap().starts_with(magic), "{name}");
    }
}

#[test]
fn a_bad_file_is_reported_before_the_map_is_even_read() {
    let folder = Folder::with(&[]);
    for &(command, ..) in COMMANDS {
        let command = command.replace("maps/", "absent/");
        for (file, cause) in
            [("a.jpg", "must end in .svg, .png or .gif"), ("none/a.png", "cannot write the file")]
        {
            let run = folder.run(&format!("{command} --draw {file}")).exits(2);
            assert!(run.out.is_empty() && run.err.contains(file) && run.err.contains(cause), "{run:?}");
        }
    }
}

#[test]
fn a_command_that_fails_loses_no_file_and_leaves_none() {
    let folder = Folder::with(&[("old.png", "S.G")]);
    folder.run("path maps/yard.txt --to 99,99 --draw old.png").exits(2);
    folder.run("info maps/yard.txt --corners --wrap x --draw new.png").exits(2);
    folder.run("queens 26 --draw old.png").exits(2);
    assert!(folder.run("path old.png --draw ./old.png").exits(2).err.contains("would replace the input"));
    assert_eq!(fs::read_to_string(folder.0.path().join("old.png")).unwrap(), "S.G");
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_files_name_stays_text() {
    let folder = Folder::with(&[("a&b'.txt", "S.G")]);
    folder.run("path a&b'.txt --draw out.svg").exits(0);
    let picture = fs::read_to_string(folder.0.path().join("out.svg")).unwrap();
    assert!(picture.contains(">path · a&amp;b&apos;.txt</text>"));
}
