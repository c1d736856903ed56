//! No command loses a user's file: the rules under "Writing files" in `docs/cli.md`.

use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::{Folder, Run};

const MAP: &str = "S.......\n........\n........\n.......G\n";

/// Each flag that writes a file, in a command that writes more than a kilobyte. The file's name comes next.
const WRITERS: [&str; 6] = [
    "maze maps/caves.txt --tree",
    "queens 5 --tree",
    "tictactoe XO....... --tree",
    "path maps/yard.txt --draw",
    "skirmish --units 20 --ticks 1 --save",
    "bake maps/keep.txt -o",
];

impl Folder {
    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The names and contents of the plain files at the top of the folder.
    fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let paths = self.0.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.filter(|path| path.is_file()).map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }

    /// A shell that runs `setup`, and then becomes the binary. The arguments may hold redirections.
    fn shell(&self, setup: &str, arguments: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{setup}\nexec \"$0\" {arguments}"), env!("CARGO_BIN_EXE_giljabi")]);
        shell.current_dir(&self.0);
        shell
    }

    fn run_in_shell(&self, setup: &str, arguments: &str) -> Run {
        Run::of(self.shell(setup, arguments).output().unwrap())
    }

    fn make_pipe(&self, name: &str) {
        assert!(Command::new("mkfifo").arg(self.file(name)).status().unwrap().success());
    }

    /// Expects exit code 2 with `cause`, and that no file was made or changed.
    #[track_caller]
    fn assert_refused(&self, setup: &str, arguments: &str, cause: &str) {
        let before = self.contents();
        let run = self.run_in_shell(setup, arguments);
        assert!(run.code == 2 && run.out.is_empty() && run.err.contains(cause), "{arguments}: {run:?}");
        assert!(self.contents() == before, "{arguments} changed the folder");
    }
}

fn send(child: &Child, signal: Signal) {
    kill(Pid::from_raw(child.id() as i32), signal).unwrap();
}

/// Whether our children can receive the signal. A background job ignores SIGINT, and `nohup` ignores SIGHUP.
fn is_heeded(signal: &Signal) -> bool {
    !Command::new("sh").args(["-c", &format!("kill -{} $$", *signal as i32)]).status().unwrap().success()
}

#[test]
fn no_command_replaces_its_map() {
    let folder = Folder::with(&[("m.svg", MAP)]);
    let drawers =
        "path,range --within 2,field,compare,sight,explore,info,march,maze,skirmish,mouse".split(',');
    let others = ["maze --tree", "skirmish --save", "bake -o"].map(String::from);
    for command in drawers.map(|command| format!("{command} --draw")).chain(others) {
        folder.assert_refused("", &format!("{command} m.svg m.svg"), "would replace");
    }
}

#[test]
fn an_input_is_known_under_any_name() {
    let folder = Folder::with(&[("m.svg", MAP)]);
    symlink("m.svg", folder.file("soft.svg")).unwrap();
    fs::hard_link(folder.file("m.svg"), folder.file("hard.svg")).unwrap();
    let pairs = [
        "maps/../m.svg m.svg",
        "\"$PWD/m.svg\" ./m.svg",
        "soft.svg m.svg",
        "m.svg soft.svg",
        "hard.svg m.svg",
        "m.svg - < m.svg",
        "m.svg /dev/stdin < m.svg",
    ];
    for command in ["maze --tree", "path --draw", "skirmish --save", "bake -o"] {
        for output_and_input in pairs {
            folder.assert_refused("", &format!("{command} {output_and_input}"), "would replace");
        }
    }
}

#[test]
fn rules_and_loaded_worlds_are_inputs_too() {
    let rules = Folder::with(&[]).run("skirmish --print-rules").out;
    let folder = Folder::with(&[("rules.svg", &rules)]);
    folder.run("skirmish --units 4 --ticks 0 --save world.svg").exits(0);
    for flags in [
        "--rules rules.svg --save rules.svg",
        "--rules rules.svg --draw rules.svg",
        "--rules - --save rules.svg < rules.svg",
        "--load world.svg --draw world.svg",
    ] {
        folder.assert_refused("", &format!("skirmish {flags}"), "would replace the input");
    }
}

