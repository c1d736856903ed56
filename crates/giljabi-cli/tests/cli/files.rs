//! Editors' files as the `MAP` of each command.

use serde_json::json;

use crate::Folder;

/// Its cells run from -2,-1 to 1,0, and -1,-1 is the one tile of `Rocks`.
fn tiled(orientation: &str) -> String {
    let layer = |name, ids| {
        let chunk = format!(r#"<chunk x="-2" y="-1" width="4" height="2">{ids}</chunk>"#);
        format!(r#"<layer name="{name}" width="4" height="2"><data encoding="csv">{chunk}</data></layer>"#)
    };
    format!(
        r#"<map version="1.10" orientation="{orientation}" staggeraxis="y" staggerindex="even" infinite="1"
          width="4" height="2" tilewidth="8" tileheight="8"><tileset firstgid="1" name="t">
          <tile id="1"><properties><property name="toll" value="300"/></properties></tile></tileset>{}{}</map>"#,
        layer("Ground", "1,1,1,0,1,2,1,1"),
        layer("Rocks", "0,3,0,0,0,0,0,0")
    )
}

fn folder() -> Folder {
    let [square, hex, staggered] = ["orthogonal", "hexagonal", "staggered"].map(tiled);
    Folder::with(&[
        ("square.tmx", &square),
        ("hex.tmx", &hex),
        ("staggered.tmx", &staggered),
        ("costs.csv", "1;-1;1\n1;700;1\n"),
        ("costs.scen", "version 1\n0 costs.csv 3 2 0 0 2 0 4\n"),
    ])
}

#[test]
fn flags_say_what_blocks_and_what_costs() {
    let folder = folder();
    for (flags, cost) in [
        ("--floor Ground", 2.0),
        ("--walls Rocks", 4.0),
        ("--walls tile:3 --cost-property toll", 303.0),
        ("--walls Rocks --cost property:toll=300=5 --cost-property toll", 8.0),
        ("--walls Rocks --wrap x", 2.0),
        ("--walls Rocks --floor Ground --wrap x", 4.0),
    ] {
        let run = folder.run(&format!("path square.tmx --from -2,-1 --to 0,-1 --json {flags}"));
        assert_eq!(run.exits(0).json()["cost"], cost, "{flags}");
    }
    let run = folder.run("path costs.csv --separator ; --walls -1 --cost-values --from 0,0 --to 2,0 --json");
    assert_eq!(run.exits(0).json()["cost"], 703.0);
}

#[test]
fn the_other_commands_take_the_same_flags() {
    let folder = folder();
    let info = folder.run("info hex.tmx --walls Rocks --json").exits(0).json();
    assert_eq!(
        (&info["origin"], &info["moves"], &info["open"]),
        (&json!([-2, -1]), &json!("hex-even-r"), &json!(7))
    );
    let answers = folder.feed("batch square.tmx --walls Rocks", r#"{"from": [-2,-1], "to": [0,-1]}"#);
    assert_eq!(answers.exits(0).json()["cost"], 4.0);
    let range = folder.run("range square.tmx --walls Rocks --from -2,-1 --within 1 --json").exits(0).json();
    assert_eq!(range["cells"].as_array().unwrap().len(), 2);
    folder.run("bench costs.scen --map costs.csv --separator ; --walls -1").exits(0);
}

#[test]
fn rules_fit_the_layout_of_the_file_or_are_refused() {
    let folder = folder();
    for (arguments, moves) in [
        ("hex.tmx --moves hex-even-r", "hex-even-r"),
        ("staggered.tmx --moves 4", "4"),
        ("square.tmx --size 2", "8"),
    ] {
        assert_eq!(
            folder.run(&format!("info {arguments} --walls Rocks --json")).exits(0).json()["moves"],
            moves
        );
    }
    for (arguments, cause) in [
        ("hex.tmx --walls Rocks --moves 8", "hexagons, hex-even-r, which --moves 8 does not fit"),
        ("hex.tmx --walls Rocks --moves hex-odd-r", "does not fit"),
        ("hex.tmx --walls Rocks --size 2", "a size above 1 does not work with hexagons"),
        ("square.tmx --walls Rocks --moves hex-odd-r", "four-sided cells"),
        ("square.tmx", "layers: \"Ground\", \"Rocks\""),
        ("square.tmx --walls rocks", "Choose with --walls or --floor"),
        ("costs.csv --walls 1", "separated by ';'; say so with --separator"),
        ("square.tmx --cost Ground=0", "from 1 to 65535"),
    ] {
        let message = folder.run(&format!("info {arguments}")).exits(2).err;
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

const TOWN: &str = r#"<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
<objectgroup name="Collision"><object x="16" y="0"><polyline points="0,0 0,16"/></object></objectgroup>
<objectgroup name="Things">
  <object id="1" name="Spawn" x="8" y="8"><point/></object>
  <object id="2" type="Exit:east" x="56" y="8"><point/></object>
  <object id="3" type="Exit:east" x="24" y="8">
    <properties><property name="to" type="object" value="2"/></properties><point/></object>
  <object id="4" type="Mud" x="0" y="16" width="16" height="16"/>
</objectgroup></map>"#;

#[test]
fn named_places_are_starts_and_goals_before_and_after_a_bake() {
    let folder = Folder::with(&[("town.tmx", TOWN)]);
    assert!(folder.run("bake town.tmx -o town.giljabi").exits(0).err.contains("is taken for walls"));
    for map in ["town.tmx", "town.giljabi"] {
        let json =
            |command: &str| folder.run(&format!("{} --json", command.replace("{}", map))).exits(0).json();
        assert_eq!(json("path {} --from Spawn --to Exit:east")["cost"], 3.0);
        assert_eq!(json("field {} --to Exit:east:2 --to Spawn")["costs"][0], json!([0.0, 2.0, 3.0, 2.0]));
        assert_eq!(json("info {}")["places"], json!({"Exit:east": [[3, 0], [1, 0]], "Spawn": [[0, 0]]}));
        let refusal = folder.run(&format!("range {map} --from spawn --within 1")).exits(2).err;
        assert!(refusal.contains(r#"no place "spawn"; the map has "Exit:east", "Spawn""#), "{refusal}");
    }
}

#[test]
fn a_project_a_cost_scale_and_links_have_flags() {
    let project = r#"{"propertyTypes": [{"name": "Mud", "members": [{"name": "cost", "value": 1.5}]}]}"#;
    let folder = Folder::with(&[("town.tmx", TOWN), ("types", project)]);
    let path =
        |flags: &str| folder.run(&format!("path town.tmx --from Spawn --to 3,0 --moves 4 --json {flags}"));
    assert!(path("--project types --cost-property cost").exits(2).err.contains("--cost-scale"));
    assert_eq!(path("--project types --cost-property cost --cost-scale 2").exits(0).json()["cost"], 11.0);
    assert_eq!(path("--links Things").exits(0).json()["cost"], 4.0);
}

#[test]
fn all_levels_open_as_one_map() {
    let level = |x| {
        let grid =
            r#""__identifier": "Land", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 8"#;
        format!(r#"{{"worldX": {x}, "layerInstances": [{{{grid}, "intGridCsv": [0, 0]}}]}}"#)
    };
    let folder = Folder::with(&[("a.ldtk", &format!(r#"{{"levels": [{}, {}]}}"#, level(0), level(16)))]);
    assert!(folder.run("path a.ldtk --from 0,0 --to 3,0").exits(2).err.contains("--all-levels"));
    assert_eq!(
        folder.run("path a.ldtk --all-levels --from 0,0 --to 3,0 --json").exits(0).json()["cost"],
        3.0
    );
}