#[test]
fn a_tileset_or_level_that_a_map_refers_to_is_an_input_too() {
    let tiled = r#"<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="tiles.svg"/>
        <layer name="Walls" width="2" height="1"><data encoding="csv">0,1</data></layer></map>"#;
    let ldtk = r#"{"jsonVersion": "1.5.3", "defs": {"layers": []},
        "levels": [{"identifier": "Cave", "layerInstances": null, "externalRelPath": "level.svg"}]}"#;
    let level = r#"{"identifier": "Cave", "layerInstances": [{"__identifier": "Walls", "__type": "IntGrid",
        "__cWid": 2, "__cHei": 1, "__gridSize": 8, "layerDefUid": 1, "intGridCsv": [0, 1]}]}"#;
    let tileset = r#"<tileset name="t" tilewidth="8" tileheight="8" tilecount="1"/>"#;
    let folder =
        Folder::with(&[("a.tmx", tiled), ("tiles.svg", tileset), ("a.ldtk", ldtk), ("level.svg", level)]);
    for (map, linked) in [("a.tmx", "tiles.svg"), ("a.ldtk", "level.svg")] {
        for command in ["maze --from 0,0 --to 0,0 --tree", "info --draw", "skirmish --save", "bake -o"] {
            let cause = format!("would replace the input {linked}");
            folder.assert_refused("", &format!("{command} {linked} {map} --walls Walls"), &cause);
        }
    }
}

#[test]
fn two_outputs_may_not_share_a_file() {
    let folder = Folder::with(&[("old.svg", "old")]);
    symlink("new.svg", folder.file("soft.svg")).unwrap();
    fs::hard_link(folder.file("old.svg"), folder.file("hard.svg")).unwrap();
    for command in ["maze maps/yard.txt --tree", "queens 4 --tree", "skirmish --units 4 --ticks 0 --save"] {
        for (first, second) in [("new", "maps/../new"), ("new", "soft"), ("old", "old"), ("old", "hard")] {
            folder.assert_refused(
                "",
                &format!("{command} {first}.svg --draw {second}.svg"),
                "would both write",
            );
        }
        folder.run(&format!("{command} one.svg --draw two.svg")).exits(0);
    }
}

#[test]
fn a_file_that_cannot_be_written_is_refused_before_the_work() {
    let folder = Folder::with(&[("locked", "old")]);
    fs::set_permissions(folder.file("locked"), Permissions::from_mode(0o444)).unwrap();
    symlink("loop", folder.file("loop")).unwrap();
    // Each would fail with another message if it came as far as its work.
    for command in ["maze absent --tree", "queens 15 --tree", "skirmish absent --save", "bake absent -o"] {
        for name in ["absent/a", "absent/", "absent/.", "maps", "locked", "loop"] {
            folder.assert_refused(
                "",
                &format!("{command} {name}"),
                &format!("{name}: cannot write the file"),
            );
        }
    }
    folder.assert_refused("", "queens 15 --tree a.dot --draw a.svg", "1 to 14 queens");
}

#[test]
fn a_saved_world_or_map_may_replace_itself() {
    let folder = Folder::with(&[("m.txt", MAP)]);
    folder.run("skirmish --units 4 --ticks 1 --save w").exits(0);
    folder.run("skirmish --load w --ticks 2 --save w").exits(0);
    folder.run_in_shell("", "skirmish --load - --ticks 4 --save w < w").exits(0);
    assert_eq!(folder.run("skirmish --load w --ticks 0 --json").json()["ticks"], 7);

    folder.run("bake m.txt -o b").exits(0);
    folder.run("bake b -o b --size 2").exits(0);
    folder.run_in_shell("", "bake - -o b --moves 4 < b").exits(0);
    let info = folder.run("info b --json").json();
    assert!(info["moves"] == "4" && info["open"] == 21, "{info}");
    folder.assert_refused("", "skirmish b --save b", "would replace the input");
}

#[test]
fn a_full_disk_leaves_the_old_file_and_no_other() {
    let folder = Folder::with(&[("old.svg", "old")]);
    for command in WRITERS {
        for name in ["old.svg", "new.svg"] {
            folder.assert_refused("ulimit -f 1", &format!("{command} {name}"), "cannot write the file");
        }
    }
}

#[test]
fn permissions_and_symbolic_links_stay() {
    for command in WRITERS {
        let folder = Folder::with(&[("old", "old")]);
        fs::set_permissions(folder.file("old"), Permissions::from_mode(0o640)).unwrap();
        for (link, target) in [("maps/to-old.svg", "../old"), ("maps/to-new.svg", "../new")] {
            symlink(target, folder.file(link)).unwrap();
            folder.run(&format!("{command} {link}")).exits(0);
            assert!(folder.file(link).is_symlink(), "{command}");
        }
        let [old, new] = ["old", "new"].map(|name| fs::read(folder.file(name)).unwrap());
        assert!(old == new && folder.contents().len() == 2, "{command}");
        assert_eq!(folder.file("old").metadata().unwrap().mode() & 0o777, 0o640, "{command}");
    }
}

#[test]
fn a_tree_can_go_to_a_stream() {
    let folder = Folder::with(&[("log", "earlier\n")]);
    let summary = folder.run("queens 4 --tree tree.dot").out;
    let read = |name| fs::read_to_string(folder.file(name)).unwrap();
    let tree = read("tree.dot");
    assert_eq!(folder.run("queens 4 --tree /dev/stdout").out, format!("{tree}{summary}"));
    assert_eq!(folder.run("queens 4 --tree /dev/stderr").err, tree);
    assert_eq!(folder.run_in_shell("", "queens 4 --tree /dev/null < /dev/null").out, summary);

    folder.run_in_shell("", "queens 4 --tree /dev/stdout >> log").exits(0);
    folder.run_in_shell("", "queens 4 --tree /dev/stderr 2>> log").exits(0);
    assert_eq!(read("log"), format!("earlier\n{tree}{summary}{tree}"));

    folder.make_pipe("pipe");
    let mut child = folder.spawn("queens 4 --tree pipe");
    assert_eq!(read("pipe"), tree);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_signal_during_the_write_leaves_a_whole_file_and_no_other() {
    const COMMAND: &str = "queens 8 --tree tree.dot";
    const ATTEMPTS: usize = 200;
    let folder = Folder::with(&[]);
    folder.run(COMMAND).exits(0);
    let before = folder.contents();
    let is_writing = || {
        let mut entries = folder.0.path().read_dir().unwrap().flatten();
        entries.any(|entry| entry.file_name() != "maps" && entry.file_name() != "tree.dot")
    };
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP].into_iter().filter(is_heeded) {
        // The write is short, so a run may end before the signal arrives. Then we try again.
        let was_stopped = (0..ATTEMPTS).any(|_| {
            let mut child = folder.spawn(COMMAND);
            while child.try_wait().unwrap().is_none() {
                if is_writing() {
                    send(&child, signal);
                    break;
                }
            }
            let status = child.wait().unwrap();
            assert!(folder.contents() == before, "{signal} changed the folder");
            status.signal() == Some(signal as i32)
        });
        assert!(was_stopped, "{signal} never stopped the command");
    }
}

#[test]
fn a_signal_before_the_write_stops_the_command_unless_it_is_ignored() {
    let folder = Folder::with(&[("tree.dot", "old")]);
    folder.make_pipe("map");
    let start = |setup| {
        let child = folder.shell(setup, "maze map --tree tree.dot").stdout(Stdio::null()).spawn().unwrap();
        // The pipe opens only when the command has checked its output and has begun to read.
        let pipe = File::create(folder.file("map")).unwrap();
        send(&child, Signal::SIGTERM);
        (child, pipe)
    };
    let (mut child, pipe) = start("");
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::SIGTERM as i32));
    assert_eq!(folder.contents().into_values().collect::<Vec<_>>(), [b"old"]);
    drop(pipe);

    let (mut child, mut pipe) = start("trap '' TERM");
    pipe.write_all(MAP.as_bytes()).unwrap();
    drop(pipe);
    assert!(child.wait().unwrap().success());
    assert!(fs::read_to_string(folder.file("tree.dot")).unwrap().starts_with("digraph"));
}
